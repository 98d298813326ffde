extends "../../preset_case.gd"
## What a game changes from tick to tick, what the controls remember, and nodes with no names.

const Moves = preload("../../move_case.gd")
const DELTA = 1.0 / 60


func _weather(_delta):
	var surface = body.get_floor_collider()
	if surface:
		body.speed_scale = 0.4 if surface.is_in_group(&"mud") else 1.0
		body.traction = 0.1 if surface.is_in_group(&"mud") else 1.0
		body.gravity_scale = 0.5 if surface.is_in_group(&"mud") else 1.0
		body.external_velocity = Vector3.RIGHT * float(surface.is_in_group(&"mud"))


func test_mud_and_wind_replay_exactly_from_every_tick():
	block(Vector3(-9, 0, 2), Vector3(9, 0.05, 4)).add_to_group(&"mud")
	await spawn()
	body.auto_tick = false
	body.tick_started.connect(_weather)
	body.move_direction = Vector3.FORWARD
	var step = func(tick):
		body.wants_jump = tick % 70 > 40
		body.tick(DELTA)
	var states = []
	var places = []
	for tick in 200:
		states.append(body.save_state())
		step.call(tick)
		places.append(body.position)
	check(body.position.x > 0.5 and ahead() > 4, "it crossed the mud")
	for from in 170:
		check(body.load_state(states[from]))
		range(from, from + 30).map(step)
		near(body.position, places[from + 29], 0.0001, str(from))


func test_tick_started_comes_before_every_tick_and_knows_a_replay():
	await spawn()
	var log = []
	body.before_tick.connect(func(_delta): log.append("before"))
	body.tick_started.connect(func(delta): log.append([delta, body.is_replaying()]))
	await ticked
	same(log, ["before", [DELTA, false]])
	var saved = body.save_state()
	body.tick(0.25)
	body.load_state(saved)
	[0.125, 0.0, 0.5].map(body.tick)
	same(log.slice(2), [[0.25, false], [0.125, true], [0.5, false]])
	body.tick_started.connect(body.tick)
	await seconds(0.1)
	warned(["tick()", "tick_started"])


func test_a_state_has_the_up_direction_and_an_impossible_setting_loses_nothing():
	await spawn()
	var level = body.save_state()
	body.up_direction = Vector3(1, 2, 0)
	var tilted = body.save_state()
	body.load_state(level)
	same(body.up_direction, Vector3.UP)
	body.load_state(tilted)
	near(body.up_direction, Vector3(1, 2, 0).normalized(), 0.000001)
	body.speed_scale = NAN
	var saved = body.save_state()
	body.speed_scale = 0.5
	check(body.load_state(saved))
	same(body.speed_scale, 0.5)


func test_toggles_and_the_facing_come_back_with_a_load():
	for is_paused in [false, true]:
		for toggled in [true, false]:
			await _play("adventure")
			var input = body.get_node("Input")
			input.toggle_crouch = true
			input.toggle_sprint = true
			var switch = func():
				await press(KEY_C)
				await press(KEY_SHIFT)
				await seconds(0.05)
			if toggled:
				await switch.call()
			await press(KEY_D)
			await seconds(0.5)
			var saved = body.save_state()
			await switch.call()
			await press(KEY_A)
			await seconds(0.5)
			get_tree().paused = is_paused
			body.load_state(saved)
			check(not is_paused or _figure_faces().x > 0.99, "at once")
			get_tree().paused = false
			await seconds(0.5, func(): same(body.is_crouching(), toggled))
			same(body.wants_sprint, toggled)
			near(_figure_faces(), Vector3.RIGHT, 0.02)


func test_a_rollback_in_every_frame_keeps_a_toggle():
	await _play("adventure")
	body.get_node("Input").toggle_crouch = true
	var history = []
	var roll_back = func(delta):
		var crouches = body.wants_crouch
		history.append([body.save_state(), crouches])
		var recent = history.slice(-6)
		body.load_state(recent[0][0])
		for old in recent.slice(0, -1):
			body.wants_crouch = old[1]
			body.tick(delta)
		body.wants_crouch = crouches
	body.before_tick.connect(roll_back)
	for wanted in [true, false, true]:
		await press(KEY_C)
		await seconds(0.3, func(): same(body.is_crouching(), wanted))


## Three towers with a hold of each kind, in the `order` given, under a parent that has no name.
func _unnamed_level(order):
	var level = Node3D.new()
	add_child(level)
	for index in order:
		var tower = block(Vector3(9 * index - 2, 0, 0.6), Vector3(9 * index + 2, 3, 4))
		tower.reparent(level)
		if index == 1:
			grip(Vector3(9, 2.6, 0.6), 0, level)
		elif index == 2:
			var ladder = ClimbRail3D.new()
			ladder.curve = Curve3D.new()
			[Vector3(18, 0, -0.5), Vector3(18, 3, -0.5)].map(ladder.curve.add_point)
			level.add_child(ladder)
	return level


func test_holds_with_automatic_names_are_found_in_a_level_that_is_built_again():
	for index in 3:
		for order in [[0, 1, 2], [2, 1, 0], [3, 0, 1, 2], [-1]]:
			var level = _unnamed_level([0, 1, 2])
			await spawn(Vector3.RIGHT * 9 * index)
			body.ledge_hang_enabled = true
			body.wants_jump = true
			await seconds(1)
			var was = [body.get_state(), body.position]
			check(was[0] in [&"hang", &"ladder"])
			var saved = body.save_state()
			body.teleport(Vector3.BACK * 5)
			body.wants_jump = false
			level.free()
			level = _unnamed_level(order)
			await seconds(0.05)
			check(body.load_state(saved))
			await seconds(1)
			same(body.get_state(), was[0] if order != [-1] else &"ground", str([index, order]))
			near(body.position.x, was[1].x, 0.01)
			level.free()


func test_an_unnamed_platform_is_found_after_it_has_moved():
	var towers = range(3).map(func(_index): return wall(3, 0.6, 4, AnimatableBody3D.new()))
	towers[0].position.x = -20
	towers[2].position.x = 20
	await spawn()
	body.ledge_hang_enabled = true
	body.wants_jump = true
	await seconds(1)
	var saved = body.save_state()
	await seconds(1, func(): towers[1].position.y += 0.03)
	check(body.load_state(saved))
	await seconds(0.2)
	check(body.get_state() == &"hang" and body.position.y > 2.7, str(body.position))


func test_moves_with_automatic_names_get_their_own_memories():
	var saved
	for run in 2:
		await spawn(Vector3.UP * 5)
		var moves = [Moves.Scripted.new(), Moves.Scripted.new()]
		moves.map(body.add_child)
		if saved:
			check(body.load_state(saved))
			same(moves.map(func(move): return move.memory), [{fuel = 1}, {fuel = 2}])
			same(body.get_running_move(), moves[1])
		moves[0].memory = {fuel = 1}
		moves[1].memory = {fuel = 2}
		moves[1].start()
		saved = body.save_state()
