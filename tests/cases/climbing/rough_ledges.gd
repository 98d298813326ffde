extends "../../rough_case.gd"
## Climbing and hanging on awkward ledges.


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


func hang_from_a_ledge():
	var hanger = TraversalBody3D.new()
	hanger.ledge_hang_enabled = true
	await catch(Vector3.ZERO, hanger)


func test_a_shimmy_round_a_drum_is_even_either_way():
	for variant in variants():
		await set_rate(variant[0])
		for size in [[12, 2.0], [32, 1.5], [32, 4.0], [64, 2.0]]:
			var mesh = CylinderMesh.new()
			mesh.radial_segments = size[0]
			mesh.top_radius = size[1]
			mesh.bottom_radius = size[1]
			mesh.height = 6
			var drum = piece(Vector3(-1, -1, size[1] - 0.4), Vector3(1, 1, size[1] + 1.6), false)
			drum.get_child(0).shape = (
				mesh.create_trimesh_shape() if variant[1] else mesh.create_convex_shape()
			)
			for way in [1, -1]:
				await hang_from_a_ledge()
				body.climb_direction = Vector2.RIGHT * way
				var speeds = []
				await seconds(2.5, func(): speeds.append(speed()))
				var label = str(variant, size, way, [speeds.min(), speeds.max()])
				check(speeds.max() < 2.5, label)
				check(speeds.min() > 1.2 or size[0] < 32, label)
				check(body.get_wall_normal_held().angle_to(Vector3.BACK) > 2.5 / size[1], label)
			clear()


func test_a_ledge_that_slopes_sideways_is_hung_from():
	for variant in variants():
		await set_rate(variant[0])
		for degrees in [-25, -17, -10, 5, 11, 14, 20, 30]:
			for height in [2.9, 3.0, 3.1, 3.2, 3.3]:
				var tilt = Basis(Vector3.BACK, deg_to_rad(degrees))
				var pivot = Vector3(0, height, 0.6)
				piece(Vector3(-3, -3, 0.6), Vector3(3, height, 4), variant[1], tilt, pivot)
				await spawn()
				body.ledge_hang_enabled = true
				body.move_direction = Vector3.FORWARD
				body.wants_jump = true
				await seconds(1)
				same(body.get_state(), &"hang", str(variant, degrees, " ", height))
				clear()


func hands():
	return [0, 1].map(func(side): return body.get_hand_target(side).origin)


func weights():
	return [0, 1].map(body.get_hand_weight)


## One hand always bears weight, and neither moves while it does.
func watch_hands(duration, label):
	for tick in roundi(duration * Engine.physics_ticks_per_second):
		var before = [hands(), weights()]
		await ticked
		check(weights().max() > 0.9, label)
		for side in 2:
			if minf(before[1][side], weights()[side]) > 0.5:
				near(hands()[side], before[0][side], 0.002, label)
			near(hands()[side] * Vector3(0, 1, 1), Vector3(0, 3, -0.6), 0.03, label)
			near(hands()[side].x, body.position.x, 0.62, label)


func test_hands_go_hand_over_hand_and_keep_hold_into_a_mantle():
	for variant in variants():
		await set_rate(variant[0])
		piece(Vector3(-9, 0, 0.6), Vector3(9, 3, 4), variant[1])
		for last_leg in [0.1, 0.25, 0.4]:
			await hang_from_a_ledge()
			for leg in [[1, 0.9], [-1, 0.45], [0, 0.7], [-1, 0.2], [1, last_leg]]:
				body.climb_direction = Vector2.RIGHT * leg[0]
				await watch_hands(leg[1], str(variant, leg))
				if leg[0] == 0:
					same(weights(), [1.0, 1.0])
					near(hands()[1].x - body.position.x, 0.19, 0.01)
			body.climb_direction = UP
			await ticked
			check(body.is_traversing())
			await watch_hands(0.25, str(variant, last_leg))
		clear()


func test_a_shimmy_has_progress_that_a_load_brings_back():
	wall(3)
	for way in [1, -1]:
		await hang_from_a_ledge()
		body.climb_direction = Vector2.RIGHT * way
		await seconds(0.15)
		near(body.get_progress(), 0.15 * 1.6 / 0.525, 0.01)
		var saved = [body.save_state(), body.get_progress(), hands(), weights()]
		await seconds(0.4)
		body.load_state(saved[0])
		same([body.get_progress(), hands(), weights()], saved.slice(1))


func test_a_leaning_block_out_of_reach_is_too_high():
	for is_mesh in [false, true]:
		for degrees in [-25, -15, -10, -5, 5, 15, 25]:
			for height in [2.42, 2.45, 2.5, 2.6, 2.9, 6.0]:
				var lean = Basis(Vector3.RIGHT, deg_to_rad(degrees))
				var pivot = Vector3(0, 1.5 if degrees > 0 else 0.0, 0.5)
				var length = pivot.y + (height - pivot.y) / cos(deg_to_rad(degrees))
				piece(Vector3(-3, -2, 0.5), Vector3(3, length, 4), is_mesh, lean, pivot)
				await spawn()
				body.move_direction = Vector3.FORWARD
				await seconds(0.3)
				for rise in [0, 1]:
					body.look_direction = Vector3(0, rise, -1)
					check(not body.try_traverse())
					var allowed = ["refused:too_high", "refused:too_steep"]
					check(heard[-1] in allowed, str([is_mesh, degrees, height, rise], heard[-1]))
				clear()


func test_a_shift_of_the_origin_ends_no_move():
	for shift in [Vector3(500, 0, -300), Vector3(0, 2, 0)]:
		for doing in ["ledge", "reach", "grip", "link", "mantle", "hook"]:
			for is_before_tick in [false, true]:
				var level = [piece(Vector3(-3, 0, 0.6), Vector3(3, 3, 4), false)]
				if doing in ["grip", "link"]:
					level += [grip(Vector3(0, 2.8, 0.6)), grip(Vector3(1, 2.8, 0.6))]
					level[1].link_to(level[2], Vector2.RIGHT, &"move", true)
				await get_going(doing)
				var state = body.get_state()
				var place = body.position
				if is_before_tick:
					await body.before_tick
				for node in level + [body]:
					node.position += shift
				await seconds(0.05)
				var label = str([shift, doing, is_before_tick])
				same(body.get_state(), state, label)
				near(body.position - shift, place, 0.8 if doing == "hook" else 0.4, label)
				body.position += Vector3.BACK * 3
				await ticked
				same(body.get_state(), &"air", label)
				level.slice(1).map(func(it): it.free())
				clear()


func get_going(doing):
	if doing in ["hook", "reach"]:
		await spawn(Vector3.BACK * (9 if doing == "hook" else 0))
		body.ledge_hang_enabled = true
		body.grapple_enabled = true
		body.set(&"wants_grapple" if doing == "hook" else &"wants_jump", true)
		await until(func(): return body.get_state() in [&"hang", &"grapple"])
		body.wants_jump = false
	else:
		await hang_from_a_ledge()
		body.climb_direction = {"link": Vector2.RIGHT, "mantle": UP}.get(doing, Vector2.ZERO)
	await seconds(0.1)


func test_the_edge_of_a_plan_is_on_the_edge_of_a_mesh():
	for degrees in range(0, 360, 7):
		var turn = Basis(Vector3.UP, deg_to_rad(degrees)) * Basis(Vector3.BACK, degrees % 4 * 0.1)
		var top = piece(Vector3(-3, -3, 0.6), Vector3(3, 1.5, 4), true, turn, Vector3.UP * 1.5)
		await spawn()
		body.look_direction = -turn.z
		var edge = top.to_local(body.find_traversal().edge)
		near(edge * Vector3(0, 1, 1), Vector3(0, 2.25, 1.7), 0.03, str(degrees))
		clear()


func test_bumps_on_a_wall_are_no_way_up_or_over():
	var rng = RandomNumberGenerator.new()
	rng.seed = 2
	for run in 150:
		piece(Vector3(-4, 0, 0.6), Vector3(4, 6, 4), run % 2 == 0)
		for bump in 10:
			var low = Vector3(rng.randf_range(-1, 0.6), rng.randf_range(0.5, 2.5), 0.6)
			var depth = Vector3(0, 0, rng.randf_range(0.03, 0.15))
			piece(low - depth, low + Vector3(0.4, 0.4, 0), run % 2 == 0)
		await spawn()
		var plan = body.find_traversal()
		check(plan == null, str(run, " ", plan.landing if plan else null))
		clear()
