extends "../../hang_case.gd"
## Impulses, wind, gravity and being crushed, in the real engines.


func test_an_impulse_ends_a_move_that_would_swallow_it():
	wall(2.0)
	grip(Vector3(0, 2.2, -0.6), 180)
	var starts = {
		mantle = func(): body.try_traverse(),
		dash = func(): body.held_buttons = ["dash"],
		grapple = func(): body.held_buttons = ["grapple"],
		hang = func(): body.try_grab(),
	}
	for state in starts:
		await spawn()
		var looks = {hang = Vector3.BACK, dash = Vector3.RIGHT, grapple = Vector3(9, -1, 0)}
		body.look_direction = looks.get(state, Vector3.ZERO)
		starts[state].call()
		await seconds(0.05)
		same(body.get_state(), state)
		body.apply_impulse(Vector3(0, 6, 8))
		same(body.get_state(), &"air")
		await seconds(1)
		check(body.position.z > 4, "%s ended at %s" % [state, body.position])


func test_a_bad_impulse_or_teleport_is_ignored():
	await spawn()
	body.apply_impulse(Vector3.UP * 1e9)
	warned(["impulse", "ignored"])
	body.teleport(Vector3.INF)
	body.apply_impulse(Vector3.UP * NAN)
	warned(["teleport()", "NaN"])
	await seconds(0.2)
	near(body.position, Vector3.ZERO, 0.01)


func test_wind_holds_a_body_still_against_a_wall_and_slides_it_along():
	for form in ["box", "mesh"]:
		var solid = block(Vector3(-30, 0, 0.5), Vector3(30, 4, 0.52))
		if form == "mesh":
			var mesh = BoxMesh.new()
			mesh.size = solid.get_child(0).shape.size
			solid.get_child(0).shape = mesh.create_trimesh_shape()
		for rate in RATES:
			await set_rate(rate)
			for wind in [0.5, 3.0, 20.0]:
				await spawn()
				body.external_velocity = Vector3(wind, wind, -wind)
				await seconds(0.5)
				await seconds(0.5, func(): near(ahead(), 0.15, 0.004, form))
				near(body.position, Vector3(wind, 0, -0.15), 0.02 * maxf(wind, 1), form)
				same([body.velocity, body.get_state()], [Vector3.ZERO, &"ground"])
		solid.free()


func test_wind_adds_to_a_walk_on_a_slope_and_leaves_a_climb_alone():
	var ramp = block(Vector3(10, -1, -20), Vector3(20, 0, 20))
	ramp.position.y = 10
	ramp.rotation_degrees.x = 15
	for wind in [2.0, -2.0]:
		await spawn(Vector3(15, 10.6, 0))
		await seconds(0.2)
		body.external_velocity = Vector3.FORWARD * wind
		body.move_direction = Vector3.FORWARD
		await seconds(0.5)
		var from = ahead()
		await seconds(1, func(): check(body.is_on_floor() and not is_inside()))
		near(ahead() - from, 4.5 + wind, 0.35)
	wall(2)
	await spawn()
	body.external_velocity = Vector3.RIGHT * 5
	await climb()
	near(body.position.x, 0, 0.001)


func test_an_area_scales_gravity_only_when_asked_to():
	var area = block(Vector3(-9, 0, -9), Vector3(9, 30, 9), Area3D.new())
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity = 4.9
	for case in [[false, 1.0, 1.0], [true, 1.0, 2.0], [true, 0.5, 4.0]]:
		await spawn()
		body.area_gravity_enabled = case[0]
		body.gravity_scale = case[1]
		await seconds(0.2)
		body.wants_jump = true
		var heights = []
		await seconds(2, func(): heights.append(body.position.y))
		near(heights.max(), case[2], 0.03)
	area.gravity_direction = Vector3.UP
	await seconds(2)
	check(body.position.y > 5, "it falls upward")
	await spawn(Vector3(20, 9, 0))
	body.area_gravity_enabled = true
	body.up_direction = Vector3.RIGHT
	body.velocity = Vector3.ZERO
	await seconds(0.3)
	near(body.position.x, 19, 0.02, "with another up, and no area")


func test_a_press_crouches_and_then_crushes_and_never_pushes_through():
	ground.free()
	var presses = [[Vector3.DOWN, 2.0], [Vector3.RIGHT, 0.6], [Vector3.UP, 0.0]]
	for rate in RATES:
		await set_rate(rate)
		for press in presses:
			for pace in [0.5, 4.0]:
				for kind in [AnimatableBody3D, StaticBody3D]:
					await close_in(press[0], press[1], pace, kind.new())


## A room of thin plates, one of which starts `gap` from the feet and moves in along `way`.
func close_in(way, gap, pace, mover):
	var label = "%s at %s m/s, %s Hz, %s" % [way, pace, Engine.physics_ticks_per_second, mover]
	var plates = [
		block(Vector3(-4, -0.12, -4), Vector3(4, -0.1, 4)),
		block(Vector3(-4, 2.4, -4), Vector3(4, 2.42, 4)),
		block(Vector3(0.5, -1, -4), Vector3(0.52, 3, 4)),
	]
	block(Vector3.ONE * -3, Vector3.ONE * 3, mover)
	mover.position = -way * (3 + gap)
	await spawn()
	await seconds(0.2)
	body.crushed.connect(heard.append)
	var stay_in = func():
		mover.position += way * pace / Engine.physics_ticks_per_second
		var top = body.position.y + capsule().height
		check(body.position.y > -0.15 and top < 2.48 and body.position.x < 0.2, label)
	await seconds({Vector3.DOWN: 1.7, Vector3.RIGHT: 0.9, Vector3.UP: 2.0}[way] / pace, stay_in)
	await seconds(0.2)
	same(heard, [mover], label)
	mover.free()
	await seconds(0.8)
	same([body.get_state(), body.is_crouching(), is_inside()], [&"ground", false, false], label)
	plates.map(func(plate): plate.free())


func test_a_crushed_body_crawls_out_but_not_through_a_wall():
	var press = block(Vector3(-1, 2, -1), Vector3(1, 3, 1), AnimatableBody3D.new())
	wall(3, 0.8, 0.02)
	await spawn()
	body.crushed.connect(heard.append)
	await seconds(1.3, func(): press.position.y -= 1.0 / 60)
	body.move_direction = Vector3.FORWARD
	await seconds(2)
	near(ahead(), 0.44, 0.03)
	body.move_direction = Vector3.BACK
	await seconds(4)
	same([heard, body.is_crouching(), is_inside()], [[press], false, false])


func test_a_loose_crate_and_a_bad_spawn_crush_nothing():
	await spawn()
	body.crushed.connect(heard.append)
	block(Vector3(-0.5, 9, -0.5), Vector3(0.5, 10, 0.5), RigidBody3D.new()).mass = 200
	await seconds(2, func(): check(not body.is_crouching()))
	body.teleport(Vector3(9, -0.3, 0))
	await seconds(0.5)
	near(body.position.y, 0, 0.02)
	same(heard, [])


func test_the_floor_is_named_on_a_slope_and_on_an_edge():
	var crate = wall(1, 2, 2)
	var ramp = block(Vector3(8, 0, -3), Vector3(12, 1, 3))
	ramp.rotation_degrees.x = 35
	for case in [[Vector3.ZERO, ground], [Vector3(0, 1, -1.9), crate], [Vector3(10, 1.3, 0), ramp]]:
		await spawn(case[0])
		await seconds(0.2)
		same(body.get_floor_collider(), case[1])
	await spawn(Vector3.UP * 9)
	same(body.get_floor_collider(), null)
