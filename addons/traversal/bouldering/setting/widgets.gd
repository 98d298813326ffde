extends RefCounted
## The few controls that the menu and the setter are made of.

const Sidebar := preload("sidebar.gd")

const BACKGROUND := Color(0.09, 0.11, 0.16, 0.88)
## Pixels.
const PADDING: int = 14
const TITLE_SIZE: int = 24


## Gives the column inside the panel.
static func sidebar(parent: Node, title: String, width: float) -> VBoxContainer:
	var style := StyleBoxFlat.new()
	style.bg_color = BACKGROUND
	style.set_content_margin_all(PADDING)
	var panel := Sidebar.new()
	panel.add_theme_stylebox_override(&"panel", style)
	panel.custom_minimum_size.x = width
	parent.add_child(panel)
	var column := VBoxContainer.new()
	panel.add_child(column)
	label(column, title).add_theme_font_size_override(&"font_size", TITLE_SIZE)
	return column


static func grid(parent: Node, columns: int) -> GridContainer:
	var made := GridContainer.new()
	made.columns = columns
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(made)
	return made


static func label(parent: Node, text: String) -> Label:
	var made := Label.new()
	made.text = text
	if parent is VBoxContainer:
		made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	parent.add_child(made)
	return made


## A label for words that are translated already, since they may have a player's own among them.
static func message(parent: Node) -> Label:
	var made := label(parent, "")
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	return made


static func button(parent: Node, text: String, on_press: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.pressed.connect(on_press)
	parent.add_child(made)
	return made
