extends "../../yard_case.gd"
## knock_down(), from any move.


func test_it_lies_as_long_at_any_rate_and_takes_no_input():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		body.knock_down(Vector3(3, 0, 0))
		play_input({move_direction = Vector3.FORWARD, wants_jump = true, wants_dash = true})
		await seconds(3.05)
		check(body.get_state() == &"down" and body.get_phase() == &"rise", "%d Hz" % rate)
		near(body.position, Vector3(0.5, 0, 0), 0.05)
		await seconds(0.25)
		check(body.get_state() != &"down" and not body.is_crouching())


func play_input(input):
	for property in input:
		body[property] = input[property]


func test_it_stays_down_through_a_load_and_another_blow_until_it_is_told():
	for release in [func(): body.get_up(), func(): body.teleport(Vector3.ZERO)]:
		await spawn()
		body.knock_down(Vector3.ZERO, true)
		var saved = body.save_state()
		await spawn()
		body.load_state(saved)
		body.knock_down(Vector3.UP)
		await seconds(5)
		check(body.get_state() == &"down" and body.is_crouching())
		release.call()
		await seconds(1.8)
		same(body.get_state(), &"ground")


func test_any_move_is_knocked_down_and_gets_up_outside_the_level():
	build_yard()
	await spawn()
	play_input(ABILITIES)
	add_rails()
	await seconds(0.1)
	body.auto_tick = false
	var rng = RandomNumberGenerator.new()
	rng.seed = 3
	var states = {}
	for attempt in 150:
		body.teleport(Vector3(0, 0.01, 0))
		random_inputs(rng, rng.randi_range(20, 200)).map(play)
		states[body.get_state()] = true
		body.knock_down(Vector3(rng.randfn(0, 3), rng.randfn(0, 2), rng.randfn(0, 3)))
		same(body.get_state(), &"down")
		var ticks = 0
		while body.get_state() == &"down" and ticks < 600:
			body.tick(1.0 / 60)
			ticks += 1
		check(ticks < 600 and not is_inside(0.03), str(body.position))
	check(states.size() >= 8, str(states.keys()))


func test_a_blow_that_is_no_number_is_ignored():
	await spawn()
	body.knock_down(Vector3.INF)
	warned(["knock_down()"])
	same(body.get_state(), &"ground")
