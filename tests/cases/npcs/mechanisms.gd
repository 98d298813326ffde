extends "../../chart_case.gd"
## Doors, lifts, ferries and drawbridges.

const TURNS = {60: 0.0, 30: 33.0, 144: 200.0}


## Moves its part to the stop that is asked for, in 1.5 s.
class Part:
	extends AnimatableBody3D

	var mechanism = TraversalMechanism3D.new()
	var asked = []
	var tween

	func serve(stop, _agent = null):
		asked.append(stop)
		if tween:
			tween.kill()
		tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(self, "transform", mechanism.stops[stop], 1.5)


## `move` takes the part from its first stop to its second, in the level's space.
func part(low, high, move):
	var solid = Part.new()
	solid.add_child(collider_of(BoxShape3D.new()))
	solid.get_child(0).shape.size = high - low
	solid.position = (low + high) / 2 * FLIP
	solid.mechanism.stops.assign([solid.transform, move * solid.transform])
	solid.mechanism.requested.connect(solid.serve)
	solid.add_child(solid.mechanism)
	level.add_child(solid)
	return solid


func shift(right, up, distance):
	return Transform3D.IDENTITY.translated(Vector3(right, up, -distance))


func hinge(place, axis, degrees):
	var turn = Transform3D(Basis(axis, deg_to_rad(degrees)), place * FLIP)
	return turn.translated_local(-place * FLIP)


func door(move = shift(1.5, 0, 0)):
	island(-3, 12)
	slab(Vector3(-7, -3, 5), Vector3(-0.7, 9, 5.3))
	slab(Vector3(0.7, -3, 5), Vector3(7, 9, 5.3))
	slab(Vector3(-0.7, 2.3, 5), Vector3(0.7, 9, 5.3))
	return part(Vector3(-0.7, 0, 5.1), Vector3(0.7, 2.3, 5.2), move)


func sweep(build, goal, stops):
	for rate in TURNS:
		await set_rate(rate)
		begin(TURNS[rate])
		var moving = build.call()
		await chart()
		check(await travel(level.to_global(goal * FLIP)), "%d Hz: %s" % [rate, body.position])
		same(moving.asked, stops, "%d Hz" % rate)
		check("stuck" not in heard and not is_inside(), "%d Hz: %s" % [rate, heard])


func test_a_sliding_door():
	await sweep(door, Vector3(0, 0, 10), [1])


func test_a_door_that_swings_toward_the_agent():
	await sweep(door.bind(hinge(Vector3(0.75, 0, 5.1), Vector3.UP, 90)), Vector3(0, 0, 10), [1])


func test_a_lift():
	var build = func():
		island(-3, 7)
		island(7, 12, 7)
		return part(Vector3(-1.5, 0, 4), Vector3(1.5, 0.15, 6.95), shift(0, 6.85, 0))
	await sweep(build, Vector3(0, 7, 10), [1])


func test_a_ferry_that_is_on_the_far_side():
	var build = func():
		island(-3, 4)
		island(20, 26)
		return part(Vector3(-1.5, -0.4, 17), Vector3(1.5, 0, 19.95), shift(0, 0, -12.95))
	await sweep(build, Vector3(0, 0, 24), [1, 0])


func test_a_drawbridge():
	var build = func():
		island(-3, 4)
		island(16, 22)
		var lowering = hinge(Vector3(0, 0, 16), Vector3.RIGHT, 90)
		return part(Vector3(-2, 0, 16), Vector3(2, 12, 16.1), lowering)
	await sweep(build, Vector3(0, 0, 20), [1])


func test_a_lock_counts_at_once():
	begin(20)
	var leaf = door()
	await chart()
	leaf.mechanism.locked = true
	check(not survey.can_reach(Vector3.ZERO, at(0, 0, 10)))
	check(not await travel(at(0, 0, 10), 4))
	same([leaf.asked, heard.count("unreachable")], [[], 1])
	leaf.mechanism.locked = false
	check(survey.can_reach(Vector3.ZERO, at(0, 0, 10)) and not survey.is_out_of_date())
	await until(is_at.bind(at(0, 0, 10)), 8)
	check(not survey.is_out_of_date(), "an open door is no change")


func test_a_door_that_is_freed_while_it_is_waited_for_harms_nothing():
	begin()
	var leaf = door()
	await chart()
	agent.target_position = at(0, 0, 10)
	await leaf.mechanism.requested
	leaf.queue_free()
	await seconds(0.5)
	check(survey.is_out_of_date())
	survey.start_part(AABB(Vector3(-2, 0, -6), Vector3(4, 3, 2)))
	await survey.finished
	await until(is_at.bind(at(0, 0, 10)), 8)


func test_a_mechanism_with_no_stops_is_named():
	begin()
	door().mechanism.stops.clear()
	await chart()
	warned(["0 stops", "Add Stop"])
	check(not survey.can_reach(Vector3.ZERO, at(0, 0, 10)))
