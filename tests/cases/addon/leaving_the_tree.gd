extends "../../input_case.gd"
## Every shipped scene is taken out of the tree in each way that a game does it, and logs nothing.

const Addon = preload("../../addon.gd")

var folder = DirAccess.create_temp("leaving")


func _ready():
	super()
	ground.free()


## Each gives the scene if it plays on, or else null.
func ways_to_leave():
	return [reload, change_scene, remove_and_add_again, move_to_another_parent, free_at_once]


func reload(_scene):
	get_tree().reload_current_scene()
	await get_tree().scene_changed
	return get_tree().current_scene


func change_scene(_scene):
	get_tree().change_scene_to_node(Node.new())
	await get_tree().scene_changed
	get_tree().unload_current_scene()


func remove_and_add_again(scene):
	get_tree().root.remove_child(scene)
	await seconds(0.1)
	get_tree().root.add_child(scene)
	return scene


func move_to_another_parent(scene):
	scene.reparent(self)
	return scene


func free_at_once(scene):
	scene.free()


func use_own_folder(node):
	if "save_folder" in node:
		node.save_folder = folder.get_current_dir()


## Leaves in every way from the state that `prepare` puts the scene in. `verify` gets what plays on.
func leave(path, prepare, verify = func(_scene): pass):
	get_tree().node_added.connect(use_own_folder)
	for way in ways_to_leave():
		var scene = load(Addon.FOLDER + path).instantiate()
		get_tree().root.add_child(scene)
		get_tree().current_scene = scene
		await prepare.call(scene)
		scene = await way.call(scene)
		let_go()
		await seconds(0.2)
		if scene:
			await verify.call(scene)
			scene.free()
		await ticked
		# A scene that is only a part warns that it has no body.
		var messages = logged.take().filter(func(it): return "does nothing" not in it)
		same(messages, [], "%s, %s:" % [path, way.get_method()])
	get_tree().node_added.disconnect(use_own_folder)


func scenes():
	# The examples play their own parts.
	return Addon.resources("", ["tscn"]).filter(func(it): return "parts/" not in it)


func test_every_scene_leaves_before_its_first_frame():
	for path in scenes():
		await leave(path, func(_scene): pass)


func test_every_scene_leaves_in_a_run_or_a_fall():
	var run = func(_scene):
		key(KEY_W)
		await seconds(0.3)
		await get_tree().process_frame
	for path in scenes():
		await leave(path, run)


func test_every_player_leaves_in_a_climb_and_in_a_hang():
	for height in [1.5, 2.6]:
		var level = Node3D.new()
		get_tree().root.add_child(level)
		block(Vector3(-9, -1, -9), Vector3(9, 0, 9)).reparent(level)
		wall(height).reparent(level)
		# For the side-scroller.
		block(Vector3(0.6, 0, -2), Vector3(4, height, 0.6)).reparent(level)
		var take_hold = func(player):
			player.ledge_hang_enabled = true
			await seconds(0.1)
			key(KEY_D if player.axis_lock_linear_z else KEY_W)
			key(KEY_SPACE)
			await until(func(): return player.get_state() in [&"mantle", &"hang"])
		for path in scenes().filter(func(it): return it.get_base_dir() == "presets"):
			await leave(path, take_hold)
		level.free()


func test_the_third_person_view_follows_a_player_that_has_come_back():
	var follows = func(player):
		player.position.x += 2
		await seconds(0.2)
		var camera = player.get_viewport().get_camera_3d()
		same(camera, player.get_node("Orbit/Boom/Camera"))
		near(camera.global_position.x, player.position.x, 0.01)
	await leave("presets/adventure.tscn", func(_scene): await seconds(0.1), follows)


func start_bouldering(scene):
	await seconds(0.1)
	var climber = scene.get_node("Climber")
	check(climber.play(scene.find_children("*", "BoulderProblem3D")[0]))
	await seconds(0.1)
	return climber


func test_a_player_who_leaves_on_a_problem_can_walk_again():
	var walks = func(scene):
		key(KEY_S)
		await until(func(): return scene.get_node("Player").move_direction != Vector3.ZERO)
		let_go()
		check(scene.get_node("Player").visible and not scene.get_node("Climber").is_playing())
	await leave("examples/bouldering.tscn", start_bouldering, walks)


func test_the_hall_can_be_played_after_it_left_in_any_state():
	var wait_for_hint = func(scene):
		(await start_bouldering(scene)).get_node("SolverCoach").give_hint()
	var watch_ghost = func(scene):
		await (await start_bouldering(scene)).get_node("SolverCoach").show_ghost()
	var generate = func(scene):
		await seconds(0.1)
		scene.get_node("Climber/ProblemMenu")._edit("")
		scene.get_node("Climber/ProblemMenu").setter.generate(2, 1)
	var look_at_menu = func(_scene): await seconds(0.1)
	var plays = func(scene):
		var climber = scene.get_node("Climber")
		check(climber.is_climbing() or climber.get_node("ProblemMenu").visible, "it is stuck")
		same(scene.get_viewport().get_camera_3d(), climber.get_node("Camera"))
		same(climber.get_node("SolverCoach").ghost, null)
		await start_bouldering(scene)
		check(climber.is_climbing() and climber.auto_tick)
	for state in [
		func(_scene): pass, look_at_menu, start_bouldering, wait_for_hint, watch_ghost, generate
	]:
		await leave("examples/bouldering_hall.tscn", state, plays)


func test_a_climber_without_a_body_starts_again_when_it_comes_back():
	var hall = load(Addon.FOLDER + "examples/bouldering_hall.tscn").instantiate()
	var climber = hall.get_node("Climber")
	climber.has_menu = false
	climber.problem = hall.get_node("WarmUp")
	# The first visit ends before it has started.
	for duration in [0.0, 0.1, 0.1]:
		add_child(hall)
		await seconds(duration)
		same(climber.is_climbing(), duration > 0)
		remove_child(hall)
		await ticked
	hall.free()
