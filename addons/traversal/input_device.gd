extends RefCounted
## Reads InputMap actions from one device, where [Input] would answer for all of them together.
##
## A binding counts whichever gamepad it was made for, so that all players share one set of actions.

const ANY: int = -1
const KEYBOARD_AND_MOUSE: int = -2

## One of the constants, or a gamepad's number.
var id: int = ANY

## The actions that were pressed since the last tick, so that a short tap is not lost.
var _tapped: Dictionary[StringName, bool] = {}
## The bindings whose key went down without their modifiers.
var _mismatched: Dictionary[InputEvent, bool] = {}


func has_mouse() -> bool:
	return id < 0


## As [method Input.get_vector].
func get_vector(left: StringName, right: StringName, up: StringName, down: StringName) -> Vector2:
	if id == ANY:
		return Input.get_vector(left, right, up, down)
	var raw := Vector2(_strength(right) - _strength(left), _strength(down) - _strength(up))
	var dead_zone: float = 0.0
	for action: StringName in [left, right, up, down]:
		dead_zone += InputMap.action_get_deadzone(action) / 4.0
	return raw.normalized() * clampf(inverse_lerp(dead_zone, 1.0, raw.length()), 0.0, 1.0)


## A tap that starts and ends between two ticks counts too.
func is_down(action: StringName) -> bool:
	if id == ANY:
		return Input.is_action_pressed(action) or Input.is_action_just_pressed(action)
	return action in _tapped or _strength(action) > InputMap.action_get_deadzone(action)


func note_press(event: InputEvent) -> void:
	var is_press := event.is_pressed() and event is not InputEventJoypadMotion
	var is_ours := event.device == id if event is InputEventJoypadButton else has_mouse()
	if id == ANY or not (is_press and is_ours):
		return
	for action: StringName in InputMap.get_actions():
		for binding: InputEvent in InputMap.action_get_events(action):
			if binding.is_match(event, false):
				_note_match(action, binding, event)


func forget_taps() -> void:
	_tapped.clear()


## For when events have gone unheard.
func forget_presses() -> void:
	_tapped.clear()
	_mismatched.clear()


## As in [Input], modifiers count when a key goes down or repeats, and more of them do no harm.
func _note_match(action: StringName, binding: InputEvent, event: InputEvent) -> void:
	var needed := _modifiers(binding)
	if _modifiers(event) & needed == needed:
		_mismatched.erase(binding)
		if not event.is_echo():
			_tapped[action] = true
	elif not event.is_echo():
		_mismatched[binding] = true


## From 0 to 1, before the dead zone.
func _strength(action: StringName) -> float:
	# Only Input has heard every event, and knows whether a held key has pressed its action.
	if has_mouse() and not Input.is_action_pressed(action):
		return 0.0
	var strongest: float = 0.0
	for binding: InputEvent in InputMap.action_get_events(action):
		strongest = maxf(strongest, _read_keys(binding) if has_mouse() else _read_pad(binding))
	return strongest


func _read_keys(binding: InputEvent) -> float:
	if binding in _mismatched:
		return 0.0
	var click := binding as InputEventMouseButton
	var key := binding as InputEventKey
	if key == null:
		return float(click != null and Input.is_mouse_button_pressed(click.button_index))
	if key.keycode != KEY_NONE:
		return float(Input.is_key_pressed(key.keycode))
	if key.physical_keycode != KEY_NONE:
		return float(Input.is_physical_key_pressed(key.physical_keycode))
	return float(Input.is_key_label_pressed(key.key_label))


func _read_pad(binding: InputEvent) -> float:
	var stick := binding as InputEventJoypadMotion
	if stick:
		return Input.get_joy_axis(id, stick.axis) * signf(stick.axis_value)
	var button := binding as InputEventJoypadButton
	return float(button != null and Input.is_joy_button_pressed(id, button.button_index))


static func _modifiers(event: InputEvent) -> int:
	return event.get_modifiers_mask() if event is InputEventWithModifiers else 0
