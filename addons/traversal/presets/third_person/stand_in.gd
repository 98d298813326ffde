extends Node3D
## A placeholder model that follows the crouch and puts its hands on ledges.

const Figure := preload("figure.gd")
## The eyes' height as modelled, in metres.
const EYE_HEIGHT: float = 1.65
## Where the right hand rests, from the middle of the trunk, in metres.
const HAND_REST := Vector3(0.38, 0.1, -0.05)
## The states in which a hand between two holds stays up, and where it is then, from the head.
const HANDS_UP: Array[StringName] = [&"hang", &"ladder", &"pole", &"surface", &"swing"]
const HAND_RAISED := Vector3(0.25, 0.0, -0.2)

@onready var _figure: Figure = get_parent()
@onready var _trunk: Node3D = $Trunk
@onready var _head: Node3D = $Head
@onready var _hands: Array[Node3D] = [$LeftHand, $RightHand]


func _process(_delta: float) -> void:
	_head.position.y = _figure.eye_height
	_trunk.scale.y = maxf(_figure.eye_height / EYE_HEIGHT, 0.1)
	for side: int in 2:
		var rest := HAND_REST * Vector3(side * 2 - 1, 1, 1) + Vector3.UP * _head.position.y / 2.0
		if _figure.body.get_state() in HANDS_UP:
			rest = _head.position + HAND_RAISED * Vector3(side * 2 - 1, 1, 1)
		var grip := to_local(_figure.body.get_hand_target(side).origin)
		_hands[side].position = rest.lerp(grip, _figure.body.get_hand_weight(side))
