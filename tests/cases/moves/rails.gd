extends "../../hold_case.gd"
## ClimbRail3D, as levels use it and misuse it.


func _climb_up_to(height, label):
	body.move_direction = Vector3.FORWARD
	body.climb_direction = UP
	await until(func(): return body.is_on_floor() and body.position.y > 1, 6)
	near(body.position.y, height, 0.03, label)


func test_a_ladder_works_however_its_node_is_turned_scaled_or_leant():
	for variant in variants():
		await set_rate(variant[0])
		for lean in [0.0, 1.2]:
			piece(Vector3(-3, 0, 2.5), Vector3(3, 4, 9), variant[1])
			for pose in [
				Basis.IDENTITY, Basis(Vector3.UP, PI), Basis.from_scale(Vector3(2, 0.5, 3))
			]:
				var ends = [Vector3(0, 0, 2.4 - lean), Vector3(0, 4, 2.4)]
				var flip = Vector3(1, 1, -1)
				rail(&"ladder", ends.map(func(end): return pose.inverse() * (end * flip) * flip))
				line.basis = pose
				await spawn()
				await _climb_up_to(4, str(variant, lean, pose))
				line.free()
			clear()


func test_a_ladder_with_a_collider_of_its_own_and_one_into_a_crawlspace():
	wall(3, 1.5)
	block(Vector3(-0.3, 0, 1.35), Vector3(0.3, 3, 1.5))
	rail(&"ladder", [Vector3(0, 0, 1.42), Vector3(0, 3, 1.42)])
	for is_low in [false, true]:
		if is_low:
			block(Vector3(-4, 4.1, 1.5), Vector3(4, 6, 5))
		await spawn()
		await _climb_up_to(3, str(is_low))
		same(body.is_crouching(), is_low)


func test_an_area_in_the_group_is_a_ladder_once_that_is_switched_on():
	wall(4, 1.5)
	for box in [
		AABB(Vector3(-0.4, 0, 1.3), Vector3(0.8, 4, 0.2)),
		AABB(Vector3(-0.3, 0, 0.6), Vector3(0.6, 5, 1))
	]:
		var area = block(box.position, box.end, Area3D.new())
		area.add_to_group(&"ladder")
		await spawn()
		body.move_direction = Vector3.FORWARD
		await seconds(1, func(): same(body.get_state(), &"ground"))
		body.ladder_areas_enabled = true
		await seconds(0.5)
		same([body.get_state(), body.get_rail()], [&"ladder", area])
		check(body.load_state(body.save_state()))
		await _climb_up_to(4, str(box))
		area.free()


func test_a_ladder_is_caught_from_the_side_and_the_air_and_left_by_a_jump():
	wall(9, 1.5)
	rail(&"ladder", [Vector3(0, 2.5, 1.4), Vector3(0, 9, 1.4)])
	for start in [Vector3(0, 0, -0.9), Vector3(-2.5, 6, -1), Vector3(0, 6, 1)]:
		await spawn(start)
		body.look_direction = start.direction_to(Vector3(0, start.y, -1.2))
		body.move_direction = body.look_direction
		body.wants_jump = true
		await until(func(): return body.get_state() == &"ladder", 1)
		body.clear_intent()
		body.look_direction = Vector3.FORWARD
		await seconds(0.5)
		near(body.position * Vector3(1, 0, 1), Vector3(0, 0, -1.03), 0.01, str(start))
		await tap(&"wants_jump")
		await seconds(0.3)
		check(body.get_state() == &"air" and body.position.z > 0, str(start))


func test_rungs_pace_the_hands_and_feet():
	for spacing in [0.2, 0.3, 0.45]:
		await stage("ladder")
		line.rung_spacing = spacing
		await enter("ladder")
		var heights = [[], []]
		body.hand_planted.connect(
			func(hand): heights[0].append(body.get_hand_target(hand).origin.y)
		)
		body.footstep.connect(func(foot): heights[1].append(body.get_foot_target(foot).origin.y))
		await seconds(2)
		for planted in heights:
			near(planted.size(), 4 / spacing, 2.5, str(spacing))
			planted.map(func(height): near(height, snappedf(height, spacing), 0.001))


func test_the_manual_trigger_takes_a_rail_only_by_try_grab():
	for title in ["ladder", "zipline", "surface"]:
		await stage(title)
		body.climb_trigger = TraversalBody3D.TRIGGER_MANUAL
		body.move_direction = Vector3.FORWARD * 0.1
		body.wants_jump = true
		await seconds(0.45, func(): check(body.get_state() != title))
		check(body.try_grab(), title)
		await seconds(0.2)
		same(body.get_state(), state_of(title))


func test_a_zipline_sags_and_a_level_one_goes_the_way_of_the_view():
	rail(&"zipline", [Vector3(0, 3, -10), Vector3(0, 3, 10)])
	near(Array(line.get_line_points()).map(func(point): return point.y).min(), 2.6, 0.001)
	for way in [1, -1]:
		await spawn()
		body.look_direction = Vector3.FORWARD * way
		body.wants_jump = true
		await seconds(1.5)
		check(body.get_state() == &"zipline" and ahead() * way > 3, str(body.position))


func test_a_drawn_ledge_goes_round_a_tower_and_into_a_corner():
	block(Vector3(-1, 0, 0.6), Vector3(1, 6, 2.6))
	var corners = [Vector2(-1, 0.6), Vector2(1, 0.6), Vector2(1, 2.6), Vector2(-1, 2.6)]
	rail(&"ledge", corners.map(func(it): return Vector3(it.x, 2.8, it.y))).curve.closed = true
	for way in [1, -1]:
		await catch()
		body.climb_direction = Vector2.RIGHT * way
		var angles = []
		await seconds(7, func(): angles.append(body.get_wall_normal_held()))
		for normal in [Vector3.RIGHT, Vector3.FORWARD, Vector3.LEFT]:
			check(angles.any(func(it): return it.distance_to(normal) < 0.01), str(way, normal))
	line.free()
	block(Vector3(1, 0, -3), Vector3(3, 6, 0.6))
	rail(&"ledge", [Vector3(-1, 2.8, 0.6), Vector3(1, 2.8, 0.6), Vector3(1, 2.8, -3)])
	await catch()
	body.climb_direction = Vector2.RIGHT
	await seconds(4, func(): check(not is_inside(0.03)))
	near(body.position, Vector3(0.63, 0.9, 2.8), 0.05)


func test_warnings_name_what_is_wrong():
	wall(6, 1.5)
	await ticked
	var rails = {
		"no curve": [&"ladder", Vector3.ZERO],
		"no length": [&"bar", Vector3.ONE, Vector3.ONE],
		"over 2000 m": [&"zipline", Vector3.ZERO, Vector3(3000, 0, 0)],
		"too short": [&"bar", Vector3(0, 3, 0), Vector3(0.3, 3, 0)],
		"upright": [&"ladder", Vector3(0, 3, 0), Vector3(4, 3, 0)],
		"top down": [&"rope", Vector3(0, 3, 0), Vector3(0, 7, 0)],
		"level": [&"beam", Vector3(0, 3, 0), Vector3(0, 7, 0)],
		"blocked": [&"zipline", Vector3(0, 5, -4), Vector3(0, 3, 4)],
		"Nothing is under": [&"beam", Vector3(-2, 3, 0), Vector3(2, 3, 0)],
	}
	for words in rails:
		var warnings = rail(rails[words][0], rails[words].slice(1)).get_rail_warnings()
		check(warnings.size() == 1 and words in warnings[0], str(words, warnings))
	same(rail(&"ladder", [Vector3(0, 0, 1.4), Vector3(0, 6, 1.4)]).get_rail_warnings().size(), 0)
	line.kind = &"lader"
	warned(["no kind", "lader", "ladder, pole"])
	same(line.kind, &"ladder")


func test_a_rail_that_is_changed_under_the_body_drops_it_or_takes_it_along():
	var changes = [
		func(): line.enabled = false,
		func(): line.kind = &"beam" if line.kind != &"beam" else &"bar",
		func(): line.curve = null,
		func(): line.curve.clear_points(),
		func(): line.curve.set_point_position(1, Vector3(9, 1, 4)),
		func(): line.curve.set_point_position(0, Vector3.INF),
		func(): line.scale = Vector3.ONE * 0.001,
		func(): line.rotation.x = 2,
		func(): line.position.y -= 6,
		func(): deck.remove_child(line),
		func(): body.rails_enabled = false,
	]
	for title in SCENES.keys().filter(func(it): return "rail" in SCENES[it]):
		for index in changes.size():
			await stage(title)
			await enter(title)
			changes[index].call()
			await seconds(0.5, func(): check(not is_inside(0.03), str(title, index)))
			check(
				body.position.length() < 30 and body.position.y > -0.03,
				str(title, index, body.position)
			)
			check(index > 3 or body.get_state() != state_of(title), str(title, index))
			line.free()


func test_a_ladder_leads_over_a_wall_that_is_not_climbed_otherwise():
	var fenced = wall(4, 1.5)
	rail(&"ladder", [Vector3(0, 0, 1.4), Vector3(0, 4, 1.4)])
	for setting in [{mantle_enabled = false}, {climb_mask = 0}, {climb_reach = 0.35}, {}]:
		await spawn()
		setting.keys().map(func(key): body.set(key, setting[key]))
		fenced.add_to_group(&"plain" if setting else &"no_climb")
		await _climb_up_to(4, str(setting))
	await spawn()
	body.traversal_veto = func(_plan): return true
	body.move_direction = Vector3.FORWARD
	await seconds(3)
	same(heard, ["refused:vetoed"])


func test_ladders_that_are_joined_end_to_end_are_one():
	wall(6, 1.5)
	for piece_index in 3:
		rail(&"ladder", [Vector3(0, 2 * piece_index, 1.4), Vector3(0, 2 * piece_index + 2, 1.4)])
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		await _climb_up_to(6, str(rate))
		body.move_direction = Vector3.BACK
		body.climb_direction = -UP
		await seconds(4.5, func(): check(body.get_state() != &"air", str(rate, body.position)))
		near(body.position.y, 0, 0.02)


func test_a_sprint_goes_past_a_ladder_and_off_its_top_and_a_walk_takes_its_top():
	block(Vector3(-9, 0, 0.6), Vector3(9, 5, 9))
	rail(&"ladder", [Vector3(0, 0, 0.5), Vector3(0, 5, 0.5)])
	var runs = [[Vector3(-5, 0, 0), Vector3.RIGHT], [Vector3(0, 5, -4), Vector3.BACK]]
	for run in [runs[0] + [true], runs[1] + [true], runs[1] + [false]]:
		await spawn(run[0])
		body.look_direction = run[1]
		body.move_direction = run[1]
		body.wants_sprint = run[2]
		var taken = []
		body.rail_taken.connect(taken.append)
		await seconds(3.5, func(): body.wants_jump = body.position.x > -2 and run[0].y == 0)
		same(taken.size(), 0 if run[2] else 1, str(run))
		near(body.position.y, 0, 0.02, str(run))


func test_a_diver_swims_up_past_a_ladder_and_a_zipline_ends_in_water():
	block(Vector3(-9, 0, -9), Vector3(9, 6, 30), Area3D.new()).add_to_group(&"water")
	rail(&"ladder", [Vector3(0, 0, 0.6), Vector3(0, 9, 0.6)])
	await spawn(Vector3.UP)
	body.wants_jump = true
	await seconds(0.7, func(): same(body.get_state(), &"swim"))
	rail(&"zipline", [Vector3(4, 10, -1), Vector3(4, 2, 20)])
	await spawn(Vector3(4, 7.7, 0))
	body.wants_jump = true
	await until(func(): return body.get_state() == &"zipline")
	await until(func(): return body.get_state() == &"swim")
	near(body.position.y, 4.7, 0.3)
	await seconds(1, func(): same(body.get_state(), &"swim"))


func test_a_hard_landing_stays_on_a_beam_and_a_low_bar_is_not_taken():
	block(Vector3(-0.1, 0, -2), Vector3(0.1, 2, 12))
	rail(&"beam", [Vector3(0, 2, -2), Vector3(0, 2, 12)])
	for rolls in [false, true]:
		await spawn(Vector3.UP * 5)
		body.landing_roll_enabled = rolls
		await until(func(): return body.position.y < 2.4)
		body.move_direction = Vector3(0.3, 0, -1)
		await seconds(1.5)
		same(body.get_state(), &"beam")
	rail(&"bar", [Vector3(3, 1.5, 0.3), Vector3(7, 1.5, 0.3)])
	await spawn(Vector3.RIGHT * 5)
	body.wants_jump = true
	await seconds(1, func(): check(body.get_state() != &"swing"))
