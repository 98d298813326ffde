class_name ThirdPerson
extends SpringArm3D
## A camera behind the figure, which looks along the body's `look_direction`.

const Humanoid := preload("res://addons/traversal/humanoid/humanoid.gd")

## Metres.
const DISTANCE := 4.0
const CLEARANCE := 0.2
const FADE_DISTANCE := 0.9
## Seconds in which the pivot makes up two thirds of a change in eye height.
const EASE_SECONDS := 0.12
## Radians by which the arm rises behind the figure, so that the crosshair clears its head.
const RISE := 0.14

@export var body: TraversalBody3D
@export var figure: Humanoid
@export var first_person: Camera3D

var _camera := Camera3D.new()
var _height := 0.0


func _ready() -> void:
	var ball := SphereShape3D.new()
	ball.radius = CLEARANCE
	shape = ball
	spring_length = DISTANCE
	collision_mask = body.collision_mask
	add_excluded_object(body.get_rid())
	_camera.fov = 65
	_camera.rotation.x = RISE
	add_child(_camera)
	# A frame can be drawn before the first tick, after a change of scene.
	_camera.position.z = DISTANCE
	_height = body.get_eye_position().y - CLEARANCE
	_follow()


func _process(delta: float) -> void:
	_height = lerpf(_height, body.get_eye_position().y - CLEARANCE, 1 - exp(-delta / EASE_SECONDS))
	_follow()


func toggle() -> void:
	var animator: TraversalAnimator3D = figure.skeleton.get_node(^"Animator")
	animator.first_person = not animator.first_person
	# The player's own arms are nearer than that.
	figure.fade_distance = 0.0 if animator.first_person else FADE_DISTANCE
	(first_person if animator.first_person else _camera).make_current()


func _follow() -> void:
	global_position = body.get_visual_transform().origin + body.get_visual_up() * _height
	var look := body.look_direction if body.look_direction else -body.global_basis.z
	if not look.cross(body.get_visual_up()).is_zero_approx():
		global_basis = Basis.looking_at(look, body.get_visual_up()) * Basis(Vector3.RIGHT, -RISE)
