extends "../../case.gd"
## The zip hook.


func fire_at(point):
	body.grapple_ended.connect(func(why): heard.append("ended:" + why))
	body.grapple_missed.connect(func(): heard.append("missed"))
	body.look_direction = point - body.to_global(body.get_eye_position())
	body.wants_grapple = true
	await ticked


func test_it_pulls_straight_at_its_speed_and_release_keeps_that():
	wall(30, 20)
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		var line = Vector3(0, 15 - 0.9, -20).normalized()
		await fire_at(Vector3(0, 15, -20))
		near(body.get_grapple_anchor(), Vector3(0, 15, -20), 0.01)
		await seconds(1 - 1.0 / rate)
		near(body.position, line * 18 * (1 - 0.25 / 2), 0.03)
		body.wants_grapple = false
		await ticked
		same(heard, ["ended:released"])
		near(body.velocity, line * 18, 16.0 / rate)


func test_a_script_can_ask_what_it_would_hold():
	var target = wall(5, 29)
	await spawn()
	var found = body.find_grapple_target()
	same(found.collider, target)
	near(found.position, Vector3(0, 1.65, -29), 0.01)
	near(found.normal, Vector3.BACK, 0.01)
	body.grapple_range = 28
	same(body.find_grapple_target(), {})
	body.grapple_range = 30
	target.add_to_group(&"no_grapple")
	await fire_at(found.position)
	same(heard, ["missed"])


func test_a_ledge_takes_over_even_when_the_view_has_turned():
	wall(8, 10)
	for below_edge in [0.05, 0.5, 1.2]:
		await spawn()
		await fire_at(Vector3(0, 8 - below_edge, -10))
		body.look_direction = Vector3.BACK
		await until(func(): return "finished" in heard)
		same(heard, ["ended:climbing", "started", "finished"])
		near(body.position.y, 8, 0.02)


func test_it_lets_go_on_arriving_at_a_wall_a_floor_or_a_ceiling():
	wall(20, 10)
	block(Vector3(-4, 12, -4), Vector3(4, 13, 4))
	for point in [Vector3(0, 8, -10), Vector3(0, 0, 8), Vector3(0, 12, 0)]:
		await spawn()
		await fire_at(point)
		await seconds(2.5, func(): check(not is_inside()))
		same([heard, body.get_state()], [["ended:arrived"], &"ground"], str(point))


func test_it_follows_a_moving_anchor_and_ends_when_that_is_freed():
	var target = block(Vector3(-1, 9, 20), Vector3(1, 11, 21), AnimatableBody3D.new())
	await spawn()
	await fire_at(Vector3(0, 10, -20))
	await seconds(0.8, func(): target.position.x += 0.1)
	near(body.get_grapple_anchor(), Vector3(4.7, 10, -20), 0.15)
	check(body.velocity.x > 5)
	target.free()
	await ticked
	same([heard, body.get_state()], [["ended:base_lost"], &"air"])


func test_it_ends_when_blocked():
	wall(20, 25)
	await spawn()
	await fire_at(Vector3(0, 3, -25))
	wall(20, 10, 0.02)
	await seconds(2)
	same(heard, ["ended:path_blocked"])
	check(ahead() < 10)


func test_a_script_may_cancel_or_teleport():
	wall(20, 25)
	await spawn()
	await fire_at(Vector3(0, 9, -25))
	body.cancel_traversal()
	same([heard, body.get_state()], [["ended:cancelled"], &"air"])
	await spawn()
	await fire_at(Vector3(0, 9, -25))
	await seconds(0.3)
	body.position = Vector3(10, 0, 0)
	await seconds(0.5)
	same(heard, ["ended:teleported"])
	near(body.position, Vector3(10, 0, 0), 0.02)
