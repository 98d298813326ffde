extends "../../input_case.gd"
## TraversalInput's options.

var input


func spawn_player(scene = "player.tscn"):
	await spawn(Vector3.ZERO, load("res://addons/traversal/" + scene).instantiate())
	input = body.get_node("Input")


func test_a_lock_clears_the_intent_and_leaves_it_to_a_script():
	for scene in ["player.tscn", "presets/adventure.tscn"]:
		await spawn_player(scene)
		[KEY_W, KEY_SHIFT].map(key)
		stick(JOY_AXIS_RIGHT_X, 1)
		await seconds(0.2)
		input.locked = true
		same([body.move_direction, body.held_buttons.size()], [Vector3.ZERO, 0])
		body.move_direction = Vector3.RIGHT
		body.look_direction = Vector3.RIGHT
		await seconds(0.5)
		near(body.velocity, Vector3.RIGHT * 4.5, 0.01)
		stick(JOY_AXIS_RIGHT_X, 0)
		await seconds(0.1)
		input.locked = false
		await seconds(0.5)
		near(body.velocity, Vector3.RIGHT * 7, 0.01)
		let_go()


func test_toggles_switch_with_each_press():
	await spawn_player()
	input.toggle_crouch = true
	input.toggle_sprint = true
	for expected in [true, false]:
		await press(KEY_C)
		await press(KEY_SHIFT)
		await seconds(0.1)
		same([body.wants_crouch, body.wants_sprint], [expected, expected])


func test_with_toggled_crouch_one_press_lets_go_of_a_grip():
	wall(6)
	grip(Vector3(0, 2.2, 0.6))
	await spawn_player()
	input.toggle_crouch = true
	await press(KEY_C)
	body.try_grab()
	await seconds(0.6)
	same(body.get_state(), &"hang")
	await press(KEY_C)
	await seconds(0.6)
	same([body.get_state(), body.is_crouching()], [&"ground", false])


func test_a_device_hears_only_itself():
	for device in [TraversalInput.DEVICE_KEYBOARD_AND_MOUSE, 0, 1]:
		await spawn_player()
		input.device = device
		key(KEY_S)
		stick(JOY_AXIS_LEFT_X, 1, 0)
		stick(JOY_AXIS_LEFT_X, -0.6, 1)
		await seconds(0.1)
		var ways = {-2: Vector3.BACK, 0: Vector3.RIGHT, 1: Vector3.LEFT / 2}
		near(body.move_direction, ways[device], 0.001)
		[true, false].map(func(pressed): pad_button(JOY_BUTTON_A, pressed, 1))
		await seconds(0.1)
		same(heard, ["jumped"] if device == 1 else [])
		[0, 1].map(func(pad): stick(JOY_AXIS_LEFT_X, 0, pad))
		let_go()


func test_it_steers_by_a_camera_and_turns_nothing():
	await spawn_player()
	input.camera = Camera3D.new()
	add_child(input.camera)
	key(KEY_W)
	stick(JOY_AXIS_RIGHT_X, 1)
	for pitch in [-30, -90]:
		input.camera.rotation_degrees = Vector3(pitch, 90, 0)
		await seconds(0.1)
		near(body.move_direction, Vector3.LEFT, 0.001)
		near(body.look_direction, -input.camera.global_basis.z, 0.02)
		same(body.basis, Basis.IDENTITY)
	stick(JOY_AXIS_RIGHT_X, 0)
	await seconds(0.1)
	input.camera.free()
	await seconds(0.1)
	near(body.move_direction, Vector3.FORWARD, 0.001)


func test_lean_keys_work_only_when_enabled():
	await spawn_player()
	var camera = body.get_node("Camera")
	camera.lean = 0.5
	await seconds(0.1)
	same(camera.lean, 0.5)
	input.lean_enabled = true
	key(KEY_Z)
	await seconds(0.1)
	same(camera.lean, -1.0)
	input.locked = true
	same(camera.lean, 0.0)


func test_extra_actions_become_buttons():
	await spawn_player()
	input.extra_actions.assign([&"ui_page_up", &"not_mapped"])
	key(KEY_PAGEUP)
	await seconds(0.1)
	same(body.held_buttons, PackedStringArray(["ui_page_up"]))
	warned(["not_mapped", "Input Map"])
	input.extra_actions.clear()
	await seconds(0.1)
	check(body.held_buttons.is_empty())


func test_a_turn_or_a_load_while_locked_is_kept():
	for loads in [true, false]:
		await spawn_player()
		var saved = body.save_state()
		input.face(Vector3.LEFT)
		input.locked = true
		if loads:
			body.load_state(saved)
		else:
			body.rotate_y(-PI / 2)
		input.locked = false
		await seconds(0.1)
		near(body.look_direction, Vector3.FORWARD, 0.001)


func test_a_load_leaves_a_look_that_a_script_has_set():
	await spawn_player()
	body.look_direction = Vector3.UP
	body.load_state(body.save_state())
	same(body.look_direction, Vector3.UP)
