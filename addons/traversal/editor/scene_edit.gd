@tool
extends RefCounted
## Changes to the edited scene, which one undo takes back.
##
## The history gets them as one step, because the editor follows each step by a path from the
## scene's root, which may itself be replaced.

const ScenePaths := preload("scene_paths.gd")

var _root: Node
var _steps: Array[Callable] = []
var _undoings: Array[Callable] = []
## The nodes that are out of the scene while it is undone, and while it is done.
var _added: Array[Node] = []
var _removed: Array[Node] = []
## A Callable does not keep its object alive.
var _helpers: Array[RefCounted] = []


func _init(root: Node) -> void:
	_root = root


func commit(history: EditorUndoRedoManager, title: String) -> void:
	history.create_action(title, UndoRedo.MERGE_DISABLE, EditorInterface.get_edited_scene_root())
	history.add_do_method(self, &"_run", _steps)
	history.add_undo_method(self, &"_run", _undoings)
	_added.map(history.add_do_reference)
	_removed.map(history.add_undo_reference)
	history.commit_action()


func change(node: Node, property: StringName, value: Variant) -> void:
	_step(node.set.bind(property, value), node.set.bind(property, node.get(property)))


## `own_nodes` are the child's descendants that the scene is to save.
func add(parent: Node, child: Node, own_nodes: Array = []) -> void:
	_added.append(child)
	_step(parent.add_child.bind(child, true), parent.remove_child.bind(child))
	for node: Node in [child] + own_nodes:
		_step(node.set_owner.bind(_root), node.set_owner.bind(null))


## Puts `body` in the place of `node`, which becomes its child.
func wrap_in(node: Node3D, body: Node3D) -> void:
	var parent := node.get_parent()
	var index := node.get_index()
	var paths := ScenePaths.new(_root, node)
	_helpers.append(paths)
	add(parent, body)
	_undoings.push_back(paths.restore)
	_step(parent.move_child.bind(body, index), parent.move_child.bind(node, index))
	_undoings.push_front(node.set_transform.bind(node.transform))
	_step(node.reparent.bind(body), node.reparent.bind(parent, false))
	_steps.append(paths.follow)


## Gives `successor` the place, the children, the groups and the connections of `node`.
func replace(node: Node, successor: Node) -> void:
	for other: Node in [_root] + _root.find_children("*"):
		for property: Dictionary in other.get_property_list() if other != node else []:
			if property.usage & PROPERTY_USAGE_STORAGE:
				_redirect(other, property.name, node, successor)
	for own: Dictionary in node.get_signal_list():
		for connection: Dictionary in node.get_signal_connection_list(own.name):
			if connection.flags & CONNECT_PERSIST and successor.has_signal(own.name):
				successor.connect(own.name, connection.callable, connection.flags)
	successor.name = node.name
	successor.unique_name_in_owner = node.unique_name_in_owner
	_added.append(successor)
	_removed.append(node)
	_step(_swap.bind(node, successor), _swap.bind(successor, node))
	_root = successor if node == _root else _root


## A node that is added inside an instanced scene is saved only if that has editable children.
func open_instances_round(node: Node, old_root: Node) -> void:
	var instance := node.owner
	while instance and instance != old_root:
		if not old_root.is_editable_instance(instance):
			var open := _root.set_editable_instance
			_step(open.bind(instance, true), open.bind(instance, false))
		instance = instance.owner


## Has a property that holds `node`, alone or in an array, hold `successor`.
func _redirect(holder: Node, property: StringName, node: Node, successor: Node) -> void:
	var value: Variant = holder.get(property)
	if is_same(value, node):
		change(holder, property, successor)
	elif value is Array and value.any(is_same.bind(node)):
		var changed: Array = value.duplicate()
		for index: int in changed.size():
			changed[index] = successor if is_same(changed[index], node) else changed[index]
		change(holder, property, changed)


func _swap(node: Node, successor: Node) -> void:
	var is_root := node == EditorInterface.get_edited_scene_root()
	node.replace_by(successor, true)
	if is_root:
		# Plugins have no call for this, so it is the one that the Scene dock's own undo makes.
		successor.get_parent().remove_child(successor)
		EditorInterface.get_base_control().get_parent().call(&"set_edited_scene", successor)


func _step(step: Callable, undoing: Callable) -> void:
	_steps.append(step)
	_undoings.push_front(undoing)


func _run(steps: Array[Callable]) -> void:
	# The selected node may be about to leave.
	EditorInterface.get_selection().clear()
	for step: Callable in steps:
		step.call()
