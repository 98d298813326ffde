extends "../../move_case.gd"
## TraversalMove, and how it gets on with the built-in moves.


func test_it_reports_itself_and_has_no_gravity_at_any_tick_rate():
	for rate in RATES:
		await set_rate(rate)
		var move = await flying()
		var from = body.position
		move.phase = &"soar"
		move.progress = 0.25
		move.held_wall_normal = Vector3.BACK * 2
		move.set_hand_target(1, Transform3D.FLIP_X, 0.5)
		move.set_foot_target(0, Transform3D.FLIP_Y)
		await seconds(1)
		near(body.position - from, Vector3.FORWARD, 0.001)
		same([body.get_state(), body.get_phase(), body.get_progress()], [&"fly", &"soar", 0.25])
		same([body.get_hand_target(1), body.get_hand_weight(1)], [Transform3D.FLIP_X, 0.5])
		same([body.get_foot_target(0), body.get_foot_weight(0)], [Transform3D.FLIP_Y, 1.0])
		same([body.get_running_move(), body.get_wall_normal_held()], [move, Vector3.BACK])
		move.goes_on = false
		await ticked
		same([move.calls, body.get_state()], [["start", "end:finished"], &"air"])
		move.start()
		same([body.get_phase(), body.get_hand_weight(1)], [&"fly", 0.0])


func test_only_the_moves_that_it_allows_interrupt_it():
	wall(6, 0.8)
	var states = {
		TraversalMove.INTERRUPT_JUMP: &"air",
		TraversalMove.INTERRUPT_CLIMB: &"mantle",
		TraversalMove.INTERRUPT_HANG: &"hang",
		TraversalMove.INTERRUPT_DASH: &"dash",
		TraversalMove.INTERRUPT_GRAPPLE: &"grapple",
		TraversalMove.INTERRUPT_SWIM: &"swim",
		0: &"fly",
	}
	grip(Vector3(0, 6.8, 0.8))
	block(Vector3(-4, 4, -4), Vector3(4, 9, 4), Area3D.new()).add_to_group(&"water")
	for flag in states:
		var move = await flying()
		var entered = []
		body.state_changed.connect(func(_from, to): entered.append(to))
		body.look_direction = Vector3(0, -1, -1)
		body.move_direction = Vector3.FORWARD
		move.interrupted_by = flag
		await ticked
		body.held_buttons = ["jump", "dash", "grapple"]
		await ticked
		same(entered.front() if entered else &"fly", states[flag])
		same(move.calls.size(), 2 if flag else 1)


func test_precedence_orders_script_moves_among_all_others():
	wall(2)
	await spawn()
	var moves = [add_move("Low"), add_move("High")]
	var order = []
	for move in moves:
		move.asked = func(): return move.is_held(move.name)
		move.at_end = func(): order.append(moves.map(func(it): return it.calls.size()))
	moves[1].precedence = TraversalMove.PRECEDENCE_CLIMB + 1
	body.try_traverse()
	body.held_buttons = ["Low"]
	await ticked
	check(body.is_traversing())
	for step in [[["Low", "High"], &"high"], [["Low"], &"high"]]:
		body.held_buttons = step[0]
		await ticked
		same(body.get_state(), step[1])
	same(heard, ["started", "cancelled:interrupted"])
	body.cancel_traversal()
	await ticked
	body.set_button(&"High", true)
	await ticked
	same([moves[0].calls, order[-1]], [["start", "end:interrupted"], [2, 2]])


func test_a_press_is_buffered_and_used_once():
	await spawn()
	var move = add_move()
	body.set_button(&"boost", true)
	body.wants_dash = true
	same(body.held_buttons, PackedStringArray(["dash", "boost"]))
	move.precedence = TraversalMove.PRECEDENCE_DASH + 1
	move.asked = func(): return move.take_press(&"dash") and false
	await seconds(0.2)
	same(body.get_state(), &"ground")
	same([move.is_held(&"boost"), move.has_press(&"boost", 0.1)], [true, false])
	same([move.take_press(&"boost", 0.3), move.take_press(&"boost", 0.3)], [true, false])
	for index in 20:
		body.set_button(str(index), true)
	warned(["16 are held"])
	body.clear_intent()
	check(body.held_buttons.is_empty())


func test_its_probes_see_the_level_in_a_tick_and_outside_one():
	var ahead_wall = wall(4)
	block(Vector3(-4, 0, -2), Vector3(4, 0.3, -0.5))
	await spawn()
	var move = add_move()
	var probe = func(_delta = 0):
		same([move.fits(Vector3.FORWARD * 0.2), move.fits(Vector3.FORWARD * 0.3)], [true, false])
		same([move.sweep(Vector3.RIGHT), move.find_wall(Vector3.BACK)], [{}, {}])
		same(move.find_wall(Vector3.FORWARD, 0.2), {})
		for found in [move.sweep(Vector3.FORWARD), move.find_wall(Vector3.FORWARD)]:
			same(found.collider, ahead_wall)
			near(found.travel, Vector3.FORWARD * 0.25, 0.02)
			near(found.normal, Vector3.BACK, 0.01)
		check(body.get_floor_collider() == ground and body.find_traversal() == null)
	probe.call()
	var outside = checks
	move.each_tick = probe
	move.start()
	await ticked
	check(checks >= 2 * outside)


func test_a_ladder_tops_out_through_the_ledge_search():
	wall(6, 0.4)
	await spawn()
	var move = add_move()
	move.each_tick = func(delta):
		if not (body.find_traversal() and body.try_traverse()):
			move.move(Vector3.UP * 3, delta)
	move.start()
	await until(func(): return "finished" in heard)
	same([move.calls, heard], [["start", "end:climbing"], ["started", "finished"]])
	near(body.position.y, 6, 0.02)


func test_walk_takes_stairs_and_move_lands():
	for step in 4:
		block(Vector3(-2, 0, 1 + step * 0.3), Vector3(2, 0.2 * (step + 1), 30))
	var move = await flying()
	body.landed.connect(func(speed): heard.append(speed))
	move.each_tick = func(delta):
		move.walk(Vector3.FORWARD * 4 if body.is_on_floor() else Vector3.DOWN * 8, delta)
	await seconds(2)
	same([heard, body.get_state()], [[8.0], &"fly"])
	near(body.position.y, 0.8, 0.02)


func test_it_rides_a_deck_and_the_wind_unless_it_opts_out():
	var deck = block(Vector3(-9, 1, -9), Vector3(9, 2, 9), AnimatableBody3D.new())
	await spawn(Vector3.UP * 2)
	var move = add_move()
	move.each_tick = func(delta): move.walk(Vector3.ZERO, delta)
	move.start()
	body.external_velocity = Vector3.FORWARD * 2
	await seconds(1, func(): deck.position.x += 0.05)
	near(body.position, Vector3(3, 2, -2), 0.12)
	move.external_velocity_enabled = false
	await seconds(1)
	near(ahead(), 2, 0.05)


func test_each_way_of_ending_calls_end_once():
	var ways = {
		cancelled = func(_move): body.cancel_traversal(),
		teleported = func(_move): body.position.x += 5,
		pushed = func(_move): body.apply_impulse(Vector3.UP),
		disabled = func(move): move.enabled = false,
		not_in_tree = func(_move): body.reparent(ground),
		interrupted = func(_move): add_move("Other").start(),
		loaded = func(move): body.load_state(move.get_meta(&"before")),
	}
	for reason in ways:
		await spawn(Vector3.UP * 9)
		var move = add_move()
		move.set_meta(&"before", body.save_state())
		move.start()
		await ticked
		ways[reason].call(move)
		await seconds(0.1)
		same([move.calls, move.is_running()], [["start", "end:" + reason], false])


func test_orders_from_its_tick_take_effect_after_it():
	var orders = {
		cancelled = func(): body.cancel_traversal(),
		teleported = func(): body.teleport(Vector3(9, 9, 9)),
		pushed = func(): body.apply_impulse(Vector3.UP),
		interrupted = func(): add_move("Other").start(),
	}
	for reason in orders:
		var move = await flying()
		move.each_tick = func(_delta): orders[reason].call()
		await ticked
		same(move.calls, ["start", "end:" + reason])


func test_it_runs_beside_an_own_controller():
	await spawn(Vector3.UP * 5)
	body.locomotion_enabled = false
	var move = add_move()
	move.asked = func(): return move.calls.is_empty()
	await seconds(1)
	near(ahead(), 1, 0.02)


func test_the_camera_takes_its_preset():
	var move = await flying()
	var camera = preload("res://addons/traversal/camera.tscn").instantiate()
	body.add_child(camera)
	move.camera_preset = TraversalCameraPreset.new()
	move.camera_preset.fov = 10
	await seconds(1)
	near(camera.fov, 85, 0.01)


func test_a_load_resumes_it_with_its_memory_and_outlasts_its_end():
	await spawn(Vector3.UP * 9)
	var move = add_move()
	move.memory.fuel = 3
	var before = [body.save_state(), body.velocity]
	move.start()
	move.memory.fuel = 2
	move.phase = &"soar"
	move.set_hand_target(0, Transform3D.FLIP_Z)
	var during = body.save_state()
	await seconds(0.1)
	body.load_state(during)
	same(move.calls, ["start", "resume"])
	move.at_end = func():
		move.memory.fuel = 0
		body.velocity = Vector3.ONE
		body.apply_impulse(Vector3.ONE)
	body.load_state(before[0])
	same([move.memory, body.velocity], [{&"fuel": 3}, before[1]])
	body.load_state(during)
	same(move.calls, ["start", "resume", "end:loaded", "resume"])
	same([move.memory.fuel, body.get_phase(), body.get_hand_weight(0)], [2, &"soar", 1.0])


func test_every_kind_of_plain_data_comes_back_as_it_was():
	await spawn()
	var move = add_move()
	var numbers: Array[int] = [1, -(1 << 62)]
	var places: Dictionary[StringName, Vector3] = {a = Vector3.ONE}
	var loose: Dictionary[Variant, float] = {[1]: INF}
	var memory = {1.5: [numbers, places, loose, [[], {}]], "é": ^"a/b:c", &"name": &"é", 2: 0.1}
	for type in TYPE_MAX:
		if type not in [TYPE_RID, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL]:
			memory[type_string(type)] = type_convert(null, type)
	memory.filled = [
		Transform3D.FLIP_X.translated(Vector3.ONE / 3),
		PackedByteArray([1, 255]),
		PackedFloat32Array([0.1]),
		PackedStringArray(["a"]),
		PackedColorArray([Color.RED]),
		true,
	]
	move.memory = places
	body.load_state(body.save_state())
	check(move.memory == places and move.memory.is_typed())
	move.memory = memory
	var saved = body.save_state()
	move.memory = {}
	check(body.load_state(saved))
	same(var_to_str(move.memory), var_to_str(memory))
	same([move.memory, body.save_state()], [memory, saved])


func test_a_velocity_that_a_script_sets_outlasts_the_move():
	for throttle in [0, 1]:
		await spawn()
		body.move_direction = Vector3.FORWARD * throttle
		var move = add_move()
		move.goes_on = false
		move.each_tick = func(_delta): body.velocity.y = 12
		move.start()
		await seconds(0.3)
		near(body.position.y, 2.9, 0.02)
	await flying()
	body.velocity = Vector3.ONE
	body.cancel_traversal()
	same(body.velocity, Vector3.ONE)


func test_its_start_may_snap_the_body_into_place():
	await spawn()
	var move = add_move()
	move.at_start = func(): move.move(Vector3.RIGHT * 10, 0.1)
	move.start()
	await seconds(0.1)
	same(move.calls, ["start"])
	near(body.position.x, 1, 0.001)


func test_a_catch_takes_over_only_if_it_is_allowed_to():
	wall(6)
	var move = await flying()
	for allowed in [0, TraversalMove.INTERRUPT_CLIMB]:
		move.interrupted_by = allowed
		await ticked
		same(body.try_catch(), allowed != 0)
