extends RefCounted
## Keyboard and gamepad bindings for actions that a project has not defined.

const STICK_DEAD_ZONE: float = 0.2


## Adds `action` unless it exists. Keys go by their place on the keyboard, so WASD suits any layout.
static func supply(action: StringName, keys: Array[Key], others: Array[InputEvent]) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action, STICK_DEAD_ZONE)
	for key: Key in keys:
		var event := InputEventKey.new()
		event.physical_keycode = key
		InputMap.action_add_event(action, event)
	for event: InputEvent in others:
		event.device = -1  # Any device.
		InputMap.action_add_event(action, event)


static func stick(axis: JoyAxis, direction: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = direction
	return event


static func button(index: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	return event


static func mouse(index: MouseButton) -> InputEvent:
	var event := InputEventMouseButton.new()
	event.button_index = index
	return event
