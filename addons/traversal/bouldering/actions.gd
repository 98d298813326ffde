extends RefCounted
## The bouldering actions. One that the project does not define gets bindings of its own.

const Bindings := preload("../default_bindings.gd")

const START: StringName = &"boulder_start"
const LEAVE: StringName = &"boulder_leave"
const RESTART: StringName = &"boulder_restart"
const HINT: StringName = &"boulder_hint"
const GHOST: StringName = &"boulder_ghost"
const MENU: StringName = &"boulder_menu"
const LEFT: StringName = &"boulder_left"
const RIGHT: StringName = &"boulder_right"
const UP: StringName = &"boulder_up"
const DOWN: StringName = &"boulder_down"
const LIMBS: Array[StringName] = [
	&"boulder_left_hand", &"boulder_right_hand", &"boulder_left_foot", &"boulder_right_foot"
]

const BUTTON_NAMES: Dictionary[int, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
	JOY_BUTTON_BACK: "Back",
	JOY_BUTTON_DPAD_DOWN: "D-pad down",
}
const AXIS_NAMES: Dictionary[int, String] = {
	JOY_AXIS_TRIGGER_LEFT: "LT", JOY_AXIS_TRIGGER_RIGHT: "RT"
}


static func supply() -> void:
	Bindings.supply(START, [KEY_TAB], [Bindings.button(JOY_BUTTON_DPAD_DOWN)])
	Bindings.supply(LEAVE, [KEY_TAB], [Bindings.button(JOY_BUTTON_DPAD_DOWN)])
	Bindings.supply(RESTART, [KEY_R], [Bindings.button(JOY_BUTTON_Y)])
	Bindings.supply(HINT, [KEY_H], [Bindings.button(JOY_BUTTON_X)])
	Bindings.supply(GHOST, [KEY_G], [Bindings.button(JOY_BUTTON_B)])
	Bindings.supply(MENU, [KEY_M], [Bindings.button(JOY_BUTTON_BACK)])
	Bindings.supply(LEFT, [], [Bindings.stick(JOY_AXIS_LEFT_X, -1.0)])
	Bindings.supply(RIGHT, [], [Bindings.stick(JOY_AXIS_LEFT_X, 1.0)])
	Bindings.supply(UP, [], [Bindings.stick(JOY_AXIS_LEFT_Y, -1.0)])
	Bindings.supply(DOWN, [], [Bindings.stick(JOY_AXIS_LEFT_Y, 1.0)])
	Bindings.supply(LIMBS[0], [], [Bindings.button(JOY_BUTTON_LEFT_SHOULDER)])
	Bindings.supply(LIMBS[1], [], [Bindings.button(JOY_BUTTON_RIGHT_SHOULDER)])
	Bindings.supply(LIMBS[2], [], [Bindings.stick(JOY_AXIS_TRIGGER_LEFT, 1.0)])
	Bindings.supply(LIMBS[3], [], [Bindings.stick(JOY_AXIS_TRIGGER_RIGHT, 1.0)])


## What to press for `action`, as the InputMap has it now.
static func describe(action: StringName, on_gamepad: bool) -> String:
	for event: InputEvent in InputMap.action_get_events(action):
		if is_from_gamepad(event) != on_gamepad:
			continue
		if event is InputEventJoypadButton:
			return BUTTON_NAMES.get(event.button_index, event.as_text())
		if event is InputEventJoypadMotion:
			return AXIS_NAMES.get(event.axis, event.as_text())
		if event is InputEventKey and event.physical_keycode != KEY_NONE:
			return event.as_text_physical_keycode()
		return event.as_text()
	return "(unbound)"


static func is_from_gamepad(event: InputEvent) -> bool:
	return Bindings.is_from_gamepad(event)
