class_name Lobby
extends CanvasLayer
## Host and Join, which lead from the town to the online race.

const RACE := "res://multiplayer/online_race.tscn"
## Pixels from the screen's top, which clears the race clock.
const TOP := 130
const MARGIN := 16

var _address := LineEdit.new()


func _ready() -> void:
	var panel := PanelContainer.new()
	var lines := VBoxContainer.new()
	var title := Label.new()
	var buttons := HBoxContainer.new()
	title.text = " Race online (Esc frees the mouse) "
	title.add_theme_font_size_override(&"font_size", 13)
	_address.text = "127.0.0.1"
	_address.tooltip_text = "The host's address"
	_address.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_address.focus_mode = Control.FOCUS_CLICK
	_address.text_submitted.connect(_enter)
	buttons.add_child(_button("Host", _enter.bind("")))
	buttons.add_child(_button("Join", func() -> void: _enter(_address.text)))
	buttons.add_child(_address)
	lines.add_child(title)
	lines.add_child(buttons)
	panel.add_child(lines)
	add_child(panel)
	panel.set_anchors_and_offsets_preset(
		Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_MINSIZE, MARGIN
	)
	panel.position.y = TOP


## An empty `address` hosts.
func _enter(address: String) -> void:
	get_tree().set_meta(OnlineRace.ADDRESS, address.strip_edges())
	get_tree().change_scene_to_file.call_deferred(RACE)


func _button(text: String, pressed: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(pressed)
	return button
