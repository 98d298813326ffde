extends "../../hang_case.gd"
## LimbClimber3D in the engine. The simulation's own rules are tested in rust/limbs.

var climber: LimbClimber3D
var holds


func set_up(depth = 0.6, parent = self):
	climber = LimbClimber3D.new()
	add_child(climber)
	var places = [Vector2(-0.3, 2), Vector2(0.3, 2), Vector2(-0.3, 0.7), Vector2(0.3, 0.7)]
	holds = places.map(func(at): return grip(Vector3(at.x, at.y, depth), 0, parent))


func reach(limb, hold):
	climber.drag(limb, hold.global_position)
	await seconds(1)
	check(climber.release(limb), "limb %s missed" % limb)


func problem_to(finish):
	var problem = BoulderProblem3D.new()
	for limb in 4:
		problem[["left_hand", "right_hand", "left_foot", "right_foot"][limb]] = holds[limb]
	problem.finish = finish
	add_child(problem)
	return problem


func test_a_limb_moves_between_holds_with_no_wall_at_any_tick_rate():
	set_up()
	var higher = grip(Vector3(0.3, 2.6, 0.6))
	var events = []
	climber.hold_left.connect(func(limb, hold): events.append(["left", limb, hold]))
	climber.hold_taken.connect(func(limb, hold): events.append(["taken", limb, hold]))
	for rate in RATES:
		await set_rate(rate)
		events.clear()
		check(climber.start_on.callv(holds))
		await reach(1, higher)
		await seconds(0.5)
		same([climber.get_hold(1), climber.move_count], [higher, 1])
		near(climber.get_limb_position(1), higher.position, 0.021)
		same(events, [["left", 1, holds[1]], ["taken", 1, higher]])


func test_every_kind_of_collider_keeps_a_hand_out():
	set_up()
	var mesh = BoxMesh.new()
	var cylinder = CylinderShape3D.new()
	var terrain = HeightMapShape3D.new()
	var plane = WorldBoundaryShape3D.new()
	var shapes = [BoxShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new(), cylinder]
	shapes += [mesh.create_convex_shape(), mesh.create_trimesh_shape(), terrain, plane]
	for shape in shapes:
		var solid = StaticBody3D.new()
		solid.add_child(collider_of(shape))
		solid.scale *= 2
		var flat = shape in [terrain, plane]
		solid.position = Vector3(0.6, 2, -0.6 if flat else -1.6)
		solid.rotation.x = PI / 2 if flat else 0.0
		add_child(solid)
		await _keeps_a_hand_out(shape.get_class())
		solid.free()


func _keeps_a_hand_out(label):
	climber.start_on.callv(holds)
	await seconds(0.1)
	for depth in [0.5, 0.75]:
		climber.drag(1, Vector3(0.6, 2, -depth))
		await seconds(0.5)
	near(climber.get_limb_position(1).z, -0.58, 0.015, label)


func test_a_boundary_is_where_the_engine_has_it():
	set_up()
	for distance in [-2.0, 1.5]:
		var solid = StaticBody3D.new()
		solid.add_child(collider_of(WorldBoundaryShape3D.new()))
		solid.get_child(0).shape.plane = Plane(Vector3.BACK, distance)
		add_child(solid)
		var ray = PhysicsRayQueryParameters3D.create(Vector3(0, 2, 9), Vector3(0, 2, -9))
		solid.position.z -= get_world_3d().direct_space_state.intersect_ray(ray).position.z + 0.6
		await _keeps_a_hand_out(str(distance))
		solid.free()


func test_a_dense_mesh_or_a_crowd_of_colliders_hides_no_wall():
	set_up()
	var sheet = PlaneMesh.new()
	sheet.subdivide_width = 30
	sheet.subdivide_depth = 30
	for shapes in [
		[sheet.create_trimesh_shape()], range(300).map(func(_it): return BoxShape3D.new())
	]:
		var clutter = [StaticBody3D.new(), StaticBody3D.new()]
		var panel
		for solid in clutter:
			shapes.map(func(shape): solid.add_child(collider_of(shape)))
			solid.position = Vector3(0, 0.1, 2)
			add_child(solid)
			panel = panel if panel else wall(4)
		await _keeps_a_hand_out(str(shapes.size()))
		(clutter + [panel]).map(func(it): it.free())


func test_holds_ride_a_moving_wall():
	var panel = wall(4, 0.6, 1, AnimatableBody3D.new())
	set_up(0.6, panel)
	climber.start_on.callv(holds)
	await seconds(2, func(): panel.position += Vector3(1, 0.5, 1) / 60)
	await seconds(0.5)
	for limb in 4:
		near(climber.get_limb_position(limb), holds[limb].global_position, 0.021)
	check(climber.get_torso_transform().origin.z > holds[0].global_position.z + 0.12)


func test_the_shipped_hold_types_differ():
	set_up()
	var left = {}
	for kind in ["jug", "crimp", "sloper", "crumbling"]:
		holds[0].hold_type = load("res://addons/traversal/bouldering/holds/%s.tres" % kind)
		climber.start_on(holds[0], null, null, null)
		await seconds(3)
		left[kind] = climber.stamina if climber.is_climbing() else 0.0
	check(left.jug > left.sloper and left.sloper > left.crimp and left.crimp > 0, str(left))
	same(left.crumbling, 0.0)
	holds[0].hold_type = load("res://addons/traversal/bouldering/holds/foothold.tres")
	check(not climber.start_on.callv(holds))
	warned(["limb 0", "hold_type"])


func test_a_body_is_handed_over_and_mantles_at_the_top():
	wall(2.6)
	set_up()
	var problem = problem_to(grip(Vector3(0, 2.6, 0.6)))
	for detour in [true, false, true]:
		await spawn(Vector3.BACK)
		check(climber.start_problem(problem, body))
		same(body.get_state(), &"boulder")
		if detour:
			await reach(2, holds[3])
		await reach(1, problem.finish)
		await reach(0, problem.finish)
		await seconds(1.5, func(): check(not is_inside()))
		same(heard, ["started", "finished"])
		near(body.position.y, 2.6, 0.02)
	same(problem.best_moves, 2)


func test_a_fall_gives_the_body_back_with_its_velocity():
	ground.position.y -= 5
	set_up()
	await spawn(Vector3.DOWN * 5)
	climber.start_problem(problem_to(holds[0]), body)
	await seconds(1)
	holds.map(func(hold): hold.enabled = false)
	var velocity = await climber.fell
	await ticked
	check(velocity.y < -3)
	same(body.get_state(), &"air")
	# It has had a tick of gravity since.
	near(body.velocity, velocity, 0.4)


func test_the_body_is_given_back_when_the_climber_goes_and_may_go_itself():
	set_up()
	var problem = problem_to(holds[0])
	await spawn()
	climber.start_problem(problem, body)
	await spawn()
	climber.start_problem(problem, body)
	climber.start_problem(problem, body)
	await seconds(0.2)
	same(body.get_state(), &"boulder")
	climber.free()
	await seconds(1)
	same(body.get_state(), &"ground")


func test_a_state_saved_on_the_wall_loads_there_and_falls_with_no_climber():
	set_up()
	await spawn(Vector3.UP * 2)
	climber.start_problem(problem_to(grip(Vector3(0, 4, 0.6))), body)
	await seconds(0.05)
	var states = []
	for lap in 2:
		check(states.is_empty() or body.load_state(states[0]))
		states.append(body.save_state())
		range(10).map(func(_tick): body.tick(1.0 / 60))
		states.append(body.save_state())
	same(states[3], states[1], "the replay")
	same(body.get_state(), &"boulder")
	climber.stop()
	for lap in 2:
		check(body.load_state(states[0]))
		await seconds(1)
		same(body.get_state(), &"ground")


func test_bad_input_gets_a_message_and_changes_nothing():
	set_up()
	check(not climber.drag(0, Vector3.ZERO) and not climber.release(0))
	climber.start_on.callv(holds)
	check(not climber.drag(4, Vector3.ZERO))
	warned(["no limb 4"])
	same(climber.get_limb_position(-1), Vector3.ZERO)
	warned(["no limb -1"])
	check(not climber.drag(0, Vector3(NAN, 0, 0)))
	warned(["NaN"])
	check(not climber.start_on(holds[0], grip(Vector3(5, 2, 0.6)), null, null))
	warned(["too far apart"])
	climber.arm_length = -1
	check(not climber.start_on.callv(holds))
	warned(["arm_length"])
	same(climber.get_hold(0), holds[0])
	holds[0].free()
	await seconds(1)
	check(climber.get_hold(0) == null and climber.get_limb_position(0).is_finite())


func test_no_stamina_is_a_fall():
	set_up()
	climber.start_on.callv(holds)
	climber.stamina = 0
	await seconds(0.1)
	check(not climber.is_climbing() and climber.get_hold(0) == null)


func test_a_jump_does_not_catch_a_hold_that_is_not_for_hanging():
	set_up()
	holds.map(func(hold): hold.can_hang = false)
	await spawn()
	await tap(&"wants_jump")
	same(heard, ["jumped"])


func test_a_hold_that_is_freed_before_its_signal_arrives_as_null():
	set_up()
	climber.start_on.callv(holds)
	climber.hold_left.connect(func(limb: int, hold: ClimbPoint3D): heard.append([limb, hold]))
	climber.drag(0, Vector3.UP * 3)
	holds[0].free()
	await seconds(0.1)
	same(heard, [[0, null]])


func test_only_the_last_climber_to_take_a_body_gives_it_back():
	set_up()
	var first = climber
	var problem = problem_to(grip(Vector3(0, 5, 0.6)))
	await spawn()
	first.start_problem(problem, body)
	set_up()
	climber.start_problem(problem, body)
	first.stop()
	await seconds(0.1)
	same(body.get_state(), &"boulder")


func test_a_top_with_no_moves_keeps_the_record():
	set_up()
	holds = [holds[0], holds[0], null, null]
	var problem = problem_to(holds[0])
	problem.best_moves = 7
	await seconds(0.05)
	climber.topped.connect(heard.append)
	climber.start_problem(problem, null)
	climber.drag(0, holds[0].global_position)
	climber.release(0)
	await seconds(0.1)
	same([heard, problem.best_moves], [[0], 7])
