extends Control
## A table of problems, with each one's grade, par and best score.

## A row has been pointed at, or pressed. `entry` is a [BoulderProblem3D], or a file's path.
signal pointed(entry: Variant)
signal chosen(entry: Variant)
## The player wants to edit a file. An empty path is a new route.
signal edit_pressed(path: String)

const Widgets := preload("widgets.gd")

const HEADINGS: Array[String] = ["", "Grade", "Par", "Best", ""]
## Pixels.
const WIDTH: float = 390.0
const GAP: int = 12

var message: Label

var _table: GridContainer
## The name, the grade, the par and the best score of each entry.
var _cells: Dictionary = {}


func _init(can_set: bool) -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	var column := Widgets.sidebar(self, "Problems", WIDTH)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	column.add_child(scroll)
	_table = Widgets.grid(scroll, HEADINGS.size())
	_table.add_theme_constant_override(&"h_separation", GAP)
	message = Widgets.message(column)
	if can_set:
		Widgets.button(column, "Set a problem", edit_pressed.emit.bind(""))


func list(entries: Array, first: Variant) -> void:
	_cells.clear()
	for cell in _table.get_children():
		_table.remove_child(cell)
		cell.queue_free()
	for heading in HEADINGS:
		Widgets.label(_table, heading)
	for entry: Variant in entries:
		_add_row(entry)
	if entries:
		_cells.get(first, _cells[entries[0]])[0].grab_focus()


## `solution` is null until it is known.
func fill(entry: Variant, solution: BoulderSolution, best: int) -> void:
	if entry not in _cells:
		return
	var numbers: Array[int] = [solution.grade if solution else 0, solution.par if solution else 0]
	numbers.append(best)
	for column in numbers.size():
		_cells[entry][column + 1].text = str(numbers[column]) if numbers[column] > 0 else "–"


func _add_row(entry: Variant) -> void:
	var is_file := entry is String
	var title: String = entry.get_file().get_basename() if is_file else entry.name.capitalize()
	var button := Widgets.button(_table, title, chosen.emit.bind(entry))
	if is_file:
		# The name is a player's, and no key of the game's.
		button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.clip_text = true
	button.mouse_entered.connect(button.grab_focus)
	button.focus_entered.connect(pointed.emit.bind(entry))
	_cells[entry] = [button]
	for column in 3:
		_cells[entry].append(Widgets.label(_table, "–"))
		_cells[entry][-1].horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	if is_file:
		Widgets.button(_table, "Edit", edit_pressed.emit.bind(entry)).size_flags_horizontal = 0
	else:
		Widgets.label(_table, "")
