extends "../case.gd"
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
