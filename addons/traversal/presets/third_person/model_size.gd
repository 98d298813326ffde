@tool
extends RefCounted
## Measures a rigged model.


## How high the model reaches at rest, in the space of `ground`. It is 0 if no mesh has a skin.
static func top(model: Node3D, skeleton: Skeleton3D, ground: Transform3D) -> float:
	var highest := 0.0
	var to_ground := ground.affine_inverse() * skeleton.global_transform
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		if mesh.skin and mesh.skin.get_bind_count() > 0:
			# The skin, and not the mesh's own node, says where its vertices are.
			var title := mesh.skin.get_bind_name(0)
			var bone := skeleton.find_bone(title) if title else mesh.skin.get_bind_bone(0)
			var pose := skeleton.get_bone_global_rest(bone) * mesh.skin.get_bind_pose(0)
			highest = maxf(highest, (to_ground * pose * mesh.get_aabb()).end.y)
	return highest
