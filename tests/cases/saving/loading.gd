extends "../../case.gd"
## Levels are often loaded, and even built, on another thread behind a loading screen.

const Addon = preload("../../addon.gd")


func on_a_thread(job):
	var thread = Thread.new()
	thread.start(job)
	return thread.wait_to_finish()


func load_in_background(path):
	ResourceLoader.load_threaded_request(path, "", false, ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	return ResourceLoader.load_threaded_get(path)


func test_a_player_from_another_thread_climbs():
	wall(1.5)
	await spawn(
		Vector3.ZERO, on_a_thread(load_in_background(Addon.FOLDER + "player.tscn").instantiate)
	)
	await climb()
	same(heard, ["started", "finished"])


func test_a_network_linked_on_another_thread_is_whole():
	var build = func():
		var level = Node3D.new()
		for index in 3:
			var point = ClimbPoint3D.new()
			point.position = Vector3(index, 2, 0)
			level.add_child(point)
			if index > 0:
				level.get_child(index - 1).link_to(point, Vector2.RIGHT, &"move", true)
		return level
	var level = on_a_thread(build)
	add_child(level)
	await ticked
	check(level.get_child(2).find_route_to(level.get_child(0)))


func test_every_class_is_made_and_freed_on_another_thread():
	var make_all = func():
		var made = Addon.classes().filter(ClassDB.can_instantiate).map(ClassDB.instantiate)
		made.filter(func(it): return it is Node).map(func(node): node.free())
		return made.size()
	check(on_a_thread(make_all) > 5)
	var climber = on_a_thread(
		load_in_background(Addon.FOLDER + "bouldering/climber.tscn").instantiate
	)
	check(climber is LimbClimber3D)
	climber.free()


func test_a_fall_loads_in_a_frozen_game():
	await spawn(Vector3.UP * 9)
	var saved = body.save_state()
	await seconds(2)
	Engine.time_scale = 0
	await seconds(0.05)
	body.load_state(saved)
	Engine.time_scale = 1
	check(not body.is_on_floor())
