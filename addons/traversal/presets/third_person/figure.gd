extends Node3D
## Carries a model for the parent [TraversalBody3D], smoothly at any frame rate.
##
## It faces the way that the body goes, or the wall that it climbs. Give it a child that has its
## feet at the origin and faces -Z. A child with a [TraversalAnimator3D] turns itself.

## Seconds to get nine tenths of the way through a turn.
@export_range(0.01, 1.0, 0.01, "suffix:s") var turn_time: float = 0.18

## Metres from the feet to the eyes in this frame, eased through crouching and steps.
var eye_height: float = 0.0

var _facing := Vector3.FORWARD

@onready var body: TraversalBody3D = get_parent()


func _ready() -> void:
	# The body's visual transform is interpolated already.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	top_level = true
	process_physics_priority = body.process_physics_priority + 1
	_cut()
	body.teleport_finished.connect(_follow_teleport.unbind(1))
	body.state_loaded.connect(_follow_load)


func _physics_process(_delta: float) -> void:
	var way := _way().slide(body.up_direction)
	if not way.is_zero_approx():
		_facing = way


func _process(delta: float) -> void:
	global_position = body.get_visual_transform().origin
	eye_height = (body.get_visual_eye_position() - global_position).dot(body.up_direction)
	var wanted := Basis.looking_at(_facing, body.up_direction).get_rotation_quaternion()
	quaternion = quaternion.slerp(wanted, 1.0 - pow(0.1, delta / turn_time)).normalized()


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
