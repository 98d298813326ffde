extends CanvasLayer
## Moves the player between the list of problems, the setter and a climb, and keeps the scores.

const Actions := preload("../actions.gd")
const HandoverScript := preload("../handover.gd")
const ProblemListScript := preload("problem_list.gd")
const ScoresScript := preload("scores.gd")
const SetterScript := preload("setter.gd")
const SetterPanelScript := preload("setter_panel.gd")

## Metres: the least height of wall that is shown, and how far the view is moved from under a panel.
const LEAST_HEIGHT: float = 4.0
const ASIDE: float = 1.2

const CANNOT_START := "It needs a finish, and a start that one body can reach."

## Null without a setting wall.
var setter: Node

var _list: Control
var _panel: Control
var _scores: RefCounted
var _handover: RefCounted
## The list's entry that was last climbed. It is null for the route that is being set.
var _entry: Variant
## For each file that has been on the wall: its key among the scores, and its solution.
var _known: Dictionary[String, Array] = {}
## The best score that each key's problem was last known to have.
var _best_moves: Dictionary[String, int] = {}
## The foot and the height of the wall that is shown.
var _overlooked: Array = []

@onready var _climber: LimbClimber3D = get_parent()
@onready var _camera: Camera3D = $"../Camera"


func _ready() -> void:
	hide()
	set_physics_process(false)
	if _climber.has_menu and _climber.body:
		push_warning("%s shows no menu, because it has a body. Clear one of them." % _climber.name)
	elif _climber.has_menu:
		# Problems later in the tree are not ready yet.
		_set_up.call_deferred()


func _exit_tree() -> void:
	if _scores:
		_scores.sync()


func _physics_process(_delta: float) -> void:
	if not visible and Input.is_action_just_pressed(Actions.MENU):
		var is_setting: bool = setter and _entry == null and _climber.problem == setter.problem
		(_open_setter if is_setting else open).call()


## Leaves the climb, and shows the list.
func open() -> void:
	_take_screen(_list)
	_scores.sync()
	var entries := _problems() + _files()
	_list.message.text = _scores.fault
	_list.list(entries, _entry)
	entries.map(_fill)


## Why scores are not being saved, or empty.
func get_score_fault() -> String:
	return _scores.fault if _scores else ""


func _set_up() -> void:
	if not is_inside_tree():
		request_ready()
		return
	_scores = ScoresScript.new(_climber.save_folder.path_join("scores.json"))
	_list = ProblemListScript.new(_climber.setting_wall != null)
	_list.pointed.connect(_show)
	_list.chosen.connect(_climb)
	_list.edit_pressed.connect(_edit)
	add_child(_list)
	if _climber.setting_wall:
		setter = SetterScript.new(_climber)
		setter.changed.connect(_on_route_changed)
		add_child(setter)
		_panel = SetterPanelScript.new(_climber, setter)
		_panel.climb_pressed.connect(_climb.bind(null))
		_panel.back_pressed.connect(open)
		add_child(_panel)
	get_viewport().size_changed.connect(_frame_wall, CONNECT_DEFERRED)
	_climber.attempt_started.connect(_on_attempt_started)
	_climber.topped.connect(_on_topped)
	set_physics_process(true)
	if not _climber.problem:
		open()
	for problem: Variant in _problems():
		if is_instance_valid(problem) and is_inside_tree():
			await _climber.solve(problem)
			_fill(problem)


func _take_screen(shown: Control) -> void:
	_climber.leave()
	if not _handover:
		_handover = HandoverScript.new(_camera, null, Vector3.ZERO)
	show()
	_list.visible = shown == _list
	if _panel:
		_panel.visible = shown == _panel


func _problems() -> Array:
	var is_listed := func(it: BoulderProblem3D) -> bool:
		return (
			it.get_world_3d() == _climber.get_world_3d() and not (setter and it == setter.problem)
		)
	return ([] + get_tree().get_nodes_in_group(&"boulder_problems")).filter(is_listed)


func _files() -> Array:
	var folder: String = _climber.save_folder.path_join("problems")
	if not setter or not DirAccess.dir_exists_absolute(folder):
		return []
	var files := Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	return files.filter(
		func(path: String) -> bool: return path.get_extension().to_lower() == "json"
	)


## It goes by the holds too, so that a changed problem has no score yet.
func _key_of(problem: BoulderProblem3D) -> String:
	var holds := problem.find_children("*", "ClimbPoint3D", true, false)
	var places := holds.map(func(hold: Node3D) -> Vector3i: return Vector3i(hold.position * 100.0))
	var scene := problem.owner.scene_file_path if problem.owner else ""
	return "%s %s %s" % [scene, _climber.get_path_to(problem), str(places).md5_text()]


func _fill(entry: Variant) -> void:
	if entry is String:
		var known: Array = _known.get(entry, ["", null])
		_list.fill(entry, known[1], _scores.get_best(known[0]))
	elif is_instance_valid(entry) and entry.is_inside_tree():
		_list.fill(entry, entry.get_solution(), _scores.get_best(_key_of(entry)))


## Gives the entry's problem, or null.
func _show(entry: Variant) -> BoulderProblem3D:
	if entry is String:
		var fault: String = setter.open(entry)
		_list.message.text = fault if fault else _scores.fault
		if fault:
			return null
		_show_wall()
		return setter.problem
	if not is_instance_valid(entry):
		return null
	_list.message.text = _scores.fault
	var top: float = entry.to_local(entry.finish.global_position).y if entry.finish else 0.0
	_overlook(entry, maxf(top, LEAST_HEIGHT))
	return entry


func _show_wall() -> void:
	_overlook(_climber.setting_wall, _climber.setting_wall_size.y)


func _overlook(foot: Node3D, height: float) -> void:
	_overlooked = [foot.global_transform, height]
	_frame_wall()


## Keeps the wall clear of the panel, which is along the bottom of an upright screen.
func _frame_wall() -> void:
	if not (visible and _overlooked and is_inside_tree()):
		return
	var foot: Transform3D = _overlooked[0]
	var height: float = _overlooked[1]
	var aspect := get_viewport().get_visible_rect().size.aspect()
	if aspect < 1.0:
		_camera.overlook(foot, height + ASIDE)
		# The middle of the wall goes to the middle of the upper half.
		_camera.rotate_object_local(
			Vector3.LEFT, atan(tan(deg_to_rad(_camera.fov / 2.0)) / aspect / 2.0)
		)
		_camera.reset_physics_interpolation()
	else:
		_camera.overlook(foot.translated_local(Vector3.LEFT * ASIDE), height)
	if _panel:
		_panel.queue_redraw()


func _edit(path: String) -> void:
	_list.message.text = setter.open(path)
	if _list.message.text.is_empty():
		_open_setter()


func _open_setter() -> void:
	_take_screen(_panel)
	_show_wall()


func _climb(entry: Variant) -> void:
	var problem: BoulderProblem3D = setter.problem if entry == null else _show(entry)
	_entry = entry
	if problem and not _climber.play(problem):
		_list.message.text = tr(CANNOT_START)
		if entry == null:
			setter.say(tr(CANNOT_START))


func _on_attempt_started(problem: BoulderProblem3D) -> void:
	hide()
	if _handover:
		_handover.give_back()
		_handover = null
	var key := _key_of(problem)
	# A score that the game has set counts. One from the file stays out of a file that replaces it.
	var is_from_game: bool = problem.best_moves != _best_moves.get(key, 0)
	_scores.record(key, problem.best_moves if is_from_game else 0)
	problem.best_moves = _scores.get_best(key)
	_best_moves[key] = problem.best_moves


func _on_topped(moves: int) -> void:
	if is_instance_valid(_climber.problem):
		var key := _key_of(_climber.problem)
		_scores.record(key, moves)
		_best_moves[key] = _climber.problem.best_moves


func _on_route_changed() -> void:
	if setter.path:
		_known[setter.path] = [_key_of(setter.problem), setter.problem.get_solution()]
		_fill(setter.path)
