@tool
extends RefCounted
## The properties and animation tracks whose paths lead into or out of a node that is about to move.

## Each has the old `path`, the `origin` that it starts at, its `target`, and how to `write` it.
var _paths: Array[Dictionary] = []
var _moved: Node


func _init(root: Node, moved: Node) -> void:
	_moved = moved
	for node: Node in [root] + root.find_children("*"):
		for property: Dictionary in node.get_property_list():
			if property.type == TYPE_NODE_PATH and property.usage & PROPERTY_USAGE_STORAGE:
				var write := func(path: NodePath) -> void: node.set(property.name, path)
				_note(node.get(property.name), node, write)
		if node is AnimationPlayer and node.has_node(node.root_node):
			for title: String in node.get_animation_list():
				_note_tracks(node.get_animation(title), node.get_node(node.root_node))


## Call it after the move.
func follow() -> void:
	for entry: Dictionary in _paths:
		var names: String = entry.origin.get_path_to(entry.target)
		var rest: String = entry.path.get_concatenated_subnames()
		entry.write.call(NodePath(names + ":" + rest if rest else names))


func restore() -> void:
	for entry: Dictionary in _paths:
		entry.write.call(entry.path)


func _note_tracks(animation: Animation, origin: Node) -> void:
	for track: int in animation.get_track_count():
		var write := func(path: NodePath) -> void: animation.track_set_path(track, path)
		_note(animation.track_get_path(track), origin, write)


func _note(path: NodePath, origin: Node, write: Callable) -> void:
	var target := origin.get_node_or_null(path)
	if target and not "%" in str(path) and _moves(target) != _moves(origin):
		_paths.append({path = path, origin = origin, target = target, write = write})


func _moves(node: Node) -> bool:
	return node == _moved or _moved.is_ancestor_of(node)
