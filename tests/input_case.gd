extends "hang_case.gd"
## What tests that play with keys and sticks share. Both are let go when the test ends.

var _held = {}
var _tilted = {}


func _exit_tree():
	let_go()
	for tilt in _tilted.keys():
		stick(tilt[0], 0.0, tilt[1])


func key(code, pressed = true):
	var event = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = pressed
	_held[code] = true
	Input.parse_input_event(event)


func press(code):
	key(code)
	await seconds(0.05)
	key(code, false)


func let_go():
	for code in _held.keys():
		key(code, false)


func pad_button(index, pressed, device = 0):
	var event = InputEventJoypadButton.new()
	event.device = device
	event.button_index = index
	event.pressed = pressed
	Input.parse_input_event(event)
	get_viewport().push_input(event)


func stick(axis, value, device = 0):
	var event = InputEventJoypadMotion.new()
	event.device = device
	event.axis = axis
	event.axis_value = value
	_tilted[[axis, device]] = true
	Input.parse_input_event(event)
	get_viewport().push_input(event)
