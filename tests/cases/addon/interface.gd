extends "../../case.gd"
## Compares the public interface with interface.txt. A line there may be added, but never changed
## or removed: games rely on it.

const Addon = preload("../../addon.gd")
const RECORD = "res://interface.txt"


func type_of(value):
	if value.type == TYPE_NIL and not value.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
		return "void"
	return value.class_name if value.class_name else type_string(value.type)


func signature(method):
	var arguments = method.args.map(func(it): return "%s: %s" % [it.name, type_of(it)])
	return "%s(%s) -> %s" % [method.name, ", ".join(arguments), type_of(method["return"])]


func describe_members(title, sample, properties, methods, signals):
	var lines = []
	for property in Addon.members(properties):
		var line = "%s var %s: %s" % [title, property.name, type_of(property)]
		if sample and property.type != TYPE_CALLABLE:
			var value = sample.get(property.name)
			# Rounded, so that the last bit of a float is not part of the interface.
			line += " = " + (String.num(value, 5) if value is float else var_to_str(value))
		lines.append(line)
	for method in methods.filter(func(it): return it.name[0] not in "_@"):
		var prefix = "static " if method.flags & METHOD_FLAG_STATIC else ""
		lines.append("%s %sfunc %s" % [title, prefix, signature(method)])
	for event in signals:
		lines.append("%s signal %s" % [title, signature(event).get_slice(" ->", 0)])
	if sample is Node:
		sample.free()
	return lines


func describe_class(type):
	var lines = ["%s extends %s" % [type, ClassDB.get_parent_class(type)]]
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var value = ClassDB.class_get_integer_constant(type, constant)
		lines.append("%s const %s = %d" % [type, constant, value])
	var members = describe_members(
		type,
		ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null,
		ClassDB.class_get_property_list(type, true),
		ClassDB.class_get_method_list(type, true),
		ClassDB.class_get_signal_list(type, true)
	)
	return lines + members


func describe_script(path):
	var script = load(Addon.FOLDER + path)
	return describe_members(
		script.get_global_name() if script.get_global_name() else path,
		script.new(),
		script.get_script_property_list(),
		script.get_script_method_list(),
		script.get_script_signal_list()
	)


## Inherited scenes and scripts refer to a scene's nodes by their paths.
func describe_file(path):
	var resource = load(Addon.FOLDER + path)
	if resource is not PackedScene:
		return ["%s is a %s" % [path, resource.get_class()]]
	var scene = resource.instantiate()
	var nodes = [scene] + scene.get_children()
	var lines = nodes.map(
		func(node): return "%s node %s: %s" % [path, scene.get_path_to(node), node.get_class()]
	)
	scene.free()
	return lines


func test_nothing_recorded_has_changed_and_nothing_is_unrecorded():
	var lines = []
	for type in Addon.classes():
		lines += describe_class(type)
	for path in Addon.SCRIPTS:
		lines += describe_script(path)
	for path in Addon.resources().filter(func(path): return not path.begins_with("examples/")):
		lines += describe_file(path)
	var recorded = FileAccess.get_file_as_string(RECORD).split("\n", false)
	for line in recorded:
		check(line in lines, "this would break games: " + line)
	var unrecorded = lines.filter(func(line): return line not in recorded)
	unrecorded.map(func(line): print(line))
	check(unrecorded.is_empty(), "if the lines above are meant, add them to tests/interface.txt")
