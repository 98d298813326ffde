extends "../../yard_case.gd"
## save_state(), load_state() and tick().


func test_a_replay_from_any_tick_matches_over_random_input():
	build_yard()
	await _replays_match({}, "ground air mantle vault crawl slide dash land grapple swim hang")


func test_a_replay_matches_with_rails_and_every_ability():
	build_yard()
	add_rails()
	await _replays_match(
		ABILITIES, "roll wall_run wall_kick ladder pole zipline swing beam surface"
	)


func test_a_replay_matches_with_weight_skids_lines_and_slots():
	build_yard()
	add_rails()
	block(Vector3(0.5, 0.55, -1.5), Vector3(3.5, 0.9, 0.5))
	block(Vector3(-4, -3, -1), Vector3(-1, 3, 1)).rotation_degrees.z = 35
	var abilities = {
		body_mass = 70, skid_enabled = true, grapple_swing_enabled = true, prone_enabled = true
	}
	await _replays_match(abilities, "skid grapple prone swing")


func _replays_match(abilities, states):
	var seen = {}
	var rng = RandomNumberGenerator.new()
	for run in 30 if abilities else 12:
		rng.seed = run
		await spawn(Vector3.UP * (run % 2) * 6)
		body.auto_tick = false
		body.ledge_hang_enabled = run % 3 == 0
		body.surface_climb_anywhere = run % 4 == 1
		for ability in abilities:
			body[ability] = abilities[ability]
		var inputs = random_inputs(rng, 900)
		for input in inputs if body.prone_enabled else []:
			input.held_buttons = (
				BUTTONS
				. filter(func(it): return input[it])
				. map(func(it): return it.trim_prefix("wants_"))
			)
			input.held_buttons += ["prone"] if input.climb_direction.x > 0.5 else []
		var history = []
		for input in inputs:
			var saved = body.save_state()
			play(input)
			history.append([saved, body.position, body.get_state(), body.is_on_floor()])
			seen[body.get_state()] = true
			check(not is_inside(0.03), "run %s in %s" % [run, body.get_state()])
		for from in range(run, 870, 11):
			check(body.load_state(history[from][0]))
			for tick in range(from, from + 30):
				play(inputs[tick])
			var was = history[from + 29]
			var label = "run %s from %s in %s:" % [run, from, history[from][2]]
			near(body.position, was[1], 0.001, label)
			same([body.get_state(), body.is_on_floor()], was.slice(2), label)
	for state in states.split(" "):
		check(seen.has(state), "never in " + state)


func test_a_copy_of_the_level_resolves_what_a_state_refers_to():
	var saved
	var finish
	for copy in 2:
		var level = Node3D.new()
		var ledge = CSGBox3D.new()
		ledge.name = "Ledge"
		ledge.use_collision = true
		ledge.size = Vector3(4, 4, 4)
		ledge.position.z = -2.6
		level.add_child(ledge)
		add_child(level)
		await spawn()
		body.reparent(level)
		await ticked
		if copy == 0:
			body.try_traverse()
			await seconds(0.2)
			saved = body.save_state()
		else:
			check(body.load_state(saved))
		await seconds(1)
		same(heard, ["started", "finished"])
		finish = finish if finish else body.position
		near(body.position, finish, 0.001)
		level.free()


func test_loading_keeps_starts_and_ends_paired_and_marks_replays():
	wall(1.3)
	await spawn()
	var standing = body.save_state()
	check(standing.size() <= 256, "%s bytes" % standing.size())
	body.try_traverse()
	await seconds(0.1)
	var climbing = body.save_state()
	await seconds(0.1)
	check(not body.is_replaying())
	body.load_state(climbing)
	same(heard, ["started"])
	await seconds(0.1, func(): check(body.is_replaying()))
	await ticked
	check(not body.is_replaying())
	body.load_state(standing)
	same([heard, body.is_on_floor()], [["started", "cancelled:loaded"], true])


func test_a_state_whose_base_is_gone_cancels():
	var ledge = wall(1.3)
	await spawn()
	body.try_traverse()
	var saved = body.save_state()
	ledge.free()
	await spawn()
	check(body.load_state(saved))
	await ticked
	same(heard, ["started", "cancelled:base_lost"])


func test_bad_bytes_say_why_and_change_nothing():
	await spawn()
	var good = body.save_state()
	var newer = good.duplicate()
	newer[3] += 1
	var long = good.duplicate()
	long.resize(100000)
	var cases = {"cut short": good.slice(0, -1), "version 3": newer, "at most": long}
	cases["not a saved"] = PackedByteArray()
	body.position.x = 3
	var before = body.save_state()
	for words in cases:
		check(not body.load_state(cases[words]))
		warned(["load_state()", words])
		same(body.save_state(), before)


func test_a_loaded_move_reports_its_start():
	await spawn()
	await tap("wants_dash")
	var dashing = body.save_state()
	await seconds(1)
	body.dash_started.connect(func(_way): heard.append("dash"))
	body.dash_ended.connect(func(): heard.append("end"))
	body.load_state(dashing)
	await seconds(1)
	same(heard, ["dash", "end"])


func test_a_replay_inside_a_handler_is_still_marked():
	await spawn()
	var start = body.save_state()
	body.move_direction = Vector3.FORWARD
	await seconds(1)
	var marks = []
	body.footstep.connect(func(_foot): marks.append(body.is_replaying()))
	var replay = func(_reason):
		body.load_state(start)
		check(body.is_replaying(), "in the handler")
		range(61).map(func(_tick): body.tick(1.0 / 60))
	body.traversal_refused.connect(replay)
	body.try_traverse()
	same([marks[0], body.is_replaying()], [true, false])


func test_a_disabled_body_saves_and_one_outside_the_tree_says_why_not():
	await spawn()
	var running = body.save_state()
	body.process_mode = PROCESS_MODE_DISABLED
	same(body.save_state(), running)
	remove_child(body)
	check(body.save_state().is_empty())
	warned(["save_state()", "outside the tree"])
	body.free()


func test_a_curve_that_is_edited_in_place_applies_at_once():
	wall(1.5)
	await spawn()
	body.climb_rise_curve = Curve.new()
	await ticked
	[Vector2.ZERO, Vector2(0.1, 1)].map(body.climb_rise_curve.add_point)
	var start = body.save_state()
	var heights = []
	for lap in 2:
		body.try_traverse()
		body.tick(1.0 / 60)
		heights.append(body.position.y)
		body.tick(1.0 / 60)
		body.load_state(start)
	near(heights[1], heights[0], 0.001)


func test_a_state_with_a_velocity_that_is_not_finite_loads():
	await spawn()
	body.velocity.x = NAN
	check(body.load_state(body.save_state()) and body.velocity == Vector3.ZERO)
	warned(["velocity", "NaN"])


func test_an_old_save_is_a_replay_only_in_the_frame_of_its_load():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		var saved = body.save_state()
		await seconds(2)
		body.load_state(saved)
		range(rate).map(func(_tick): body.tick(1.0 / rate))
		check(body.is_replaying())
		await seconds(0.1, func(): check(not body.is_replaying()))


func test_loading_another_grip_or_anchor_is_reported():
	wall(9)
	var points = [grip(Vector3(0, 2.2, 0.6)), grip(Vector3(3, 2.2, 0.6))]
	await spawn()
	var saved = []
	for point in points:
		body.teleport(Vector3(point.position.x, 0, 0))
		body.try_grab()
		saved.append(body.save_state())
		body.teleport(Vector3(point.position.x, 0, 9))
		body.wants_grapple = true
		await seconds(0.1)
		saved.append(body.save_state())
		body.wants_grapple = false
		await ticked
	body.grip_taken.connect(func(point): heard.append(points.find(point)))
	body.grapple_started.connect(func(anchor): heard.append(roundi(anchor.x)))
	[0, 0, 2, 1, 1, 3].map(func(index): body.load_state(saved[index]))
	same(heard, [0, 1, 0, 3])


func test_a_climb_on_csg_loads_among_dense_meshes():
	var ledge = CSGBox3D.new()
	ledge.use_collision = true
	ledge.size = Vector3(4, 2.4, 4)
	ledge.position.z = -2.6
	var mesh = PlaneMesh.new()
	mesh.size = Vector2(6, 6)
	mesh.subdivide_width = 30
	mesh.subdivide_depth = 30
	for layer in 3:
		if layer == 1:
			add_child(ledge)
		var dense = StaticBody3D.new()
		dense.add_child(collider_of(mesh.create_trimesh_shape()))
		add_child(dense)
		await seconds(0.1)
	await spawn()
	body.try_traverse()
	body.load_state(body.save_state())
	await seconds(1)
	same(heard, ["started", "finished"])
