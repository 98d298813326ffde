@tool
extends EditorPlugin
## What only the real editor can show: the toolbar's action, its undo, and gizmos.

const SCENE = "res://editor/wall.tscn"

var tally = {true: 0, false: 0}


func _enter_tree():
	if "--editor-tests" in OS.get_cmdline_user_args():
		run()


func check(condition, what):
	tally[true if condition else false] += 1
	if not condition:
		print("FAIL editor: " + what)


func frames(count):
	for frame in count:
		await get_tree().process_frame


func saved(scene):
	var packed = PackedScene.new()
	packed.pack(scene)
	var state = packed.get_state()
	var values = []
	for node in state.get_node_count():
		for property in state.get_node_property_count(node):
			var title = state.get_node_property_name(node, property)
			values.append(
				[state.get_node_name(node), title, state.get_node_property_value(node, property)]
			)
	return values


func run():
	await frames(30)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	EditorInterface.open_scene_from_path(SCENE)
	await frames(30)
	var scene = EditorInterface.get_edited_scene_root()
	var points = scene.find_children("*", "ClimbPoint3D")
	var before = saved(scene)
	check(scene.get_node("Body").position == Vector3(-3, 1, 1), "the body moved")
	check(scene.get_node("Body").radius < 0.4, "the body adopted its capsule")
	check(points.all(func(point): return point.get_gizmos().size() == 1), "a gizmo is missing")

	var buttons = EditorInterface.get_base_control().find_children("*", "Button", true, false)
	var button = buttons.filter(func(found): return found.text == "Link Points")[0]
	check(not button.visible, "the button shows with no points selected")
	points.map(EditorInterface.get_selection().add_node)
	await frames(5)
	check(button.visible, "the button is hidden with points selected")
	button.pressed.emit()
	check(points[0].find_route_to(scene.get_node("Top")), "the points were not linked")

	var history = get_undo_redo().get_history_undo_redo(
		get_undo_redo().get_object_history_id(scene)
	)
	history.undo()
	check(saved(scene) == before, "one undo did not take all the links away")
	history.redo()
	check(points[0].find_route_to(scene.get_node("Top")), "redo did not bring them back")
	history.undo()
	await frames(5)
	print("%d passed, %d failed" % [tally[true], tally[false]])
	get_tree().quit(1 if tally[false] else 0)
