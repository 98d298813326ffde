extends HFlowContainer
## A row of buttons along the top or the bottom of the screen. Each presses an action.

const Screen := preload("../touch/screen.gd")

## As shares of the screen's span.
const HEIGHT: float = 0.12
const WIDTH: float = 0.22
const MARGIN: float = 0.03
const POINTS: float = 0.045

var _buttons: Dictionary[StringName, Button] = {}


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


## Shows these actions and no others. The captions are translated already.
func offer(captions: Dictionary[StringName, String], at_bottom: bool) -> void:
	for action: StringName in captions:
		if action not in _buttons:
			_add_button(action)
	var span := Screen.span(get_viewport())
	for action: StringName in _buttons:
		var button := _buttons[action]
		button.visible = action in captions
		button.text = captions.get(action, "")
		button.custom_minimum_size = Vector2(WIDTH, HEIGHT) * span
		if button.get_theme_font_size(&"font_size") != int(POINTS * span):
			button.add_theme_font_size_override(&"font_size", int(POINTS * span))
	var area := Screen.safe_area(get_viewport()).grow(-MARGIN * span)
	offset_left = area.position.x
	offset_right = area.end.x
	offset_top = area.end.y if at_bottom else area.position.y
	offset_bottom = offset_top
	grow_vertical = GROW_DIRECTION_BEGIN if at_bottom else GROW_DIRECTION_END
	alignment = ALIGNMENT_END if at_bottom else ALIGNMENT_CENTER


func _add_button(action: StringName) -> void:
	var button := Button.new()
	button.focus_mode = FOCUS_NONE
	button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	button.pressed.connect(_tap.bind(action))
	add_child(button)
	_buttons[action] = button


static func _tap(action: StringName) -> void:
	Input.action_press(action)
	Input.action_release(action)
