extends "../../chart_case.gd"
## What a survey says of who gets where, and the navigation that it makes.


func test_it_tells_reachable_floors_from_traps_and_from_the_rest():
	begin(33)
	island(-3, 4)
	island(4, 8, -6)
	island(24, 28, 3)
	slab(Vector3(-2, 0, -3), Vector3(2, 3, -1.5))
	await chart()
	var places = [at(0, 3, -2.2), at(0, -6, 6), at(0, 3, 26), at(0, 0, 16)]
	var access = places.map(func(place): return survey.get_access(Vector3.ZERO, place))
	same(access, [&"reachable", &"trap", &"unreachable", &"no_floor"])
	same(
		places.map(func(place): return survey.can_reach(Vector3.ZERO, place)),
		[true, true, false, false]
	)
	check(not survey.can_reach(Vector3.ZERO, Vector3(NAN, INF, 1e30)))


func test_a_route_takes_about_as_long_as_it_says():
	begin()
	island(-3, 24)
	slab(Vector3(-2, 0, 8), Vector3(2, 2, 12))
	await chart()
	var route = survey.find_route(Vector3.ZERO, at(0, 0, 22))
	same(route.map(func(leg): return leg.kind), [&"walk", &"mantle", &"walk", &"drop", &"walk"])
	var began = Engine.get_physics_frames()
	check(await travel(at(0, 0, 22)))
	var time = route.reduce(func(sum, leg): return sum + leg.duration, 0.0)
	near((Engine.get_physics_frames() - began) / 60.0, time, 0.7)


func test_no_path_leads_through_a_thin_wall_at_any_angle():
	for degrees in [0, 10, 45, 77]:
		begin(degrees)
		island(-3, 8)
		slab(Vector3(-4, -3, 3.1), Vector3(4, 9, 3.12))
		await chart()
		check(not survey.can_reach(Vector3.ZERO, at(0, 0, 6)), str(degrees))
		var map = get_world_3d().navigation_map
		var path = NavigationServer3D.map_get_path(map, Vector3.ZERO, at(0, 0, 6), true)
		check(level.to_local(path[-1]).z > -3.4, "%s: %s" % [degrees, path[-1]])


func test_a_crate_gets_a_few_links():
	begin(20)
	slab(Vector3(-6, -1, -3), Vector3(6, 0, 12))
	slab(Vector3(-1, 0, 4), Vector3(1, 1.4, 6))
	await chart()
	check(links(&"mantle").size() in range(1, 5) and links().size() <= 8, str(links()))


func test_the_navigation_is_saved_with_the_scene():
	begin(20)
	island(-3, 14)
	slab(Vector3(-2, 0, 5), Vector3(2, 1.6, 7))
	await chart()
	var count = links().size()
	survey.owner = level
	await survey.create_navigation()
	await ticked
	same(links().size(), count)
	var scene = PackedScene.new()
	scene.pack(level)
	same(ResourceSaver.save(scene, "user://charted.tscn"), OK)
	survey.free()
	# The level is moved as a whole, and its navigation with it.
	level.position.x = 32
	var loaded = load("user://charted.tscn").instantiate()
	loaded.position = level.position
	add_child(loaded)
	body.teleport(at(0, 0, 0), Vector3.FORWARD)
	var map = get_world_3d().navigation_map
	while NavigationServer3D.map_get_closest_point(map, body.position).x < 30:
		await ticked
	check(await travel(at(0, 0, 11)))


func test_it_uses_the_level_s_own_mesh():
	begin()
	island(-3, 14)
	slab(Vector3(-2, 0, 5), Vector3(2, 1.6, 9))
	var region = NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	var source = NavigationMeshSourceGeometryData3D.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	NavigationServer3D.parse_source_geometry_data(region.navigation_mesh, source, level)
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, source)
	add_child(region)
	await chart()
	same(survey.find_children("*", "NavigationRegion3D", true, false), [])
	check(await travel(at(0, 0, 12)))


func test_a_part_surveyed_again_gives_what_a_whole_survey_does():
	begin()
	island(-3, 30)
	slab(Vector3(-2, 0, 24), Vector3(2, 1.6, 26))
	await chart()
	slab(Vector3(-2, 0, 5), Vector3(2, 2, 8))
	var results = []
	for start in [survey.start_part.bind(AABB(Vector3(-2, 0, -8), Vector3(4, 2, 3))), survey.start]:
		check(start.call())
		await survey.finished
		results.append([kinds_between(Vector3.ZERO, at(0, 0, 29)), survey.get_findings().size()])
	same(results[0], results[1])
	same(results[0][0].count(&"mantle"), 2)


func test_markers_colour_the_floors_and_draw_the_route():
	begin()
	island(-3, 14)
	slab(Vector3(-2, 0, 5), Vector3(2, 1.6, 7))
	await chart()
	survey.start_marker = body
	survey.goal_marker = Marker3D.new()
	add_child(survey.goal_marker)
	for pair in [[at(0, 0, 11), "mantle"], [at(0, 9, 11), "No way found"]]:
		survey.goal_marker.position = pair[0]
		await seconds(0.1)
		var labels = survey.get_children(true).map(
			func(it): return it.find_children("*", "Label3D", true, false)
		)
		check(labels.any(func(some): return some.any(func(it): return it.text == pair[1])), pair[1])


func test_asked_too_soon_it_says_so():
	survey = TraversalSurvey3D.new()
	add_child(survey)
	check(not survey.can_reach(Vector3.ZERO, Vector3.ONE))
	warned(["await finished"])
	await survey.create_navigation()
	warned(["await finished"])


func test_no_floor_is_found_inside_a_hollow_mesh():
	for degrees in [0, 20, 45]:
		for offset in [0.0, 0.17, 0.33]:
			begin(degrees)
			island(-3, 12)
			var mesh = BoxMesh.new()
			mesh.size = Vector3(9, 9, 3)
			var solid = StaticBody3D.new()
			solid.add_child(collider_of(mesh.create_trimesh_shape()))
			solid.position = Vector3(0, 4, -5 - offset)
			level.add_child(solid)
			await chart()
			same(survey.get_access(Vector3.ZERO, at(0, 0, 5)), &"no_floor")
			check(not survey.can_reach(Vector3.ZERO, at(0, 0, 9)))


func test_a_body_that_is_told_when_to_climb_is_charted_as_one_that_can():
	begin(0, {climb_trigger = TraversalBody3D.TRIGGER_MANUAL})
	island(-3, 4)
	island(4, 9, 2)
	await chart()
	warned(["climb_trigger"])
	check(survey.can_reach(Vector3.ZERO, at(0, 2, 7)))
