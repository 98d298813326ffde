extends TraversalBody3D
## Goes round a list of waypoints. A TraversalAgent3D finds the way, and makes the moves.

signal waypoint_reached(index: int)

## The groups of the bodies with this script, and of the survey that they share.
const RUNNERS := &"traversal_example_runners"
const SURVEYS := &"traversal_example_surveys"
## Metres round the waypoints that are surveyed.
const MARGIN := 6.0

## The places to visit, in order and over again.
@export var waypoints: Array[Node3D] = []
## How near the feet have to come to a waypoint.
@export_range(0.1, 3.0, 0.1, "suffix:m") var arrival_distance: float = 0.5

var _next: int = 0
var _agent: TraversalAgent3D


func _ready() -> void:
	# An agent climbs by pressing jump.
	if climb_trigger == TRIGGER_MANUAL:
		climb_trigger = TRIGGER_JUMP
	_agent = TraversalAgent3D.new()
	_agent.navigation_layers &= ~(TraversalAgent3D.LAYER_DASH | TraversalAgent3D.LAYER_GRAPPLE)
	add_child(_agent)
	add_to_group(RUNNERS)
	before_tick.connect(_choose_waypoint)


func _choose_waypoint(_delta: float) -> void:
	if waypoints.is_empty():
		if _agent.target_node:
			_agent.stop()
		return
	_next %= waypoints.size()
	var waypoint := waypoints[_next]
	if _agent.target_node != waypoint:
		_agent.target_node = waypoint
		_agent.target_desired_distance = arrival_distance
		_survey_if_needed.call_deferred(waypoint.global_position)
	if global_position.distance_to(waypoint.global_position) <= arrival_distance:
		_next += 1
		waypoint_reached.emit(_next - 1)


## A game would press Survey in the editor, and need none of what follows.
func _survey_if_needed(goal: Vector3) -> void:
	if not is_inside_tree():
		return
	var surveys := get_tree().root.find_children("*", "TraversalSurvey3D", true, false)
	if surveys.any(_covers.bind(goal)):
		return
	var survey := get_tree().get_first_node_in_group(SURVEYS) as TraversalSurvey3D
	if not survey:
		survey = TraversalSurvey3D.new()
		survey.top_level = true
		survey.hide()
		survey.add_to_group(SURVEYS)
		add_sibling(survey)
	var box := _box_round_waypoints()
	survey.body = self
	survey.global_position = box.get_center()
	survey.size = box.size
	survey.start()


func _covers(survey: TraversalSurvey3D, point: Vector3) -> bool:
	var box := AABB(-survey.size / 2, survey.size)
	var has_ways: bool = survey.is_running() or survey.results or survey.has_node(^"Navigation")
	return has_ways and box.has_point(survey.to_local(point))


func _box_round_waypoints() -> AABB:
	var box := AABB(global_position, Vector3.ZERO)
	for runner: Node3D in get_tree().get_nodes_in_group(RUNNERS):
		box = box.expand(runner.global_position)
		for waypoint: Node3D in runner.get(&"waypoints"):
			box = box.expand(waypoint.global_position)
	return box.grow(MARGIN)
