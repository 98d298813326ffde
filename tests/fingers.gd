extends Node
## Touches the window as a screen does, so that Godot makes its mouse events of them too.

var _places = {}
var _pane


## A test has a viewport of its own, which this passes the window's events to.
func _init(case):
	_pane = case.get_viewport()
	case.get_tree().root.add_child(self)
	case.tree_exiting.connect(lift_all)
	case.tree_exiting.connect(queue_free)


func _input(event):
	_pane.push_input(event)


func down(finger, at):
	_places[finger] = at
	_touch(finger, true)


func up(finger):
	_touch(finger, false)
	_places.erase(finger)


func drag(finger, by):
	_places[finger] += by
	var event = InputEventScreenDrag.new()
	event.index = finger
	event.position = _places[finger]
	event.relative = by
	event.screen_relative = by
	_send(event)


func tap(at, finger = 0):
	down(finger, at)
	up(finger)


func lift_all():
	_places.keys().map(up)


func _touch(finger, pressed):
	var event = InputEventScreenTouch.new()
	event.index = finger
	event.position = _places[finger]
	event.pressed = pressed
	_send(event)


func _send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()
