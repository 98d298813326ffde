extends SceneTree
## Checks who gets where in a level, for a game's own CI:
## godot --headless --fixed-fps 60 -s addons/traversal/check_level.gd -- res://level.tscn
##
## The level needs one TraversalSurvey3D, one Node3D in the group traversal_start, and Node3Ds in
## the groups must_reach and must_not_reach. The exit status is 1 if a marker fails, and 2 if the
## level cannot be checked.

## The exit statuses.
enum { PASSED, FAILED, UNCHECKED }

const START := &"traversal_start"
const MUST_REACH := &"must_reach"
const MUST_NOT_REACH := &"must_not_reach"
const NO_FLOOR := "is on no floor. Put it up to 2 m over one, inside the survey's box."
const NO_PROOF := '"No way found" is not proof: a player may find a way that the survey did not.'

var _level: Node


func _initialize() -> void:
	quit(await _check_level())


func _check_level() -> int:
	var paths := OS.get_cmdline_user_args()
	if paths.size() != 1:
		return _give_up("name one scene after --, as in: -- res://level.tscn")
	var scene := load(paths[0]) as PackedScene if ResourceLoader.exists(paths[0]) else null
	if not (scene and scene.can_instantiate()):
		return _give_up("%s is not a scene that can be loaded." % paths[0])
	_level = scene.instantiate()
	root.add_child(_level)
	current_scene = _level
	# Colliders that are built in _ready, or by CSG, are there after a whole frame.
	await physics_frame
	await physics_frame
	var surveys := root.find_children("*", "TraversalSurvey3D", true, false)
	var problem := _find_problem(surveys)
	if problem:
		return _give_up(problem)
	return await _check_markers(surveys[0])


func _find_problem(surveys: Array[Node]) -> String:
	if surveys.size() != 1:
		return "the level needs one TraversalSurvey3D, and has %d." % surveys.size()
	if not (surveys[0] as TraversalSurvey3D).body:
		return "the survey has no body. Set it to a TraversalBody3D."
	var starts := get_nodes_in_group(START)
	if starts.size() != 1:
		return "the level needs one Node3D in the group %s, and has %d." % [START, starts.size()]
	var goals := get_nodes_in_group(MUST_REACH) + get_nodes_in_group(MUST_NOT_REACH)
	if goals.is_empty():
		return "nothing is in the group %s or %s." % [MUST_REACH, MUST_NOT_REACH]
	for marker in starts + goals:
		if marker is not Node3D:
			return "%s is in a group of markers, and is not a Node3D." % _name_of(marker)
	return ""


func _check_markers(survey: TraversalSurvey3D) -> int:
	# Read now, since the game runs on during the survey and may move or free a marker.
	var start := get_first_node_in_group(START) as Node3D
	var start_name := _name_of(start)
	var from := start.global_position
	var goals: Array[Dictionary] = []
	for group: StringName in [MUST_REACH, MUST_NOT_REACH]:
		for marker: Node3D in get_nodes_in_group(group):
			goals.append({group = group, name = _name_of(marker), at = marker.global_position})
	if not await _finishes(survey):
		return _give_up("the survey did not finish. A warning above may say why.")
	if survey.get_access(from, from) == &"no_floor":
		return _give_up("the start, %s at %.1v, %s" % [start_name, from, NO_FLOOR])
	var failed := 0
	for goal in goals:
		failed += int(not _passes(survey, from, goal))
	print(NO_PROOF)
	print("%d passed, %d failed" % [goals.size() - failed, failed])
	return FAILED if failed > 0 else PASSED


func _finishes(survey: TraversalSurvey3D) -> bool:
	# A level may start paused.
	survey.process_mode = Node.PROCESS_MODE_ALWAYS
	if not survey.start():
		return false
	# Its signal never comes if it is cancelled or freed.
	while is_instance_valid(survey) and survey.is_running():
		await physics_frame
	return is_instance_valid(survey) and survey.get_progress() >= 1.0


func _passes(survey: TraversalSurvey3D, from: Vector3, goal: Dictionary) -> bool:
	var title := "%s %s at %.1v" % [goal.group, goal.name, goal.at]
	var access := survey.get_access(from, goal.at)
	if access == &"no_floor":
		print("FAIL  %s: it %s" % [title, NO_FLOOR])
		return false
	var route := survey.find_route(from, goal.at)
	var is_reached := access != &"unreachable"
	var passes: bool = is_reached == (goal.group == MUST_REACH)
	var seconds := 0.0
	for leg in route:
		seconds += leg.duration
	var result := "reached in %.1f s" % seconds if is_reached else "no way found"
	if access == &"trap":
		result += ", with no way found back"
	print("%-4s  %s: %s" % ["ok" if passes else "FAIL", title, result])
	if not passes:
		for leg in route:
			var ends := "from %.1v to %.1v" % [leg.points[0], leg.points[-1]]
			var timing := ", with perfect timing" if leg.expert else ""
			print("        %-8s %5.1f s  %s%s" % [leg.kind, leg.duration, ends, timing])
	return passes


func _name_of(node: Node) -> String:
	return str(_level.get_path_to(node))


func _give_up(cause: String) -> int:
	printerr("Cannot check the level: ", cause)
	return UNCHECKED
