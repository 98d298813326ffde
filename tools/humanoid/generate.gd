extends SceneTree
## Writes the humanoid's mesh into the addon. With --check, compares the two and writes nothing.

const Body := preload("body.gd")

const SHIPPED_FOLDER := "../../addons/traversal/humanoid"
## Binary, since Godot parses the same mesh as text 40 times more slowly.
const MESH_FILE := "body.res"
const MESH_UID := "uid://sks18bw5oqcs"
## Another platform may round a sine otherwise, and so move a 16-bit normal or weight by a step.
const TOLERANCE: float = 0.0002


func _initialize() -> void:
	var skeleton := _new_skeleton()
	var mesh := Body.build(skeleton)
	skeleton.free()
	var succeeded := _check(mesh) if "--check" in OS.get_cmdline_user_args() else _write(mesh)
	quit(0 if succeeded else 1)


func _write(mesh: ArrayMesh) -> bool:
	var path := _shipped(MESH_FILE)
	# Godot would derive it from the path, and so write other bytes in each checkout.
	mesh.resource_scene_unique_id = "body"
	var error := ResourceSaver.save(mesh, path, ResourceSaver.FLAG_COMPRESS)
	if error == OK:
		error = ResourceSaver.set_uid(path, ResourceUID.text_to_id(MESH_UID))
	print("Wrote " + path if error == OK else "FAIL %s: %s" % [path, error_string(error)])
	return error == OK


func _check(mesh: ArrayMesh) -> bool:
	var shipped: ArrayMesh = load(_shipped(MESH_FILE))
	if not _is_near(_surfaces(mesh), _surfaces(shipped)):
		print("FAIL %s is not what the generator makes: run cargo xtask humanoid" % MESH_FILE)
		return false
	print("1 passed, 0 failed")
	return true


func _surfaces(mesh: ArrayMesh) -> Array:
	return range(mesh.get_surface_count()).map(mesh.surface_get_arrays)


func _is_near(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b):
		return false
	if a is float:
		return absf(a - b) <= TOLERANCE
	if a is Vector3:
		return a.distance_to(b) <= TOLERANCE
	# The packed arrays' types follow TYPE_ARRAY.
	if typeof(a) >= TYPE_ARRAY:
		var items_are_near := func(index: int) -> bool: return _is_near(a[index], b[index])
		return a.size() == b.size() and range(a.size()).all(items_are_near)
	return a == b


func _shipped(file: String) -> String:
	var project := ProjectSettings.globalize_path("res://")
	return project.path_join(SHIPPED_FOLDER).path_join(file).simplify_path()


## The bones of humanoid.tscn, which is not instantiated because its animator needs the extension.
func _new_skeleton() -> Skeleton3D:
	var scene: PackedScene = load(_shipped("humanoid.tscn"))
	var nodes := scene.get_state()
	var skeleton := Skeleton3D.new()
	for node: int in nodes.get_node_count():
		if nodes.get_node_name(node) != &"Skeleton":
			continue
		for property: int in nodes.get_node_property_count(node):
			var value: Variant = nodes.get_node_property_value(node, property)
			skeleton.set(nodes.get_node_property_name(node, property), value)
	return skeleton
