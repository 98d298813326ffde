extends "../../rough_case.gd"
## Walking and falling on awkward ground.


func test_stairs_are_climbed_while_leaning_on_their_wall():
	for variant in variants():
		await set_rate(variant[0])
		for step in 6:
			piece(Vector3(-2, 0, 1 + step * 0.3), Vector3(0.5, 0.18 * (step + 1), 20), variant[1])
		piece(Vector3(0.5, 0, -2), Vector3(1, 6, 20), variant[1])
		for degrees in [20, 45, 60, 70]:
			for sprints in [false, true]:
				await spawn()
				body.wants_sprint = sprints
				body.move_direction = Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees))
				body.look_direction = body.move_direction
				var along = (7 if sprints else 4.5) * cos(deg_to_rad(degrees))
				await seconds(0.2 + 3 / along, func(): check(not is_inside(0.03)))
				near(body.position.y, 1.08, 0.02, "%s at %s degrees" % [variant, degrees])
		clear()


func test_a_corner_holds_a_body_still():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [-30, 0, 30]:
			piece(Vector3(0.5, 0, -2), Vector3(1, 3, 9), variant[1])
			var turn = Basis(Vector3.UP, deg_to_rad(degrees))
			piece(Vector3(-4, 0, 1.5), Vector3(4, 3, 2), variant[1], turn, Vector3(0.5, 0, 1.5))
			await spawn()
			body.move_direction = Vector3(1, 0, -1).normalized()
			await seconds(1.5)
			var rest = body.position
			await seconds(0.5, func(): near(body.position, rest, 0.004, str(variant, degrees)))
			clear()


func test_a_step_whose_top_tilts_is_taken():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [-30, -15, 10]:
			for height in [0.15, 0.3]:
				var turn = Basis(Vector3.RIGHT, deg_to_rad(degrees))
				piece(
					Vector3(-2, -1, 1),
					Vector3(2, height, 3),
					variant[1],
					turn,
					Vector3(0, height, 1)
				)
				await spawn()
				body.move_direction = Vector3.FORWARD
				await seconds(1)
				check(ahead() > 3, "%s at %s degrees and %s m" % [variant, degrees, height])
				clear()


## Holds the input, and gives the length of each tick's move.
func strides(duration):
	var lengths = []
	for tick in roundi(duration * Engine.physics_ticks_per_second):
		var from = body.position
		await ticked
		lengths.append(from.distance_to(body.position))
	return lengths


func total(lengths):
	return lengths.reduce(func(sum, length): return sum + length)


func test_a_pinch_holds_a_body_still_and_lets_it_go():
	for variant in variants():
		await set_rate(variant[0])
		for tilts in [[0, 8], [0, 30], [0, 60], [15, 0], [20, 20], [30, 10], [35, 40]]:
			var ramp = Basis(Vector3.RIGHT, deg_to_rad(tilts[0]))
			piece(Vector3(-9, -0.3, 1), Vector3(9, 0, 9), variant[1], ramp, Vector3(0, 0, 1))
			var roof = Basis(Vector3.RIGHT, -deg_to_rad(tilts[1]))
			piece(Vector3(-9, 2.3, -1), Vector3(9, 2.6, 9), variant[1], roof, Vector3(0, 2.3, 2))
			for sprints in [false, true]:
				await spawn()
				var label = str(variant, tilts, sprints)
				body.wants_sprint = sprints
				body.move_direction = Vector3.FORWARD
				await seconds(2, func(): check(not is_inside(0.03), label))
				near(total(await strides(0.5)), 0, 0.005, label)
				same(body.get_state(), &"ground", label)
				body.move_direction = Vector3.BACK
				await seconds(2.2)
				check(ahead() < 0, label)
			clear()


func test_a_gap_of_the_bodys_own_size_is_walked_in_and_out():
	for variant in variants():
		await set_rate(variant[0])
		for room in [Vector2(4, 1), Vector2(1, 1), Vector2(4, 1.8), Vector2(0.7, 3)]:
			piece(Vector3(-3, room.y, 1.5), Vector3(3, 4, 20), variant[1])
			piece(Vector3(room.x / 2, 0, 1.5), Vector3(3, 4, 20), variant[1])
			piece(Vector3(-3, 0, 1.5), Vector3(-room.x / 2, 4, 20), variant[1])
			await spawn()
			var label = str(variant, room)
			body.wants_crouch = room.y < 1.8
			body.move_direction = Vector3.FORWARD
			await seconds(2, func(): check(body.is_on_floor() and not is_inside(0.01), label))
			near(ahead(), 4.3 if body.wants_crouch else 8.7, 0.3, label)
			body.wants_crouch = false
			body.move_direction = Vector3.BACK
			await seconds(3, func(): check(body.is_on_floor() and not is_inside(0.01), label))
			check(ahead() < 0.5 and not body.is_crouching(), label)
			clear()


func test_a_gap_that_is_too_tight_is_not_entered_or_can_be_left():
	for variant in variants():
		await set_rate(variant[0])
		for lack in [0.0, 0.002, 0.005, 0.01, 0.02, 0.04]:
			piece(Vector3(-3, 1.8 - lack, 1.5), Vector3(3, 4, 20), variant[1])
			await goes_in_and_out(str(variant, "low by", lack))
			piece(Vector3(0.35 - lack / 2, 0, 1.5), Vector3(3, 4, 20), variant[1])
			piece(Vector3(-3, 0, 1.5), Vector3(lack / 2 - 0.35, 4, 20), variant[1])
			await goes_in_and_out(str(variant, "narrow by", lack))


func goes_in_and_out(label):
	await spawn()
	body.move_direction = Vector3.FORWARD
	await seconds(1.5, func(): check(not is_inside(0.02), label))
	body.move_direction = Vector3.BACK
	await seconds(4)
	check(ahead() < 0, label)
	clear()


func test_a_walk_along_a_wall_on_a_ramp_is_even():
	for variant in variants():
		await set_rate(variant[0])
		for slope in [-30, -12, 12, 30, 40]:
			var ramp = Basis(Vector3.RIGHT, deg_to_rad(slope))
			piece(Vector3(-3, 19, -3), Vector3(3, 20, 20), variant[1], ramp, Vector3(0, 20, 0))
			piece(Vector3(0.45, 0, -4), Vector3(1, 40, 20), variant[1])
			for degrees in [5, 25, 50]:
				await spawn(Vector3.UP * 20.15)
				body.move_direction = Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees))
				body.look_direction = body.move_direction
				await seconds(0.6)
				var lengths = await strides(1)
				var label = (
					"%s %s %s: %s to %s" % [variant, slope, degrees, lengths.min(), lengths.max()]
				)
				check(lengths.min() > 0.85 * lengths.max() and total(lengths) > 1.5, label)
			clear()


func test_a_sprint_along_flush_boxes_is_even():
	for run in 24:
		var variant = variants()[run % 6]
		await set_rate(variant[0])
		# Far from the origin, rounding gives the two sides of a seam different normals.
		var turn = Basis(Vector3.UP, run * 0.26)
		var pivot = Vector3(120, 0, 0)
		for tile in 20:
			piece(Vector3(-0.6, 0, tile - 1), Vector3(0.4, 1, tile), variant[1], turn, pivot)
			piece(Vector3(0.4, 1, tile - 1), Vector3(1.4, 4, tile), variant[1], turn, pivot)
		for degrees in [3, 10, 20, 45]:
			await spawn(pivot + turn * (Vector3.UP - pivot))
			body.wants_sprint = true
			body.move_direction = turn * Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees))
			body.look_direction = body.move_direction
			await seconds(0.5)
			var lengths = await strides(2)
			var label = "%s %s: %s to %s" % [variant, degrees, lengths.min(), lengths.max()]
			check(lengths.min() > 0.7 * lengths.max(), label)
		clear()


func test_crooked_treads_are_climbed():
	var rng = RandomNumberGenerator.new()
	rng.seed = 1
	for variant in variants():
		await set_rate(variant[0])
		for flight in 8:
			var nose = Vector3(0, 0, 1)
			for step in 6:
				nose.y += rng.randf_range(0.12, 0.25)
				var angles = Vector3(rng.randf() - 0.5, rng.randf() - 0.5, rng.randf() - 0.5) * 0.35
				var size = Vector3(1.5, 0, 0.8)
				var low = nose - Vector3(size.x, 2 if flight % 2 else 0.12, 0)
				piece(low, nose + size, variant[1], Basis.from_euler(angles), nose)
				nose.z += rng.randf_range(0.28, 0.45)
			for throttle in [0.3, 1.0]:
				await spawn()
				body.move_direction = Vector3.FORWARD * throttle
				await seconds(1.3 / throttle, func(): check(not is_inside(0.03)))
				check(
					ahead() > nose.z,
					"%s flight %s at %s: %s" % [variant, flight, throttle, body.position]
				)
			clear()


func test_a_wedged_body_stands_and_can_jump_out():
	for variant in variants():
		await set_rate(variant[0])
		for leans in [[10, 10, 10], [25, 25, 25], [40, 40, 40], [20, 2, 2], [15, 15], [35, 0]]:
			for side in leans.size():
				var turn = Basis(Vector3.UP, side * TAU / leans.size())
				var lean = turn * Basis(Vector3.RIGHT, -deg_to_rad(leans[side]))
				piece(Vector3(-3, 0, 0.1), Vector3(3, 5, 0.3), variant[1], lean)
			await spawn(Vector3.UP * 3 + Vector3.FORWARD * 0.3 * float(leans[-1] < 5))
			body.climb_trigger = TraversalBody3D.TRIGGER_MANUAL
			var label = str(variant, leans)
			await seconds(2)
			var rest = body.position
			await seconds(0.5, func(): same(body.get_state(), &"ground", label))
			near(body.position, rest, 0.01, label)
			near(body.velocity, Vector3.ZERO, 0.01, label)
			body.wants_jump = true
			await seconds(0.35)
			check(body.position.y > rest.y + 0.8, label)
			clear()


func test_a_narrow_sill_is_no_floor_and_a_wide_one_is():
	for variant in variants():
		await set_rate(variant[0])
		for depth in [0.11, 0.13, 0.15, 0.25]:
			piece(Vector3(-3, 0, 0.36), Vector3(3, 6, 2), variant[1])
			piece(Vector3(-3, 1.8, 0.36 - depth), Vector3(3, 2, 1), variant[1])
			for throttle in [0.0, 1.0]:
				await spawn(Vector3.UP * 2.6)
				body.move_direction = Vector3.FORWARD * throttle
				await seconds(2, func(): check(not is_inside(0.03)))
				near(body.position.y, 0 if depth < 0.2 else 2, 0.04, str(variant, depth, throttle))
			clear()


func _play(run):
	var rng = RandomNumberGenerator.new()
	rng.seed = run
	for tick in 30:
		if tick % 10 == 0:
			body.move_direction = Vector3.FORWARD.rotated(Vector3.UP, rng.randf() * TAU)
			body.look_direction = body.move_direction
			body.wants_jump = rng.randf() < 0.3
			body.wants_sprint = rng.randf() < 0.5
		body.tick(1.0 / 60)
	return body.position


func test_replays_are_exact_among_tilted_boxes():
	var rng = RandomNumberGenerator.new()
	rng.seed = 7
	var within = func(low, high):
		return low + (high - low) * Vector3(rng.randf(), rng.randf(), rng.randf())
	for index in 150:
		var at = within.call(Vector3(-10, -0.5, -10), Vector3(10, 1.5, 10))
		var turn = Basis.from_euler(within.call(Vector3.ZERO, Vector3.ONE * TAU))
		piece(at, at + within.call(Vector3.ONE * 0.2, Vector3.ONE * 3), index % 2 == 1, turn, at)
	await spawn(Vector3.UP * 8)
	body.auto_tick = false
	for run in 1200:
		if run % 8 == 0:
			body.teleport(within.call(Vector3(-8, 7, -8), Vector3(8, 7, 8)), Vector3.FORWARD)
			_play(-run)
		var saved = body.save_state()
		var first = _play(run)
		body.load_state(saved)
		near(_play(run), first, 0.001, str(run))


func test_a_walk_slides_round_the_end_of_a_wall_onto_the_ramp_beside_it():
	piece(Vector3(-8, 0, 3), Vector3(1, 2, 7), false)
	var slope = Basis(Vector3.RIGHT, deg_to_rad(20))
	piece(Vector3(0.9, -0.5, 3), Vector3(5, 0, 13), false, slope, Vector3(0, 0, 3))
	for rate in RATES:
		await set_rate(rate)
		for degrees in [20, 30, 45]:
			# GodotPhysics3D loses the wall where the capsule's axis is in line with its end.
			for past in range(-2, 12):
				await spawn()
				body.position = Vector3(1 + past * 0.000013, 0.000942, -2.650091)
				body.move_direction = Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees))
				body.look_direction = body.move_direction
				await seconds(0.7)
				check(body.position.x > 1.3, str([rate, degrees, past]))
