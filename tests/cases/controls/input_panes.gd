extends "../../input_case.gd"
## Split-screen, with events that go through the window and its SubViewportContainers.

const PLAYER = preload("res://addons/traversal/player.tscn")
const CENTRE = Vector2(300, 200)

var screen: Control
var players = []
var window_size


## A headless Godot cannot capture the mouse, so this keeps the mode itself.
class Capturing:
	extends TraversalInput

	var is_captured = false

	func _is_mouse_captured():
		return is_captured

	func _set_mouse_captured(value):
		is_captured = value


func _enter_tree():
	window_size = get_window().size
	get_window().size = CENTRE * 2


func _exit_tree():
	super()
	get_window().size = window_size
	screen.queue_free()


## Three panes side by side, of which the second has the window's centre. Returns the keyboard's.
func split(keyboard_pane, shrink = 1):
	if screen:
		screen.free()
	screen = Control.new()
	screen.size = CENTRE * 2
	players = []
	for index in 3:
		var container = SubViewportContainer.new()
		container.stretch = true
		container.stretch_shrink = shrink
		container.position.x = 200 * index
		container.size = Vector2(200, 400)
		var pane = SubViewport.new()
		pane.world_3d = get_world_3d()
		var player = PLAYER.instantiate()
		player.position.x = 3 * index
		player.get_node("Input").set_script(Capturing)
		player.get_node("Input").device = -2 if index == keyboard_pane else index
		pane.add_child(player)
		container.add_child(pane)
		screen.add_child(container)
		players.append(player)
	get_window().add_child(screen)
	await seconds(0.1)
	return players[keyboard_pane].get_node("Input")


func move_mouse(pixels):
	var event = InputEventMouseMotion.new()
	event.position = CENTRE
	event.relative = pixels
	event.screen_relative = pixels
	Input.parse_input_event(event)
	await seconds(0.05)


func click(at, button = MOUSE_BUTTON_LEFT):
	for pressed in [true, false]:
		var event = InputEventMouseButton.new()
		event.position = at
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)


func test_the_mouse_turns_its_player_once_in_any_pane():
	for shrink in [1, 2]:
		for pane in 3:
			var input = await split(pane, shrink)
			await move_mouse(Vector2(100, 50))
			for index in 3:
				near(players[index].rotation_degrees.y, -12 if index == pane else 0, 0.01)
			near(rad_to_deg(input.pitch), -6, 0.01)


func test_a_stopped_player_is_not_turned_and_one_that_is_back_is():
	var input = await split(0)
	for property in [["locked", true, false], ["process_mode", PROCESS_MODE_DISABLED, 0]]:
		input.set(property[0], property[1])
		await move_mouse(Vector2(100, 0))
		input.set(property[0], property[2])
	var listeners = get_window().get_child_count(true)
	players[0].remove_child(input)
	await move_mouse(Vector2(100, 0))
	players[0].add_child(input)
	await seconds(0.05)
	await move_mouse(Vector2(100, 0))
	near(players[0].rotation_degrees.y, -12, 0.01)
	same(get_window().get_child_count(true), listeners)


func test_esc_frees_the_mouse_and_a_click_on_any_pane_captures_it():
	var input = await split(0)
	for x in [100, 300, 500]:
		await press(KEY_ESCAPE)
		await move_mouse(Vector2(100, 0))
		same([input.is_captured, players[0].rotation.y], [false, 0.0])
		click(Vector2(x, 200))
		await seconds(0.05)
		check(input.is_captured, "a click at %s" % x)


func test_a_click_on_a_button_leaves_the_mouse_free():
	var input = await split(0)
	await press(KEY_ESCAPE)
	for parent in [screen, players[1].get_viewport()]:
		var button = Button.new()
		button.size = CENTRE * 2
		button.button_down.connect(func(): heard.append("button"))
		parent.add_child(button)
		click(CENTRE)
		await seconds(0.05)
		button.free()
	same([heard, input.is_captured], [["button", "button"], false])


func test_a_tap_between_two_ticks_reaches_its_player():
	await split(0)
	var buttons = [[], [], []]
	click(CENTRE, MOUSE_BUTTON_RIGHT)
	key(KEY_Q)
	key(KEY_Q, false)
	for tick in 4:
		await ticked
		for index in 3:
			buttons[index].append_array(players[index].held_buttons)
	same(buttons, [["dash", "grapple"], [], []])
