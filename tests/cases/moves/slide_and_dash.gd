extends "../../case.gd"
## The two bursts.


## The distance and the seconds from now until the state is left.
func measure(state):
	var from = body.position
	var ticks = 0
	while ticks == 0 or body.get_state() == state:
		await ticked
		ticks += 1
	return [body.position.distance_to(from), float(ticks) / Engine.physics_ticks_per_second]


func start_sliding():
	body.velocity = Vector3.FORWARD * 7
	body.wants_crouch = true


func test_a_slide_matches_its_distance_and_duration():
	for rate in RATES:
		await set_rate(rate)
		for tuning in [[5.0, 1.0], [9.0, 0.75]]:
			await spawn()
			body.slide_distance = tuning[0]
			body.slide_duration = tuning[1]
			start_sliding()
			var slid = await measure(&"slide")
			near(slid[0], tuning[0], 0.02)
			near(slid[1], tuning[1], 1.01 / rate)


func test_a_walk_does_not_slide_and_tapping_crouch_gains_nothing():
	await spawn()
	var events = []
	body.slide_started.connect(events.append.bind("start"))
	body.slide_ended.connect(events.append.bind("end"))
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	await tap(&"wants_crouch")
	same(events, [])
	body.wants_sprint = true
	for press in 4:
		await seconds(0.4)
		await tap(&"wants_crouch")
	await ticked
	check(speed() < 7.01, "at %s m/s" % speed())
	same(events, ["start", "end", "start", "end", "start", "end", "start", "end"])


func test_a_slide_goes_on_where_there_is_no_room_to_stand():
	block(Vector3(-2, 1.1, 1), Vector3(2, 3, 9))
	await spawn()
	start_sliding()
	await until(func(): return ahead() > 1.5)
	body.wants_crouch = false
	await seconds(1.5)
	near(ahead(), 5, 0.05)
	same([body.is_crouching(), is_inside()], [true, false])


func test_a_slide_gains_speed_downhill():
	var hill = block(Vector3(-3, -1, -2), Vector3(3, 0, 60))
	hill.transform = (
		Transform3D(Basis(Vector3.LEFT, deg_to_rad(20)), Vector3.UP * 25) * hill.transform
	)
	for rate in RATES:
		await set_rate(rate)
		await spawn(Vector3.UP * 25.03)
		start_sliding()
		await seconds(1)
		same(body.get_state(), &"slide")
		near(speed(), 10 + 2 / 0.36 / 0.36 * sin(deg_to_rad(20)), 0.05)


func test_a_slide_jump_keeps_its_momentum():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		body.move_direction = Vector3.FORWARD
		start_sliding()
		await seconds(1.0 / 6)
		var sliding = speed()
		near(sliding, 10 - 10.0 / 6, 0.01)
		body.wants_jump = true
		await seconds(0.6)
		same(body.get_state(), &"air")
		near(speed(), sliding, 0.001)


func test_a_dash_matches_its_distance_and_duration_standing_or_running():
	for rate in RATES:
		await set_rate(rate)
		for direction in [Vector3.ZERO, Vector3.RIGHT]:
			await spawn()
			body.dash_distance = 6
			body.dash_duration = 0.5
			body.move_direction = direction
			await seconds(0.3)
			var running = speed()
			body.wants_dash = true
			var dashed = await measure(&"dash")
			near(dashed[0], 6, 0.01 + 1.01 * running / rate)
			near(dashed[1], 0.5, 1.01 / rate)
			near(body.velocity, direction * running, 0.01)


func test_a_dash_in_the_air_follows_the_view_and_is_limited():
	await spawn(Vector3.UP * 40)
	body.dash_cooldown = 0
	body.look_direction = Vector3(0, 3, -4)
	var from = body.position
	var directions = []
	body.dash_started.connect(directions.append)
	await tap(&"wants_dash")
	await until(func(): return body.get_state() == &"air")
	near(body.position - from, Vector3(0, 2.4, -3.2), 0.02)
	await seconds(0.1)
	await tap(&"wants_dash")
	same(directions.size(), 1)
	await until(body.is_on_floor)
	await tap(&"wants_dash")
	same(directions.size(), 2)
	near(directions[-1], Vector3.FORWARD, 0.001)


func test_a_dash_waits_for_its_cooldown():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		await tap(&"wants_dash")
		await seconds(0.3 + 0.8 - 0.1)
		await tap(&"wants_dash")
		same(body.get_state(), &"ground")
		await seconds(0.1)
		await tap(&"wants_dash")
		same(body.get_state(), &"dash")


func test_a_switch_turns_off_its_own_move_only():
	await spawn()
	body.slide_enabled = false
	start_sliding()
	await ticked
	same(body.get_state(), &"ground")
	await tap(&"wants_dash")
	same(body.get_state(), &"dash")
	body.dash_enabled = false
	await seconds(1.5)
	check(ahead() < 2)
	await tap(&"wants_dash")
	same(body.get_state(), &"ground")
