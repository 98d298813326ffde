extends Node3D
## The humanoid as a placeholder model, with empty nodes that follow its bones.

const Figure := preload("figure.gd")

## The bone that each node follows, from where the node is in the T pose.
@export var bones: Dictionary[NodePath, StringName] = {}

## Each node's transform in the space of its bone. Parents come before their children.
var _offsets: Dictionary[NodePath, Transform3D] = {}

@onready var _figure: Node3D = get_parent() if is_instance_of(get_parent(), Figure) else null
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
	if _figure == null:
		return
	_animator.turn_time = _figure.turn_time
	var body: TraversalBody3D = _figure.body
	var is_at_rest := body.get_technique() == &"walk" and body.move_direction.is_zero_approx()
	# At rest it faces the look, as the figure does, since that is where a climb starts.
	_animator._face_look(is_at_rest)


func _follow_bones() -> void:
	# A skeleton sends its last update after it has left the tree.
	if not is_inside_tree():
		return
	for path: NodePath in _offsets:
		var node: Node3D = get_node_or_null(path)
		if node:
			var pose := _skeleton.get_bone_global_pose(_skeleton.find_bone(bones[path]))
			node.global_transform = _skeleton.global_transform * pose * _offsets[path]
