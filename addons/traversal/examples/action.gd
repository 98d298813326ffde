extends Node3D
## A player with clips of its own, who aims a blaster, rolls, and is knocked down by a bar.

## Radians a second at which the bar turns, and the metres a second at which it throws the player.
const BAR_SPEED: float = 1.2
const THROW: float = 5.0

## An idle, a walk, a run, steps to each side and backward, and a roll.
@export var clips: AnimationLibrary

@onready var _body: TraversalBody3D = $Player
@onready var _input: Node = $Player/Input
@onready var _animator: TraversalAnimator3D = $Player/Figure/StandIn/Humanoid/Skeleton/Animator
@onready var _blaster: Node3D = $Player/Figure/Blaster
@onready var _bar: Area3D = $Bar


func _ready() -> void:
	var gaits: Array[Animation] = []
	for title: StringName in [&"idle", &"walk", &"run", &"left", &"right", &"back"]:
		gaits.append(clips.get_animation(title))
	_animator.locomotion_clips = gaits
	$Player/Dodge.clip = clips.get_animation(&"roll")
	_bar.body_entered.connect(_throw)


func _physics_process(delta: float) -> void:
	_bar.rotate_y(BAR_SPEED * delta)
	# The hook is off, so its button aims.
	_input.aiming = _body.wants_grapple and _body.get_state() in [&"ground", &"air"]
	_animator.right_hand_grip = _blaster.get_node("Trigger") if _input.aiming else null
	_animator.left_hand_grip = _blaster.get_node("Barrel") if _input.aiming else null


func _process(_delta: float) -> void:
	_blaster.visible = _input.aiming
	_blaster.rotation.x = _input.pitch
	_blaster.position.y = $Player/Figure.eye_height - 0.3


func _throw(body: Node3D) -> void:
	if body == _body:
		var way := Vector3.UP.cross(_body.global_position - _bar.global_position).normalized()
		_body.knock_down(way * THROW + Vector3.UP * 2.0)
