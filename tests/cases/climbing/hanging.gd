extends "../../hang_case.gd"
## Catching grips and travelling along links.


func test_a_jump_catches_a_grip_from_the_chest_to_its_top():
	wall(9)
	for rate in RATES:
		await set_rate(rate)
		for height in [0.9, 1.15, 1.6, 2.0, 2.8, 3.25, 3.4]:
			var point = grip(Vector3(0, height, 0.6))
			await spawn()
			body.wants_jump = true
			await seconds(1, func(): check(not is_inside()))
			same(
				body.get_climb_point(), point if height > 1 and height < 3.3 else null, str(height)
			)
			point.free()


func test_a_grip_is_not_caught_through_glass_from_behind_or_when_disabled():
	grip(Vector3(0, 2.2, 0.6))
	wall(9, 0.45, 0.02)
	grip(Vector3(10, 2.2, 0.6), 180)
	grip(Vector3(20, 2.2, 0.6)).enabled = false
	grip(Vector3(30, 2.2, -0.6), 180)
	for right in [0, 10, 20, 30]:
		await spawn(Vector3.RIGHT * right)
		body.wants_jump = true
		await seconds(0.8, func(): check(body.get_state() != &"hang", str(right)))


func test_the_link_nearest_to_the_input_wins_and_far_input_does_nothing():
	wall(9)
	var hub = grip(Vector3(0, 2.8, 0.6))
	var right = grip(Vector3(1, 2.8, 0.6))
	var diagonal = grip(Vector3(1, 3.8, 0.6))
	hub.link_to(right, Vector2.RIGHT, &"move", true)
	hub.link_to(diagonal, Vector2(1, 1), &"jump", true)
	for way in [[15, right], [30, diagonal], [90, diagonal], [110, hub], [-60, hub], [180, hub]]:
		await catch()
		await go(Vector2.from_angle(deg_to_rad(way[0])) * 0.6)
		hangs_from(way[1])


func test_links_take_their_time_and_leaps_arc():
	wall(9)
	var points = [0, 1.6, 3.35].map(func(right): return grip(Vector3(right, 2.8, 0.6)))
	points[0].link_to(points[1], Vector2.RIGHT, &"move", true)
	points[1].link_to(points[2], Vector2.RIGHT, &"jump", true)
	for rate in RATES:
		await set_rate(rate)
		await catch()
		body.link_started.connect(func(_from, _to, kind): heard.append(kind))
		body.grip_taken.connect(heard.append)
		body.climb_direction = Vector2.RIGHT
		await seconds(0.5)
		near(body.position, Vector3(0.8, 0.9, -0.23), 0.02)
		await seconds(0.5 + 0.27)
		check(body.position.y > 1.1, "no arc at %s" % body.position)
		await seconds(0.4)
		same(heard, [&"move", points[1], &"jump", points[2]])


func test_other_moves_are_off_and_jump_pushes_off():
	wall(9)
	var point = grip(Vector3(0, 2.8, 0.6))
	await catch()
	body.move_direction = Vector3.RIGHT
	body.wants_dash = true
	body.wants_grapple = true
	await seconds(0.3)
	hangs_from(point)
	body.move_direction = Vector3.ZERO
	body.wants_jump = true
	await seconds(1.2)
	same(heard, ["released:released", "jumped"])
	check(ahead() < -2.5 and body.is_on_floor())


func test_crouch_lets_go_though_jump_is_held():
	wall(9)
	grip(Vector3(0, 2.8, 0.6))
	await spawn()
	body.wants_jump = true
	await until(func(): return body.get_phase() == &"hold")
	await tap(&"wants_crouch")
	await seconds(1)
	same(body.get_state(), &"ground")


func test_a_link_with_no_room_or_no_way_is_refused_once():
	wall(9)
	var points = [0, 1.6, -1.6].map(func(right): return grip(Vector3(right, 2.8, 0.6)))
	points[0].link_to(points[1], Vector2.RIGHT, &"jump", true)
	points[0].link_to(points[2], Vector2.LEFT, &"move", true)
	block(Vector3(0.75, 0, -3), Vector3(0.8, 9, 0.6))
	block(Vector3(-3, 0, -3), Vector3(-1, 2.2, 0.6))
	await catch()
	for way in [Vector2.RIGHT, Vector2.LEFT]:
		body.climb_direction = way
		await seconds(0.5)
	same(heard, ["refused:path_blocked", "refused:no_room"])
	hangs_from(points[0])


func test_a_link_that_becomes_blocked_drops_the_body_in_free_space():
	wall(9)
	grip(Vector3(0, 2.8, 0.6)).link_to(grip(Vector3(2, 2.8, 0.6)), Vector2.RIGHT, &"move", true)
	await catch()
	body.climb_direction = Vector2.RIGHT
	await ticked
	block(Vector3(1, 0, -3), Vector3(1.02, 9, 0.6))
	await seconds(1.5, func(): check(not is_inside()))
	same(heard, ["released:path_blocked"])


func test_mounting_needs_the_mark_and_room():
	wall(2.8)
	var point = grip(Vector3(0, 2.8, 0.6))
	var lid = block(Vector3(-4, 3.4, 0.6), Vector3(4, 6, 4))
	await catch()
	await go(UP)
	same(heard, [])
	point.can_mount = true
	await ticked
	await go(UP)
	same(heard, ["refused:no_headroom"])
	hangs_from(point)
	lid.free()
	await go(UP)
	same(heard.slice(1), ["released:climbing", "started", "finished"])
	near(body.position.y, 2.8, 0.02)


func test_backing_off_a_top_with_crouch_lowers_onto_a_grip():
	wall(5)
	for height in [5.0, 4.0]:
		var point = grip(Vector3(0.2, height, 0.6))
		await spawn(Vector3(0, 5, -2))
		body.wants_crouch = true
		body.move_direction = Vector3.BACK
		body.climb_direction = -UP
		await seconds(2.5, func(): check(not is_inside()))
		hangs_from(point)
		check(not body.is_crouching())
		point.free()


func test_links_go_round_outside_and_inside_corners():
	block(Vector3(-4, 0, 0.6), Vector3(0.4, 9, 4))
	block(Vector3(-3, 0, -4), Vector3(-1.2, 9, 0.6))
	var front = grip(Vector3(0, 2.8, 0.6))
	var outside = grip(Vector3(0.4, 2.8, 1.0), 90)
	var inside = grip(Vector3(-1.2, 2.8, 0), 90)
	for kind in [&"move", &"jump"]:
		front.link_to(outside, Vector2.RIGHT, kind, true)
		front.link_to(inside, Vector2.LEFT, kind, true)
		await catch()
		for step in [[1, outside], [-1, front], [-1, inside], [1, front]]:
			await go(Vector2.RIGHT * step[0])
			hangs_from(step[1])


func test_points_ride_a_moving_and_turning_parent():
	var tower = wall(9, 0.6, 2, AnimatableBody3D.new())
	var points = [0, 1].map(func(right): return grip(Vector3(right, 2.8, 0.6), 0, tower))
	points[0].link_to(points[1], Vector2.RIGHT, &"move", true)
	await catch()
	var carry = func():
		tower.transform = tower.transform.translated(Vector3(3, 1, 2) / 60).rotated_local(
			Vector3.UP, 0.01
		)
		check(not is_inside())
	await seconds(1, carry)
	body.climb_direction = Vector2.RIGHT
	await seconds(1, carry)
	await seconds(0.05)
	hangs_from(points[1])
	same(heard, [])


func test_points_may_be_freed_or_disabled_at_any_time():
	wall(9)
	var outcomes = {"held": "base_lost", "left": "", "ahead": "base_lost", "disabled": "disabled"}
	for which in outcomes:
		var points = [0, 1].map(func(right): return grip(Vector3(right, 2.8, 0.6)))
		points[0].link_to(points[1], Vector2.RIGHT, &"move", true)
		await catch()
		body.climb_direction = Vector2.RIGHT if which in ["left", "ahead"] else Vector2.ZERO
		await seconds(0.2)
		if which == "disabled":
			points[0].enabled = false
		else:
			points.pop_at(1 if which == "ahead" else 0).free()
		await seconds(1)
		same(heard, ["released:" + outcomes[which]] if outcomes[which] else [], which)
		points.map(func(point): point.free())


func test_hands_stay_on_holds_and_feet_brace_only_on_a_wall():
	block(Vector3(-4, 0, 0.6), Vector3(0.5, 9, 2))
	var points = [0, 1.5].map(func(right): return grip(Vector3(right, 2.8, 0.6)))
	points[0].link_to(points[1], Vector2.RIGHT, &"move", true)
	await catch()
	await seconds(0.2)
	same([body.is_braced(), body.get_foot_weight(0), body.get_hand_weight(1)], [true, 1.0, 1.0])
	near(body.get_foot_target(1).origin.z, -0.6, 0.01)
	body.climb_direction = Vector2.RIGHT
	var on_a_hold = func():
		for hand in 2:
			var middle = body.get_hand_target(hand).origin + Vector3.RIGHT * (0.12 - 0.24 * hand)
			check(points.any(func(point): return point.position.distance_to(middle) < 0.001))
		check(body.get_hand_weight(0) + body.get_hand_weight(1) > 0.5, "no hand is on")
	await seconds(1.3, on_a_hold)
	same([body.is_braced(), body.get_foot_weight(0)], [false, 0.0])


func test_a_script_may_grab_mount_let_go_and_teleport():
	wall(2.2)
	grip(Vector3(0, 2.2, 0.6))
	for action in ["try_traverse", "cancel_traversal", "teleport"]:
		await spawn()
		body.climb_trigger = TraversalBody3D.TRIGGER_MANUAL
		body.grip_released.connect(func(_point, why): heard.append(why))
		check(body.try_grab() and not body.try_grab())
		await seconds(0.5)
		if action == "teleport":
			body.position.x = 10
		else:
			body.call(action)
		await ticked
		same(
			heard[1],
			(
				{t = &"climbing", c = &"cancelled"}[action[0]]
				if action != "teleport"
				else &"teleported"
			)
		)


func test_a_veto_may_end_the_hang():
	wall(2.2)
	grip(Vector3(0, 2.2, 0.6))
	await catch()
	body.traversal_veto = func(_plan):
		body.cancel_traversal()
		return true
	body.try_traverse()
	same([body.get_state(), heard], [&"air", ["refused:vetoed", "released:cancelled"]])
