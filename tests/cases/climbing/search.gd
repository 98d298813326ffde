extends "../../case.gd"
## What the search finds through Godot's own queries.


func test_the_plan_describes_the_move():
	var ledge = wall(1.4)
	await spawn()
	var before = body.position
	var plan = body.find_traversal()
	same([plan.kind, plan.height_class, plan.collider], [&"mantle", &"box", ledge])
	same([plan.caught, plan.crouched], [false, false])
	near(plan.height, 1.4, 0.01)
	near(plan.edge, Vector3(0, 1.4, -0.6), 0.02)
	near(plan.wall_normal, Vector3.BACK, 0.01)
	near(plan.left_hand.origin, Vector3(-0.23, 1.4, -0.6), 0.02)
	near(plan.right_hand.origin, Vector3(0.23, 1.4, -0.6), 0.02)
	near(plan.route[0], before, 0.01)
	same(plan.route[-1], plan.landing)
	same([body.position, heard, body.get_state()], [before, [], &"ground"], "finding changed")
	await climb()
	near(body.position, plan.landing, 0.01)
	check(body.is_on_floor())
	ledge.free()
	same(plan.collider, null)


func test_a_vent_is_entered_from_any_offset():
	# On GodotPhysics3D a capsule whose axis is in the plane of the wall has no contact with it.
	pierced(Rect2(-0.41, 1.2, 0.82, 1.1))
	for offset in range(-6, 7):
		await spawn(Vector3.RIGHT * offset * 0.05)
		await climb()
		near(body.position.y, 1.2, 0.02)
		same([body.is_crouching(), is_inside()], [true, false])


func test_every_kind_of_collision_shape_is_climbed():
	var cylinder = CylinderShape3D.new()
	cylinder.radius = 1
	cylinder.height = 2.4
	var box = BoxMesh.new()
	box.size = Vector3(2, 2.4, 2)
	for shape in [cylinder, box.create_convex_shape(), box.create_trimesh_shape()]:
		var solid = StaticBody3D.new()
		solid.add_child(collider_of(shape))
		solid.position.z = -1.6
		add_child(solid)
		await spawn()
		await climb()
		near(body.position.y, 1.2, 0.02, shape.get_class())
		solid.free()


func test_bodies_of_half_and_twice_the_size_climb_to_scale():
	for size in [0.5, 2.0]:
		var ledge = wall(2.2 * size, 0.6 * size)
		var scaled = TraversalBody3D.new()
		for property in [
			"radius", "standing_height", "crouch_height", "climb_max_height", "climb_reach"
		]:
			scaled[property] *= size
		await spawn(Vector3.ZERO, scaled)
		await climb()
		near(body.position.y, 2.2 * size, 0.02)
		ledge.free()


func test_up_may_be_sideways():
	rotation.z = PI / 2
	wall(1.5)
	var sideways = TraversalBody3D.new()
	sideways.up_direction = global_basis.y
	await spawn(Vector3.ZERO, sideways)
	await climb()
	near(body.position.y, 1.5, 0.02)
	check(body.is_on_floor())


func test_the_mask_and_the_group_exclude_a_ledge():
	var ledge = wall(1.2)
	await spawn()
	body.climb_mask = 2
	check(not body.try_traverse())
	ledge.collision_layer = 3
	check(body.find_traversal())
	add_to_group(&"no_climb")
	check(not body.try_traverse())
	same(heard, ["refused:not_climbable", "refused:not_climbable"])
	same(body.get_last_refusal(), &"not_climbable")


func test_another_character_is_not_a_ledge():
	wall(1.2, 0.6, 1.0, CharacterBody3D.new())
	await spawn()
	body.try_traverse()
	same(heard, ["refused:not_climbable"])


func test_a_veto_sees_each_plan_and_gives_way_to_the_next():
	pierced(Rect2(-0.5, 0.7, 1, 1.15), 2.1)
	await spawn()
	body.traversal_veto = func(plan): return plan.kind == &"crawl"
	same(body.find_traversal().kind, &"mantle")
	body.traversal_veto = func(_plan): return true
	body.try_traverse()
	same(heard, ["refused:vetoed"])


func test_a_collision_exception_is_not_in_the_way_even_once_freed():
	var glass = wall(6, 0.45, 0.02)
	wall(1.2)
	await spawn()
	same(body.find_traversal(), null)
	body.add_collision_exception_with(glass)
	check(body.find_traversal())
	glass.free()
	await climb()


func test_debug_draw_shows_the_probes_and_the_reason():
	wall(5)
	await spawn()
	body.debug_draw = true
	body.try_traverse()
	var drawing = body.get_node("TraversalDebugDraw")
	same(drawing.get_child(0).text, "too_high")
	var drawn = drawing.mesh.get_aabb()
	check(drawn.end.y > 2.3 and drawn.position.z < -0.59, "it covers %s" % drawn)
	body.debug_draw = false
	await seconds(0.1)
	check(not is_instance_valid(drawing))


func test_a_cloth_is_no_obstacle():
	wall(1.2, 0.8)
	for at in [Vector3(0, 1.5, -0.5), Vector3(0, 2.8, -1.0), Vector3(0, 2.9, -0.6)]:
		await spawn()
		var cloth = SoftBody3D.new()
		cloth.mesh = PlaneMesh.new()
		cloth.mesh.orientation = PlaneMesh.FACE_Z
		cloth.mesh.size = Vector2(4, 3)
		cloth.position = at
		add_child(cloth)
		for corner in 4:
			cloth.set_point_pinned(corner, true)
		await seconds(0.1)
		await climb()
		near(body.position.y, 1.2, 0.02, str(at))
		cloth.free()
