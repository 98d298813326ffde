## Makes the figures that play the acts.

const HUMANOID = "res://addons/traversal/humanoid/humanoid.tscn"
## Metres.
const HEIGHT = 1.8


static func humanoid():
	return load(HUMANOID).instantiate()


## A glTF file as a scene of the body's height that faces -Z, or null if it has no skinned mesh.
static func pack(path, is_animated = true):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	# Otherwise its pictures may be written out beside it.
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
	if document.append_from_file(path, state) != OK:
		return null
	var model = document.generate_scene(state)
	var skinned = of_type(model, "MeshInstance3D").filter(func(mesh): return mesh.skin != null)
	var scene = null
	if skinned:
		var bounds = skinned.map(_bounds_of).reduce(func(sum, box): return sum.merge(box))
		model.transform = model.transform.rotated(Vector3.UP, PI)
		model.transform = model.transform.scaled(Vector3.ONE * HEIGHT / bounds.size.y)
		if is_animated:
			of_type(model, "AnimationPlayer").map(func(player): player.free())
			var animator = TraversalAnimator3D.new()
			skinned[0].get_node(skinned[0].skeleton).add_child(animator)
			animator.owner = model
		scene = PackedScene.new()
		scene.pack(model)
	model.free()
	return scene


static func animator_of(figure):
	for modifier in of_type(figure, "SkeletonModifier3D"):
		if modifier is TraversalAnimator3D:
			return modifier
	return null


static func of_type(figure, type):
	return figure.find_children("*", type, true, false)


## At rest. The skin, not the mesh's own node, says where its vertices are.
static func _bounds_of(mesh):
	var node = mesh.get_node(mesh.skeleton)
	var bone = mesh.skin.get_bind_bone(0)
	if bone < 0:
		bone = node.find_bone(mesh.skin.get_bind_name(0))
	var pose = node.get_bone_global_rest(bone) * mesh.skin.get_bind_pose(0)
	while node is Node3D:
		pose = node.transform * pose
		node = node.get_parent()
	return pose * mesh.get_aabb()
