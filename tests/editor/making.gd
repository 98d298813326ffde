@tool
extends RefCounted
## Make Character, the animator's preview, and the top of the body's inspector.

const PoseReader = preload("../pose_reader.gd")
const MADE = "user://made_%s_%d.tscn"


static func run(editor):
	var scene = await editor.open("res://editor/characters.tscn")
	_add_model(scene, 0.5, Vector3(3, 0.01, 2))
	_add_model(scene.get_node("Old"), 0.667, Vector3(0, -0.6, 0))
	for kind in 3:
		for title in ["Model", "Old"]:
			await _make(editor, scene.get_node(title), kind, 0.9 if title == "Model" else 1.2)
	await _preview(editor, scene)
	scene = await editor.open("res://editor/own_body.tscn")
	for kind in 3:
		await _make(editor, scene, kind, 2.0)


## The humanoid as an imported model is: a scene of its own, with no script and no animator.
static func _add_model(parent, size, place):
	var humanoid = load("res://addons/traversal/humanoid/humanoid.tscn").instantiate()
	var model = Node3D.new()
	model.name = "Model"
	var skeleton = humanoid.get_node("Skeleton").duplicate()
	skeleton.get_children().map(func(it): it.free())
	humanoid.free()
	var mesh = MeshInstance3D.new()
	mesh.mesh = load("res://addons/traversal/humanoid/body.res")
	mesh.skin = skeleton.create_skin_from_rest_transforms()
	var hat = BoneAttachment3D.new()
	hat.name = "Hat"
	hat.bone_name = "Head"
	skeleton.add_child(hat)
	model.add_child(skeleton)
	skeleton.add_child(mesh, true)
	skeleton.owner = model
	mesh.owner = model
	hat.owner = model
	var packed = PackedScene.new()
	packed.pack(model)
	model.free()
	ResourceSaver.save(packed, "user://model.tscn")
	model = load("user://model.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	model.scale *= size
	model.position = place
	model.rotation.y = 2.0
	parent.add_child(model)
	model.owner = EditorInterface.get_edited_scene_root()


static func _select(editor, node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await editor.frames(5)
	var menus = EditorInterface.get_base_control().find_children("*", "MenuButton", true, false)
	return menus.filter(func(it): return it.text == "Make Character")[0]


static func _history(editor):
	var manager = editor.get_undo_redo()
	var root = EditorInterface.get_edited_scene_root()
	return manager.get_history_undo_redo(manager.get_object_history_id(root))


static func _text(editor):
	var values = editor.saved(EditorInterface.get_edited_scene_root())
	return str(values.map(func(it): return it if it[2] is not Object else it.slice(0, 2)))


static func _make(editor, node, kind, height):
	var what = "%s as kind %d: " % [node.name, kind]
	var before = _text(editor)
	var menu = await _select(editor, node)
	editor.check(menu.visible, what + "no menu")
	menu.get_popup().id_pressed.emit(kind)
	await editor.frames(5)
	editor.check(not menu.visible, what + "it is offered again")
	var after = _text(editor)
	_history(editor).undo()
	await editor.frames(2)
	editor.check(_text(editor) == before, what + "undo gave " + _text(editor))
	_history(editor).redo()
	await editor.frames(2)
	editor.check(_text(editor) == after, what + "redo gave " + _text(editor))
	var packed = PackedScene.new()
	packed.pack(EditorInterface.get_edited_scene_root())
	var path = MADE % [node.name, kind]
	ResourceSaver.save(packed, path)
	var output = []
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--fixed-fps", "60", "--quit-after", "600", "--script", "editor/play_made.gd"]
	arguments += ["--", path, kind, height]
	var status = OS.execute(OS.get_executable_path(), arguments, output, true)
	var is_clean = not ("ERROR" in output[0] or "WARNING" in output[0])
	editor.check(status == 0 and is_clean and "[]" in output[0], what + output[0])
	DirAccess.remove_absolute(path)
	_history(editor).undo()


static func _preview(editor, scene):
	(await _select(editor, scene.get_node("Model"))).get_popup().id_pressed.emit(0)
	await editor.frames(30)
	var shown = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var names = shown.map(func(it): return it.get_edited_property())
	editor.check(names[0] == &"fitted_height" and names[11] == &"wall_run_enabled", str(names))
	var body = scene.get_node("Player")
	var facing = body.global_basis.z.dot(body.get_node("Model").global_basis.z.normalized())
	editor.check(facing > 0.999, "the body does not face as the model does")
	shown[1].emit_changed(&"walk_speed", 3.25)
	editor.check(body.walk_speed == 3.25, "the first walk_speed does nothing")
	_history(editor).undo()

	var before = _text(editor)
	var animator = body.find_child("Animator")
	var reader = PoseReader.new(animator.get_parent())
	for row in [["idle", 0.7, 0.9], ["prone", 0.05, 0.35], ["crouch", 0.3, 0.55]]:
		animator.preview_move = row[0]
		await editor.frames(110)
		var place = reader.place("Head") - body.global_position
		var is_right = place.y > row[1] and place.y < row[2] and place.length() < 0.9
		editor.check(is_right, "%s has the head at %s" % [row[0], place])
	scene.propagate_notification(Node.NOTIFICATION_EDITOR_PRE_SAVE)
	editor.check(_text(editor) == before, "the preview would be saved")
	await editor.frames(3)
	animator.preview_move = "none"
	await editor.frames(3)
	editor.check(_text(editor) == before, "the preview leaves its pose")
	editor.check(animator.get_child_count(true) == 0, "the preview's lines stay")
	_history(editor).undo()
