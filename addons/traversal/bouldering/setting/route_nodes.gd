extends RefCounted
## Turns a route into a [BoulderProblem3D], and back.

const RouteScript := preload("route.gd")

const NAME := "PlayersProblem"


## In place of the one that `wall` has.
static func build(route: RefCounted, wall: Node3D) -> BoulderProblem3D:
	for old in wall.find_children(NAME + "*", "BoulderProblem3D", false, false):
		wall.remove_child(old)
		old.queue_free()
	var problem := BoulderProblem3D.new()
	# So that a saved climb and a score go with these very holds.
	problem.name = NAME + JSON.stringify(route.to_data()).md5_text()
	for index: int in route.holds.size():
		var hold := ClimbPoint3D.new()
		hold.transform = route.pose_of(index)
		hold.hold_type = RouteScript.TYPES[route.holds[index].type]
		hold.can_hang = false
		hold.show_hold = true
		problem.add_child(hold, true)
	for role: String in route.roles:
		problem.set(role, problem.get_child(route.roles[role]))
	wall.add_child(problem)
	return problem


static func read(problem: BoulderProblem3D) -> RefCounted:
	var route := RouteScript.new()
	for hold: ClimbPoint3D in problem.get_children():
		route.add(RouteScript.TYPES.find_key(hold.hold_type), hold.position, hold.basis.z)
	for role in RouteScript.ROLES:
		if problem.get(role):
			route.roles[role] = problem.get(role).get_index()
	return route
