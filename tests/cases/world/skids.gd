extends "../../world_case.gd"
## Ground that is too steep to stand on.


func on_slope(degrees, height, settings = {}, foot = 0.0):
	var run = slope(degrees, height, foot)
	var start = Vector3(0, height - 0.5 * tan(deg_to_rad(degrees)) + 0.8, -0.5)
	await spawn_with({skid_enabled = true}.merged(settings), start)
	return run


func test_it_skids_at_a_bounded_speed_and_runs_out_at_the_foot():
	for degrees in [48, 57, 68]:
		var ends = []
		for rate in RATES:
			await afresh(rate)
			var run = await on_slope(degrees, 25)
			var states = note_states()
			var speeds = []
			await seconds(6, func(): speeds.append(body.velocity.length()))
			var what = "%d° at %d Hz" % [degrees, rate]
			same(states, [&"skid", &"ground"], what)
			near(speeds.max(), body.skid_speed, 0.4, what)
			check(ahead() > run + 0.3, what)
			ends.append(ahead())
		near(ends.max(), ends.min(), 0.3, "%d°" % degrees)


func test_no_jumps_take_it_uphill():
	for degrees in [47, 60]:
		for settings in [{}, {air_acceleration_time = 0, jump_height = 2, skid_speed = 1}]:
			await afresh()
			await on_slope(degrees, 80, settings)
			await until(func(): return body.get_state() == &"skid")
			var heights = []
			body.jumped.connect(func(): heights.append(body.position.y))
			body.move_direction = Vector3.BACK
			body.look_direction = Vector3.BACK
			for press in 60:
				body.wants_jump = press % 2 == 0
				await seconds(0.05)
			check(heights.size() > 2 and heights.max() == heights[0], str(heights))


func test_it_catches_the_lip_unless_crouch_is_held():
	for rate in RATES:
		for degrees in [50, 62]:
			for crouches in [false, true]:
				await afresh(rate)
				var settings = {ledge_hang_enabled = true, wants_crouch = crouches}
				var run = await on_slope(degrees, 16, settings, 6)
				await seconds(4)
				var what = "%d° at %d Hz" % [degrees, rate]
				same(body.get_state(), &"ground" if crouches else &"hang", what)
				if not crouches:
					near(
						body.get_hand_target(0).origin * Vector3(0, 1, -1),
						Vector3(0, 6, run),
						0.08,
						what
					)
					check(not is_inside())


func test_it_stands_in_a_gully_and_can_jump_there():
	for rate in RATES:
		await afresh(rate, false)
		var run = slope(55, 6, -0.5)
		slope(55, 6, -0.5)
		get_child(-1).transform = Transform3D(Basis(Vector3.UP, PI), Vector3(0, 0, 0.6 - 2 * run))
		await spawn_with({skid_enabled = true}, Vector3(0, 6, -1))
		await seconds(4)
		same(body.get_state(), &"ground", "%d Hz" % rate)
		var low = body.position.y
		body.wants_jump = true
		await seconds(0.3)
		check(body.position.y > low + 0.7)


func test_it_skids_on_a_moving_slope_as_on_a_still_one():
	var ends = []
	for pace in [0.0, 3.0]:
		await afresh(60, false)
		slope(52, 30)
		var shape = get_child(-1).get_child(0)
		var base = AnimatableBody3D.new()
		add_child(base)
		shape.reparent(base)
		await spawn_with({skid_enabled = true}, Vector3(0, 30.2, -0.5))
		await seconds(2.5, func(): base.position.x += pace / 60)
		same(body.get_state(), &"skid")
		ends.append(body.position - base.position)
	near(ends[1], ends[0], 1.2)
