extends "../../preset_case.gd"
## Loads behind a fade, and into a level that was built in another order.


func test_a_load_behind_a_fade_keeps_the_toggle_and_the_facing():
	for how in ["locked", "disabled"]:
		await _play("adventure")
		body.get_node("Input").toggle_crouch = true
		await press(KEY_C)
		await press(KEY_S)
		await seconds(0.8)
		var saved = body.save_state()
		await _play("adventure")
		var input = body.get_node("Input")
		input.toggle_crouch = true
		input.locked = how == "locked"
		input.process_mode = PROCESS_MODE_DISABLED if how == "disabled" else PROCESS_MODE_INHERIT
		check(body.load_state(saved))
		await seconds(0.3)
		input.locked = false
		input.process_mode = PROCESS_MODE_INHERIT
		await seconds(0.6)
		check(body.is_crouching(), how + " crouch")
		near(_figure_faces(), Vector3.BACK, 0.05, how)


## Godot leaves the first copy of a scene its name, and gives the others automatic ones.
func _towers(order):
	var level = Node3D.new()
	level.name = "Level"
	add_child(level)
	for index in order:
		var tower = block(Vector3(9 * index - 2, 0, 0.6), Vector3(9 * index + 2, 3, 4))
		remove_child(tower)
		tower.name = "Tower"
		level.add_child(tower)
	return level


func test_a_hang_on_one_of_several_copies_of_a_scene_stays_there():
	for index in 2:
		var level = _towers([0, 1, 2])
		await spawn(Vector3.RIGHT * 9 * index)
		body.ledge_hang_enabled = true
		body.wants_jump = true
		await seconds(1)
		var saved = body.save_state()
		level.free()
		level = _towers([1, 2, 0])
		await seconds(0.05)
		check(body.load_state(saved))
		await seconds(0.5)
		near(body.position.x, 9 * index, 0.02, body.get_state())
		same(body.get_state(), &"hang")
		level.free()
