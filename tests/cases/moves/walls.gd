extends "../../hold_case.gd"
## Runs, jumps and free climbing on walls that are not plain.


func _run_from(at):
	await spawn(at)
	body.wall_run_enabled = true
	body.wall_jump_enabled = true
	body.wants_sprint = true
	body.move_direction = Vector3.FORWARD
	await until(func(): return ahead() > 0)
	body.wants_jump = true
	await until(func(): return body.get_state() == &"wall_run", 0.2)


## A wall on the right, of panels that each turn `degrees` to the left and stand up to `proud` out.
func _panels(degrees, proud, gap, is_mesh):
	var start = Vector3(0.5, 0, -1)
	var turn = Basis.IDENTITY
	for panel in 14:
		var out = Vector3.LEFT * proud * (panel % 2)
		piece(start + out, start + Vector3(1, 6, 1 - gap), is_mesh, turn, start)
		start += turn * Vector3.FORWARD * Vector3(1, 1, -1)
		turn = turn.rotated(Vector3.UP, deg_to_rad(degrees if panel > 0 else 0.0))


func test_a_run_keeps_its_speed_on_curved_and_panelled_walls():
	for variant in variants():
		await set_rate(variant[0])
		for shape in [[0, 0.06, 0], [0, 0, 0.3], [6, 0, 0], [-6, 0, 0], [15, 0, 0], [-15, 0, 0]]:
			_panels(shape[0], shape[1], shape[2], variant[1])
			await _run_from(Vector3.BACK * 3)
			var label = str(variant, shape)
			for tick in variant[0] * 1.1:
				body.move_direction = body.velocity.slide(Vector3.UP).normalized()
				await ticked
				same([body.get_state(), body.get_phase()], [&"wall_run", &"right"], label)
				near(speed(), 7, 0.01, label)
				check(not is_inside(0.03), label)
			clear()


func test_a_run_ends_on_steering_away_and_the_same_wall_is_refused():
	block(Vector3(0.5, 0, -1), Vector3(1, 9, 30))
	await _run_from(Vector3.BACK * 3)
	var reasons = []
	body.wall_run_ended.connect(reasons.append)
	await seconds(0.2)
	body.move_direction = Vector3(-0.7, 0, -0.7)
	await ticked
	body.move_direction = Vector3(0.3, 0, -0.9)
	await until(body.is_on_floor)
	same([reasons, heard], [[&"released"], ["jumped", "refused:same_wall"]])


func test_a_wall_jump_is_taken_a_little_late_or_early():
	for rate in RATES:
		await set_rate(rate)
		for late in [0.07, 0.3]:
			piece(Vector3(0.5, 0, -1), Vector3(1, 9, 4), false)
			await _run_from(Vector3.BACK * 3)
			body.wants_jump = false
			await until(func(): return body.get_state() == &"air")
			await seconds(late)
			await tap(&"wants_jump")
			same(body.velocity.x < -4, late < body.coyote_time, str([rate, late]))
			clear()
		piece(Vector3(-3, 0, 2), Vector3(3, 9, 3), false)
		await spawn(Vector3.UP * 6)
		body.wall_jump_enabled = true
		body.velocity = Vector3.FORWARD * 5
		await until(func(): return ahead() > 1.1)
		await tap(&"wants_jump")
		await seconds(0.2)
		check(body.velocity.z > 4, str(rate, body.velocity))
		clear()


func test_the_camera_rolls_away_from_the_wall_on_either_side():
	for side in [1, -1]:
		piece(Vector3(side * 0.75 - 0.25, 0, -1), Vector3(side * 0.75 + 0.25, 9, 30), false)
		await _run_from(Vector3.BACK * 3)
		body.add_child(load("res://addons/traversal/camera.tscn").instantiate())
		await seconds(0.6)
		near(body.get_node("Camera").global_rotation_degrees.z, 12 * side, 1)
		clear()


func _take_surface():
	await spawn()
	body.surface_climb_enabled = true
	body.surface_climb_anywhere = true
	body.move_direction = Vector3.FORWARD
	await until(body.is_on_wall)
	await tap(&"wants_jump")
	same(body.get_state(), &"surface")


func test_free_climbing_takes_slopes_and_overhangs_up_to_its_limit():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [-40, -20, 0, 15, 29, 40]:
			piece(Vector3(-4, 0, 1), Vector3(4, 3, 9), variant[1])
			var face = ConvexPolygonShape3D.new()
			var top = -1 + 3 * tan(deg_to_rad(degrees))
			var profile = [Vector2(3, -1), Vector2(6, top), Vector2(6, -9), Vector2(3, -9)]
			face.points = (
				profile.map(func(it): return Vector3(-4, it.x, it.y))
				+ profile.map(func(it): return Vector3(4, it.x, it.y))
			)
			pieces.append(StaticBody3D.new())
			pieces[-1].add_child(collider_of(face))
			add_child(pieces[-1])
			await _take_surface()
			body.climb_direction = UP
			for tick in 7 * variant[0]:
				await ticked
				check(not is_inside(0.03), str(variant, degrees))
				if body.is_on_floor():
					break
			if degrees < 30:
				near(body.position.y, 6, 0.03, str(variant, degrees))
			else:
				check(
					body.get_state() == &"surface" and body.position.y < 2,
					str(variant, body.position)
				)
				check("refused:too_steep" in heard, str(heard))
			clear()


func test_free_climbing_stops_under_a_roof_and_jumps_away():
	wall(9)
	block(Vector3(-4, 4, -2), Vector3(4, 4.5, 0.6))
	await _take_surface()
	body.climb_direction = UP
	await seconds(3, func(): check(not is_inside(0.03)))
	near(body.position, Vector3(0, 2.2, -0.23), 0.03)
	body.clear_intent()
	await tap(&"wants_jump")
	await until(body.is_on_floor)
	check(ahead() < -1, str(body.position))


func test_free_climbing_crosses_a_rough_cliff_in_every_direction():
	var noise = FastNoiseLite.new()
	noise.frequency = 0.25
	var sheet = PlaneMesh.new()
	sheet.orientation = PlaneMesh.FACE_Z
	sheet.size = Vector2(20, 20)
	sheet.subdivide_width = 39
	sheet.subdivide_depth = 39
	for run in 6:
		noise.seed = run
		var lumpy = func(at):
			return at + Vector3(0, 9, -1.2 + 0.45 * noise.get_noise_2d(at.x, at.y))
		pieces.append(StaticBody3D.new())
		pieces[-1].add_child(collider_of(ConcavePolygonShape3D.new()))
		pieces[-1].get_child(0).shape.set_faces(Array(sheet.get_faces()).map(lumpy))
		add_child(pieces[-1])
		await _take_surface()
		for degrees in [90, 90, 0, 135, 180, 270, 315]:
			var from = body.position
			body.climb_direction = Vector2.from_angle(deg_to_rad(degrees))
			await seconds(2, func(): check(not is_inside(0.03)))
			var made = Vector2(body.position.x - from.x, body.position.y - from.y)
			check(made.dot(body.climb_direction) > 2.3, str([run, degrees, made]))
			same(body.get_state(), &"surface", str([run, degrees]))
		clear()


func test_a_row_of_panels_is_no_lift():
	for gap in [0.6, 0.8, 1.5]:
		for panel in 15:
			piece(Vector3(0.5, 0, 3 * panel - 1), Vector3(1, 30, 3 * panel + 2 - gap), false)
		await _run_from(Vector3.BACK * 3)
		await seconds(5, func(): check(body.position.y < 1.3, str(gap)))
		clear()


func test_a_launch_beside_a_wall_or_at_it_goes_as_high_as_ever():
	block(Vector3(0.5, 0, -9), Vector3(1, 30, 30))
	block(Vector3(-9, 0, 3), Vector3(-3, 30, 4))
	for start in [Vector3(0, 0, 3), Vector3(-6, 0, 3)]:
		await spawn(start)
		body.wall_run_enabled = true
		body.wall_kick_enabled = true
		body.wants_sprint = true
		body.move_direction = Vector3.FORWARD
		await until(func(): return ahead() > 0)
		body.apply_impulse(Vector3.UP * 18)
		var heights = []
		await seconds(2, func(): heights.append(body.position.y))
		near(heights.max(), 10.5, 0.5, str(start))


func test_hopping_up_a_cliff_tires_and_a_body_that_cannot_jump_does_not_kick():
	wall(60)
	await _take_surface()
	body.grip_stamina_enabled = true
	body.air_jumps = 1
	for beat in 50:
		body.wants_jump = beat % 2 == 1
		await seconds(0.2, func(): check(body.position.y < 10))
	await spawn(Vector3.BACK * 4)
	body.jump_enabled = false
	body.wall_kick_enabled = true
	body.wants_sprint = true
	body.move_direction = Vector3.FORWARD
	await seconds(1, func(): body.wants_jump = ahead() > -0.3)
	check("jumped" not in heard)
