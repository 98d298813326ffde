extends "../../world_case.gd"
## Swinging on the hook's line, and lines and ropes that bend.

const ANCHOR = Vector3(0, 20, 0)


func hook_from(at, anchor = block(Vector3(-0.5, 20, -0.5), Vector3(0.5, 21, 0.5))):
	await ticked
	await spawn_with({grapple_swing_enabled = true, gravity_scale = 0}, at * FLIP)
	aim_at(ANCHOR)
	body.gravity_scale = 1
	body.wants_grapple = true
	await ticked
	same(body.get_state(), &"grapple")
	return anchor


func reach():
	return body.to_global(body.get_eye_position()).distance_to(body.get_grapple_anchor())


func test_a_swing_is_the_same_at_every_rate_and_is_left_with_all_its_speed():
	var speeds = []
	for rate in RATES:
		await afresh(rate)
		await hook_from(Vector3(0, 12, -8))
		var length = reach()
		await seconds(1.5, func(): near(reach(), length, 0.05))
		var before = body.velocity
		body.wants_grapple = false
		await ticked
		near(body.velocity, before, 25.0 / rate)
		speeds.append(before.length())
	check(speeds.min() > 7 and speeds.max() - speeds.min() < 0.3, str(speeds))


func test_pumping_builds_a_swing_and_rest_lets_it_die():
	await hook_from(Vector3(0, 12, 0))
	var widths = []
	var pump = func():
		body.move_direction = Vector3.BACK * (1 if body.velocity.z >= 0 else -1)
		widths.append(absf(body.position.z))
	await seconds(10, pump)
	check(widths.max() > 2.5, str(widths.max()))
	body.move_direction = Vector3.ZERO
	await seconds(15)
	check(body.velocity.length() < 0.4)


func test_it_is_reeled_in_off_the_floor_and_let_out_again():
	for rate in RATES:
		await afresh(rate)
		await hook_from(Vector3.ZERO)
		body.wants_jump = true
		await seconds(2)
		near(body.position.y, 2 * body.grapple_reel_speed, 0.3, "%d Hz" % rate)
		body.wants_jump = false
		body.wants_crouch = true
		var heights = [body.position.y]
		var sinks = func():
			check(body.position.y < heights[-1] + 5.0 / rate, "it is jerked up at %d Hz" % rate)
			heights.append(body.position.y)
		await seconds(4, sinks)
		check(body.is_on_floor() and body.get_state() == &"grapple")


func test_reeling_in_to_a_ledge_climbs_it():
	wall(9, 6)
	await spawn_with({grapple_swing_enabled = true})
	aim_at(Vector3(0, 8.7, 6))
	body.wants_grapple = true
	await ticked
	body.wants_jump = true
	body.move_direction = Vector3.FORWARD
	await until(func(): return body.is_on_floor() and body.position.y > 8.9, 8)
	check(not is_inside())


func test_the_line_bends_round_a_beam_and_comes_straight_again():
	for rate in RATES:
		await afresh(rate)
		block(Vector3(-5, 15, 0), Vector3(5, 15.4, 0.4))
		await hook_from(Vector3(0, 11, -7))
		var bends = []
		var watch = func():
			check(not is_line_in_level(), "the line is in the beam at %d Hz" % rate)
			bends.append(
				Array(body.get_line_points()).any(
					func(it): return absf(it.y - 15) < 0.07 and absf(it.z) < 0.07
				)
			)
		await seconds(1.9, watch)
		check(bends[-1], "%d Hz" % rate)
		var saved = body.save_state()
		await seconds(1.5, watch)
		check(not bends[-1], "%d Hz" % rate)
		var played = body.position
		body.load_state(saved)
		await seconds(1.5)
		near(body.position, played, 0.01)


func test_a_moving_anchor_takes_it_along_and_a_freed_one_drops_it():
	var anchor = block(Vector3(-0.5, 20, -0.5), Vector3(0.5, 21, 0.5), AnimatableBody3D.new())
	await hook_from(Vector3(0, 14, 0), anchor)
	await seconds(12, func(): anchor.position.x += 2.0 / 60)
	near(body.position.x, anchor.position.x, 0.5)
	var ends = []
	body.grapple_ended.connect(ends.append)
	anchor.free()
	await seconds(0.1)
	same(ends, [&"base_lost"])


func test_a_rope_bends_round_a_beam():
	for rate in RATES:
		await afresh(rate)
		block(Vector3(-5, 7, 0.3), Vector3(5, 7.3, 0.6))
		rail(&"rope", [Vector3(0, 12, 0), Vector3(0, 2, 0)])
		await spawn_with({gravity_scale = 0}, Vector3(0, 1, 0.5))
		body.velocity = Vector3.FORWARD * 8
		body.gravity_scale = 1
		body.wants_jump = true
		var counts = []
		await seconds(0.1)
		var watch = func():
			check(not is_line_in_level(), "the rope is in the beam at %d Hz" % rate)
			counts.append(body.get_line_points().size())
		await seconds(2.4, watch)
		check(counts.max() >= 3 and counts[-1] == 2 and body.get_state() == &"swing", str(counts))
