class_name Arm
extends Node3D
## A sleeved arm that joins a hand to its shoulder, in the camera's space.

const SLEEVE := Color("3f7f96")
const CUFF := Color("f6f4ee")
## Of the right arm.
const SHOULDER := Vector3(0.24, -0.36, 0.1)
const ELBOW_OUT := Vector3(0.6, -1, 0.2)
## Metres, of the upper arm and of the forearm alike.
const BONE := 0.3
## Metres that the elbow stays out of line, so that a long reach is not a straight pole.
const MIN_SLACK := 0.09

var hand: Hand

var _mirror: Vector3
var _wrist := Limb.between(self, Vector3.ZERO, Vector3.UP * 0.001, 0.0245, Hand.GLOVE)
var _skin := Limb.tube(self, 0.0225, 0.029, Hand.SKIN)
var _cuff := Limb.tube(self, 0.033, 0.035, CUFF)
var _forearm := Limb.tube(self, 0.035, 0.042, SLEEVE)
var _elbow := Limb.between(self, Vector3.ZERO, Vector3.UP * 0.001, 0.042, SLEEVE)
var _upper_arm := Limb.tube(self, 0.042, 0.046, SLEEVE)


func _init(side := 1.0) -> void:
	_mirror = Vector3(side, 1, 1)
	hand = Hand.new(side)
	add_child(hand)


func take(pose: HandPose) -> void:
	hand.take(pose)
	var wrist := pose.transform * Hand.WRIST
	var shoulder := SHOULDER * _mirror
	var reach := shoulder - wrist
	var slack := sqrt(maxf(BONE * BONE - reach.length_squared() / 4, MIN_SLACK * MIN_SLACK))
	var outward := (ELBOW_OUT * _mirror).slide(reach.normalized()).normalized()
	var elbow := wrist + reach.limit_length(2 * BONE) / 2 + outward * slack
	_wrist.position = wrist
	_elbow.position = elbow
	Limb.stretch(_skin, wrist, wrist.lerp(elbow, 0.25))
	Limb.stretch(_cuff, wrist.lerp(elbow, 0.22), wrist.lerp(elbow, 0.3))
	Limb.stretch(_forearm, wrist.lerp(elbow, 0.29), elbow)
	Limb.stretch(_upper_arm, elbow, shoulder)
