@tool
extends RefCounted
## Turns a CharacterBody3D or a humanoid model into a player or an NPC, for the editor's toolbar.

## In the order of the toolbar's menu.
enum Kind { THIRD_PERSON, FIRST_PERSON, NPC }

const ModelSize := preload("../presets/third_person/model_size.gd")
const SceneEdit := preload("scene_edit.gd")

const PRESETS: Array[String] = ["../presets/adventure.tscn", "../player.tscn", "../player.tscn"]
const STAND_IN := "../presets/third_person/stand_in.tscn"
## Metres: the presets' height, and the least and the most that a body can be fitted to.
const USUAL_HEIGHT: float = 1.8
const HEIGHTS := Vector2(0.3, 20.0)

var _node: Node3D
var _kind: int
var _skeleton: Skeleton3D
var _body: TraversalBody3D
var _edit: RefCounted


## Whether the toolbar offers it for `node`.
static func suits(node: Node3D) -> bool:
	if node is CharacterBody3D:
		return node is not TraversalBody3D
	var ancestor := node.get_parent()
	while ancestor and ancestor is not CharacterBody3D:
		ancestor = ancestor.get_parent()
	var is_part := ancestor != null or _all(node, "CharacterBody3D").size() > 0
	return not is_part and node is not CollisionObject3D and _all(node, "Skeleton3D").size() == 1


## Gives the new body, or null after a warning that says why not.
func make(node: Node3D, kind: int, history: EditorUndoRedoManager) -> TraversalBody3D:
	var root := EditorInterface.get_edited_scene_root()
	var refusal := _refusal(node, root)
	if refusal:
		push_warning('Make Character: "%s" %s' % [node.name, refusal])
		return null
	_node = node
	_kind = kind
	_skeleton = _all(node, "Skeleton3D").pop_front()
	_body = _load(PRESETS[kind]).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	_body.scene_file_path = ""
	_edit = SceneEdit.new(root)
	var parts := _take_parts()
	var height := _take_place(root)
	for part: Node in parts:
		_fit_part(part, height)
		_edit.add(_body, part, parts[part])
	_animate(root)
	for camera: Camera3D in _all(node, "Camera3D") if kind != Kind.NPC else []:
		_edit.change(camera, &"current", false)
	_edit.commit(history, "Make character")
	return _body


static func _refusal(node: Node3D, root: Node) -> String:
	var is_replaced := node is CharacterBody3D or node == root
	var is_inherited := false
	if ResourceLoader.exists(root.scene_file_path):
		var state := (load(root.scene_file_path) as PackedScene).get_state()
		is_inherited = state.get_node_instance(0) != null
	if node != root and (node.owner != root or (is_replaced and node.scene_file_path)):
		return "belongs to another scene. Open that scene, and do it there."
	if (
		node == root
		and node is not CharacterBody3D
		and (is_inherited or node.get_class() != "Node3D")
	):
		return "is the model's own root. Drag the model into a scene of yours, and do it there."
	if is_replaced and is_inherited and node == root:
		return "is inherited. Open the scene that it comes from, and do it there."
	if is_replaced and not node.global_basis.get_scale().is_equal_approx(Vector3.ONE):
		return "is scaled. Set its scale to 1, and scale its model instead."
	return ""


## Takes the preset's children off the body. Each comes with the nodes under it that are saved.
func _take_parts() -> Dictionary[Node, Array]:
	var parts: Dictionary[Node, Array] = {}
	var has_looks := not _all(_node, "VisualInstance3D").is_empty() or _skeleton != null
	for stand_in: Node in _body.find_children("StandIn") if has_looks else []:
		stand_in.free()
	for child: Node in _body.get_children():
		var own_nodes := child.find_children("*").filter(
			func(it: Node) -> bool: return it.owner == _body
		)
		for node: Node in own_nodes + [child]:
			node.owner = null
		_body.remove_child(child)
		if _kind == Kind.NPC:
			child.free()
		else:
			parts[child] = own_nodes
	if _kind == Kind.NPC:
		var agent := TraversalAgent3D.new()
		agent.name = &"Agent"
		parts[agent] = []
		if not has_looks:
			parts[_load(STAND_IN).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)] = []
	return parts


## Puts the body into the scene, at the size of what it stands for. Gives its height.
func _take_place(root: Node) -> float:
	var is_replaced := _node is CharacterBody3D or _node == root
	var ground := Transform3D(Basis.IDENTITY, _node.global_position)
	var colliders := _node.get_children().filter(
		func(it: Node) -> bool: return it is CollisionShape3D and it.shape and not it.disabled
	)
	var bounds := _bounds(colliders)
	var height := bounds.size.y if colliders else _model_height(ground)
	if height < HEIGHTS.x or height > HEIGHTS.y:
		if height > 0.0 and not is_replaced:
			_edit.change(_node, &"scale", _node.scale * USUAL_HEIGHT / height)
		height = USUAL_HEIGHT
	_body.fit_to_height(height)
	if is_replaced:
		_copy_settings()
		_edit.replace(_node, _body)
		_keep_one_capsule(colliders, bounds)
	else:
		_body.name = &"NPC" if _kind == Kind.NPC else &"Player"
		ground.basis = _model_facing()
		var parent := _node.get_parent_node_3d()
		_body.transform = parent.global_transform.affine_inverse() * ground if parent else ground
		_edit.wrap_in(_node, _body)
	return height


func _model_height(ground: Transform3D) -> float:
	return ModelSize.top(_node, _skeleton, ground) if _skeleton else 0.0


## Upright, with -Z the way that the model faces, which its hips tell.
func _model_facing() -> Basis:
	var reader := TraversalAnimator3D.new()
	_skeleton.add_child(reader)
	var hips: Array[int] = [reader.find_bone(&"LeftUpperLeg"), reader.find_bone(&"RightUpperLeg")]
	reader.free()
	if -1 in hips:
		return Basis.IDENTITY
	var left := _skeleton.get_bone_global_rest(hips[0]).origin
	var right := _skeleton.global_basis * (_skeleton.get_bone_global_rest(hips[1]).origin - left)
	return Basis(Vector3.UP, atan2(-right.z, right.x))


func _copy_settings() -> void:
	var script: Script = _node.get_script()
	if _walks_by_itself(script):
		var words := "Make Character: %s moves the body itself, so it was taken off. "
		push_warning(words % script.resource_path + "Move what else it does to a new script.")
	else:
		_body.set_script(script)
	for property: Dictionary in _node.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
			var value: Variant = _node.get(property.name)
			if not is_same(
				value, ClassDB.class_get_property_default_value(_node.get_class(), property.name)
			):
				_body.set(property.name, value)


static func _walks_by_itself(script: Script) -> bool:
	return (
		script and ("move_and_" in script.source_code or _walks_by_itself(script.get_base_script()))
	)


func _keep_one_capsule(colliders: Array, bounds: AABB) -> void:
	if colliders.is_empty():
		return
	var radius := minf(maxf(bounds.size.x, bounds.size.z), bounds.size.y) / 2.0
	_body.crouch_height = maxf(_body.crouch_height, 2.0 * radius)
	if colliders.size() == 1 and colliders[0].shape is CapsuleShape3D:
		return
	var capsule := CapsuleShape3D.new()
	capsule.height = bounds.size.y
	capsule.radius = radius
	_edit.change(colliders[0], &"shape", capsule)
	_edit.change(colliders[0], &"transform", Transform3D(Basis.IDENTITY, bounds.get_center()))
	for spare: CollisionShape3D in colliders.slice(1):
		_edit.change(spare, &"disabled", true)


func _fit_part(part: Node, height: float) -> void:
	var factor := height / USUAL_HEIGHT
	if part is Node3D:
		part.position *= factor
	if part.name == &"Orbit":
		for length: StringName in [&"distance", &"height", &"aim_distance", &"aim_offset"]:
			part.set(length, part.get(length) * factor)


func _animate(root: Node) -> void:
	if _skeleton and _all(_skeleton, "TraversalAnimator3D").is_empty():
		var animator := TraversalAnimator3D.new()
		animator.name = &"Animator"
		animator.first_person = _kind == Kind.FIRST_PERSON
		_edit.open_instances_round(_skeleton, root)
		_edit.add(_skeleton, animator)


## Of the shapes together, in their body's space.
static func _bounds(colliders: Array) -> AABB:
	var bounds := AABB()
	for collider: CollisionShape3D in colliders:
		var own := collider.transform * collider.shape.get_debug_mesh().get_aabb()
		bounds = bounds.merge(own) if bounds.has_surface() else own
	return bounds


static func _all(node: Node, type: String) -> Array[Node]:
	return node.find_children("*", type, true, false)


func _load(path: String) -> PackedScene:
	return load((get_script() as Script).resource_path.get_base_dir().path_join(path))
