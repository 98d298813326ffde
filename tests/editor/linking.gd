@tool
extends RefCounted
## The toolbar's Link Points, and its undo.


static func run(editor):
	var scene = await editor.open("res://editor/wall.tscn")
	var points = scene.find_children("*", "ClimbPoint3D")
	var is_linked = func(): return points[0].find_route_to(scene.get_node("Top"))
	var before = editor.saved(scene)
	var buttons = EditorInterface.get_base_control().find_children("*", "Button", true, false)
	var button = buttons.filter(func(found): return found.text == "Link Points")[0]
	editor.check(not button.visible, "the button shows with no points selected")
	points.map(EditorInterface.get_selection().add_node)
	await editor.frames(5)
	editor.check(button.visible, "the button is hidden with points selected")
	button.pressed.emit()
	editor.check(is_linked.call(), "the points were not linked")

	var manager = editor.get_undo_redo()
	var history = manager.get_history_undo_redo(manager.get_object_history_id(scene))
	history.undo()
	editor.check(editor.saved(scene) == before, "one undo did not take all the links away")
	history.redo()
	editor.check(is_linked.call(), "redo did not bring them back")
	history.undo()
