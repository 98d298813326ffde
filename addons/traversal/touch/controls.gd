extends CanvasLayer
## A stick, buttons and a view that is dragged, for any number of fingers.

## A finger has dragged the view, by shares of the screen's span.
signal dragged(by: Vector2)

const Layout := preload("layout.gd")
const Screen := preload("screen.gd")

## In radii of the stick: where it starts to count, and where it sprints.
const DEAD_ZONE: float = 0.15
const SPRINT_RIM: float = 1.4
## A thumb counts from this many of a button's radii.
const REACH: float = 1.2
const NO_FINGER: int = -1

const FILL := Color(0.09, 0.11, 0.16, 0.45)
const HELD := Color(0.2, 0.45, 0.8, 0.75)
const INK := Color(1.0, 1.0, 1.0, 0.85)

## Each button's action and its caption, in order from the corner.
var buttons: Dictionary[StringName, String] = {}
var can_sprint: bool = true
## While it is off, nothing is shown or heard.
var is_enabled: bool = true

## Until the player turns to the keys or a gamepad.
var _is_wanted: bool = false
var _stick_finger: int = NO_FINGER
var _stick_centre := Vector2.ZERO
## From that centre, in radii.
var _tilt := Vector2.ZERO
## The action that each other finger holds, which is empty for one that only looks.
var _fingers: Dictionary[int, StringName] = {}
## Pressed since the last tick, so that a short tap is not lost.
var _tapped: Array[StringName] = []
var _canvas := Node2D.new()


func _init() -> void:
	_canvas.draw.connect(_draw_controls)
	add_child(_canvas)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED, NOTIFICATION_EXIT_TREE:
			_let_go()
			hide()
		NOTIFICATION_APPLICATION_FOCUS_OUT:
			_let_go()


func _process(_delta: float) -> void:
	visible = _is_wanted and is_enabled
	if visible:
		_canvas.queue_redraw()
	else:
		_let_go()


# Not left to _unhandled_input, where a drag that ends over a Control would never end.
func _input(event: InputEvent) -> void:
	if event is InputEventScreenDrag:
		_drag(event)
	elif event is InputEventScreenTouch:
		_lift(event.index)
	elif Screen.is_from_keys(event):
		_is_wanted = false


## Takes a finger that none of the game's controls has taken.
func press(touch: InputEventScreenTouch) -> void:
	var layout := Layout.new(get_viewport())
	# Nobody aims for a button that is not shown yet.
	var action := _button_at(touch.position, layout) if _is_wanted else &""
	_is_wanted = true
	show()
	if action.is_empty() and _stick_finger == NO_FINGER and layout.is_for_stick(touch.position):
		_stick_finger = touch.index
		_stick_centre = touch.position
	else:
		_fingers[touch.index] = action
		_tapped.append(action)


## As [method Input.get_vector].
func get_stick() -> Vector2:
	return _tilt.normalized() * clampf(inverse_lerp(DEAD_ZONE, 1.0, _tilt.length()), 0.0, 1.0)


func is_sprinting() -> bool:
	return can_sprint and _tilt.length() >= SPRINT_RIM


func is_down(action: StringName) -> bool:
	return action in buttons and (action in _tapped or _fingers.find_key(action) != null)


func forget_taps() -> void:
	_tapped.clear()


func _drag(drag: InputEventScreenDrag) -> void:
	var layout := Layout.new(get_viewport())
	if drag.index == _stick_finger:
		_tilt = (drag.position - _stick_centre) / layout.stick_radius()
	elif drag.index in _fingers:
		# A thumb on a button looks too, to aim the hook or to steer a jump.
		dragged.emit(drag.relative / layout.span)


func _lift(finger: int) -> void:
	_fingers.erase(finger)
	if finger == _stick_finger:
		_stick_finger = NO_FINGER
		_tilt = Vector2.ZERO


func _let_go() -> void:
	_lift(_stick_finger)
	_fingers.clear()
	_tapped.clear()


func _button_at(at: Vector2, layout: RefCounted) -> StringName:
	var actions := buttons.keys()
	for index: int in actions.size():
		if at.distance_to(layout.button_place(index)) < REACH * layout.button_radius(index):
			return actions[index]
	return &""


func _draw_controls() -> void:
	var layout := Layout.new(get_viewport())
	var radius := layout.stick_radius()
	var centre := layout.stick_rest() if _stick_finger == NO_FINGER else _stick_centre
	_draw_disc(centre, radius, FILL)
	if can_sprint and _stick_finger != NO_FINGER:
		_canvas.draw_circle(centre, radius * SPRINT_RIM, FILL, false, radius / 30.0, true)
	var knob := centre + _tilt.limit_length(SPRINT_RIM) * radius
	_draw_disc(knob, 0.45 * radius, HELD if is_sprinting() else FILL)
	var actions := buttons.keys()
	for index: int in actions.size():
		var place := layout.button_place(index)
		_draw_disc(place, layout.button_radius(index), HELD if is_down(actions[index]) else FILL)
		_draw_caption(place, layout.button_radius(index), tr(buttons[actions[index]]))


func _draw_disc(centre: Vector2, radius: float, colour: Color) -> void:
	_canvas.draw_circle(centre, radius, colour)
	_canvas.draw_circle(centre, radius, INK, false, maxf(radius / 40.0, 1.0), true)


func _draw_caption(centre: Vector2, radius: float, words: String) -> void:
	var font := ThemeDB.fallback_font
	var width_per_point := font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1, 32).x / 32.0
	var points := maxi(int(minf(0.45 * radius, 1.7 * radius / maxf(width_per_point, 1.0))), 1)
	var start := centre + Vector2(-radius, 0.35 * points)
	_canvas.draw_string(font, start, words, HORIZONTAL_ALIGNMENT_CENTER, 2.0 * radius, points, INK)
