extends "../../case.gd"
## Nothing that a script does may panic, and each mistake gets one message that names its cure.


func test_intent_that_is_not_finite_is_ignored_with_one_warning():
	await spawn()
	for tick in 10:
		body.move_direction = Vector3(NAN, 0, 0)
		body.look_direction = Vector3.INF
		body.velocity = Vector3.ONE * NAN
		body.tick(NAN)
		await ticked
	warned(["move_direction", "ignored"])
	near(body.position, Vector3.ZERO, 0.01)


func test_huge_intent_is_clamped():
	await spawn()
	body.move_direction = Vector3.FORWARD * 1e30
	body.look_direction = Vector3.FORWARD * 1e-30
	await seconds(0.5)
	near(speed(), body.walk_speed, 0.01)


func test_impossible_tuning_is_named_once_and_can_be_mended():
	wall(1.2)
	await spawn()
	var mistakes = {
		crouch_height = 2.5, radius = -1, climb_reach = 1e6, walk_speed = NAN, climb_trigger = 7
	}
	for property in mistakes:
		var good = body[property]
		body[property] = mistakes[property]
		await seconds(0.1)
		check(not body.try_traverse())
		same(heard.pop_back(), "refused:bad_setup")
		warned([property + " is", "Set it"])
		body[property] = good
		check(body.find_traversal())


func test_every_number_survives_extreme_values():
	wall(1.2)
	await spawn()
	for property in ClassDB.class_get_property_list(&"TraversalBody3D", true):
		if property.type != TYPE_FLOAT:
			continue
		for value in [0.0, -1.0, -1e-6, 1e-6, 1e30, INF, NAN]:
			await spawn()
			body[property.name] = value
			body.move_direction = Vector3.FORWARD
			for tick in 12:
				for button in [
					"wants_jump", "wants_sprint", "wants_crouch", "wants_dash", "wants_grapple"
				]:
					body[button] = hash([tick, button]) % 2 == 0
				body.tick(0.1)
			check(body.position.is_finite(), "%s = %s" % [property.name, value])
			same(logged.take().filter(func(message): return "Set it" not in message), [])


func test_bad_tuning_cancels_a_move():
	wall(2.0)
	await spawn()
	body.try_traverse()
	body.radius = 0
	await ticked
	warned(["radius"])
	same(heard, ["started", "cancelled:bad_setup"])


func test_a_scaled_body_is_told_what_to_set():
	var scaled = TraversalBody3D.new()
	scaled.scale = Vector3.ONE * 2
	await spawn(Vector3.ZERO, scaled)
	warned(["scale", "standing_height"])


func test_wrong_shapes_are_named():
	var scaled = collider_of(CapsuleShape3D.new())
	scaled.scale *= 2
	var lying = collider_of(CapsuleShape3D.new())
	lying.rotation.x = PI / 2
	var cases = {
		"not a capsule": [collider_of(BoxShape3D.new())],
		"second": [collider_of(CapsuleShape3D.new()), collider_of(CapsuleShape3D.new())],
		"scale": [scaled],
		"rotation": [lying],
	}
	for words in cases:
		var shaped = TraversalBody3D.new()
		cases[words][-1].name = "Culprit"
		cases[words].map(shaped.add_child)
		await spawn(Vector3.UP * 3, shaped)
		warned(["Culprit", words])


func test_calls_outside_the_tree_refuse():
	var loose = TraversalBody3D.new()
	loose.traversal_refused.connect(heard.append)
	same(
		[loose.find_traversal(), loose.try_traverse(), loose.is_traversing()], [null, false, false]
	)
	loose.tick(0.1)
	loose.cancel_traversal()
	same(heard, [&"not_in_tree"])
	loose.free()


func test_a_body_whose_processing_is_disabled_refuses():
	wall(1.2)
	await spawn()
	body.process_mode = PROCESS_MODE_DISABLED
	body.tick(0.1)
	body.try_traverse()
	same(heard, ["refused:not_in_tree"])


func test_a_speed_just_below_zero_is_named():
	await spawn(Vector3.UP * 3)
	body.walk_speed = -1e-6
	body.move_direction = Vector3.FORWARD
	await seconds(0.1)
	warned(["walk_speed", "Set it"])


func test_a_tick_in_milliseconds_is_refused():
	await spawn(Vector3.UP * 3)
	var before = body.position
	body.tick(16.7)
	warned(["16.7 s", "at most 5"])
	same(body.position, before)


func test_a_mask_may_be_written_as_the_engines_are():
	wall(1.2).collision_layer = 2
	await spawn()
	body.collision_mask = 3
	body.climb_mask = ~2
	body.try_traverse()
	body.climb_mask = ~1
	body.try_traverse()
	same(heard, ["refused:not_climbable", "started"])


func test_a_body_in_a_thread_group_says_what_to_set():
	await spawn()
	body.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	await seconds(0.1)
	warned(["process_thread_group"])


func test_a_limb_climber_in_a_thread_group_says_what_to_set():
	var parts = [LimbClimber3D.new(), ClimbPoint3D.new()]
	parts.map(add_child)
	parts[1].position.y = 3
	parts[0].start_on(parts[1], null, null, null)
	parts[0].process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	await seconds(0.1)
	warned(["process_thread_group"])


## The types matter: with them, GDScript hands a method the bare pointer where it can.
func test_a_freed_node_is_taken_as_null():
	var point := ClimbPoint3D.new()
	var climber := LimbClimber3D.new()
	var gone := ClimbPoint3D.new()
	var gone_problem := BoulderProblem3D.new()
	var gone_body := TraversalBody3D.new()
	[point, climber, gone].map(add_child)
	point.position.y = 3
	point.link_to(gone, Vector2.UP, &"move", true)
	for node in [gone, gone_problem, gone_body]:
		node.free()
	same(point.get_direction_to(gone), Vector2.ZERO)
	check(point.find_route_to(gone).is_empty())
	point.unlink(gone)
	point.link_to(gone, Vector2.UP, &"move", true)
	warned(["null or freed"])
	check(not climber.start_problem(gone_problem, gone_body))
	warned(["null or freed"])
	check(climber.start_on(point, gone, gone, gone))
	same(climber.get_hold(1), null)
	var problem := BoulderProblem3D.new()
	var survey := TraversalSurvey3D.new()
	[problem, survey].map(add_child)
	problem.left_hand = point
	problem.set_finish(point)
	same([problem.get_left_hand(), problem.finish], [point, point])
	problem.left_hand = gone
	problem.set_finish(gone)
	survey.set_body(gone_body)
	check(problem.get_left_hand() == null and problem.finish == null and survey.body == null)


func test_an_unknown_motion_mode_is_named():
	await spawn()
	body.set(&"motion_mode", 7)
	await seconds(0.1)
	warned(["motion_mode", "Grounded"])


func test_a_number_past_its_limit_is_used_as_the_limit():
	wall(1.2, 3)
	var excesses = {
		dash_distance = 60, climb_reach = 9, step_height = -1, stop_time = -1, hang_move_speed = 99
	}
	for property in excesses:
		await spawn()
		body.move_direction = Vector3.FORWARD
		for tick in 50:
			body[property] = excesses[property] * (1 + tick / 100.0)
			await ticked
		warned([property + " is", "Set it between", "nearest limit"])
		await climb()
		near(body.position.y, 1.2, 0.02, property)


func test_no_value_on_a_slider_stops_the_body():
	await spawn()
	for property in ClassDB.class_get_property_list(&"TraversalBody3D", true):
		var is_size = (
			property.name in ["radius", "standing_height", "crouch_height", "fitted_height"]
		)
		if property.hint == PROPERTY_HINT_RANGE and not is_size:
			var ends = property.hint_string.split_floats(",")
			var good = body[property.name]
			for value in [ends[0], ends[1], ends[1] * 10]:
				body[property.name] = value
				body.try_traverse()
				same(heard.pop_back(), "refused:no_obstacle", property.name)
			body[property.name] = good
	same(logged.take().filter(func(message): return "nearest limit" not in message), [])
