extends Node3D
## The humanoid as a placeholder model, with empty nodes that follow its bones.

const Figure := preload("figure.gd")

## The bone that each node follows, from where the node is in the T pose.
@export var bones: Dictionary[NodePath, StringName] = {}

## Each node's transform in the space of its bone. Parents come before their children.
var _offsets: Dictionary[NodePath, Transform3D] = {}

@onready var _figure := get_parent() as Figure
@onready var _skeleton: Skeleton3D = $Humanoid/Skeleton
@onready var _animator: TraversalAnimator3D = $Humanoid/Skeleton/Animator


func _ready() -> void:
	var paths := bones.keys()
	paths.sort_custom(func(a: NodePath, b: NodePath) -> bool: return str(a) < str(b))
	for path: NodePath in paths:
		var rest := _skeleton.get_bone_global_rest(_skeleton.find_bone(bones[path]))
		var node: Node3D = get_node(path)
		_offsets[path] = (
			(_skeleton.global_transform * rest).affine_inverse() * node.global_transform
		)
	# The animator's pose can be read only during this signal.
	_skeleton.skeleton_updated.connect(_follow_bones)


func _process(_delta: float) -> void:
	if _figure:
		_animator.turn_time = _figure.turn_time
		# At rest it faces the look, as the figure does, since that is where a climb starts.
		_animator.strafe = (
			_figure.body.get_state() == &"ground" and _figure.body.move_direction.is_zero_approx()
		)


func _follow_bones() -> void:
	for path: NodePath in _offsets:
		var node: Node3D = get_node_or_null(path)
		if node:
			var pose := _skeleton.get_bone_global_pose(_skeleton.find_bone(bones[path]))
			node.global_transform = _skeleton.global_transform * pose * _offsets[path]
