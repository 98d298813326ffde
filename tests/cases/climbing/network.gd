extends "../../hang_case.gd"
## Links as data: saved, copied, proposed, searched and checked.


## A branch with A <-> B and a one-way jump from B to C.
func build():
	var branch = Node3D.new()
	add_child(branch)
	for title in ["A", "B", "C"]:
		var point = grip(Vector3(branch.get_child_count(), 3, 0), 0, branch)
		point.name = title
		point.owner = branch
	branch.get_child(0).link_to(branch.get_child(1), Vector2.RIGHT, &"move", true)
	branch.get_child(1).link_to(branch.get_child(2), Vector2(1, 0.5), &"jump", false)
	return branch


func is_whole(branch):
	var points = branch.get_children()
	same(Array(points[0].find_route_to(points[2])), Array(points))
	same(points[2].find_route_to(points[0]).size(), 0)
	same(points[1].get_direction_to(points[0]), Vector2.LEFT)
	same(
		["direction", "kind", "two_way"].map(func(field): return points[1].get("link_0/" + field)),
		[Vector2(1, 0.5), 1, false]
	)


func test_links_survive_renaming_saving_instancing_and_duplicating():
	var branch = build()
	branch.get_child(1).name = "Renamed"
	is_whole(branch)
	var scene = PackedScene.new()
	scene.pack(branch)
	var file = FileAccess.create_temp(FileAccess.WRITE, "network", "tscn")
	file.close()
	ResourceSaver.save(scene, file.get_path())
	var loaded = ResourceLoader.load(file.get_path(), "", ResourceLoader.CACHE_MODE_IGNORE)
	for copy in [loaded.instantiate(), loaded.instantiate(), branch.duplicate()]:
		add_child(copy)
		is_whole(copy)
	remove_child(branch)
	add_child(branch)
	is_whole(branch)


func test_a_route_is_the_shortest_and_avoids_disabled_points():
	var corners = [Vector3.ZERO, Vector3(1, 0.1, 0), Vector3(1, 2, 0), Vector3(2, 0, 0)].map(grip)
	for pair in [[0, 2], [2, 3], [0, 1], [1, 3]]:
		corners[pair[0]].link_to(corners[pair[1]], Vector2(1, pair[1]), &"move", true)
	same(Array(corners[3].find_route_to(corners[0])), [corners[3], corners[1], corners[0]])
	corners[1].enabled = false
	same(Array(corners[3].find_route_to(corners[0])), [corners[3], corners[2], corners[0]])
	same(
		[corners[0].find_route_to(null).size(), corners[0].find_route_to(corners[0]).size()], [0, 1]
	)


func test_points_are_linked_from_their_positions():
	var places = [
		Vector3(0, 5, 0), Vector3(1, 5, 0), Vector3(3, 5, 0), Vector3(3, 2, 0), Vector3(9, 5, 0)
	]
	var points = places.map(grip)
	points.append(grip(Vector3(-0.4, 5, 0.4), -90))
	same(ClimbPoint3D.link_points(points), 4)
	same(ClimbPoint3D.link_points(points), 0)
	near(points[5].get_direction_to(points[0]).x, 1, 0.001)
	same(points[1].get_direction_to(points[2]), Vector2.RIGHT)
	same([points[0].get("link_0/kind"), points[1].get("link_0/kind")], [0, 1])
	same(
		[points[2].get_direction_to(points[3]), points[3].get_direction_to(points[2])],
		[-UP, Vector2.ZERO]
	)
	same(points[4].get_neighbours().size(), 0)


func test_warnings_name_each_mistake():
	var points = build().get_children()
	same(points[1].get_link_warnings().size(), 0)
	points[1].link_to(grip(Vector3.ZERO), Vector2.LEFT, &"move", false)
	points[1].set("link_count", 3)
	points[1].set("link_2/target", points[1])
	points[2].free()
	var warnings = points[1].get_link_warnings()
	same(warnings.size(), 3)
	for pair in [
		[0, "Link 0 leads nowhere"], [1, "Link 2 leads to this same"], [2, '"A" have the same']
	]:
		check(pair[1] in warnings[pair[0]], warnings[pair[0]])


func test_a_bad_link_is_refused_with_its_cause():
	var points = [Vector3.ZERO, Vector3.ONE].map(grip)
	var mistakes = {
		"null": [null, UP, &"move", true],
		"itself": [points[0], UP, &"move", true],
		"kind": [points[1], UP, &"fly", true],
		"direction": [points[1], Vector2(NAN, 0), &"move", true],
	}
	for word in mistakes:
		points[0].link_to.callv(mistakes[word])
		warned(["link_to()", word])
	same(points[0].get("link_count"), 0)


func test_a_wall_of_ten_thousand_points_is_linked_searched_and_climbed():
	block(Vector3(-60, 0, 0.6), Vector3(60, 110, 2))
	var points = range(10000).map(
		func(i): return grip(Vector3(i % 100 - 50, 2.8 + floori(i / 100.0), 0.6))
	)
	same(ClimbPoint3D.link_points(points), 2 * 99 * 100)
	same(points[0].find_route_to(points[-1]).size(), 199)
	await catch()
	await go(UP)
	hangs_from(points[150])


func test_the_running_game_draws_the_links():
	var branch = build()
	var drawing = ClimbLinkDrawing3D.new()
	add_child(drawing)
	for shift in [0, 5]:
		branch.position.x = shift
		await seconds(0.1)
		var mesh = drawing.get_child(0, true).mesh
		near(mesh.get_aabb().get_center().x, 1 + shift, 0.01)
		var colours = mesh.surface_get_arrays(0)[Mesh.ARRAY_COLOR]
		check(
			(
				Color.WHITE in colours
				and Array(colours).any(func(ink): return ink.g > 0.9 and ink.r < 0.2)
			)
		)
