extends "../../hang_case.gd"
## A scene that moves at a steady speed plays as it does at rest.

const VELOCITIES = [
	Vector3(0, 0, 5), Vector3(0, 0, -30), Vector3(30, 0, 12), Vector3(0, 8, 0), Vector3(3, -20, 0)
]
## Each is a list of solids as corners, and of cues as [seconds, property, value].
const SCENARIOS = {
	running_jump = [[], [[0, "move_direction", Vector3.FORWARD], [0.3, "wants_jump", true]]],
	stairs =
	[
		[[Vector3(-2, 0, 1), Vector3(2, 0.2, 9)], [Vector3(-2, 0, 1.4), Vector3(2, 0.5, 9)]],
		[[0, "move_direction", Vector3.FORWARD]]
	],
	mantle =
	[
		[[Vector3(-2, 0, 0.7), Vector3(2, 1.5, 9)]],
		[[0, "move_direction", Vector3.FORWARD], [0.2, "wants_jump", true]]
	],
	catch =
	[
		[[Vector3(-2, 0, 0.7), Vector3(2, 2.9, 9)]],
		[[0, "move_direction", Vector3.FORWARD], [0.2, "wants_jump", true]]
	],
	jump_at_a_wall =
	[
		[[Vector3(-2, 0, 0.7), Vector3(2, 6, 2)]],
		[[0, "move_direction", Vector3.FORWARD], [0.2, "wants_jump", true]]
	],
	air_dash = [[], [[0, "wants_jump", true], [0.2, "wants_dash", true]]],
	hang_and_drop =
	[
		[[Vector3(-2, 0, 0.7), Vector3(2, 3, 2)]],
		[[0, "ledge_hang_enabled", true], [0, "wants_jump", true], [0.9, "wants_crouch", true]]
	],
	hook = [[[Vector3(-2, 0, 7), Vector3(2, 6, 9)]], [[0, "wants_grapple", true]]],
}

var movers = []
var drift = Vector3.ZERO


func _physics_process(delta):
	super(delta)
	for mover in movers:
		mover.position += drift * delta


## The body's place on the deck, whose pose is the server's, since the node's can be a tick ahead.
func on_deck():
	var pose = PhysicsServer3D.body_get_state(
		movers[0].get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM
	)
	return pose.inverse() * body.position


func board(solids, velocity):
	movers.map(func(mover): mover.free())
	drift = Vector3.ZERO
	solids = [[Vector3(-9, -1, -9), Vector3(9, 0, 9)]] + solids
	movers = solids.map(func(corners): return block(corners[0], corners[1], AnimatableBody3D.new()))
	await spawn()
	var rate = Engine.physics_ticks_per_second
	for tick in 2 * rate:
		drift += velocity / (2 * rate)
		await ticked
	await seconds(0.1)


## Where it ends, relative to where it began, with its states and the speeds of its landings.
func play(scenario, velocity):
	await board(scenario[0], velocity)
	var outcome = {from = on_deck(), states = [], impact = 0.0}
	body.state_changed.connect(func(_from, to): outcome.states.append(to))
	body.landed.connect(func(impact): outcome.impact += impact)
	var rate = Engine.physics_ticks_per_second
	for tick in roundi(1.6 * rate):
		for cue in scenario[1].filter(func(it): return roundi(it[0] * rate) == tick):
			body.set(cue[1], cue[2])
		await ticked
	outcome.way = on_deck() - outcome.from
	return outcome


func test_each_scenario_ends_alike_at_any_velocity():
	ground.free()
	for rate in RATES:
		await set_rate(rate)
		for title in SCENARIOS:
			var at_rest = await play(SCENARIOS[title], Vector3.ZERO)
			for velocity in VELOCITIES:
				var moving = await play(SCENARIOS[title], velocity)
				var label = "%s at %s and %s Hz:" % [title, velocity, rate]
				near(moving.way, at_rest.way, 0.06, label)
				same(moving.states, at_rest.states, label)
				near(moving.impact, at_rest.impact, 0.3, label)


func test_ticks_of_any_length_ride_once():
	ground.free()
	for velocity in [Vector3(2, 0, 0), Vector3(0, 0, -20)]:
		for pattern in [[2, 1], [5, 1], [1, 2], [2, 3]]:
			await board([], velocity)
			body.auto_tick = false
			var from = on_deck()
			for lap in 30:
				await seconds(pattern[1] / 60.0)
				range(pattern[0]).map(func(_tick): body.tick(pattern[1] / 60.0 / pattern[0]))
			near(on_deck(), from, 0.02, str(velocity, pattern))


func test_a_turntable_keeps_its_rider_and_turns_it_only_when_asked():
	ground.free()
	for rate in RATES:
		await set_rate(rate)
		for spin in [0.5, -2.0]:
			await board([], Vector3.ZERO)
			body.teleport(Vector3(3, 0.01, 0))
			body.turn_with_floor = spin < 0
			await seconds(0.1)
			await seconds(8, func(): movers[0].rotate_y(spin / rate))
			near(on_deck(), Vector3(3, 0.5, 0), 0.03, "%s at %s Hz" % [spin, rate])
			near(body.basis.z, movers[0].basis.z if spin < 0 else Vector3.BACK, 0.2)


func test_the_engines_platform_settings_keep_their_meaning():
	ground.free()
	await board([], Vector3(4, -2, 0))
	near(body.get_real_velocity(), Vector3(4, -2, 0), 0.02)
	var kept = {
		CharacterBody3D.PLATFORM_ON_LEAVE_ADD_VELOCITY: Vector3(4, -2, 0),
		CharacterBody3D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY: Vector3(4, 0, 0),
		CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING: Vector3.ZERO,
	}
	for setting in kept:
		await board([], Vector3(4, -2, 0))
		body.platform_on_leave = setting
		await tap("wants_jump")
		near(body.velocity, kept[setting] + Vector3.UP * 5.3, 0.05)
	await board([], Vector3(2, 0, 0))
	body.platform_floor_layers = 0
	await ticked
	var from = body.position
	await tap("wants_jump")
	await seconds(1)
	near(body.position, from, 0.08)


func test_a_script_move_keeps_the_frame_that_it_began_in():
	ground.free()
	await board([], Vector3(12, 0, 0))
	var ladder = preload("../../move_case.gd").Scripted.new()
	ladder.each_tick = func(delta): ladder.move(Vector3.UP, delta)
	body.add_child(ladder)
	var from = on_deck()
	ladder.start()
	await seconds(1)
	near(on_deck() - from, Vector3.UP, 0.02)
	near(body.velocity, Vector3(12, 1, 0), 0.02)


func test_a_body_that_flies_off_a_train_stops_at_a_thin_wall():
	ground.free()
	for rate in RATES:
		await set_rate(rate)
		for jumps in [true, false]:
			await board([], Vector3.FORWARD * 30)
			var stop = ahead() + 6
			var pane = block(Vector3(-9, 0.1, stop), Vector3(9, 9, stop + 0.02))
			body.wants_jump = jumps
			await seconds(0.45, func(): check(ahead() < stop and not is_inside(0.03)))
			pane.free()
