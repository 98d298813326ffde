@icon("icons/traversal_input.svg")
class_name TraversalInput
extends Node
## Turns InputMap actions and the mouse into the intent of the parent [TraversalBody3D].
##
## An action that the project does not define gets keyboard and gamepad bindings of its own.

const Bindings := preload("default_bindings.gd")
const InputDevice := preload("input_device.gd")
## For [member device]: every keyboard, mouse and gamepad.
const DEVICE_ANY: int = InputDevice.ANY
## For [member device]: no gamepad.
const DEVICE_KEYBOARD_AND_MOUSE: int = InputDevice.KEYBOARD_AND_MOUSE
## Short of vertical, so that the view always has a heading.
const MAX_PITCH: float = deg_to_rad(89.0)
## The states in which the body faces a wall that it holds.
const _HOLDING: Array[StringName] = [&"hang", &"ladder", &"pole", &"surface"]

## Degrees turned for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity: float = 0.12
## Degrees turned in a second at a stick's full tilt.
@export_range(10.0, 720.0, 1.0, "suffix:°/s") var stick_sensitivity: float = 200.0
## Whether pushing forward looks down.
@export var invert_y: bool = false
## Captures the mouse at the start and on a click, and frees it on [code]ui_cancel[/code].
@export var capture_mouse: bool = true
## Locking clears the body's intent, and leaves it to your script until you unlock. For cutscenes.
@export var locked: bool = false:
	set = _set_locked
## What this player holds: a gamepad's number, -1 for any device, or -2 for keyboard and mouse.
@export_range(-2, 7, 1, "or_greater") var device: int = DEVICE_ANY:
	set(value):
		device = value
		_input_device.id = value
## A camera of your own to steer by. The body looks where it does, and this node turns nothing.
@export var camera: Node3D
## Whether a press of crouch switches crouching on or off, in place of holding it.
@export var toggle_crouch: bool = false
## Whether a press of sprint switches sprinting on or off, in place of holding it.
@export var toggle_sprint: bool = false
## Whether the lean actions set [member TraversalCamera3D.lean] on the body's camera.
@export var lean_enabled: bool = false:
	set(value):
		if lean_enabled and not value:
			_apply_lean(0.0)
		lean_enabled = value
		if value and _body:
			_supply_bindings()
## Further actions, which become the body's buttons of the same names, for a [TraversalMove].
@export var extra_actions: Array[StringName] = []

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
## Leans left, with [member lean_enabled].
@export var action_lean_left: StringName = &"lean_left"
## Leans right, with [member lean_enabled].
@export var action_lean_right: StringName = &"lean_right"

## The view's angle above level, in radians. Save it beside the body's state, which has the yaw.
var pitch: float:
	get:
		return _pitch
	set(value):
		_pitch = clampf(value, -MAX_PITCH, MAX_PITCH) if is_finite(value) else _pitch
		if _body:
			_turn(Vector2.ZERO)

var _pitch: float = 0.0
## The last look that this node set.
var _given_look := Vector3.ZERO
var _input_device := InputDevice.new()
## For each action that toggles: whether it is down, and whether it is switched on.
var _toggles_down: Dictionary[StringName, bool] = {}
var _toggles_on: Dictionary[StringName, bool] = {}
var _fed_actions: Array[StringName] = []
var _missing_actions: Array[StringName] = []
var _leaning_camera: TraversalCamera3D

@onready var _body := get_parent() as TraversalBody3D


func _ready() -> void:
	if _body == null:
		push_warning('TraversalInput "%s" does nothing. Make it a TraversalBody3D\'s child.' % name)
		process_mode = PROCESS_MODE_DISABLED
		return
	_supply_bindings()
	# Ahead of the body, so that a key press acts in the same tick.
	process_physics_priority = _body.process_physics_priority - 1
	_body.teleport_finished.connect(_follow_teleport)
	_body.state_loaded.connect(_follow_body)
	if _captures_mouse() and can_process():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _physics_process(_delta: float) -> void:
	if not locked:
		_read_intent()
	_input_device.forget_taps()


func _process(delta: float) -> void:
	if locked:
		_follow_body()
		return
	var stick := _input_device.get_vector(
		action_look_left, action_look_right, action_look_up, action_look_down
	)
	_turn(stick * stick.length() * stick_sensitivity * delta)


func _input(event: InputEvent) -> void:
	if locked:
		return
	_input_device.note_tap(event)
	# Not left to _unhandled_input, where a crosshair under the captured pointer would swallow it.
	var motion := event as InputEventMouseMotion
	if motion and _input_device.has_mouse() and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(motion.screen_relative * mouse_sensitivity)


func _unhandled_input(event: InputEvent) -> void:
	if not _captures_mouse():
		return
	if event.is_action_pressed(&"ui_cancel") and event is InputEventKey:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and event.is_pressed() and not locked:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


## Points the view along `direction`, in world space, as after a teleport.
func face(direction: Vector3) -> void:
	var flat := direction.slide(_body.up_direction)
	if not (flat.is_zero_approx() or _has_camera()):
		_body.global_rotate(
			_body.up_direction, _heading().signed_angle_to(flat, _body.up_direction)
		)
	_pitch = atan2(direction.dot(_body.up_direction), flat.length())
	_turn(Vector2.ZERO)


## Where the view points, in world space.
func get_view_direction() -> Vector3:
	if _has_camera():
		return -camera.global_basis.z.normalized()
	return _heading() * cos(_pitch) + _body.up_direction * sin(_pitch)


func _read_intent() -> void:
	var stick := _input_device.get_vector(action_left, action_right, action_forward, action_back)
	var forward := _heading()
	_body.move_direction = forward.cross(_body.up_direction) * stick.x - forward * stick.y
	_body.climb_direction = Vector2(stick.x, -stick.y)
	_body.wants_jump = _is_down(action_jump)
	_body.wants_sprint = _is_on(action_sprint, toggle_sprint)
	# Crouch also lets go of a hang and sinks a swimmer, which are no things to leave switched on.
	var lets_go := _body.get_state() in _HOLDING + [&"swim", &"swing", &"zipline", &"wall_run"]
	var crouch_toggles := toggle_crouch and not lets_go
	_body.wants_crouch = _is_on(action_crouch, crouch_toggles)
	_body.wants_dash = _is_down(action_dash)
	_body.wants_grapple = _is_down(action_grapple)
	_feed_extra_actions()
	if lean_enabled:
		_apply_lean(float(_is_down(action_lean_right)) - float(_is_down(action_lean_left)))


func _feed_extra_actions() -> void:
	for action: StringName in _fed_actions:
		_body.set_button(action, false)
	_fed_actions.clear()
	for action: StringName in extra_actions:
		if InputMap.has_action(action):
			_body.set_button(action, _is_down(action))
			_fed_actions.append(action)
		elif action not in _missing_actions:
			_missing_actions.append(action)
			push_warning('TraversalInput "%s": add "%s" to the Input Map.' % [name, action])


func _apply_lean(amount: float) -> void:
	if _body and not is_instance_valid(_leaning_camera):
		_leaning_camera = _body.find_children("*", "TraversalCamera3D", true, false).pop_front()
	if _leaning_camera:
		_leaning_camera.lean = amount


func _set_locked(value: bool) -> void:
	if value and not locked and _body:
		_body.clear_intent()
		_toggles_on.clear()
		if lean_enabled:
			_apply_lean(0.0)
	elif locked and not value and _body and _body.is_inside_tree():
		_take_back_view()
	locked = value


## A cutscene may have pointed the view, and it goes on from there.
func _take_back_view() -> void:
	if _body.look_direction not in [Vector3.ZERO, _given_look]:
		face(_body.look_direction)


func _follow_teleport(facing: Vector3) -> void:
	if facing != Vector3.ZERO and _body.is_inside_tree():
		face(facing)


## Keeps the look with a body that a load or a script has turned, unless a script has set the look.
func _follow_body() -> void:
	if _body.look_direction == _given_look and process_mode != PROCESS_MODE_DISABLED:
		_turn(Vector2.ZERO)


func _give_look(direction: Vector3) -> void:
	_given_look = direction
	_body.look_direction = direction


## The body takes the yaw, so that a script that rotates the body turns the view too.
func _turn(degrees: Vector2) -> void:
	if not _body.is_inside_tree():
		return
	if _has_camera():
		degrees = Vector2.ZERO
		_pitch = asin(get_view_direction().dot(_body.up_direction))
	if degrees.x != 0.0:
		_body.global_rotate(_body.up_direction, -deg_to_rad(degrees.x))
		_body.orthonormalize()
	_pitch -= deg_to_rad(degrees.y) * (-1.0 if invert_y else 1.0)
	_pitch = clampf(_pitch, -MAX_PITCH, MAX_PITCH)
	_give_look(_look())


## What the body looks along, which in first person is the view.
func _look() -> Vector3:
	return get_view_direction()


func _heading() -> Vector3:
	var view := camera.global_basis if _has_camera() else _body.global_basis
	var forward := (-view.z).slide(_body.up_direction)
	# For a camera that looks straight down, forward is up the screen.
	return (view.y if forward.is_zero_approx() else forward).slide(_body.up_direction).normalized()


func _has_camera() -> bool:
	return is_instance_valid(camera) and camera.is_inside_tree()


func _captures_mouse() -> bool:
	return capture_mouse and _input_device.has_mouse()


func _is_down(action: StringName) -> bool:
	return _input_device.is_down(action)


## Whether `action` is held or, if it `toggles`, switched on.
func _is_on(action: StringName, toggles: bool) -> bool:
	var is_down := _is_down(action)
	var is_pressed: bool = is_down and not _toggles_down.get(action, false)
	_toggles_down[action] = is_down
	_toggles_on[action] = toggles and _toggles_on.get(action, false) != is_pressed
	return _toggles_on[action] if toggles else is_down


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
	if lean_enabled:
		Bindings.supply(action_lean_left, [KEY_Z], [Bindings.button(JOY_BUTTON_DPAD_LEFT)])
		Bindings.supply(action_lean_right, [KEY_X], [Bindings.button(JOY_BUTTON_DPAD_RIGHT)])
