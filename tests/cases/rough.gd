extends "../hang_case.gd"
## Awkward ground and ledges, as boxes and as triangle meshes.

var pieces = []


## Each tick rate with each form.
func variants():
	var all = []
	for rate in RATES:
		all += [[rate, false], [rate, true]]
	return all


func clear():
	pieces.map(func(old): old.free())
	pieces = []


## A box that is turned about `pivot`, which is (right, up, ahead) like its corners.
func piece(low, high, is_mesh, turn = Basis.IDENTITY, pivot = Vector3.ZERO):
	var solid = block(low, high)
	if is_mesh:
		var mesh = BoxMesh.new()
		mesh.size = high - low
		solid.get_child(0).shape = mesh.create_trimesh_shape()
	var about = Transform3D(Basis.IDENTITY, pivot * Vector3(1, 1, -1))
	solid.transform = about * Transform3D(turn) * about.inverse() * solid.transform
	pieces.append(solid)
	return solid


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
				await seconds(3, func(): check(not is_inside(0.03)))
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


func test_a_shimmy_goes_round_a_bend_either_way():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [-90, -60, -45, -30, -15, 15, 30, 45, 60, 90]:
			var turn = Basis(Vector3.UP, deg_to_rad(degrees))
			piece(Vector3(-3, 0, 0.6), Vector3(1, 3, 4), variant[1])
			piece(Vector3(1, 0, 0.6), Vector3(9, 3, 4), variant[1], turn, Vector3(1, 0, 0.6))
			var hanger = TraversalBody3D.new()
			hanger.ledge_hang_enabled = true
			await catch(Vector3.ZERO, hanger)
			for leg in [[Vector2.RIGHT, 2.0, turn.z], [Vector2.LEFT, 2.5, Vector3.BACK]]:
				body.climb_direction = leg[0]
				await seconds(leg[1], func(): check(not is_inside(0.03)))
				near(body.get_wall_normal_held(), leg[2], 0.02, str(variant, degrees, leg[0]))
			clear()


func test_a_wedged_body_gathers_no_speed():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [10, 25, 40]:
			for side in 3:
				var lean = (
					Basis(Vector3.UP, side * TAU / 3) * Basis(Vector3.RIGHT, -deg_to_rad(degrees))
				)
				piece(Vector3(-3, 0, 0.1), Vector3(3, 4, 0.3), variant[1], lean)
			await spawn(Vector3.UP * 3)
			await seconds(3)
			check(body.velocity.length() < 3, str(variant, degrees, body.velocity))
			clear()


func test_a_climb_keeps_to_a_locked_axis():
	for wall_degrees in [0, 20, 60]:
		var turn = Basis(Vector3.UP, deg_to_rad(wall_degrees))
		piece(Vector3(-4, 0, 0.8), Vector3(4, 1.5, 4), false, turn, Vector3(0, 0, 0.8))
		for across in [-0.8, 0.0, 0.5]:
			await spawn()
			body.axis_lock_linear_x = true
			body.look_direction = Vector3(across, 0, -1)
			check(body.try_traverse() or wall_degrees > 0)
			await seconds(1, func(): near(body.position.x, 0, 0.02))
		clear()


func test_a_box_that_follows_the_body_is_no_lift():
	for rate in RATES:
		await set_rate(rate)
		for stiffness in [8, 15, 25]:
			await spawn()
			var box = block(
				Vector3(-0.45, 0.45, 0.55), Vector3(0.45, 1.35, 1.45), RigidBody3D.new()
			)
			box.gravity_scale = 0
			box.lock_rotation = true
			body.wants_jump = true
			var hold = func():
				box.linear_velocity = (
					(body.position + Vector3(0, 0.9, -1) - box.position) * stiffness
				)
				check(body.position.y < 2.5, str([rate, stiffness]))
			await seconds(1.5, hold)
			box.free()


func test_hands_and_the_edge_are_on_a_round_rock():
	var touch = PhysicsShapeQueryParameters3D.new()
	touch.shape = SphereShape3D.new()
	touch.shape.radius = 0.06
	var rng = RandomNumberGenerator.new()
	rng.seed = 1
	for index in 40:
		var rock = piece(Vector3(-1, 0, 2), Vector3(1, 1, 4), false)
		var size = Vector3(2, rng.randf_range(0.9, 1.5), rng.randf_range(1.2, 2.2))
		var corner = func(_it):
			return Vector3(rng.randfn(), rng.randfn(), rng.randfn()).normalized()
		var hull = ConvexPolygonShape3D.new()
		hull.points = range(60).map(corner).map(func(it): return it * size)
		rock.get_child(0).shape = hull
		await spawn()
		body.move_direction = Vector3.FORWARD
		await until(body.is_on_wall)
		var plan = body.find_traversal()
		touch.exclude = [body.get_rid(), ground.get_rid()]
		for point in [plan.edge, plan.left_hand.origin, plan.right_hand.origin] if plan else []:
			touch.transform.origin = point
			check(get_world_3d().direct_space_state.intersect_shape(touch, 1), str(index, point))
		clear()
	check(checks > 60)


func test_a_fall_loads_in_a_frozen_game():
	await spawn(Vector3.UP * 9)
	var saved = body.save_state()
	await seconds(2)
	Engine.time_scale = 0
	await seconds(0.05)
	body.load_state(saved)
	Engine.time_scale = 1
	check(not body.is_on_floor())
