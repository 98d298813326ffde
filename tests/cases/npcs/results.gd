extends "../../chart_case.gd"
## A survey's results: saved, loaded and out of date.

const STORED = "res://fixtures/v0_3/results.tres"


func yard():
	island(-3, 14)
	return slab(Vector3(-2, 0, 5), Vector3(2, 1.6, 7))


func test_they_are_saved_with_the_scene_as_text_or_as_bytes():
	for path in ["user://surveyed.tscn", "user://surveyed.scn"]:
		begin(20)
		yard()
		await chart()
		var before = [survey.find_route(Vector3.ZERO, at(0, 0, 11)), survey.get_findings().size()]
		survey.owner = level
		var scene = PackedScene.new()
		scene.pack(level)
		same(ResourceSaver.save(scene, path), OK)
		survey.free()
		var loaded = load(path).instantiate()
		add_child(loaded)
		survey = loaded.get_child(0)
		survey.body = body
		var route = survey.find_route(Vector3.ZERO, at(0, 0, 11))
		same(route.map(func(leg): return leg.kind), before[0].map(func(leg): return leg.kind))
		same(survey.get_findings().size(), before[1])
		check(not survey.is_out_of_date() and await travel(at(0, 0, 11)))
		slab(Vector3(-7, -3, 2), Vector3(7, 9, 3))
		await ticked
		check(
			survey.start_part(
				level.global_transform * AABB(Vector3(-7, -3, -3), Vector3(14, 12, 1))
			)
		)
		await survey.finished
		await ticked
		check(not survey.can_reach(Vector3.ZERO, at(0, 0, 11)) and not survey.is_out_of_date())
		loaded.free()


func test_results_of_format_1_open_whole():
	begin(20)
	yard()
	await spawn(Vector3.ZERO, new_body())
	survey = new_survey()
	survey.results = load(STORED)
	same(survey.results.format, 1)
	same(kinds_between(Vector3.ZERO, at(0, 0, 11)), [&"walk", &"mantle", &"walk", &"drop", &"walk"])
	check(survey.get_findings().size() > 0 and not survey.is_out_of_date())
	agent = add_agent(body)
	check(await travel(at(0, 0, 11)))


func test_results_that_cannot_be_read_are_named_and_kept():
	for change in [
		["format", 99, "Update the addon"], ["data", PackedByteArray([1, 2]), "damaged"]
	]:
		survey = TraversalSurvey3D.new()
		survey.results = load(STORED).duplicate()
		survey.results.set(change[0], change[1])
		add_child(survey)
		check(not survey.can_reach(Vector3.ZERO, Vector3.ONE))
		warned([change[2]])
		same(survey.results.get(change[0]), change[1])


func test_each_change_makes_them_out_of_date_until_it_is_undone():
	begin(33)
	var barrier = yard()
	var ladder = line(&"ladder", [Vector3(1, 0, 4.9), Vector3(1, 1.6, 4.9)])
	var csg = CSGBox3D.new()
	csg.use_collision = true
	csg.position = Vector3(1, 0.5, -10)
	level.add_child(csg)
	var grid = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	grid.set_cell_item(Vector3i(-1, 0, -6), 0)
	level.add_child(grid)
	await chart()
	var changes = [
		[barrier, "position", barrier.position + Vector3.UP * 0.05],
		[barrier, "scale", Vector3.ONE * 1.1],
		[barrier, "collision_layer", 4],
		[barrier.get_child(0), "disabled", true],
		[barrier.get_child(0).shape, "size", Vector3(4, 1.7, 2)],
		[ladder, "position", Vector3.LEFT],
		[csg, "size", Vector3(1, 2, 1)],
		[grid, "cell_size", Vector3.ONE * 1.9],
		[body, "dash_enabled", true],
		[body, "standing_height", 1.5],
		[survey, "size", survey.size * 0.9],
	]
	for change in changes:
		var old = change[0].get(change[1])
		for value in [change[2], old]:
			change[0].set(change[1], value)
			await seconds(0.1)
			same(survey.is_out_of_date(), value != old, "%s %s" % change.slice(1))


func test_characters_and_what_is_outside_the_box_are_no_change():
	begin()
	yard()
	await chart()
	slab(Vector3(30, 0, 0), Vector3(32, 2, 2))
	var other = new_body()
	other.position = at(1.5, 0, -2)
	add_child(other)
	check(await travel(at(0, 0, 11)))
	check(not survey.is_out_of_date())
