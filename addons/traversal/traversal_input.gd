@icon("icons/traversal_input.svg")
class_name TraversalInput
extends Node
## Turns InputMap actions and the mouse into the intent of the parent [TraversalBody3D].
##
## An action that the project does not define gets keyboard and gamepad bindings of its own.

const Bindings := preload("default_bindings.gd")
## Short of vertical, so that the view always has a heading.
const MAX_PITCH: float = deg_to_rad(89.0)

## Degrees turned for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity: float = 0.12
## Degrees turned in a second at a stick's full tilt.
@export_range(10.0, 720.0, 1.0, "suffix:°/s") var stick_sensitivity: float = 200.0
## Whether pushing forward looks down.
@export var invert_y: bool = false
## Captures the mouse at the start and on a click, and frees it on [code]ui_cancel[/code].
@export var capture_mouse: bool = true

@export_group("Actions", "action_")
## Walks left.
@export var action_left: StringName = &"move_left"
## Walks right.
@export var action_right: StringName = &"move_right"
## Walks forward.
@export var action_forward: StringName = &"move_forward"
## Walks back.
@export var action_back: StringName = &"move_back"
## Turns the view left.
@export var action_look_left: StringName = &"look_left"
## Turns the view right.
@export var action_look_right: StringName = &"look_right"
## Turns the view up.
@export var action_look_up: StringName = &"look_up"
## Turns the view down.
@export var action_look_down: StringName = &"look_down"
## Jumps and climbs.
@export var action_jump: StringName = &"jump"
## Sprints while held.
@export var action_sprint: StringName = &"sprint"
## Crouches while held.
@export var action_crouch: StringName = &"crouch"
## Dashes.
@export var action_dash: StringName = &"dash"
## Fires the hook, which pulls while this is held.
@export var action_grapple: StringName = &"grapple"

var _pitch: float = 0.0

@onready var _body := get_parent() as TraversalBody3D


func _ready() -> void:
	if _body == null:
		push_warning('TraversalInput "%s" does nothing. Make it a TraversalBody3D\'s child.' % name)
		process_mode = PROCESS_MODE_DISABLED
		return
	_supply_bindings()
	# Ahead of the body, so that a key press acts in the same tick.
	process_physics_priority = _body.process_physics_priority - 1
	if capture_mouse and can_process():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _physics_process(_delta: float) -> void:
	var stick := Input.get_vector(action_left, action_right, action_forward, action_back)
	var forward := _heading()
	_body.move_direction = forward.cross(_body.up_direction) * stick.x - forward * stick.y
	_body.climb_direction = Vector2(stick.x, -stick.y)
	_body.wants_jump = _is_down(action_jump)
	_body.wants_sprint = _is_down(action_sprint)
	_body.wants_crouch = _is_down(action_crouch)
	_body.wants_dash = _is_down(action_dash)
	_body.wants_grapple = _is_down(action_grapple)


func _process(delta: float) -> void:
	var stick := Input.get_vector(
		action_look_left, action_look_right, action_look_up, action_look_down
	)
	_turn(stick * stick.length() * stick_sensitivity * delta)


func _input(event: InputEvent) -> void:
	# Not left to _unhandled_input, where a crosshair under the captured pointer would swallow it.
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(motion.screen_relative * mouse_sensitivity)


func _unhandled_input(event: InputEvent) -> void:
	if capture_mouse and event.is_action_pressed(&"ui_cancel") and event is InputEventKey:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif capture_mouse and event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


## Points the view along `direction`, in world space, as after a teleport.
func face(direction: Vector3) -> void:
	var flat := direction.slide(_body.up_direction)
	if not flat.is_zero_approx():
		_body.global_rotate(
			_body.up_direction, _heading().signed_angle_to(flat, _body.up_direction)
		)
	_pitch = atan2(direction.dot(_body.up_direction), flat.length())
	_turn(Vector2.ZERO)


## Where the view points, in world space.
func get_view_direction() -> Vector3:
	return _heading() * cos(_pitch) + _body.up_direction * sin(_pitch)


## The body takes the yaw, so that a script that rotates the body turns the view too.
func _turn(degrees: Vector2) -> void:
	if degrees.x != 0.0:
		_body.global_rotate(_body.up_direction, -deg_to_rad(degrees.x))
		_body.orthonormalize()
	_pitch -= deg_to_rad(degrees.y) * (-1.0 if invert_y else 1.0)
	_pitch = clampf(_pitch, -MAX_PITCH, MAX_PITCH)
	_body.look_direction = _look()


## What the body looks along, which in first person is the view.
func _look() -> Vector3:
	return get_view_direction()


func _heading() -> Vector3:
	return (-_body.global_basis.z).slide(_body.up_direction).normalized()


## A tap that starts and ends between two ticks counts too.
func _is_down(action: StringName) -> bool:
	return Input.is_action_pressed(action) or Input.is_action_just_pressed(action)


func _supply_bindings() -> void:
	Bindings.supply(action_left, [KEY_A, KEY_LEFT], [Bindings.stick(JOY_AXIS_LEFT_X, -1.0)])
	Bindings.supply(action_right, [KEY_D, KEY_RIGHT], [Bindings.stick(JOY_AXIS_LEFT_X, 1.0)])
	Bindings.supply(action_forward, [KEY_W, KEY_UP], [Bindings.stick(JOY_AXIS_LEFT_Y, -1.0)])
	Bindings.supply(action_back, [KEY_S, KEY_DOWN], [Bindings.stick(JOY_AXIS_LEFT_Y, 1.0)])
	Bindings.supply(action_look_left, [], [Bindings.stick(JOY_AXIS_RIGHT_X, -1.0)])
	Bindings.supply(action_look_right, [], [Bindings.stick(JOY_AXIS_RIGHT_X, 1.0)])
	Bindings.supply(action_look_up, [], [Bindings.stick(JOY_AXIS_RIGHT_Y, -1.0)])
	Bindings.supply(action_look_down, [], [Bindings.stick(JOY_AXIS_RIGHT_Y, 1.0)])
	Bindings.supply(action_jump, [KEY_SPACE], [Bindings.button(JOY_BUTTON_A)])
	Bindings.supply(action_sprint, [KEY_SHIFT], [Bindings.button(JOY_BUTTON_LEFT_STICK)])
	Bindings.supply(action_crouch, [KEY_CTRL, KEY_C], [Bindings.button(JOY_BUTTON_B)])
	Bindings.supply(action_dash, [KEY_Q], [Bindings.button(JOY_BUTTON_RIGHT_SHOULDER)])
	Bindings.supply(
		action_grapple,
		[KEY_E],
		[Bindings.mouse(MOUSE_BUTTON_RIGHT), Bindings.stick(JOY_AXIS_TRIGGER_RIGHT, 1.0)]
	)
