extends "../../fixtures/course.gd"
## The same course, built in the ways that levels are.


func bounds(piece):
	var flip = Vector3(1, 1, -1)
	return AABB(PIECES[piece][0] * flip, Vector3.ZERO).expand(PIECES[piece][1] * flip)


func solid_of(shape, at):
	var solid = StaticBody3D.new()
	solid.add_child(collider_of(shape))
	solid.position = at
	add_child(solid)
	return solid


func import_branch(branch, shape_class):
	var scene = load("res://fixtures/course.gltf").instantiate()
	scene.get_node("Convex" if branch == "Concave" else "Concave").free()
	add_child(scene)
	var colliders = scene.find_children("*", "CollisionShape3D")
	same(colliders.size(), PIECES.size())
	check(colliders.all(func(collider): return collider.shape.is_class(shape_class)))


func test_a_grid_map():
	await run_plain()
	var grid = GridMap.new()
	grid.cell_size = Vector3(1, 0.25, 0.25)
	var cell = BoxShape3D.new()
	cell.size = grid.cell_size
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [cell, Transform3D.IDENTITY])
	for piece in PIECES:
		var low = Vector3i(bounds(piece).position / grid.cell_size)
		var high = Vector3i(bounds(piece).end / grid.cell_size)
		# Two cells across, so that the body runs along a seam.
		for x in [-1, 0]:
			for y in range(low.y, high.y):
				for z in range(low.z, high.z):
					grid.set_cell_item(Vector3i(x, y, z), 0)
	add_child(grid)
	await matches_plain()


func test_a_course_on_a_height_map():
	await run_plain()
	var terrain = HeightMapShape3D.new()
	terrain.map_width = 41
	terrain.map_depth = 41
	solid_of(terrain, Vector3.ZERO)
	build_boxes(["step", "ledge", "fence", "sill", "roof"])
	await matches_plain()


func test_a_course_carved_into_a_height_map():
	await run_plain()
	var spacing = 0.05
	var terrain = HeightMapShape3D.new()
	terrain.map_width = 41
	terrain.map_depth = 401
	var heights = terrain.map_data
	for row in terrain.map_depth:
		var z = -8 + (row - 200) * spacing
		for piece in ["step", "ledge", "fence", "sill"].map(bounds):
			if z > piece.position.z - 0.001 and z < piece.end.z + 0.001:
				for index in range(row * terrain.map_width, (row + 1) * terrain.map_width):
					heights[index] = maxf(heights[index], piece.end.y / spacing)
	terrain.map_data = heights
	solid_of(terrain, Vector3(0, 0, -8)).get_child(0).scale *= spacing
	build_boxes(["roof"])
	await matches_plain("", spacing)


func test_a_cliff_in_a_height_map_is_mantled():
	ground.free()
	var spacing = 0.25
	var terrain = HeightMapShape3D.new()
	terrain.map_width = 21
	terrain.map_depth = 21
	var heights = terrain.map_data
	for index in 8 * terrain.map_width:
		heights[index] = 1.5 / spacing
	terrain.map_data = heights
	solid_of(terrain, Vector3.ZERO).scale *= spacing
	await spawn()
	await climb()
	same(heard, ["started", "finished"])
	near(body.position.y, 1.5, 0.02)
	check(body.is_on_floor() and not is_inside())


func test_imported_col_meshes():
	await run_plain()
	import_branch("Concave", "ConcavePolygonShape3D")
	await matches_plain()


func test_imported_convcol_meshes():
	await run_plain()
	import_branch("Convex", "ConvexPolygonShape3D")
	await matches_plain()


func test_upright_cylinders():
	await run_plain()
	build_boxes(["fence"])
	for piece in ["floor", "step", "ledge", "sill", "roof"]:
		var drum = CylinderShape3D.new()
		drum.radius = bounds(piece).size.z / 2
		drum.height = bounds(piece).size.y
		solid_of(drum, bounds(piece).get_center())
	await matches_plain()


func test_a_fence_of_rails_or_of_balls():
	await run_plain()
	var rail = CylinderShape3D.new()
	rail.height = 4
	for shape in [rail, SphereShape3D.new()]:
		shape.radius = 0.125
		build_boxes(["floor", "step", "ledge", "sill", "roof"])
		for level in 4:
			solid_of(shape, Vector3(0, 1.625 + 0.25 * level, -9.125)).rotation.z = PI / 2
		await matches_plain(shape.get_class())
		clear()


func test_a_round_boulder_is_mantled():
	var boulder = SphereShape3D.new()
	boulder.radius = 1
	var centre = Vector3(0, 0.6, -1.45)
	solid_of(boulder, centre)
	await spawn()
	check(body.try_traverse(), str(heard))
	same(body.get_state(), &"mantle")
	await seconds(2, func(): check(not is_inside(), "inside at %s" % body.position))
	same(heard, ["started", "finished"])
	check(body.is_on_floor() and body.position.y > 1.2, "on top at %s" % body.position)
	near((body.position + Vector3.UP * body.radius).distance_to(centre), 1 + body.radius, 0.02)


func test_evenly_scaled_static_bodies():
	await run_plain()
	for factor in [0.1, 10.0]:
		for piece in PIECES:
			var box = BoxShape3D.new()
			box.size = bounds(piece).size / factor
			solid_of(box, bounds(piece).get_center()).scale *= factor
		await matches_plain("scale %s" % factor)
		clear()


func test_stretched_unit_boxes():
	await run_plain()
	for piece in PIECES:
		solid_of(BoxShape3D.new(), bounds(piece).get_center()).scale = bounds(piece).size
	await matches_plain()


func test_areas_in_the_way():
	await run_plain()
	build_boxes()
	for piece in PIECES.values():
		block(piece[0] - Vector3(0, 0, 0.3), piece[1] + Vector3.UP * 0.5, Area3D.new())
	await matches_plain()


func test_four_kilometres_from_the_origin():
	await run_plain()
	for place in [Vector3(0, 0, -4000), Vector3(2830, 0, 2830), Vector3(0, 4000, 0)]:
		position = place
		build_boxes()
		await matches_plain(str(place))
		clear()


func test_a_script_move_is_started_and_asked_outside_the_physics_tick():
	await spawn()
	var move = preload("../../move_case.gd").Scripted.new()
	body.add_child(move)
	body.wants_sprint = true
	await ticked
	await get_tree().process_frame
	check(move.is_held(&"sprint") and move.take_press(&"sprint", 1))
	move.start()
	await seconds(0.1)
	same(move.calls, ["start"])
