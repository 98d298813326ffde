extends Node
## Edits a route on the setting wall, with undo, and solves it after each change.

## The route or one of the messages is new.
signal changed

const Route := preload("route.gd")
const RouteNodes := preload("route_nodes.gd")

## Metres from a hold within which a click is on it.
const PICK_RADIUS: float = 0.16

var route := Route.new()
## The route's nodes.
var problem: BoulderProblem3D
## The file that it was opened from or saved to, or empty.
var path: String = ""
## It is translated already.
var message: String = ""
## How the last save of this route went. The solver's answer must not replace it.
var save_message: String = ""
var is_generating: bool = false

var _climber: LimbClimber3D
var _saved: Dictionary = route.to_data()
## For each file with changes that are not saved: the route as it was `saved`, and as `edited`.
var _drafts: Dictionary[String, Dictionary] = {}
var _undone: Array[Dictionary] = []
var _done: Array[Dictionary] = []


func _init(climber: LimbClimber3D) -> void:
	_climber = climber


## Gives what is wrong with the file, or nothing. An empty path is the route that has no file yet.
## Changes that have not been saved are there again when their route is next opened.
func open(file: String) -> String:
	var is_open := problem and file == path
	if is_open and (not is_saved() or _is_unchanged(file)):
		return ""
	var opened := Route.new()
	var fault := opened.read(file) if file and file not in _drafts else ""
	if fault:
		return fault
	if not is_saved():
		_drafts[path] = {"saved": _saved, "edited": route.to_data()}
	route = opened
	path = file
	_saved = route.to_data()
	if file in _drafts:
		_saved = _drafts[file].saved
		route.take_data(_drafts[file].edited)
		_drafts.erase(file)
	_done.clear()
	_undone.clear()
	_rebuild()
	return ""


func is_saved() -> bool:
	return route.to_data() == _saved


## Writes over [member path], unless something else has changed that file since it was opened.
func save() -> void:
	if FileAccess.file_exists(path) and not _is_unchanged(path):
		_report_save(tr("%s has changed since it was opened. Choose a new name.") % path.get_file())
	else:
		_write(path)


## Writes over nothing.
func save_as(file: String) -> void:
	if FileAccess.file_exists(file):
		_report_save(tr("Another problem has that name. Choose a new one."))
	else:
		_write(file)


## `tool` is a hold's type, "hand", "foot", "finish" or "remove". The place is in world space.
func apply(tool: String, place: Vector3, normal: Vector3) -> void:
	var wall: Transform3D = _climber.setting_wall.global_transform.affine_inverse()
	var index := _hold_at(wall * place)
	if index < 0 and tool not in Route.TYPES:
		say(tr("Click on a hold for that."))
		return
	if index < 0 and route.holds.size() >= Route.MAX_HOLDS:
		say(tr("A problem has at most %d holds.") % Route.MAX_HOLDS)
		return
	_remember()
	if index < 0:
		route.add(tool, wall * place, (wall.basis * normal).normalized())
	elif tool in Route.TYPES:
		route.holds[index].type = tool
	elif tool == "remove":
		route.remove(index)
	elif tool == "finish":
		route.roles.finish = index
	else:
		route.toggle_start(tool, index)
	_rebuild()


func undo() -> void:
	_step(_done, _undone)


func redo() -> void:
	_step(_undone, _done)


func generate(grade: int, seed_number: int) -> void:
	var draft := RouteNodes.build(Route.new(), _climber.setting_wall)
	draft.setting_area = _climber.setting_wall_size
	draft.setting_types.assign(Route.TYPES.values())
	problem = draft
	is_generating = true
	say(tr("Setting…"))
	var moves: Array = await _climber.generate(draft, grade, seed_number)
	if is_instance_valid(draft) and draft == problem:
		if moves:
			_remember()
			route = RouteNodes.read(draft)
		await _rebuild()
		if moves.is_empty():
			say(tr("No problem was found for this wall."))


func say(words: String) -> void:
	message = words
	changed.emit()


## Whether `file` still has what was last opened or saved.
func _is_unchanged(file: String) -> bool:
	var stored := Route.new()
	return file.is_empty() or (stored.read(file).is_empty() and stored.to_data() == _saved)


func _write(file: String) -> void:
	var fault := route.write(file)
	if fault.is_empty():
		path = file
		_saved = route.to_data()
		_drafts.erase(file)
	_report_save(fault if fault else tr("Saved as %s") % file.get_file())


func _report_save(words: String) -> void:
	save_message = words
	changed.emit()


func _remember() -> void:
	_done.append(route.to_data())
	_undone.clear()


func _step(from: Array[Dictionary], to: Array[Dictionary]) -> void:
	if from:
		to.append(route.to_data())
		route.take_data(from.pop_back())
		_rebuild()


func _hold_at(place: Vector3) -> int:
	for index: int in route.holds.size():
		if route.place_of(index).distance_to(place) < PICK_RADIUS:
			return index
	return -1


func _rebuild() -> void:
	var built := RouteNodes.build(route, _climber.setting_wall)
	problem = built
	save_message = ""
	is_generating = false
	if not (built.finish and (built.left_hand or built.right_hand)):
		say(tr("Place holds, and then mark the hands' start and the finish."))
		return
	say(tr("Solving…"))
	await _climber.solve(built)
	if is_instance_valid(built) and built == problem and built.get_solution():
		say(tr(built.get_solution().summary))
