class_name Hands
extends Node3D
## First-person arms, posed from what the body reports. A child of the camera, processed after it.

const SIDES: Array[float] = [-1.0, 1.0]
## Seconds in which a hand makes up two thirds of the way to a new pose.
const EASE_SECONDS := 0.06
## Shrinking an arm toward the eye leaves its picture as it is, and keeps it out of walls.
const UNPLANTED_SCALE := 0.4

@export var body: TraversalBody3D

var _arms: Array[Arm] = []
var _poses: Array[HandPose] = []
var _seconds := 0.0


func _ready() -> void:
	for side in SIDES:
		_arms.append(Arm.new(side))
		_poses.append(Gestures.unplanted(body, side, 0, Vector3.FORWARD))
		add_child(_arms[-1])


func _process(delta: float) -> void:
	_seconds += delta
	var from_world := global_transform.affine_inverse()
	var anchor := from_world * body.get_grapple_anchor()
	for index in SIDES.size():
		var wanted := Gestures.unplanted(body, SIDES[index], _seconds, anchor)
		_poses[index] = _poses[index].blended(wanted, 1 - exp(-delta / EASE_SECONDS))
		var pose := _poses[index]
		var weight := body.get_hand_weight(index)
		if weight > 0:
			var edge := from_world * body.get_hand_target(index)
			pose = pose.blended(Gestures.planted(edge, SIDES[index]), weight)
		_arms[index].take(pose)
		_arms[index].scale = Vector3.ONE * lerpf(UNPLANTED_SCALE, 1, weight ** 4)


## Where the right fist appears to be, in world space.
func rope_end() -> Vector3:
	return to_global(_arms[1].hand.transform * Vector3(0, -0.015, 0.01))
