extends "../../yard_case.gd"
## A side-scroller: the body may not leave x = 0, and plays along Z.


func _locked(at = Vector3.ZERO):
	var locked = TraversalBody3D.new()
	locked.axis_lock_linear_x = true
	await spawn(at, locked)


func _angled(degrees, height, distance = 1.5):
	var solid = block(Vector3(-6, 0, 0), Vector3(6, height, 4))
	var turn = Transform3D(Basis(Vector3.UP, deg_to_rad(degrees)), Vector3.FORWARD * distance)
	solid.transform = turn * solid.transform
	return solid


func _stays_in_plane():
	var label = "%s at %s" % [body.get_state(), body.position]
	near(body.position.x, 0, 0.001, label)
	near(body.velocity.x, 0, 0, label)
	check(not is_inside(0.03), label)


func test_an_angled_wall_stops_the_body_and_is_climbed():
	for rate in RATES:
		await set_rate(rate)
		for degrees in [0, 10, -25, 40, -55]:
			for height in [0.8, 1.5, 2.2]:
				var solid = _angled(degrees, height)
				await _locked()
				body.move_direction = Vector3.FORWARD
				body.wants_sprint = height == 1.5
				await seconds(0.7, _stays_in_plane)
				var stopped_at = body.position
				await seconds(0.2, _stays_in_plane)
				var label = str([rate, degrees, height])
				near(body.position, stopped_at, 0.005, label)
				near(speed(), 0, 0.01, label)
				await tap(&"wants_jump")
				body.move_direction = Vector3.ZERO
				await seconds(1.2, _stays_in_plane)
				same(heard, ["started", "finished"], label)
				near(body.position.y, height, 0.02, label)
				solid.free()


func test_steps_and_glancing_walls_keep_it_in_its_plane():
	for rate in RATES:
		await set_rate(rate)
		for case in [[20, 0.3, true], [-50, 0.25, true], [75, 3, false], [-84, 3, false]]:
			var solid = _angled(case[0], case[1], 4.5)
			await _locked()
			body.move_direction = Vector3.FORWARD
			await seconds(1.4, _stays_in_plane)
			same(ahead() > 5, case[2], str([rate, case]))
			solid.free()


func test_a_hang_on_an_angled_ledge_does_not_shimmy_out_and_climbs_up():
	for degrees in [0, 10, -30, 45]:
		var solid = _angled(degrees, 3, 0.8)
		await _locked()
		body.ledge_hang_enabled = true
		body.move_direction = Vector3.FORWARD
		body.wants_jump = true
		await until(func(): return body.get_phase() == &"hold", 2)
		body.clear_intent()
		for way in [Vector2.LEFT, Vector2.RIGHT]:
			body.climb_direction = way
			await seconds(1, _stays_in_plane)
			near(body.get_hand_target(0).origin.x + body.get_hand_target(1).origin.x, 0, 0.7)
		body.climb_direction = UP
		await seconds(1.5, _stays_in_plane)
		near(body.position.y, 3, 0.02, str(degrees))
		solid.free()


func test_a_ladder_and_a_ledge_on_the_back_wall_are_used():
	block(Vector3(0.5, 0, -9), Vector3(3, 3, 9))
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[Vector3.ZERO, Vector3.UP * 9].map(ladder.curve.add_point)
	ladder.transform = Transform3D(Basis(Vector3.UP, -PI / 2), Vector3(0.45, 0, 5))
	add_child(ladder)
	await _locked(Vector3(0, 0, 5))
	body.move_direction = Vector3.RIGHT
	await seconds(1, _stays_in_plane)
	check(body.get_state() == &"ladder" and body.position.y > 1.5)
	await _locked()
	body.ledge_hang_enabled = true
	body.look_direction = Vector3.RIGHT
	body.wants_jump = true
	await until(func(): return body.get_phase() == &"hold", 2)
	body.climb_direction = Vector2.LEFT
	await seconds(1, _stays_in_plane)
	near(ahead(), 1.6, 0.1)


func test_wind_impulses_and_a_floor_do_not_take_it_out():
	ground.constant_linear_velocity = Vector3(2, 0, -1)
	await _locked()
	body.external_velocity = Vector3(3, 0, -1)
	await seconds(1, _stays_in_plane)
	near(ahead(), 2, 0.2)
	body.apply_impulse(Vector3(5, 5, 0))
	_stays_in_plane()
	await seconds(1, _stays_in_plane)


func test_random_play_in_a_turned_yard_keeps_to_the_plane():
	build_yard()
	add_rails()
	var states = {}
	var rng = RandomNumberGenerator.new()
	for run in 24:
		rng.seed = run
		rotation.y = [0.0, PI / 2, rng.randf() * TAU][run % 3]
		position.x = rng.randf_range(-3.4, 3.4)
		await seconds(0.05)
		await spawn(Vector3(rng.randf_range(-3.5, 1.5), 0, rng.randf_range(-1, 1)))
		body.auto_tick = false
		body.axis_lock_linear_x = true
		for ability in ABILITIES if run % 2 else {}:
			body[ability] = ABILITIES[ability]
		var plane = body.global_position.x
		for input in random_inputs(rng, 900):
			play(input)
			var label = "run %s, %s at %s" % [run, body.get_state(), body.position]
			states[body.get_state()] = true
			near(body.global_position.x, plane, 0.001, label)
			near(body.velocity.x, 0, 0, label)
			check(not is_inside(0.03), label)
	check(states.size() >= 11, str(states.keys()))
