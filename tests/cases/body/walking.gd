extends "../../case.gd"
## Walking, crouching and pushing.


func test_crouching_never_stands_into_a_ceiling():
	pierced(Rect2(-0.5, 0, 1, 1.1), 4, 1, 3)
	await spawn()
	body.move_direction = Vector3.FORWARD
	body.wants_crouch = true
	await until(func(): return ahead() > 2)
	body.wants_crouch = false
	await seconds(0.3)
	check(body.is_crouching())
	await seconds(1.5, func(): check(not is_inside()))
	check(ahead() > 4.5 and not body.is_crouching())


func test_a_light_crate_is_pushed_and_a_heavy_one_is_not():
	for mass in [20, 200]:
		var crate = block(Vector3(-0.5, 0, 1), Vector3(0.5, 1, 2), RigidBody3D.new())
		crate.mass = mass
		await spawn()
		body.move_direction = Vector3.FORWARD
		await seconds(2)
		var moved = -crate.position.z - 1.5
		check(moved > 2 if mass == 20 else moved < 0.1, "%s kg moved %s m" % [mass, moved])
		crate.free()


func test_a_bump_on_the_head_does_not_throw_the_body_sideways():
	block(Vector3(-2, 2.1, 0.2), Vector3(2, 5, 2))
	await spawn()
	await tap(&"wants_jump")
	await seconds(1)
	check(absf(ahead()) < 0.2, "thrown to %s" % body.position)


func test_a_body_that_the_engine_sinks_keeps_walking():
	# Here GodotPhysics3D's floor snap ends 3 cm inside the box.
	await set_rate(30)
	ground.free()
	block(Vector3(-73, -2, -14), Vector3(44, 0, 74))
	await spawn()
	body.position = Vector3(-46.5, 0.02, 3)
	await seconds(0.3)
	body.move_direction = Vector3.FORWARD
	await seconds(1, func(): check(body.position.y > -0.021))
	check(ahead() > 1, "stuck at %s" % body.position)


func test_each_speed_matches_its_setting():
	var gaits = [
		[Vector3.FORWARD, "", 4.5],
		[Vector3.FORWARD * 0.5, "", 2.25],
		[Vector3.RIGHT, "", 4.5 * 0.85],
		[Vector3.BACK, "", 4.5 * 0.7],
		[Vector3(1, 0, -1), "", 4.5 * 0.956],
		[Vector3.FORWARD, "wants_sprint", 7.0],
		[Vector3.FORWARD, "wants_crouch", 2.2],
	]
	for rate in RATES:
		await set_rate(rate)
		for gait in gaits:
			await spawn()
			body.move_direction = gait[0]
			body.set(gait[1], true)
			await seconds(0.5)
			var from = body.position
			await seconds(0.5)
			near(body.position.distance_to(from) * 2, gait[2], 0.01, str(gait))


func test_starting_and_stopping_take_their_times():
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		body.acceleration_time = 0.5
		body.stop_time = 1.0
		body.move_direction = Vector3.FORWARD
		await seconds(0.5)
		near(ahead(), 4.5 * 0.5 / 2, 0.01)
		body.move_direction = Vector3.ZERO
		await seconds(1.5)
		near(ahead(), 4.5 * 1.5 / 2, 0.01)


func test_footsteps_alternate_and_keep_pace():
	await spawn()
	var feet = []
	body.footstep.connect(feet.append)
	await seconds(1)
	same(feet, [])
	body.move_direction = Vector3.FORWARD
	await until(func(): return ahead() > 1.7 * 4.5)
	same(feet, [1, 0, 1, 0])
	same([body.get_phase(), body.get_local_velocity()], [&"walk", Vector3.FORWARD * 4.5])


func test_an_upward_velocity_launches_the_body():
	await spawn()
	body.velocity.y = 10
	await until(func(): return body.velocity.y <= 0)
	near(body.position.y, 100 * 0.36 * 0.36 / 4, 0.03)


func test_it_stays_crouched_just_under_a_mesh_ceiling():
	# An overlap test does not see a triangle that the middle of its shape is behind.
	var slab = BoxMesh.new()
	slab.size = Vector3(4, 0.5, 4)
	var roof = StaticBody3D.new()
	roof.add_child(collider_of(slab.create_trimesh_shape()))
	roof.position = Vector3(0, 1.03 + 0.25, -3)
	add_child(roof)
	await spawn()
	body.wants_crouch = true
	body.move_direction = Vector3.FORWARD
	await until(func(): return ahead() > 2.5)
	body.wants_crouch = false
	await seconds(0.3)
	check(body.is_crouching())
	near(body.position.y, 0, 0.01)
