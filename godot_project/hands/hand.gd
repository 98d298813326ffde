class_name Hand
extends Node3D
## A hand in a fingerless glove, made of capsules. Its origin and axes are those of a HandPose.

const SKIN := Color("e0a583")
const GLOVE := Color("39404f")
const WRIST := Vector3(0, -0.002, 0.092)
## Metres, from the index finger to the little one.
const FINGER_LENGTHS: Array[float] = [0.078, 0.086, 0.08, 0.064]
const FINGER_SPACING := 0.0205
const FINGER_RADIUS := 0.0102
## Each bone's share of its finger.
const BONE_SHARES: Array[float] = [0.44, 0.32, 0.24]
## Radians between the fingers of a flat hand.
const SPLAY := 0.11

var _side: float
## For each finger, its joints from the knuckle outward.
var _fingers: Array[Array] = []
var _thumb: Array[Node3D]


func _init(side := 1.0) -> void:
	_side = side
	for index in FINGER_LENGTHS.size():
		var across := side * (index - 1.5) * FINGER_SPACING
		var knuckle := Vector3(across, 0, 0.005 * absf(index - 1))
		_fingers.append(_add_digit(knuckle, FINGER_LENGTHS[index], FINGER_RADIUS))
		Limb.between(self, knuckle, WRIST + Vector3(across * 0.45, 0, -0.012), 0.0135, GLOVE)
	var palm := Limb.between(self, Vector3(0, 0, 0.036), WRIST * 0.7, 0.039, GLOVE)
	palm.basis = palm.basis.scaled(Vector3(1, 0.48, 1))
	var thumb_root := Vector3(-side * 0.038, -0.008, 0.046)
	Limb.between(self, WRIST * 0.85, thumb_root, 0.017, GLOVE)
	_thumb = _add_digit(thumb_root, 0.06, FINGER_RADIUS * 1.12)


func take(pose: HandPose) -> void:
	transform = pose.transform
	var open := 1 - minf(pose.curl, 1)
	for index in _fingers.size():
		var joints := _fingers[index]
		joints[0].rotation = Vector3(-pose.bend, -_side * (index - 1.5) * SPLAY * open, 0)
		joints[1].rotation.x = -pose.curl
		joints[2].rotation.x = -pose.curl * 0.7
	_thumb[0].rotation = Vector3(-0.35 * pose.curl, _side * lerpf(0.2, 0.75, open), _side * 0.9)
	_thumb[1].rotation.x = -pose.curl * 0.45
	_thumb[2].rotation.x = -pose.curl * 0.45


func _add_digit(root: Vector3, length: float, radius: float) -> Array[Node3D]:
	var joints: Array[Node3D] = []
	var parent: Node3D = self
	var place := root
	for share in BONE_SHARES:
		var joint := Node3D.new()
		joint.position = place
		parent.add_child(joint)
		place = Vector3.FORWARD * length * share
		Limb.between(joint, Vector3.ZERO, place, radius * (1 - 0.06 * joints.size()), SKIN)
		if joints.is_empty():
			Limb.between(joint, Vector3.ZERO, place * 0.35, radius * 1.2, GLOVE)
		joints.append(joint)
		parent = joint
	return joints
