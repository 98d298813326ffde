extends "../../hold_case.gd"
## What each move on a wall or a rail has to keep to.

const VELOCITIES = [Vector3(0, 0, -30), Vector3(20, 0, 12), Vector3(0, 8, 0), Vector3(3, -15, 0)]
const TURNS = [Vector3(0, 2, 0), Vector3(PI / 2, 0, 0), Vector3(0.4, 1, 2.5)]


## Where the body is after a time in the move, and then after a jump out of it.
func _play(title, turn = Basis.IDENTITY, velocity = Vector3.ZERO):
	await stage(title, turn, velocity)
	var from = on_deck()
	await enter(title)
	await seconds(0.4, func(): check(not is_inside(0.03), title))
	var outcome = {state = body.get_state(), way = on_deck() - from}
	body.wants_jump = false
	await ticked
	body.wants_jump = true
	await seconds(0.2)
	outcome.after = on_deck() - from
	return outcome


func _same_outcome(outcome, expected, tolerance, label):
	same(outcome.state, expected.state, label)
	near(outcome.way, expected.way, tolerance, label)
	near(outcome.after, expected.after, tolerance * 1.5, label)


func test_each_plays_alike_on_a_moving_base():
	for rate in RATES:
		await set_rate(rate)
		for title in SCENES:
			var at_rest = await _play(title)
			same(at_rest.state, state_of(title))
			for velocity in VELOCITIES:
				var moving = await _play(title, Basis.IDENTITY, velocity)
				_same_outcome(moving, at_rest, 0.08, str(title, velocity, rate))


func test_each_plays_alike_with_any_up_direction():
	for title in SCENES:
		var upright = await _play(title)
		for angles in TURNS:
			_same_outcome(
				await _play(title, Basis.from_euler(angles)), upright, 0.08, str(title, angles)
			)


func test_each_plays_alike_at_any_tick_rate():
	for title in SCENES:
		await set_rate(60)
		var usual = await _play(title)
		for rate in [30, 144]:
			await set_rate(rate)
			# A start can be a tick early or late, and a tick at a sprint is 0.23 m.
			_same_outcome(await _play(title), usual, 0.3, str(title, rate))


func test_each_ends_when_what_it_holds_is_freed():
	for title in SCENES:
		await stage(title)
		await enter(title)
		await seconds(0.1)
		(line if "rail" in SCENES[title] else deck).free()
		await ticked
		check(body.get_state() in [&"air", &"ground"], title)
		check(body.position.is_finite() and body.get_rail() == null, title)


func test_each_ends_with_a_teleport_or_an_impulse_and_outlasts_a_shift_of_the_origin():
	for title in SCENES:
		for event in ["teleport", "impulse", "shift"]:
			await stage(title)
			await enter(title)
			await seconds(0.1)
			match event:
				"teleport":
					body.teleport(Vector3(-6, 3, 6), Vector3.ZERO)
				"impulse":
					body.apply_impulse(Vector3(-9, 9, 9))
				"shift":
					deck.position += Vector3(300, 40, 0)
					body.position += Vector3(300, 40, 0)
			await seconds(0.05)
			same(body.get_state(), state_of(title) if event == "shift" else &"air", title + event)


func test_each_replays_from_any_tick():
	for title in SCENES:
		await stage(title)
		await enter(title)
		body.auto_tick = false
		var history = []
		for tick in 40:
			history.append(body.save_state())
			body.tick(1.0 / 60)
		var end = [body.position, body.get_state(), body.get_hand_target(0), body.get_progress()]
		for from in range(0, 40, 3):
			check(body.load_state(history[from]))
			range(from, 40).map(func(_tick): body.tick(1.0 / 60))
			near(body.position, end[0], 0.001, title)
			same(body.get_state(), end[1], title)
			near(body.get_hand_target(0).origin, end[2].origin, 0.001, title)
			near(body.get_progress(), end[3], 0.001, title)


## Metres from `point` to the rail, or else to the wall.
func _off_the_surface(title, point):
	if title in ["ladder", "pole"]:
		return maxf(absf(point.z + 0.9), absf(point.x) - 0.2)
	if title == "rope":
		var rope = [Vector3(0, 7, -2), body.position + Vector3.UP * 1.9]
		return point.distance_to(
			Geometry3D.get_closest_point_to_segment_uncapped(point, rope[0], rope[1])
		)
	if "rail" in SCENES[title]:
		var points = line.get_line_points()
		var off = func(leg):
			return point.distance_to(
				Geometry3D.get_closest_point_to_segment(point, points[leg], points[leg + 1])
			)
		return range(points.size() - 1).map(off).min()
	var low = SCENES[title].solids[0][0]
	return absf(point.x - low.x if title == "wall_run" else point.z + low.z)


func test_limbs_that_bear_weight_are_on_the_real_surface_and_near_the_body():
	for title in SCENES:
		await stage(title)
		await enter(title)
		var planted = 0
		for tick in 33:
			await ticked
			for limb in ["hand", "foot"]:
				for side in 2:
					var point = body.call("get_%s_target" % limb, side).origin
					if body.call("get_%s_weight" % limb, side) > 0.9:
						planted += 1
						near(_off_the_surface(title, point), 0, 0.02, title + limb)
						near(point, body.position + Vector3.UP * 0.9, 1.5, title + limb)
		check(planted > 8, "%s planted %s" % [title, planted])


func test_a_designer_can_fence_off_a_wall():
	for title in ["wall_run", "wall_kick", "surface"]:
		for fence in ["no_climb", "mask", "veto"]:
			await stage(title)
			match fence:
				"no_climb":
					deck.add_to_group(&"no_climb")
				"mask":
					body.climb_mask = 2
				"veto":
					body.traversal_veto = func(plan): return plan.kind == title
			body.wall_jump_enabled = fence != "veto"
			body.move_direction = Vector3.FORWARD
			body.wants_sprint = true
			await seconds(SCENES[title].jumps)
			for beat in 4:
				body.wants_jump = beat % 2 == 0
				await seconds(0.2, func(): check(body.position.y < 1.05, title + fence))
			check(
				("refused:vetoed" if fence == "veto" else "refused:not_climbable") in heard,
				str(title, heard)
			)


func test_each_has_a_camera_preset_and_draws_its_queries():
	var camera = load("res://addons/traversal/camera.tscn").instantiate()
	for title in SCENES.keys().filter(func(it): return it != "ledge"):
		check(camera.get("preset_" + state_of("ladder" if title == "pole" else title)), title)
		await stage(title)
		body.debug_draw = true
		await enter(title)
		await seconds(0.1)
		check(body.find_child("TraversalDebugDraw", false, false).mesh.get_surface_count(), title)
	camera.free()
