extends "boulder_case.gd"
## What tests of the hall share: its menu, used with the mouse and the keys, and its files.

const Route = preload("res://addons/traversal/bouldering/setting/route.gd")
const SAVED = "res://fixtures/v0_2/problem.json"

var hall
var menu
var folder = DirAccess.create_temp("hall")


func open_hall():
	if hall:
		hall.free()
	else:
		ground.free()
	get_viewport().size = Vector2i(1280, 720)
	hall = load(HALL).instantiate()
	for spare in hall.find_children("*", "BoulderProblem3D").slice(2):
		spare.free()
	climber = hall.get_node("Climber")
	climber.save_folder = folder.get_current_dir()
	menu = climber.get_node("ProblemMenu")
	add_child(hall)
	await until(func(): return hall.get_node("Arete").get_solution(), 200)
	await seconds(0.1)


func mouse(at, pressed, button = MOUSE_BUTTON_LEFT):
	var event = InputEventMouseButton.new()
	event.position = at
	event.button_index = button
	event.pressed = pressed
	get_viewport().push_input(event)
	await seconds(0.05)


func click(at, button = MOUSE_BUTTON_LEFT):
	await mouse(at, true, button)
	await mouse(at, false, button)


func on_screen(place):
	return get_viewport().get_camera_3d().unproject_position(place)


func shown(type):
	return menu.find_children("*", type, true, false).filter(
		func(it): return it.is_visible_in_tree()
	)


func push(text):
	await click(
		shown("Button").filter(func(it): return it.text == text)[0].get_global_rect().get_center()
	)


func words():
	return " | ".join(shown("Label").map(func(it): return it.text))


func click_wall(x, y, button = MOUSE_BUTTON_LEFT):
	await click(on_screen(climber.setting_wall.to_global(Vector3(x, y, 0.0875 * y))), button)


func solved():
	await until(func(): return not menu.setter.message.ends_with("…"), 200)


func top_out():
	var moves = await climber.solve(climber.problem)
	climber.play_moves(moves)
	await until(func(): return climber.has_topped, 30)
	await press(KEY_M)
	await seconds(0.1)


func write(file, text):
	var path = folder.get_current_dir().path_join(file)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
