extends Node3D
## Carries a model for the parent [TraversalBody3D], smoothly at any frame rate.
##
## It faces the way that the body goes, or the wall that it climbs. Give it a child that has its
## feet at the origin and faces -Z, or set [member model]. With a [TraversalAnimator3D] under it,
## it faces as that figure does.

const ModelSize := preload("model_size.gd")

## Your own humanoid, in place of the stand-in. It is scaled to the body and gets an animator,
## unless it has one.
@export var model: PackedScene
## Seconds to get nine tenths of the way through a turn.
@export_range(0.01, 1.0, 0.01, "suffix:s") var turn_time: float = 0.18

## Metres from the feet to the eyes in this frame, eased through crouching and steps.
var eye_height: float = 0.0

var _facing := Vector3.FORWARD
var _animators: Array[Node] = []

@onready var body: TraversalBody3D = get_parent()


func _ready() -> void:
	# The body's visual transform is interpolated already.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	top_level = true
	process_physics_priority = body.process_physics_priority + 1
	if model:
		_put_on_model()
	_find_animators()
	child_order_changed.connect(_find_animators, CONNECT_DEFERRED)
	_cut()
	body.teleport_finished.connect(_follow_teleport.unbind(1))
	body.state_loaded.connect(_follow_load)


func _physics_process(_delta: float) -> void:
	var way := _way().slide(body.up_direction)
	if not way.is_zero_approx():
		_facing = way


func _process(delta: float) -> void:
	var up := body.get_visual_up()
	global_position = body.get_visual_transform().origin
	eye_height = (body.get_visual_eye_position() - global_position).dot(up)
	if _facing.cross(up).is_zero_approx():
		_cut()
	var wanted := Basis.looking_at(_facing.slide(up), up).get_rotation_quaternion()
	var shown := _shown_facing()
	if shown.is_zero_approx() or is_inf(delta):
		quaternion = quaternion.slerp(wanted, 1.0 - pow(0.1, delta / turn_time)).normalized()
	else:
		basis = Basis.looking_at(shown.slide(up), up).scaled_local(scale)


func _put_on_model() -> void:
	var node := model.instantiate() as Node3D
	var skeletons := node.find_children("*", "Skeleton3D", true, false) if node else []
	if skeletons.is_empty():
		push_warning('The model of "%s" has no Skeleton3D, so the stand-in stays.' % get_path())
		return
	add_child(node)
	if node.find_children("*", "TraversalAnimator3D", true, false).is_empty():
		var top := ModelSize.top(node, skeletons[0], global_transform)
		node.scale *= body.standing_height / top if top > 0.0 else 1.0
		var animator := TraversalAnimator3D.new()
		animator.name = &"Animator"
		skeletons[0].add_child(animator)
	for stand_in: Node3D in find_children("StandIn", "Node3D", false, false):
		stand_in.hide()
		stand_in.process_mode = PROCESS_MODE_DISABLED


func _find_animators() -> void:
	_animators = find_children("*", "TraversalAnimator3D", true, false)


## Zero if no animator shows a figure.
func _shown_facing() -> Vector3:
	for animator: Variant in _animators:
		if is_instance_valid(animator) and animator.active and animator.is_visible_in_tree():
			return animator.get_facing().slide(body.up_direction)
	return Vector3.ZERO


func _cut() -> void:
	var way := _way().slide(body.up_direction)
	_facing = -body.global_basis.z if way.is_zero_approx() else way


func _follow_teleport() -> void:
	if is_inside_tree():
		_cut()
		_process(INF)


## In a running game the next tick follows it, and a rollback must not show.
func _follow_load() -> void:
	if not can_process() or Engine.time_scale == 0.0:
		_follow_teleport()


func _way() -> Vector3:
	if body.get_facing() == &"travel":
		return body.velocity
	if not body.get_wall_normal_held().is_zero_approx():
		return -body.get_wall_normal_held()
	return body.look_direction if body.move_direction.is_zero_approx() else body.move_direction
