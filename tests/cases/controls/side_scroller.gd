extends "../../preset_case.gd"
## The side-scroller preset.


func test_it_runs_climbs_a_ledge_on_either_side_and_keeps_to_its_plane():
	for side in [1, -1]:
		block(Vector3(side * 6 - 3, 0, -4), Vector3(side * 6 + 3, 3.2, 4))
		await _play("side_scroller")
		key(KEY_D if side > 0 else KEY_A)
		await seconds(0.8)
		key(KEY_SPACE)
		await until(func(): return body.is_on_floor() and body.position.y > 3.1)
		let_go()
		await seconds(1.5)
		near(body.position.z, 0, 0.0001)
		near(_figure_faces(), Vector3.RIGHT * side, 0.05)
		near(-_camera().global_basis.z, Vector3.FORWARD, 0.0001)
		near(_camera().global_position - body.position, Vector3(1.5 * side, 1.8, 12), 0.2)


func test_up_climbs_a_ladder_behind_it_and_a_sidestep_is_no_move():
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[0, 6].map(func(height): ladder.curve.add_point(Vector3(0, height, -0.4)))
	add_child(ladder)
	for stray in [0.0, -0.3, 0.1, 0.3]:
		await _play("side_scroller")
		stick(JOY_AXIS_LEFT_X, stray)
		stick(JOY_AXIS_LEFT_Y, -0.9)
		await seconds(1.5)
		check(body.get_state() == &"ladder" and body.position.y > 2, str(stray, body.position))
		near(body.position.z, 0, 0.0001)


func test_up_aims_the_hook_ahead_and_the_swing_stays_in_the_plane():
	block(Vector3(-20, 8, -2), Vector3(20, 9, 2))
	await _play("side_scroller")
	key(KEY_W)
	key(KEY_E)
	await seconds(0.1)
	near(body.get_grapple_anchor(), Vector3(4.45, 8, 0), 0.1)
	key(KEY_SPACE)
	await seconds(1)
	check(body.position.y > 1 and body.position.z == 0)
