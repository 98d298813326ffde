extends "../../input_case.gd"
## Default bindings beside a game's own, and bindings with modifiers.

const Actions = preload("res://addons/traversal/bouldering/actions.gd")
const Bindings = preload("res://addons/traversal/default_bindings.gd")
const PLAYER = preload("res://addons/traversal/player.tscn")


func _enter_tree():
	InputMap.load_from_project_settings()


func _exit_tree():
	super()
	Input.flush_buffered_events()
	InputMap.load_from_project_settings()


func key_by(property, code, shift = false):
	var event = InputEventKey.new()
	event.set(property, code)
	event.shift_pressed = shift
	return event


func place(code, shift = false):
	return key_by("physical_keycode", code, shift)


func define(action, events):
	InputMap.add_action(action)
	for event in events:
		InputMap.action_add_event(action, event)


func has(action, event):
	return InputMap.action_get_events(action).any(func(it): return it.is_match(event))


func start(player = PLAYER.instantiate()):
	await spawn(Vector3.ZERO, player)
	Actions.supply()


func test_a_key_is_left_to_the_game_however_it_is_bound():
	for property in ["physical_keycode", "keycode", "key_label"]:
		InputMap.load_from_project_settings()
		define(&"shoot", [key_by(property, KEY_CTRL)])
		define(&"ui_inventory", [key_by(property, KEY_E)])
		await start()
		same([has(&"crouch", place(KEY_CTRL)), has(&"crouch", place(KEY_C))], [false, true])
		check(not has(&"grapple", place(KEY_E)), property)


func test_an_action_that_a_device_loses_gets_one_warning():
	for loss in [
		[&"jump", [place(KEY_SPACE)], "Space"],
		[&"jump", [Bindings.button(JOY_BUTTON_A)], "Button 0"],
		[&"grapple", [place(KEY_E), Bindings.mouse(MOUSE_BUTTON_RIGHT)], "Right Mouse"],
		[&"look_up", [Bindings.stick(JOY_AXIS_RIGHT_Y, -1.0)], "Axis 3"],
		[&"move_forward", [place(KEY_W)], "get W,"],
		[Actions.RESTART, [place(KEY_R)], "get R,"],
		[Actions.LIMBS[2], [Bindings.stick(JOY_AXIS_TRIGGER_LEFT, 1.0)], "Axis 4"],
	]:
		InputMap.load_from_project_settings()
		define(&"shoot", loss[1])
		await start()
		await start()
		check(not loss[1].any(func(event): return has(loss[0], event)), loss[0])
		warned(['"%s"' % loss[0], '"shoot"', loss[2], "Input Map"])


func test_actions_for_the_same_thing_and_shortcuts_take_nothing():
	define(&"left", [place(KEY_A), Bindings.stick(JOY_AXIS_LEFT_X, -1.0)])
	define(&"WalkForward", [key_by("keycode", KEY_W)])
	define(&"menu_down", [place(KEY_S)])
	define(&"confirm", [place(KEY_SPACE), place(KEY_ENTER)])
	define(&"debug", [place(KEY_D, true)])
	await start()
	var keys = {move_left = KEY_A, move_forward = KEY_W, move_back = KEY_S, move_right = KEY_D}
	keys.jump = KEY_SPACE
	for action in keys:
		check(has(action, place(keys[action])), action)
	check(has(Actions.LEFT, Bindings.stick(JOY_AXIS_LEFT_X, -1.0)))


func test_controls_on_the_wall_and_off_it_share_buttons():
	var trigger = Bindings.stick(JOY_AXIS_TRIGGER_RIGHT, 1.0)
	define(&"fire_hook", [trigger])
	define(&"crouch", [Bindings.button(JOY_BUTTON_B), place(KEY_E)])
	define(Actions.HINT, [place(KEY_Q)])
	define(Actions.START, [place(KEY_TAB), place(KEY_UP)])
	var player = PLAYER.instantiate()
	player.get_node("Input").action_grapple = &"fire_hook"
	await start(player)
	check(has(Actions.LIMBS[3], trigger) and has(Actions.GHOST, Bindings.button(JOY_BUTTON_B)))
	check(has(&"dash", place(KEY_Q)) and has(Actions.LEAVE, place(KEY_TAB)))
	check(not has(&"move_forward", place(KEY_UP)), "a problem is started on foot")


## Each step is [is pressed, has Shift, is a repeat]. Returns whether the body sprints after each.
func play(device, binding, steps):
	InputMap.load_from_project_settings()
	define(&"sprint", [binding, Bindings.button(JOY_BUTTON_LEFT_STICK)])
	var player = PLAYER.instantiate()
	player.get_node("Input").device = device
	await spawn(Vector3.ZERO, player)
	var answers = []
	for step in steps:
		var event = binding.duplicate()
		event.pressed = step[0]
		event.shift_pressed = step[1]
		if step.size() > 2:
			event.echo = true
		Input.parse_input_event(event)
		for tick in 3:
			await ticked
			answers.append(body.wants_sprint)
	return [answers.slice(2, answers.size(), 3), answers.slice(0, 3).has(true)]


func test_one_device_answers_modifiers_as_any_device_does():
	var click = Bindings.mouse(MOUSE_BUTTON_MIDDLE)
	click.shift_pressed = true
	var bare = [[true, false], [false, false]]
	var shifted = [[true, true], [false, false]]
	for trial in [
		[place(KEY_K, true), bare, [false, false]],
		[place(KEY_K, true), shifted, [true, false]],
		[
			place(KEY_K, true),
			[[true, false], [true, true, true], [false, true]],
			[false, true, false]
		],
		[
			place(KEY_K, true),
			[[true, true], [true, false, true], [false, false]],
			[true, true, false]
		],
		[place(KEY_K), shifted, [true, false]],
		[click, bare + shifted, [false, false, true, false]],
	]:
		for device in [TraversalInput.DEVICE_ANY, TraversalInput.DEVICE_KEYBOARD_AND_MOUSE]:
			var expected = [trial[2], trial[2][0]]
			same(await play(device, trial[0], trial[1]), expected, "%s on %s" % [trial, device])


func test_another_players_pad_does_not_stand_in_for_a_modifier():
	await play(TraversalInput.DEVICE_KEYBOARD_AND_MOUSE, place(KEY_K, true), [])
	pad_button(JOY_BUTTON_LEFT_STICK, true)
	key(KEY_K)
	await seconds(0.1)
	same([Input.is_action_pressed(&"sprint"), body.wants_sprint], [true, false])
	pad_button(JOY_BUTTON_LEFT_STICK, false)
