class_name Mannequin
extends Node3D
## The third-person figure. It follows the body in the physics tick, after the body has moved.

## Of the right side, in the rig's space.
const ELBOW_POLE := Vector3(0.9, 0.6, 0.6)
const KNEE_POLE := Vector3(0.7, 1.0, -1.0)
## From a foot target, which is on the wall, to the ankle.
const ANKLE := Vector3(0, 0.03, 0.17)
## Seconds in which the figure makes up two thirds of a turn.
const TURN_SECONDS := 0.06
## Metres a second below which it keeps its heading.
const TURN_SPEED := 0.5
## Metres in one tick that only a teleport covers.
const TELEPORT_DISTANCE := 1.5

@export var body: TraversalBody3D

var rig := Rig.new()

var _animator := Animator.new()
var _hands: Array[LimbIK] = []
var _feet: Array[LimbIK] = []


func _ready() -> void:
	process_physics_priority = body.process_physics_priority + 1
	rig.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	add_child(rig)
	_animator.body = body
	add_child(_animator)
	for side in Rig.SIDES:
		var mirror := Vector3(Rig.SIDES[side], 1, 1)
		_hands.append(LimbIK.new(rig, side + "Hand", ELBOW_POLE * mirror))
		_feet.append(LimbIK.new(rig, side + "Foot", KNEE_POLE * mirror))


func _physics_process(delta: float) -> void:
	_follow_body(delta)
	_animator.animate(delta)
	for side in 2:
		_hands[side].place(body.get_hand_target(side), body.get_hand_weight(side))
		var ankle := body.get_foot_target(side).translated_local(_ankle())
		_feet[side].place(ankle, body.get_foot_weight(side))


## Where the right hand is drawn, in world space.
func rope_end() -> Vector3:
	return (rig.get_node(^"RightHand") as Node3D).get_global_transform_interpolated().origin


## On a beam, a foot target is under the sole and not in front of the toes.
func _ankle() -> Vector3:
	return Vector3.UP * ANKLE.z / 2 if body.get_state() == &"beam" else ANKLE


func _follow_body(delta: float) -> void:
	var teleported := global_position.distance_to(body.global_position) > TELEPORT_DISTANCE
	global_position = body.global_position
	if teleported:
		rotation.y = body.global_rotation.y
		reset_physics_interpolation()
	var heading := _heading()
	rotation.y = lerp_angle(
		rotation.y, atan2(-heading.x, -heading.z), 1 - exp(-delta / TURN_SECONDS)
	)


## The body's own yaw follows the view, which is free to circle the figure.
func _heading() -> Vector3:
	var wall_normal := body.get_wall_normal_held()
	if wall_normal and body.get_state() != &"wall_run":
		return -wall_normal
	var travel := body.velocity.slide(Vector3.UP)
	return travel if travel.length() > TURN_SPEED else -global_basis.z
