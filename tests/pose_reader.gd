extends RefCounted
## Keeps where a skeleton's bones were last drawn, since modifiers show only in skeleton_updated.

var _skeleton
var _poses = []


func _init(skeleton):
	_skeleton = skeleton
	skeleton.skeleton_updated.connect(_read)


## In world space.
func pose(bone):
	return _poses[_skeleton.find_bone(bone)]


func place(bone):
	return pose(bone).origin


func _read():
	_poses = range(_skeleton.get_bone_count()).map(
		func(bone): return _skeleton.global_transform * _skeleton.get_bone_global_pose(bone)
	)
