@icon("icons/traversal_input.svg")
class_name TraversalInput
extends Node
## Turns InputMap actions, the mouse and touches into the intent of the parent [TraversalBody3D].
##
## An action that the project does not define gets keyboard and gamepad bindings of its own,
## except for those that the project uses for something else.
## [br][br]Disabling or removing this node releases the controls that it held.

const Bindings := preload("default_bindings.gd")
const GivenIntent := preload("given_intent.gd")
const InputDevice := preload("input_device.gd")
const Roles := preload("action_roles.gd")
const Toggles := preload("toggles.gd")
const TouchControls := preload("touch/controls.gd")
const WallStick := preload("wall_stick.gd")
const WindowListener := preload("window_listener.gd")
## For [member device]: every keyboard, mouse and gamepad.
const DEVICE_ANY: int = InputDevice.ANY
## For [member device]: no gamepad.
const DEVICE_KEYBOARD_AND_MOUSE: int = InputDevice.KEYBOARD_AND_MOUSE
## Short of vertical, so that the view always has a heading.
const MAX_PITCH: float = deg_to_rad(89.0)
## Metres from the eyes past which a [member camera] sees the body from outside.
const _THIRD_PERSON_DISTANCE: float = 1.0
## A run within this cosine (30°) of the view goes its way.
const _ALONG_VIEW: float = 0.87
## Every one of these nodes, so that a click in one player's pane reaches the others.
const _GROUP: StringName = &"_traversal_inputs"

## Degrees turned for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity: float = 0.12
## Degrees turned in a second at a stick's full tilt.
@export_range(10.0, 720.0, 1.0, "suffix:°/s") var stick_sensitivity: float = 200.0
## Whether a touch on the screen brings up a stick, and a button for each move that is on.
## A key or a gamepad puts them away.
@export var touch_controls: bool = true
## Degrees turned by a drag across a phone's shorter side.
@export_range(10.0, 720.0, 1.0, "suffix:°") var touch_sensitivity: float = 180.0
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
## If it sees the body from outside, a jump reaches the way that the body runs.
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
## Lies down while held, if the body has [member TraversalBody3D.prone_enabled].
@export var action_prone: StringName = &"prone"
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
		_turn(Vector2.ZERO)

var _pitch: float = 0.0
## The last look that this node set.
var _given_look := Vector3.ZERO
var _input_device := InputDevice.new()
var _toggles := Toggles.new()
var _wall_stick := WallStick.new()
## From a load until the next tick's intent is read. A rollback replays in between.
var _is_loaded: bool = false
## The extra actions that this node holds down on the body.
var _held_actions: Array[StringName] = []
var _missing_actions: Array[StringName] = []
var _leaning_camera: TraversalCamera3D
var _given_lean: float = 0.0
var _given_intent := GivenIntent.new()
## Only in a SubViewport.
var _window_listener: Node
## Null until the screen is touched.
var _touch: CanvasLayer
## The parent, or the last one that was a body.
var _body: TraversalBody3D


func _ready() -> void:
	_join_body()
	if not _has_body():
		push_warning('TraversalInput "%s" does nothing. Make it a TraversalBody3D\'s child.' % name)
	elif _captures_mouse() and can_process():
		_set_mouse_captured(true)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_start_listening()
			_assign_roles()
			if is_node_ready():
				_join_body()
		NOTIFICATION_READY:
			# For a subclass that has replaced _ready().
			_join_body()
		NOTIFICATION_EXIT_TREE:
			_stop_listening()
		NOTIFICATION_UNPARENTED:
			_release_controls()
			_leave_body()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			# A body that stops too has to go on later as it was.
			if process_mode == PROCESS_MODE_DISABLED or (_has_body() and _body.can_process()):
				_release_controls()
		NOTIFICATION_PHYSICS_PROCESS:
			# After a subclass has adjusted the intent, and again after the game's scripts have.
			_note_intent()
			_note_intent.call_deferred()


func _physics_process(_delta: float) -> void:
	if _is_in_control():
		_read_intent()
	_input_device.forget_taps()
	if _touch:
		_touch.forget_taps()


func _process(delta: float) -> void:
	if _touch:
		_update_touch_controls()
	if not _is_in_control():
		_follow_body()
		return
	var stick := _input_device.get_vector(
		action_look_left, action_look_right, action_look_up, action_look_down
	)
	_turn(stick * stick.length() * stick_sensitivity * delta)


func _input(event: InputEvent) -> void:
	# In a SubViewport, the window's listener has the same motion.
	if _window_listener == null or event is not InputEventMouseMotion:
		_hear(event)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		get_tree().call_group(_GROUP, &"_hear_unhandled", event)
	elif event is InputEventScreenTouch:
		_hear_touch(event)
	else:
		_hear_unhandled(event)


## Points the view along `direction`, in world space, as after a teleport.
func face(direction: Vector3) -> void:
	if not _has_body():
		return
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


func _has_body() -> bool:
	return is_instance_valid(_body) and get_parent() == _body


func _join_body() -> void:
	var parent := get_parent() as TraversalBody3D
	if parent == null or parent.state_loaded.is_connected(_follow_load):
		return
	_body = parent
	_supply_bindings()
	# Ahead of the body, so that a key press acts in the same tick.
	process_physics_priority = _body.process_physics_priority - 1
	_connect_body()


func _leave_body() -> void:
	_leaning_camera = null
	if is_instance_valid(_body) and _body.state_loaded.is_connected(_follow_load):
		_disconnect_body()


func _connect_body() -> void:
	_body.teleport_finished.connect(_follow_teleport)
	_body.state_loaded.connect(_follow_load)
	if not _body.grapple_aim_source.is_valid():
		_body.grapple_aim_source = _aim_if_in_control


func _disconnect_body() -> void:
	_body.teleport_finished.disconnect(_follow_teleport)
	_body.state_loaded.disconnect(_follow_load)
	if _body.grapple_aim_source == _aim_if_in_control:
		_body.grapple_aim_source = Callable()


func _start_listening() -> void:
	add_to_group(_GROUP)
	get_tree().physics_frame.connect(_release_if_stopped)
	if get_viewport() is SubViewport:
		var listener := WindowListener.new(get_window())
		listener.heard.connect(_hear)
		listener.heard_unhandled.connect(_hear_unhandled)
		_window_listener = listener


func _stop_listening() -> void:
	get_tree().physics_frame.disconnect(_release_if_stopped)
	_input_device.forget_presses()
	if is_instance_valid(_window_listener):
		_window_listener.process_mode = PROCESS_MODE_DISABLED
		_window_listener.queue_free()
	_window_listener = null


func _can_hear() -> bool:
	return _has_body() and can_process() and not get_viewport().gui_disable_input


func _hear(event: InputEvent) -> void:
	if locked or not (_can_hear() and is_processing_input()):
		return
	_input_device.note_press(event)
	# Not left to _unhandled_input, where a crosshair under the captured pointer would swallow it.
	var motion := event as InputEventMouseMotion
	if motion and not _is_emulated(motion) and _input_device.has_mouse() and _is_mouse_captured():
		_turn(motion.screen_relative * mouse_sensitivity)


func _hear_unhandled(event: InputEvent) -> void:
	if not (_captures_mouse() and _can_hear() and is_processing_unhandled_input()):
		return
	if event.is_action_pressed(&"ui_cancel") and event is InputEventKey:
		_set_mouse_captured(false)
	elif event is InputEventMouseButton and event.is_pressed() and not locked:
		# A click that stands for a touch, or the reverse, leaves the pointer free.
		if not (
			_is_emulated(event) or (_touch and _touch.visible and Input.emulate_touch_from_mouse)
		):
			_set_mouse_captured(true)


func _hear_touch(touch: InputEventScreenTouch) -> void:
	var is_captured_click := _is_emulated(touch) and _is_mouse_captured()
	if not (touch.pressed and _takes_touches() and _can_hear()) or is_captured_click:
		return
	if _touch == null:
		_touch = TouchControls.new()
		_touch.dragged.connect(func(by: Vector2) -> void: _turn(by * touch_sensitivity))
		add_child(_touch, false, INTERNAL_MODE_BACK)
	_update_touch_controls()
	_touch.press(touch)


func _takes_touches() -> bool:
	return touch_controls and _input_device.has_mouse() and _is_feeding_body()


func _update_touch_controls() -> void:
	_touch.is_enabled = _takes_touches()
	if _touch.is_enabled:
		_touch.can_sprint = _body.sprint_enabled
		_touch.buttons = _touch_buttons()


## The action and the caption of each button that would do something.
func _touch_buttons() -> Dictionary[StringName, String]:
	var climbs := _body.mantle_enabled or _body.vault_enabled or _body.crawl_enabled
	var rows: Array[Array] = [
		[action_jump, "Jump" if _body.jump_enabled else "Climb", _body.jump_enabled or climbs],
		[action_crouch, "Crouch", _body.crouch_enabled or _body.slide_enabled],
		[action_dash, "Dash", _body.dash_enabled],
		[action_grapple, "Hook", _body.grapple_enabled],
		[action_prone, "Lie down", _body.prone_enabled],
		[action_lean_right, "Lean right", lean_enabled],
		[action_lean_left, "Lean left", lean_enabled],
	]
	for action: StringName in extra_actions:
		rows.append([action, action.capitalize(), InputMap.has_action(action)])
	rows.append([action_crouch, "Down", _body.does_crouch_let_go()])
	var buttons: Dictionary[StringName, String] = {}
	for row: Array in rows:
		if row[2]:
			buttons[row[0]] = row[1]
	return buttons


static func _is_emulated(event: InputEvent) -> bool:
	return event.device == InputEvent.DEVICE_ID_EMULATION


func _is_mouse_captured() -> bool:
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func _set_mouse_captured(is_captured: bool) -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if is_captured else Input.MOUSE_MODE_VISIBLE


func _is_in_control() -> bool:
	return _has_body() and not locked and not is_queued_for_deletion()


func _is_feeding_body() -> bool:
	return _is_in_control() and is_inside_tree() and can_process() and is_physics_processing()


func _note_intent() -> void:
	if _is_feeding_body():
		_given_intent.note(_body)


## Godot sends no word of set_physics_process(false), or of a body that goes on without this node.
func _release_if_stopped() -> void:
	if _is_feeding_body():
		return
	_input_device.forget_presses()
	if _has_body() and _body.can_process():
		_release_unchanged_controls()


## Toggles stay switched on, for when this node runs again.
func _release_controls() -> void:
	# Until now it overwrote whatever a script set, unless it had stopped unnoticed.
	var has_run_until_now := is_physics_processing() and not is_queued_for_deletion()
	if has_run_until_now and is_instance_valid(_body) and not _given_intent.is_empty():
		_given_intent.note(_body)
	_release_unchanged_controls()


func _release_unchanged_controls() -> void:
	if _given_intent.is_empty() or not is_instance_valid(_body):
		_given_intent.forget()
		return
	_given_intent.take_back(_body)
	_release_extra_actions()
	if is_instance_valid(_leaning_camera) and _leaning_camera.lean == _given_lean:
		_leaning_camera.lean = 0.0


func _read_intent() -> void:
	if _is_loaded:
		_take_from_state()
		_is_loaded = false
	if _body.up_follows_gravity:
		_follow_body()
	var stick := _input_device.get_vector(action_left, action_right, action_forward, action_back)
	if _touch:
		stick = (stick + _touch.get_stick()).limit_length()
	var forward := _heading()
	_body.move_direction = forward.cross(_body.up_direction) * stick.x - forward * stick.y
	_body.climb_direction = Vector2(stick.x, -stick.y)
	_body.wants_jump = _is_down(action_jump)
	_body.wants_sprint = _toggles.read(&"sprint", _is_down(action_sprint), toggle_sprint)
	if _touch and _touch.is_sprinting():
		_body.wants_sprint = true
	var crouch_toggles := toggle_crouch and not _body.does_crouch_let_go()
	_body.wants_crouch = _toggles.read(&"crouch", _is_down(action_crouch), crouch_toggles)
	_body.wants_dash = _is_down(action_dash)
	_body.wants_grapple = _is_down(action_grapple)
	_feed_extra_actions()
	if _body.prone_enabled:
		_feed_prone()
	_steer()
	if lean_enabled:
		_apply_lean(float(_is_down(action_lean_right)) - float(_is_down(action_lean_left)))


## Adjusts the intent for a camera that sees the body from outside.
func _steer() -> void:
	if not _is_seen_from_outside():
		return
	var wall := _body.get_wall_normal_held()
	_turn_stick_to(-wall if _body.is_steered_by_climbing() else _body.move_direction)
	_give_look(_look())


func _turn_stick_to(facing: Vector3) -> void:
	var angle := facing.signed_angle_to(_heading(), _body.up_direction)
	var is_holding := _body.is_steered_by_climbing()
	_body.climb_direction = _wall_stick.turn(_body.climb_direction, angle, is_holding)


func _is_seen_from_outside() -> bool:
	if not _has_camera():
		return false
	var eyes := _body.to_global(_body.get_eye_position())
	return camera.global_position.distance_to(eyes) > _THIRD_PERSON_DISTANCE


## Whether the player is reaching for something that is along the run, and not along the view.
func _is_reaching_aside() -> bool:
	var is_automatic := _body.climb_trigger == TraversalBody3D.TRIGGER_AUTOMATIC
	var is_reaching := _body.wants_jump or (is_automatic and not _body.is_on_floor())
	var run := _body.move_direction
	return (
		is_reaching
		and not (_body.wants_grapple or _body.is_steered_by_climbing())
		and run.dot(_heading()) < _ALONG_VIEW * run.length()
		and _is_seen_from_outside()
	)


func _release_extra_actions() -> void:
	for action: StringName in _held_actions:
		_body.set_button(action, false)
	_held_actions.clear()


func _feed_extra_actions() -> void:
	_release_extra_actions()
	for action: StringName in extra_actions:
		if InputMap.has_action(action):
			var is_down := _is_down(action)
			_body.set_button(action, is_down)
			if is_down:
				_held_actions.append(action)
		elif action not in _missing_actions:
			_missing_actions.append(action)
			push_warning('TraversalInput "%s": add "%s" to the Input Map.' % [name, action])


func _feed_prone() -> void:
	if not InputMap.has_action(action_prone):
		_supply(&"prone", [KEY_V], [Bindings.button(JOY_BUTTON_DPAD_UP)])
	if _is_down(action_prone):
		_body.set_button(&"prone", true)
		_held_actions.append(&"prone")


func _apply_lean(amount: float) -> void:
	if _has_body() and not is_instance_valid(_leaning_camera):
		_leaning_camera = _body.find_children("*", "TraversalCamera3D", true, false).pop_front()
	if _leaning_camera:
		_leaning_camera.lean = amount
		_given_lean = amount


func _set_locked(value: bool) -> void:
	if value and not locked and _has_body():
		_body.clear_intent()
		_given_intent.forget()
		_held_actions.clear()
		_toggles.clear()
		if lean_enabled:
			_apply_lean(0.0)
	elif locked and not value and _has_body() and _body.is_inside_tree():
		_take_back_view()
	locked = value


## A cutscene may have pointed the view, and it goes on from there.
func _take_back_view() -> void:
	if _body.look_direction not in [Vector3.ZERO, _given_look]:
		face(_body.look_direction)


func _follow_teleport(facing: Vector3) -> void:
	if facing != Vector3.ZERO and _body.is_inside_tree():
		face(facing)


func _follow_load() -> void:
	_take_from_state()
	# Behind a fade, the body has had other intent by the time that this node reads again.
	_is_loaded = _is_feeding_body()
	_follow_body()


## Takes back what a state has of the controls.
func _take_from_state() -> void:
	if toggle_crouch:
		_toggles.take_from(_body, &"crouch")
	if toggle_sprint:
		_toggles.take_from(_body, &"sprint")


## Keeps the look with a body that a load or a script has turned, unless a script has set the look.
func _follow_body() -> void:
	if not _has_body() or process_mode == PROCESS_MODE_DISABLED:
		return
	if _body.look_direction == _given_look:
		_turn(Vector2.ZERO)


func _give_look(direction: Vector3) -> void:
	_given_look = direction
	_body.look_direction = direction


## The body takes the yaw, so that a script that rotates the body turns the view too.
func _turn(degrees: Vector2) -> void:
	if not (_has_body() and _body.is_inside_tree()):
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


## What the body looks along.
func _look() -> Vector3:
	return _body.move_direction.normalized() if _is_reaching_aside() else get_view_direction()


func _aim_if_in_control() -> Vector3:
	return _aim() if _is_in_control() and is_inside_tree() else Vector3.ZERO


## What the hook would be fired along. Zero is along the body's look.
func _aim() -> Vector3:
	return get_view_direction() if _is_reaching_aside() else Vector3.ZERO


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
	return _input_device.is_down(action) or (_touch != null and _touch.is_down(action))


## The action that this node reads for each role.
func _actions_by_role() -> Dictionary[StringName, StringName]:
	return {
		&"move_left": action_left,
		&"move_right": action_right,
		&"move_forward": action_forward,
		&"move_back": action_back,
		&"look_left": action_look_left,
		&"look_right": action_look_right,
		&"look_up": action_look_up,
		&"look_down": action_look_down,
		&"jump": action_jump,
		&"sprint": action_sprint,
		&"crouch": action_crouch,
		&"dash": action_dash,
		&"grapple": action_grapple,
		&"prone": action_prone,
		&"lean_left": action_lean_left,
		&"lean_right": action_lean_right,
	}


## Before any node is ready, so that bouldering's bindings allow for them in any order of nodes.
func _assign_roles() -> void:
	var actions := _actions_by_role()
	for role: StringName in actions:
		Roles.assign(actions[role], role)


func _supply(role: StringName, keys: Array[int], others: Array[InputEvent]) -> void:
	Bindings.supply(_actions_by_role()[role], keys, others, role)


func _supply_bindings() -> void:
	_supply(&"move_left", [KEY_A, KEY_LEFT], [Bindings.stick(JOY_AXIS_LEFT_X, -1.0)])
	_supply(&"move_right", [KEY_D, KEY_RIGHT], [Bindings.stick(JOY_AXIS_LEFT_X, 1.0)])
	_supply(&"move_forward", [KEY_W, KEY_UP], [Bindings.stick(JOY_AXIS_LEFT_Y, -1.0)])
	_supply(&"move_back", [KEY_S, KEY_DOWN], [Bindings.stick(JOY_AXIS_LEFT_Y, 1.0)])
	_supply(&"look_left", [], [Bindings.stick(JOY_AXIS_RIGHT_X, -1.0)])
	_supply(&"look_right", [], [Bindings.stick(JOY_AXIS_RIGHT_X, 1.0)])
	_supply(&"look_up", [], [Bindings.stick(JOY_AXIS_RIGHT_Y, -1.0)])
	_supply(&"look_down", [], [Bindings.stick(JOY_AXIS_RIGHT_Y, 1.0)])
	_supply(&"jump", [KEY_SPACE], [Bindings.button(JOY_BUTTON_A)])
	_supply(&"sprint", [KEY_SHIFT], [Bindings.button(JOY_BUTTON_LEFT_STICK)])
	_supply(&"crouch", [KEY_CTRL, KEY_C], [Bindings.button(JOY_BUTTON_B)])
	_supply(&"dash", [KEY_Q], [Bindings.button(JOY_BUTTON_RIGHT_SHOULDER)])
	_supply(
		&"grapple",
		[KEY_E],
		[Bindings.mouse(MOUSE_BUTTON_RIGHT), Bindings.stick(JOY_AXIS_TRIGGER_RIGHT, 1.0)]
	)
	if lean_enabled:
		_supply(&"lean_left", [KEY_Z], [Bindings.button(JOY_BUTTON_DPAD_LEFT)])
		_supply(&"lean_right", [KEY_X], [Bindings.button(JOY_BUTTON_DPAD_RIGHT)])
