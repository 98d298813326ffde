extends RefCounted
## Keyboard and gamepad bindings for actions that a project has not defined.

const GameBindings := preload("game_bindings.gd")

const STICK_DEAD_ZONE: float = 0.2
## A player who loses one of these seems unable to walk, though the arrows still work.
const WALKING_KEYS: Array[int] = [KEY_W, KEY_A, KEY_S, KEY_D]


## Adds `action` unless it exists, without the bindings that the game uses for something else.
## Keys go by their place on the keyboard, so WASD suits any layout. A player's input gives the
## action's default name as `role`, since a game can have it read another.
static func supply(
	action: StringName, keys: Array[int], others: Array[InputEvent], role: StringName = &""
) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action, STICK_DEAD_ZONE)
	var rivals: Dictionary[InputEvent, StringName] = {}
	for event: InputEvent in keys.map(_key) + others:
		var rival := GameBindings.find_rival(event, role if role else action)
		if rival:
			rivals[event] = rival
		else:
			event.device = -1  # Any device.
			event.set_meta(GameBindings.SUPPLIED, true)
			InputMap.action_add_event(action, event)
	var losses := _describe_losses(action, rivals)
	if losses:
		var remedy := (
			'Add "%s" to the Input Map, with the bindings that you want, or none.' % action
		)
		if role:
			remedy += " If yours is for the same thing, name it under Actions on the Input node."
		push_warning('Traversal: "%s" does not get %s. %s' % [action, losses, remedy])


static func is_from_gamepad(event: InputEvent) -> bool:
	return event is InputEventJoypadButton or event is InputEventJoypadMotion


static func stick(axis: int, direction: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = direction
	return event


static func button(index: int) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	return event


static func mouse(index: int) -> InputEvent:
	var event := InputEventMouseButton.new()
	event.button_index = index
	return event


static func _key(place: int) -> InputEvent:
	var event := InputEventKey.new()
	event.physical_keycode = place
	return event


## Empty if the player will miss none of the bindings that `rivals` have kept.
static func _describe_losses(
	action: StringName, rivals: Dictionary[InputEvent, StringName]
) -> String:
	var losses: PackedStringArray = []
	for event: InputEvent in rivals:
		if _is_missed(event, action):
			var title: String = (
				event.as_text_physical_keycode() if event is InputEventKey else event.as_text()
			)
			losses.append('%s, which your action "%s" has' % [title, rivals[event]])
	return ", or ".join(losses)


## Whether `action` has nothing to stand in for `lost` on the same device.
static func _is_missed(lost: InputEvent, action: StringName) -> bool:
	if lost is InputEventKey and lost.physical_keycode in WALKING_KEYS:
		return true
	for kept: InputEvent in InputMap.action_get_events(action):
		if is_from_gamepad(kept) == is_from_gamepad(lost):
			return false
	return true
