class_name HandPose
extends RefCounted
## Where a hand is in the camera's space, and how its fingers are bent.

## At the knuckles, with +Y out of the back of the hand and -Z along the palm.
var transform: Transform3D
## Radians at the knuckles, and at each joint beyond them.
var bend: float
var curl: float


func _init(at := Transform3D.IDENTITY, knuckles := 0.0, joints := 0.0) -> void:
	transform = at
	bend = knuckles
	curl = joints


## Takes a right hand's place and its pitch, yaw and roll in degrees, and mirrors them if `side` is
## -1. `grip` goes from 0, flat, to 1, a fist.
static func of(side: float, place: Vector3, degrees: Vector3, grip: float) -> HandPose:
	var turn := Basis.from_euler(degrees * Vector3(1, side, side) * PI / 180)
	return HandPose.new(Transform3D(turn, place * Vector3(side, 1, 1)), 1.35 * grip, 1.5 * grip)


func blended(other: HandPose, share: float) -> HandPose:
	return HandPose.new(
		transform.interpolate_with(other.transform, share),
		lerpf(bend, other.bend, share),
		lerpf(curl, other.curl, share)
	)
