extends LimbClimber3D
## Bouldering, ready to play: starts, restarts and leaves problems. Its children draw and drag.
##
## Give it a [member problem] for a game of its own, or a [member body] that walks up to problems.

## An attempt has begun, which may be a restart. Crumbled holds are whole again.
signal attempt_started(problem: BoulderProblem3D)
## It has taken the camera, the mouse and the body's input, or given them back.
signal playing_changed(playing: bool)

const Actions := preload("actions.gd")
const FigureScript := preload("figure.gd")
const HandoverScript := preload("handover.gd")

## Without a [member body], this problem starts at once, and again after each fall.
@export var problem: BoulderProblem3D
## The player, who is offered any problem whose start is near.
@export var body: TraversalBody3D
## Metres from the body's eyes to a start hold, within which a problem is offered.
@export_range(0.5, 5.0, 0.1, "suffix:m") var start_distance: float = 1.8
## Seconds from a fall to the next attempt, when there is no [member body].
@export_range(0.0, 5.0, 0.1, "suffix:s") var restart_delay: float = 1.5
## Whether the player can ask for a hint, and for a ghost that climbs the problem.
@export var offers_help: bool = false

@export_group("Model")
## Any humanoid, which is drawn in place of the addon's own.
@export var model_scene: PackedScene
## Whether the lengths, the widths and the mass are taken from [member model_scene].
@export var fits_model: bool = true

@export_group("Menu")
## Shows a menu of the scene's problems, and keeps the best scores. It is not for use with a body.
@export var has_menu: bool = false
## With this, the menu lets players set problems. It is at the middle of a wall's foot, with its +Z
## pointing out of the wall.
@export var setting_wall: Node3D
## The width and height, in metres, that the setter shows of [member setting_wall].
@export var setting_wall_size: Vector2 = Vector2(4.5, 4.0)
## Where the scores and the player's problems are kept.
@export var save_folder: String = "user://bouldering"

## The problem that the body could start from where it stands, or null.
var offered: BoulderProblem3D
## Whether the present attempt has ended at the top.
var has_topped: bool = false

var _handover: RefCounted
var _seconds_fallen: float = 0.0
## Whether [member problem] is to start as soon as the climber is in the tree.
var _is_start_due: bool = false

@onready var _camera: Camera3D = $Camera


func _enter_tree() -> void:
	var figure := get_node_or_null(^"Figure")
	if model_scene and is_instance_of(figure, FigureScript):
		figure.model_scene = model_scene
	# Holds later in the tree are not ready yet.
	_start_if_due.call_deferred()


func _ready() -> void:
	Actions.supply()
	if model_scene and fits_model:
		fit_to($Figure)
	state_loaded.connect(_on_state_loaded)
	_is_start_due = problem and not body
	topped.connect(func(_moves: int) -> void: has_topped = not is_climbing())


func _exit_tree() -> void:
	# Without a body, the player would have no way to start again.
	_is_start_due = _is_start_due or (is_playing() and not body)
	leave()


func _physics_process(delta: float) -> void:
	offered = null if is_playing() else _nearest_problem()
	if not is_playing():
		if offered and Input.is_action_just_pressed(Actions.START):
			play(offered)
	elif not has_pose() or not is_instance_valid(problem):
		leave()
	elif Input.is_action_just_pressed(Actions.RESTART):
		play(problem)
	elif is_instance_valid(body):
		if Input.is_action_just_pressed(Actions.LEAVE) or _is_body_free():
			leave()
	elif not is_climbing() and not has_topped:
		_seconds_fallen += delta
		if _seconds_fallen > restart_delay and not play(problem):
			leave()


## Starts or restarts `chosen`, and takes the camera and the input. False if it cannot start.
func play(chosen: BoulderProblem3D) -> bool:
	var player: TraversalBody3D = body if is_instance_valid(body) else null
	if not start_problem(chosen, player):
		return false
	_begin(chosen)
	return true


## Ends the climb, and gives back all that [method play] took.
func leave() -> void:
	if is_playing():
		stop()
		_handover.give_back()
		_handover = null
		playing_changed.emit(false)


## Whether it has the camera and the input.
func is_playing() -> bool:
	return _handover != null


func _start_if_due() -> void:
	if not (_is_start_due and is_inside_tree()):
		return
	_is_start_due = false
	# A saved climb may have been loaded meanwhile.
	if is_instance_valid(problem) and not has_pose():
		play(problem)


func _begin(chosen: BoulderProblem3D) -> void:
	problem = chosen
	offered = null
	has_topped = false
	_seconds_fallen = 0.0
	attempt_started.emit(problem)
	if not is_playing():
		var player: TraversalBody3D = body if is_instance_valid(body) else null
		_handover = HandoverScript.new(_camera, player, -get_torso_transform().basis.z)
		playing_changed.emit(true)


func _on_state_loaded() -> void:
	if get_started_problem():
		_begin(get_started_problem())
		has_topped = [get_hold(0), get_hold(1)] == [problem.finish, problem.finish]


## Not while a limb's button is down: on foot the same button may dash or fire the hook.
func _is_body_free() -> bool:
	if is_climbing():
		return body.get_support() != &"leader"
	return body.get_support() != &"leader" and not Actions.LIMBS.any(Input.is_action_pressed)


func _nearest_problem() -> BoulderProblem3D:
	if not is_instance_valid(body) or body.get_support() != &"floor":
		return null
	var eyes := body.to_global(body.get_eye_position())
	var nearest: BoulderProblem3D = null
	var least := start_distance
	for candidate: BoulderProblem3D in get_tree().get_nodes_in_group(&"boulder_problems"):
		var hold := _first_hold(candidate)
		if hold == null or hold.get_world_3d() != get_world_3d():
			continue
		var distance := hold.global_position.distance_to(eyes)
		if distance < least and hold.to_local(eyes).z > 0.0:
			nearest = candidate
			least = distance
	return nearest


static func _first_hold(of: BoulderProblem3D) -> ClimbPoint3D:
	for hold: Variant in [of.left_hand, of.right_hand, of.left_foot, of.right_foot]:
		if is_instance_valid(hold) and hold.is_inside_tree():
			return hold
	return null
