class_name LimbIK
extends RefCounted
## Puts the end of one arm or leg on a target, with the engine's skeleton modifiers.

var _target := Marker3D.new()
var _reach := TwoBoneIK3D.new()
var _turn := CopyTransformModifier3D.new()


## The elbow or knee points toward `pole`, in the skeleton's space.
func _init(skeleton: Skeleton3D, end_bone: String, pole: Vector3) -> void:
	var pole_marker := Marker3D.new()
	pole_marker.position = pole
	for node: Node in [_target, pole_marker, _reach, _turn]:
		skeleton.add_child(node)
	var end := skeleton.find_bone(end_bone)
	var middle := skeleton.get_bone_parent(end)
	_reach.setting_count = 1
	_reach.set_root_bone(0, skeleton.get_bone_parent(middle))
	_reach.set_middle_bone(0, middle)
	_reach.set_end_bone(0, end)
	_reach.set_target_node(0, _reach.get_path_to(_target))
	_reach.set_pole_node(0, _reach.get_path_to(pole_marker))
	_turn.setting_count = 1
	_turn.set_apply_bone(0, end)
	_turn.set_reference_type(0, BoneConstraint3D.REFERENCE_TYPE_NODE)
	_turn.set_reference_node(0, _turn.get_path_to(_target))
	_turn.set_copy_flags(0, CopyTransformModifier3D.TRANSFORM_FLAG_ROTATION)


func place(target: Transform3D, weight: float) -> void:
	_target.global_transform = target
	_reach.influence = weight
	_turn.influence = weight
