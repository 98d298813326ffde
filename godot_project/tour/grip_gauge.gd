class_name GripGauge
extends RefCounted
## Measures the mannequin's hand bones, after the IK, on every tick in which the body holds still.

## Centimetres.
const MAX_ERROR := 2.0

var _body: TraversalBody3D
var _rig: Rig
var _ticks := 0
## Metres from a hand bone to its target.
var _worst_hand := 0.0
## Metres from the middle of the two hands to the ClimbPoint3D, which shows a target that lags.
var _worst_grip := 0.0


func _init(mannequin: Mannequin) -> void:
	_body = mannequin.body
	_rig = mannequin.rig
	_rig.skeleton_updated.connect(_on_posed)


## Adds its readings, if the body hung at all.
func report(logbook: Logbook) -> void:
	if not logbook.first_occurrences([&"hang"]):
		return
	logbook.measure("hung still", float(_ticks) / Engine.physics_ticks_per_second, "s").at_least(
		Climber.REST_SECONDS
	)
	logbook.measure("hand to target", 100 * _worst_hand, "cm").at_most(MAX_ERROR)
	if logbook.grips.any(is_instance_valid):
		logbook.measure("hands to hold", 100 * _worst_grip, "cm").at_most(MAX_ERROR)


func _on_posed() -> void:
	if _body.get_state() != &"hang" or _body.get_phase() != &"hold":
		return
	_ticks += 1
	var hands: Array[Vector3] = [_rig.bone_position("LeftHand"), _rig.bone_position("RightHand")]
	for side in hands.size():
		_worst_hand = maxf(_worst_hand, hands[side].distance_to(_body.get_hand_target(side).origin))
	var point := _body.get_climb_point()
	if point:
		var middle := (hands[0] + hands[1]) / 2
		_worst_grip = maxf(_worst_grip, middle.distance_to(point.global_position))
