extends "../../input_case.gd"
## player.tscn as dropped into a project with no settings.

const PLAYER = preload("res://addons/traversal/player.tscn")


func test_the_keyboard_walks_to_a_ledge_and_climbs_it():
	wall(1.5, 2, 10)
	await spawn(Vector3.ZERO, PLAYER.instantiate())
	key(KEY_W, true)
	await seconds(0.6)
	key(KEY_W, false)
	key(KEY_SPACE, true)
	key(KEY_SPACE, false)
	await seconds(1.5)
	same(heard, ["started", "finished"])
	near(body.get_node("Camera").global_position.y, 1.5 + 1.65, 0.02)


func test_a_gamepad_turns_and_walks_by_degrees():
	await spawn(Vector3.ZERO, PLAYER.instantiate())
	stick(JOY_AXIS_RIGHT_X, 1)
	await seconds(0.45)
	stick(JOY_AXIS_RIGHT_X, 0)
	stick(JOY_AXIS_LEFT_Y, -0.6)
	await seconds(0.5)
	stick(JOY_AXIS_LEFT_Y, 0)
	near(body.velocity, Vector3.RIGHT * body.walk_speed / 2, 0.15)
	near(-body.get_node("Camera").global_basis.z, Vector3.RIGHT, 0.07)


func test_a_project_keeps_its_own_bindings():
	if InputMap.has_action(&"jump"):
		InputMap.erase_action(&"jump")
	InputMap.add_action(&"jump")
	await spawn(Vector3.ZERO, PLAYER.instantiate())
	same(InputMap.action_get_events(&"jump"), [])
	InputMap.erase_action(&"jump")
