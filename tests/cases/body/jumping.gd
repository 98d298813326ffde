extends "../../case.gd"
## Jumps, air strafing and landings.


## The highest point and the seconds to it and back.
func flight(held_for):
	var heights = []
	body.wants_jump = true
	while heights.size() < 2 or not body.is_on_floor():
		await ticked
		heights.append(body.position.y)
		body.wants_jump = heights.size() < held_for * Engine.physics_ticks_per_second
	var up = heights.find(heights.max()) + 1
	var ticks = Vector3(0, up, heights.size() - up)
	return Vector3(heights.max(), 0, 0) + ticks / Engine.physics_ticks_per_second


func test_a_jump_matches_its_height_and_times():
	for rate in RATES:
		await set_rate(rate)
		for tuning in [Vector3(1, 0.36, 0.3), Vector3(2.5, 0.6, 0.4)]:
			await spawn()
			body.jump_height = tuning.x
			body.jump_time_to_apex = tuning.y
			body.jump_time_to_fall = tuning.z
			var flown = await flight(1)
			near(flown.x, tuning.x, 0.01)
			near(flown.y, tuning.y, 1.0 / rate)
			near(flown.z, tuning.z, 1.5 / rate)


func test_letting_go_early_hops():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		near((await flight(0)).x, 0.46, 0.05)
		near((await flight(1.0 / 6)).x, 0.83, 0.01)


func test_coyote_time_ends_when_it_is_set_to():
	block(Vector3(-2, 0, -2), Vector3(2, 5, 1))
	for rate in RATES:
		await set_rate(rate)
		for late in [0.07, 0.17]:
			await spawn(Vector3.UP * 5)
			body.move_direction = Vector3.FORWARD
			await until(func(): return body.get_state() == &"air")
			await seconds(late)
			await tap(&"wants_jump")
			await ticked
			await tap(&"wants_jump")
			same(heard, ["jumped"] if late < body.coyote_time else [])


func test_a_press_just_before_landing_is_kept():
	for rate in RATES:
		await set_rate(rate)
		for height in [0.7, 2.5]:
			await spawn(Vector3.UP * 4)
			await until(func(): return body.position.y < height)
			await tap(&"wants_jump")
			await seconds(0.5)
			same(heard, ["jumped"] if height < 1 else [])


## Hops for that long, strafing left while the view turns left at `turn` radians a second.
func hop(duration, turn):
	var steer = func(delta):
		body.rotate_y(turn * delta)
		body.move_direction = -body.basis.x if turn else -body.basis.z
		body.wants_jump = body.velocity.y > 0 or not body.wants_jump
	body.before_tick.connect(steer)
	await seconds(duration)
	body.before_tick.disconnect(steer)


func test_hopping_keeps_speed_and_strafing_builds_it_to_the_cap():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		body.velocity = Vector3.FORWARD * 8
		await hop(2, 0)
		near(speed(), 8, 0.01)
		await hop(1, 2)
		near(speed(), 8 + 2 * body.air_strafe_gain, 0.05)
		await hop(2, 2)
		near(speed(), body.air_max_speed, 0.01)


func test_landed_reports_the_impact():
	for rate in RATES:
		await set_rate(rate)
		await spawn(Vector3.UP * 5)
		near(await body.landed, sqrt(2 * 5 * 2 / 0.09), 0.05)
		same(body.get_state(), &"ground")
		await ticked


func test_a_hard_landing_carries_forward_by_its_distance():
	for rate in RATES:
		await set_rate(rate)
		for enabled in [true, false]:
			await spawn(Vector3.UP * 5)
			body.landing_assist_enabled = enabled
			body.move_direction = Vector3.FORWARD
			await until(body.is_on_floor)
			same(body.get_state(), &"land" if enabled else &"ground")
			var from = ahead()
			await seconds(0.5)
			near(ahead() - from, 4.5 * 0.5 + (0.6 if enabled else 0.0), 0.02)
			same(body.get_state(), &"ground")


func test_a_jump_from_a_little_inside_the_floor_is_not_swallowed():
	await spawn()
	body.position.y = -0.015
	near((await flight(1)).x, 1, 0.02)
