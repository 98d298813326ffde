@tool
extends EditorPlugin
## Runs the tests that need the real editor.

const SUITES = [
	preload("scenes.gd"),
	preload("linking.gd"),
	preload("surveying.gd"),
	preload("setting.gd"),
	preload("making.gd"),
	preload("help.gd")
]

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


func open(path):
	EditorInterface.open_scene_from_path(path)
	await frames(30)
	return EditorInterface.get_edited_scene_root()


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
	for suite in SUITES:
		await suite.run(self)
	await frames(5)
	print("%d passed, %d failed" % [tally[true], tally[false]])
	get_tree().quit(1 if tally[false] else 0)
