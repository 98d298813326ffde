extends "../../case.gd"
## What each released version stored has to load whole for good. Never regenerate these files.

const FOLDERS = ["res://fixtures/v0_1/", "res://fixtures/v0_2/", "res://fixtures/v0_3/"]


## The names that the file sets in each of its sections, read as text: the loader drops a property
## that a class has lost, and says nothing.
func stored_names(folder):
	var sections = []
	for section in FileAccess.get_file_as_string(folder + "level.tscn").split("\n["):
		var type = RegEx.create_from_string('type="(\\w+)"').search(section)
		var lines = RegEx.create_from_string("(?m)^(\\w+) = ").search_all(section)
		if type:
			sections.append([type.get_string(1), lines.map(func(line): return line.get_string(1))])
	return sections


func test_the_scene_keeps_every_value():
	for folder in FOLDERS:
		await _the_scene_keeps_every_value(folder)


func _the_scene_keeps_every_value(folder):
	var level = load(folder + "level.tscn").instantiate()
	add_child(level)
	var stored = load(folder + "level.tscn").get_state()
	for index in stored.get_node_count():
		var node = level.get_node(stored.get_node_path(index))
		same(node.get_class(), stored.get_node_type(index))
		for property in stored.get_node_property_count(index):
			var title = stored.get_node_property_name(index, property)
			var value = stored.get_node_property_value(index, property)
			var expected = node.get_node(value) if value is NodePath else value
			if value is float:
				near(node.get(title), value, 1e-5, title)
			elif title != &"transform":
				same(node.get(title), expected, title)
	same(level.get_node("A").get_neighbours(), [level.get_node("B")])
	level.free()


func test_the_resources_keep_every_property():
	for folder in FOLDERS:
		await _the_resources_keep_every_property(folder)


func _the_resources_keep_every_property(folder):
	for section in stored_names(folder).filter(
		func(it): return ClassDB.is_parent_class(it[0], "Resource")
	):
		var resource = ClassDB.instantiate(section[0])
		for title in section[1]:
			check(title in resource, "%s has lost %s" % [section[0], title])


func test_each_saved_state_loads_and_plays_on():
	for folder in FOLDERS:
		await _each_saved_state_loads_and_plays_on(folder)


func _each_saved_state_loads_and_plays_on(folder):
	var level = load(folder + "level.tscn").instantiate()
	add_child(level)
	body = level.get_node("Body")
	await seconds(0.1)
	var states = ConfigFile.new()
	states.load(folder + "states.cfg")
	for title in states.get_sections():
		var saved = func(key): return states.get_value(title, key)
		check(body.load_state(saved.call("bytes").hex_decode()), title)
		same(body.get_state(), saved.call("state"), title)
		near(body.position, saved.call("position"), 0.001, title)
		near(body.velocity, saved.call("velocity"), 0.001, title)
		await seconds(3)
		near(body.position, saved.call("end"), 0.05, title + " ends:")
	level.free()


func test_a_saved_climb_loads_and_goes_on_to_the_top():
	var level = load(FOLDERS[1] + "level.tscn").instantiate()
	add_child(level)
	await seconds(0.1)
	var climber = level.get_node("Boulderer")
	check(climber.load_state(FileAccess.get_file_as_string(FOLDERS[1] + "climb.hex").hex_decode()))
	same(climber.move_count, 2)
	climber.play_moves(await climber.find_hint())
	await until(func(): return not climber.is_playing_moves(), 30)
	same(climber.get_hold(0), climber.get_started_problem().finish)


func test_an_agent_goes_by_the_navigation_that_0_2_saved():
	ground.free()
	var level = load(FOLDERS[1] + "navigation.tscn").instantiate()
	add_child(level)
	body = level.get_node("Body")
	var agent = body.get_node("Agent")
	var states = []
	body.state_changed.connect(func(_from, to): states.append(to))
	agent.link_failed.connect(func(_link): heard.append("link_failed"))
	for goal in [Vector3(0, 6, -19), Vector3.ZERO]:
		agent.target_position = goal
		await until(func(): return body.position.distance_to(goal) < 0.6, 25)
	check(&"mantle" in states and &"ladder" in states and heard.is_empty(), str(states, heard))
