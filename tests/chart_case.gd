extends "hang_case.gd"
## What the tests of surveys and agents share. The level is islands over nothing.

const FLIP = Vector3(1, 1, -1)
## Either would make most other ways needless.
const PLAIN = {dash_enabled = false, grapple_enabled = false}

var level
var survey: TraversalSurvey3D
var agent: TraversalAgent3D
var settings = {}
## The states that the body has been in.
var states = {}


## Starts a level that is turned by `degrees`, for a body with those settings.
func begin(degrees = 0.0, changed = {}):
	for old in [ground, body, level].filter(is_instance_valid):
		old.free()
	settings = PLAIN.merged(changed, true)
	level = Node3D.new()
	level.rotation_degrees.y = degrees
	add_child(level)


## Corners and other places are (right, up, ahead) in the level.
func slab(low, high):
	var solid = block(low, high)
	solid.reparent(level, false)
	return solid


## A floor at `height`, 4 m wide, between two distances ahead.
func island(near_end, far_end, height = 0.0):
	return slab(Vector3(-2, minf(height, 0) - 1, near_end), Vector3(2, height, far_end))


func at(right, height, distance):
	return level.to_global(Vector3(right, height, -distance))


func line(kind, points):
	var rail = ClimbRail3D.new()
	rail.kind = kind
	rail.curve = Curve3D.new()
	points.map(func(point): rail.curve.add_point(point * FLIP))
	level.add_child(rail)
	return rail


func new_body():
	var made = TraversalBody3D.new()
	for setting in settings:
		made[setting] = settings[setting]
	return made


func new_survey():
	var made = TraversalSurvey3D.new()
	made.body = body
	made.size = Vector3(14, 40, 44)
	made.position.z = -14
	level.add_child(made)
	return made


func chart(start = Vector3.ZERO):
	await spawn(level.to_global(start * FLIP), new_body())
	await chart_for_body()


func chart_for_body():
	survey = new_survey()
	check(survey.start())
	await survey.finished
	await survey.create_navigation()
	await ticked
	agent = add_agent(body)
	states = {body.get_state(): true}
	body.state_changed.connect(func(_from, to): states[to] = true)


func add_agent(parent):
	var made = TraversalAgent3D.new()
	made.target_desired_distance = 0.5
	made.target_unreachable.connect(func(): heard.append("unreachable"))
	made.stuck.connect(func(): heard.append("stuck"))
	made.link_failed.connect(func(_link): heard.append("link_failed"))
	parent.add_child(made)
	return made


func is_at(goal, who = body):
	return who.get_state() == &"ground" and who.position.distance_to(goal) < 0.6


## Says whether the agent got there.
func travel(goal, limit = 20.0):
	agent.target_position = goal
	for tick in roundi(limit * Engine.physics_ticks_per_second):
		await ticked
		if is_at(goal):
			return true
	return false


func kinds_between(from, to):
	return survey.find_route(from, to).map(func(leg): return leg.kind)


func links(kind = &""):
	var all = survey.find_children("*", "NavigationLink3D", true, false)
	return all.filter(func(link): return kind in [&"", link.get_meta(&"kind")])
