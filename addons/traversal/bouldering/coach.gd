extends Node
## Gives a hint for the next move, and shows a ghost that climbs the whole problem.

const Actions := preload("actions.gd")
const FigureScript := preload("figure.gd")
const MousePlayScript := preload("mouse_play.gd")

const LIMB_NAMES: Array[String] = ["Left hand", "Right hand", "Left foot", "Right foot"]
const GHOST_COLOUR := Color(0.45, 0.85, 1.0, 0.6)
## Seconds for which the ghost stays after its last move.
const BOW: float = 1.2

## The next move, or empty.
var hint: Dictionary = {}
## What there is to say, or empty.
var advice: String = ""
## While it climbs, the player's own climb stands still.
var ghost: LimbClimber3D

## Counts what makes an answer out of date.
var _changes: int = 0
var _seconds_over: float = 0.0
var _was_ticking: bool
var _finish_pose: Transform3D

@onready var _climber: LimbClimber3D = get_parent()
@onready var _camera: Camera3D = $"../Camera"
@onready var _mouse: Node = $"../Mouse"
@onready var _gamepad: Node = $"../Gamepad"


func _ready() -> void:
	_climber.attempt_started.connect(dismiss.unbind(1))
	_climber.playing_changed.connect(dismiss.unbind(1))
	_climber.hold_taken.connect(dismiss.unbind(2))
	_climber.hold_left.connect(_end_ghost.unbind(2))


func _physics_process(delta: float) -> void:
	if ghost:
		_watch_ghost(delta)
	if not (_climber.offers_help and _climber.is_playing()):
		return
	if Input.is_action_just_pressed(Actions.HINT):
		give_hint()
	elif Input.is_action_just_pressed(Actions.GHOST):
		(dismiss if ghost else show_ghost).call()


## Sets [member hint] and [member advice], once the solver has answered.
func give_hint() -> void:
	if not _climber.is_climbing():
		return
	var asked_at := _start_thinking()
	# Not awaited in a function of its own: Godot leaks the outer call if the scene is freed.
	var moves: Array = await _climber.find_hint()
	if asked_at != _changes:
		return
	if moves.is_empty():
		advice = "No way up from here. Restart."
	elif moves[0].is_rest:
		advice = "Rest here"
	else:
		hint = moves[0]
		advice = LIMB_NAMES[hint.limb]
		if hint.hold == null:
			advice += ": throw it back, and swing" if hint.limb < 2 else ": let go"


## Starts [member ghost], once the solver has answered.
func show_ghost() -> void:
	var problem: BoulderProblem3D = _climber.problem
	var asked_at := _start_thinking()
	var moves: Array = await _climber.solve(problem)
	if asked_at != _changes:
		return
	advice = "" if moves else "No way up was found."
	if moves.is_empty() or not is_instance_valid(problem):
		return
	ghost = _new_ghost()
	ghost.start_on(problem.left_hand, problem.right_hand, problem.left_foot, problem.right_foot)
	ghost.play_moves(moves)
	_seconds_over = 0.0
	_camera.guest = ghost
	_finish_pose = _where_finish_is()
	_was_ticking = _climber.auto_tick
	_climber.auto_tick = false


## Takes away the hint and the ghost.
func dismiss() -> void:
	_changes += 1
	hint = {}
	advice = ""
	_end_ghost()


## Gives the count of changes that an answer will be good for.
func _start_thinking() -> int:
	dismiss()
	advice = "Thinking…"
	return _changes


func _watch_ghost(delta: float) -> void:
	_seconds_over += 0.0 if ghost.is_playing_moves() else delta
	# A wall that moves would leave a frozen climber behind.
	if _where_finish_is() != _finish_pose:
		_climber.auto_tick = _was_ticking
	if _seconds_over > BOW or _mouse.dragged != MousePlayScript.NO_LIMB or _gamepad.targets:
		_end_ghost()


func _where_finish_is() -> Transform3D:
	var finish: ClimbPoint3D = (
		_climber.problem.finish if is_instance_valid(_climber.problem) else null
	)
	return finish.global_transform if finish and finish.is_inside_tree() else Transform3D()


func _end_ghost() -> void:
	if ghost:
		ghost.stop()
		ghost.queue_free()
		ghost = null
		_camera.guest = null
		_climber.auto_tick = _was_ticking


func _new_ghost() -> LimbClimber3D:
	var twin := LimbClimber3D.new()
	for property in ClassDB.class_get_property_list(&"LimbClimber3D", true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			twin.set(property.name, _climber.get(property.name))
	twin.auto_tick = true
	twin.basis = _climber.global_basis
	var figure := FigureScript.new()
	figure.model_scene = _climber.model_scene
	figure.top_level = true
	twin.add_child(figure)
	add_child(twin)
	var material := StandardMaterial3D.new()
	material.albedo_color = GHOST_COLOUR
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.depth_draw_mode = BaseMaterial3D.DEPTH_DRAW_ALWAYS
	for mesh: GeometryInstance3D in figure.find_children("*", "GeometryInstance3D", true, false):
		mesh.material_override = material
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return twin
