extends Control
## The setter's buttons, and its clicks on the wall.

## The player wants to climb the route, or to go back to the menu.
signal climb_pressed
signal back_pressed

const Route := preload("route.gd")
const Widgets := preload("widgets.gd")

const MARKS: Dictionary[String, String] = {
	"hand": "Hands start", "foot": "Feet start", "finish": "Finish", "remove": "Remove"
}
const TAGS: Array[String] = ["LH", "RH", "LF", "RF", "TOP"]
const CHOSEN := Color(0.2, 0.45, 0.8)
const RAY_LENGTH: float = 50.0
## Pixels.
const WIDTH: float = 270.0
const TAG_DROP: float = 32.0
const TAG_WIDTH: float = 200.0

var _climber: LimbClimber3D
var _setter: Node
var _tool: String = "jug"
## Each a tool and a place on the screen. They wait for a physics frame.
var _clicks: Array[Array] = []
var _title := LineEdit.new()
## The name that stands for the open file. Another is a new problem's, even if its file name is not.
var _own_name: String = ""
var _grade := SpinBox.new()
var _message: Label
var _save_message: Label
## The buttons that have to wait for the generator.
var _needs_route: Array[Button] = []


func _init(climber: LimbClimber3D, setter: Node) -> void:
	_climber = climber
	_setter = setter


func _ready() -> void:
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	var column := Widgets.sidebar(self, "Set a problem", WIDTH)
	Widgets.label(column, "Click on the wall to place a hold. A right click removes one.")
	var tools := Widgets.grid(column, 2)
	var chosen := StyleBoxFlat.new()
	chosen.bg_color = CHOSEN
	var group := ButtonGroup.new()
	for tool: String in Route.TYPES.keys() + MARKS.keys():
		var text: String = MARKS.get(tool, tool.capitalize())
		var button := Widgets.button(tools, text, func() -> void: _tool = tool)
		button.add_theme_stylebox_override(&"pressed", chosen)
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = tool == _tool
	column.add_child(HSeparator.new())
	_add_commands(Widgets.grid(column, 2))
	_save_message = Widgets.message(column)
	_message = Widgets.message(column)
	_setter.changed.connect(_on_changed)
	visibility_changed.connect(_show_name)


func _physics_process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	for click in _clicks:
		var from := camera.project_ray_origin(click[1])
		var to := from + camera.project_ray_normal(click[1]) * RAY_LENGTH
		var query := PhysicsRayQueryParameters3D.create(from, to, _climber.collision_mask)
		var hit := camera.get_world_3d().direct_space_state.intersect_ray(query)
		if hit:
			_setter.apply(click[0], hit.position, hit.normal)
	_clicks.clear()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
			_title.release_focus()
			var tool := _tool if event.button_index == MOUSE_BUTTON_LEFT else "remove"
			_clicks.append([tool, event.position])


func _unhandled_key_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_redo", true, true):
		_setter.redo()
	elif visible and event.is_action_pressed(&"ui_undo", true, true):
		_setter.undo()


func _draw() -> void:
	var tags: Dictionary[ClimbPoint3D, String] = {}
	for role: int in TAGS.size() if is_instance_valid(_setter.problem) else 0:
		var hold: ClimbPoint3D = _setter.problem.get(Route.ROLES[role])
		if hold:
			tags[hold] = "%s %s" % [tags.get(hold, ""), TAGS[role]]
	for hold in tags:
		var at := get_viewport().get_camera_3d().unproject_position(hold.global_position)
		at += Vector2(-TAG_WIDTH / 2.0, TAG_DROP)
		var font := ThemeDB.fallback_font
		var points := ThemeDB.fallback_font_size
		draw_string(
			font, at, tags[hold], HORIZONTAL_ALIGNMENT_CENTER, TAG_WIDTH, points, Color.BLACK
		)


func _add_commands(grid: GridContainer) -> void:
	Widgets.button(grid, "Undo", _setter.undo)
	Widgets.button(grid, "Redo", _setter.redo)
	_grade.prefix = "Grade"
	_grade.min_value = 1
	_grade.max_value = 10
	_grade.value = 3
	grid.add_child(_grade)
	Widgets.button(grid, "Generate", func() -> void: _setter.generate(int(_grade.value), randi()))
	_title.placeholder_text = "Name"
	_title.max_length = 40
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	grid.add_child(_title)
	_needs_route.append(Widgets.button(grid, "Save", _save))
	Widgets.button(grid, "Menu", back_pressed.emit)
	_needs_route.append(Widgets.button(grid, "Climb", climb_pressed.emit))


func _save() -> void:
	var title := _title.text.validate_filename().lstrip(".")
	if _own_name and _title.text == _own_name:
		_setter.save()
	elif title:
		var before: String = _setter.path
		_setter.save_as(_climber.save_folder.path_join("problems/%s.json" % title))
		if _setter.path != before:
			_show_name()
	else:
		_save_message.text = tr("Give it a name first.")


func _show_name() -> void:
	_title.text = _setter.path.get_file().get_basename()
	# The field may have cut it short.
	_own_name = _title.text


func _on_changed() -> void:
	_message.text = _setter.message
	_save_message.text = _setter.save_message
	for button in _needs_route:
		button.disabled = _setter.is_generating
	queue_redraw()
