extends Node
## Edits a route on the setting wall, with undo, and solves it after each change.

## The route or its [member message] is new.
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
var message: String = ""
var is_generating: bool = false

var _climber: LimbClimber3D
var _saved: Dictionary = route.to_data()
var _drafts: Dictionary[String, Dictionary] = {}
var _undone: Array[Dictionary] = []
var _done: Array[Dictionary] = []


func _init(climber: LimbClimber3D) -> void:
	_climber = climber


## Gives what is wrong with the file, or nothing. An empty path is the route that has no file yet.
## Changes that have not been saved are there again when their route is next opened.
func open(file: String) -> String:
	if problem and file == path:
		return ""
	var opened := Route.new()
	var fault := opened.read(file) if file else ""
	if fault:
		return fault
	if not is_saved():
		_drafts[path] = route.to_data()
	route = opened
	path = file
	_saved = route.to_data()
	route.take_data(_drafts.get(file, _saved))
	_drafts.erase(file)
	_done.clear()
	_undone.clear()
	_rebuild()
	return ""


func is_saved() -> bool:
	return route.to_data() == _saved


func save(file: String) -> void:
	if file != path and FileAccess.file_exists(file):
		say("Another problem has that name. Choose a new one.")
		return
	var fault := route.write(file)
	if fault.is_empty():
		path = file
		_saved = route.to_data()
	say(fault if fault else "Saved as " + file.get_file())


## `tool` is a hold's type, "hand", "foot", "finish" or "remove". The place is in world space.
func apply(tool: String, place: Vector3, normal: Vector3) -> void:
	var wall: Transform3D = _climber.setting_wall.global_transform.affine_inverse()
	var index := _hold_at(wall * place)
	if index < 0 and tool not in Route.TYPES:
		say("Click on a hold for that.")
		return
	if index < 0 and route.holds.size() >= Route.MAX_HOLDS:
		say("A problem has at most %d holds." % Route.MAX_HOLDS)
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
	say("Setting…")
	var moves: Array = await _climber.generate(draft, grade, seed_number)
	if is_instance_valid(draft) and draft == problem:
		if moves:
			_remember()
			route = RouteNodes.read(draft)
		await _rebuild()
		if moves.is_empty():
			say("No problem was found for this wall.")


func say(words: String) -> void:
	message = words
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
	is_generating = false
	if not (built.finish and (built.left_hand or built.right_hand)):
		say("Place holds, and then mark the hands' start and the finish.")
		return
	say("Solving…")
	await _climber.solve(built)
	if is_instance_valid(built) and built == problem and built.get_solution():
		say(built.get_solution().summary)
