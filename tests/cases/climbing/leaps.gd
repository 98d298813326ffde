extends "../../hold_case.gd"
## Leaps from a hang, and going between holds that are marked and holds that are not.


func _hang(from = Vector3.ZERO):
	var leaper = TraversalBody3D.new()
	leaper.ledge_hang_enabled = true
	leaper.ledge_leap_enabled = true
	await catch(from, leaper)
	await ticked


func _sill(middle, is_mesh = false, half_width = 0.5):
	var top = Vector3(middle.x, middle.y, 0.6)
	piece(top - Vector3(half_width, 0.15, 0.14), top + Vector3(half_width, 0, 0), is_mesh)


func _leap(direction):
	body.climb_direction = direction
	await tap(&"wants_jump")
	body.climb_direction = Vector2.ZERO
	await seconds(1.2, func(): check(not is_inside(0.03)))


func test_a_leap_goes_to_the_sill_that_way_as_foretold():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in range(0, 360, 45):
			var way = Vector2.from_angle(deg_to_rad(degrees))
			piece(Vector3(-5, 0, 0.6), Vector3(5, 9, 2), variant[1])
			piece(Vector3(-0.3, 1.9, -0.5), Vector3(0.3, 2, 0.1), false)
			_sill(Vector2(0, 5), variant[1], 0.3)
			await _hang(Vector3.UP * 2)
			pieces.pop_at(1).free()
			_sill(Vector2(0, 5) + way * 1.5, variant[1], 0.3)
			await ticked
			var label = str(variant, degrees)
			same(body.find_leap_target(-way), {}, label)
			var target = body.find_leap_target(way)
			await _leap(way)
			var hands = (body.get_hand_target(0).origin + body.get_hand_target(1).origin) / 2
			near(hands, Vector3(way.x * 1.5, 5 + way.y * 1.5, -0.46), 0.2, label)
			near(target.get("position", Vector3.ZERO), hands, 0.01, label)
			clear()


func test_a_leap_goes_behind_by_the_view_or_the_stick():
	wall(3)
	block(Vector3(-4, 0, -4), Vector3(4, 3.2, -1.1))
	for by_view in [true, false]:
		await _hang()
		body.look_direction = Vector3.BACK if by_view else Vector3.FORWARD
		await _leap(Vector2.ZERO if by_view else -UP)
		near(body.position, Vector3(0, 1.3, 0.73), 0.03)
		near(body.get_wall_normal_held(), Vector3.FORWARD, 0.01)


func test_a_leap_goes_to_each_kind_of_rail():
	wall(9)
	_sill(Vector2(0, 2.9))
	var rails = {
		&"ladder": [&"ladder", Vector3(1.5, 0, 0.5), Vector3(1.5, 8, 0.5)],
		&"pole": [&"pole", Vector3(1.5, 0, 0.4), Vector3(1.5, 8, 0.4)],
		&"hang": [&"ledge", Vector3(1.2, 3, 0.6), Vector3(4, 3, 0.6)],
		&"swing": [&"rope", Vector3(1.5, 8, 0.1), Vector3(1.5, 1, 0.1)],
		&"zipline": [&"zipline", Vector3(1.4, 3.2, 0.1), Vector3(30, 3, -3)],
	}
	for state in rails:
		await _hang()
		rail(rails[state][0], rails[state].slice(1))
		same(body.find_leap_target(Vector2.RIGHT).get("rail"), line)
		await _leap(Vector2.RIGHT)
		same([body.get_state(), body.get_rail()], [state, line])
		line.free()


func test_a_leap_that_is_blocked_forbidden_or_to_nothing_holds_on_and_says_why():
	wall(9)
	_sill(Vector2(0, 2.9))
	await _hang()
	await _leap(Vector2.LEFT)
	same(heard.pop_back(), "refused:no_hold")
	_sill(Vector2(1.6, 2.9))
	body.traversal_veto = func(plan): return plan.kind == &"leap"
	await _leap(Vector2.RIGHT)
	same(heard.pop_back(), "refused:vetoed")
	body.traversal_veto = Callable()
	block(Vector3(0.75, 0, -2), Vector3(0.8, 9, 0.6))
	await _leap(Vector2.RIGHT)
	same(heard.pop_back(), "refused:path_blocked")
	near(body.position, Vector3(0, 1, -0.09), 0.03)


func test_a_shimmy_takes_a_point_on_its_ledge_and_leaves_it_along_the_ledge():
	wall(3)
	var point = grip(Vector3(1.5, 3, 0.6))
	for rate in RATES:
		await set_rate(rate)
		await _hang()
		var taken = []
		body.grip_taken.connect(func(held): taken.append(held))
		for way in [1, -1]:
			body.climb_direction = Vector2.RIGHT * way
			await seconds(2, func(): same(body.get_state(), &"hang"))
			check((body.position.x - 1.5) * way > 1, str(body.position))
		same(taken, [point, null, point, null])


func test_hanging_and_leaping_use_the_stamina_that_a_load_brings_back():
	wall(9)
	_sill(Vector2(0, 2.9))
	_sill(Vector2(0, 4.2))
	await _hang()
	body.grip_stamina_enabled = true
	body.grip_stamina_time = 4
	await _leap(UP)
	near(body.get_grip_stamina(), 1 - 0.15 - 1.2 / 4, 0.02)
	var saved = body.save_state()
	await seconds(2.5)
	same([heard[-1], body.get_state()], ["released:exhausted", &"air"])
	body.load_state(saved)
	near(body.get_grip_stamina(), 0.55, 0.02)
	body.set_grip_stamina(1)
	await seconds(3.5)
	same(body.get_state(), &"hang")


func test_linking_for_a_body_keeps_to_its_reach_and_warns_of_a_dead_end():
	await spawn()
	var points = [2, 3, 5.2].map(func(height): return grip(Vector3(0, height, 1)))
	points[0].name = "Low"
	ClimbPoint3D.link_points_for(points, body)
	warned(["no way up from 2", "Low"])
	points[2].unlink(points[1])
	body.ledge_leap_distance = 2.3
	ClimbPoint3D.link_points_for(points, body)
	same(points[0].find_route_to(points[2]).size(), 3)


func test_a_leap_goes_only_to_a_rail_that_will_take_the_body():
	wall(9)
	_sill(Vector2(0, 2.9))
	await _hang()
	rail(&"zipline", [Vector3(1.3, 3, 0.1), Vector3(30, 9, -3)])
	same(body.find_leap_target(Vector2.RIGHT), {})
	line.free()
	rail(&"bar", [Vector3(1.4, 3, 0.1), Vector3(5, 3, 0.1)])
	body.climb_max_height = 1.5
	body.rail_reach = 0.2
	await _leap(Vector2.RIGHT)
	same(body.get_state(), &"swing")
