extends "../../case.gd"
## Rigid bodies: pushing crates, and telling them from enemies.


func _loose(size, distance, mass = 20.0, type = RigidBody3D):
	var loose = type.new()
	loose.mass = mass
	return block(
		Vector3(-size.x / 2, 0, distance), Vector3(size.x / 2, size.y, distance + size.z), loose
	)


func test_a_pushed_crate_stays_upright_and_is_followed_evenly():
	for rate in RATES:
		await set_rate(rate)
		for size in [Vector3.ONE * 0.6, Vector3.ONE * 1.5, Vector3(1, 1.8, 0.6)]:
			for case in [[2.0, false], [20.0, false], [45.0, false], [5.0, true]]:
				var crate = _loose(size, 1.5, case[0])
				await spawn()
				body.wants_crouch = case[1]
				body.move_direction = Vector3.FORWARD
				var label = str([rate, size, case])
				var is_upright = func(): check(crate.basis.y.y > 0.98, label)
				await seconds(1, is_upright)
				var speeds = []
				await seconds(0.7, func(): speeds.append(speed()))
				await seconds(1, is_upright)
				label += " from %s to %s" % [speeds.min(), speeds.max()]
				# GodotPhysics3D rocks a sliding box, most of all at 30 Hz.
				check(speeds.min() > 0.6 and speeds.max() - speeds.min() < 0.75, label)
				crate.free()


func test_a_crate_is_pushed_along_a_moving_deck():
	for deck_speed in [-4.0, 4.0]:
		ground.constant_linear_velocity = Vector3.FORWARD * deck_speed
		var crate = _loose(Vector3.ONE, 1)
		crate.linear_velocity = ground.constant_linear_velocity
		await spawn()
		body.move_direction = Vector3.FORWARD
		await seconds(2)
		near(-crate.linear_velocity.z - deck_speed, 1.9, 0.5, str(deck_speed))
		crate.free()


func test_a_pushed_ball_rolls():
	var ball = _loose(Vector3.ONE * 1.6, 1)
	ball.get_child(0).shape = SphereShape3D.new()
	ball.get_child(0).shape.radius = 0.8
	await spawn()
	body.move_direction = Vector3.FORWARD
	await seconds(2)
	near(ball.angular_velocity.x * 0.8, ball.linear_velocity.z, 0.3)
	check(ball.linear_velocity.z < -1.5)


func _jumps_at(loose, velocity):
	loose.physics_material_override = PhysicsMaterial.new()
	loose.physics_material_override.friction = 0
	await spawn()
	await seconds(0.05, func(): loose.linear_velocity = velocity)
	await tap(&"wants_jump")
	loose.free()
	return "started" in heard


func test_an_enemy_is_not_climbed_and_crates_and_vehicles_are():
	for velocity in [Vector3.RIGHT, Vector3.BACK * 2, Vector3(-2, 0, -1), Vector3.ZERO]:
		for is_upright in [false, true]:
			var enemy = _loose(Vector3(0.9, 1.4, 0.9), 0.6)
			enemy.lock_rotation = is_upright
			same(await _jumps_at(enemy, velocity), velocity == Vector3.ZERO, str(velocity))
		var capsule = _loose(Vector3(1.4, 1.6, 1.4), 0.4)
		capsule.get_child(0).shape = CapsuleShape3D.new()
		capsule.get_child(0).shape.radius = 0.7
		capsule.get_child(0).shape.height = 1.6
		capsule.lock_rotation = true
		check(not await _jumps_at(capsule, velocity), "a capsule")
		check(await _jumps_at(_loose(Vector3(4, 1.3, 1.8), 0.6, 900), velocity), "a car")
		check(await _jumps_at(_loose(Vector3.ONE, 0.6, 90, VehicleBody3D), velocity), "a kart")


func test_a_crate_is_climbed_while_it_is_pushed_and_on_a_moving_deck():
	for deck_speed in [0.0, 3.0]:
		ground.constant_linear_velocity = Vector3.RIGHT * deck_speed
		var crate = _loose(Vector3.ONE * 1.3, 0.6)
		crate.linear_velocity = ground.constant_linear_velocity
		await spawn()
		body.move_direction = Vector3.FORWARD * float(deck_speed == 0)
		await seconds(1)
		await tap(&"wants_jump")
		same(heard, ["started"], str(deck_speed))
		crate.free()


func _enemy():
	var enemy = _loose(Vector3(0.9, 1.4, 0.9), 0.5, 1.0)
	enemy.lock_rotation = true
	return enemy


func _jumps_onto(walk, wait = 0.15):
	await seconds(wait, walk)
	body.wants_jump = true
	await seconds(0.1, walk)
	return "started" in heard


func test_an_enemy_with_its_origin_at_its_feet_is_not_climbed():
	for has_own_centre in [false, true]:
		var enemy = _enemy()
		enemy.position.y = 0
		enemy.get_child(0).position.y = 0.7
		if has_own_centre:
			enemy.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		await spawn()
		var walk = func(): enemy.linear_velocity = Vector3.RIGHT * 1.5
		check(not await _jumps_onto(walk), str(has_own_centre))
		enemy.free()


func test_a_crate_that_has_just_been_pushed_is_climbed():
	for wait in [0.0, 0.05, 0.1]:
		var crate = _loose(Vector3.ONE * 1.3, 0.6)
		await spawn()
		body.move_direction = Vector3.FORWARD
		await seconds(1)
		body.move_direction = Vector3.ZERO
		await seconds(wait)
		await tap(&"wants_jump")
		same(heard, ["started"], str(wait))
		crate.free()


func _is_followed_evenly(label):
	body.move_direction = Vector3.FORWARD
	await seconds(1.2)
	var speeds = []
	await seconds(1.8, func(): speeds.append(speed()))
	label = "%s: %s to %s" % [label, speeds.min(), speeds.max()]
	check(speeds.max() < body.walk_speed and ahead() > 3, label)
	# GodotPhysics3D makes these stick and slip.
	if ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics":
		check(speeds.max() - speeds.min() < 1, label)


func test_a_crate_is_followed_evenly_downhill():
	var level = ground.transform
	for degrees in [12, 15, 20, 25]:
		var tilt = Transform3D(Basis(Vector3.RIGHT, deg_to_rad(-degrees)))
		ground.transform = tilt * level
		var crate = _loose(Vector3.ONE, 1)
		crate.transform = tilt * crate.transform
		await spawn(Vector3.UP * 0.04)
		await _is_followed_evenly(degrees)
		crate.free()


func test_a_stack_is_followed_evenly():
	_loose(Vector3.ONE * 0.8, 1, 10)
	_loose(Vector3.ONE * 0.8, 1, 10).position.y += 0.8
	await spawn()
	await _is_followed_evenly("stack")
