@tool
extends RefCounted
## Reads each class's page in the editor's own help.

const Addon = preload("../addon.gd")
const UNDOCUMENTED = "There is currently no description"
## A property's unit in the inspector, and what its help then has to say.
const UNITS = {
	"suffix:m/s": "metres per second",
	"suffix:m": "metres",
	"suffix:s": "seconds",
	"suffix:kg": "kilograms",
	"suffix:°": "degrees",
	"radians_as_degrees": "radians",
}


static func run(editor):
	for type in Addon.classes():
		var members = ClassDB.class_get_property_list(type, true)
		members += ClassDB.class_get_method_list(type, true)
		await _check(editor, type, members + ClassDB.class_get_signal_list(type, true))
	for entry in ProjectSettings.get_global_class_list():
		editor.check(ResourceLoader.exists(entry.icon), entry.class + " has no icon")
	for path in Addon.SCRIPTS:
		_check_script(editor, path)

	var manifest = ConfigFile.new()
	manifest.load(Addon.FOLDER + "traversal.gdextension")
	for type in Addon.classes():
		var icon = Addon.FOLDER + manifest.get_value("icons", type, "")
		editor.check(ResourceLoader.exists(icon), type + " has no icon")


static func _check(editor, type, members):
	var page = await _page(editor, type)
	var missing = page.find(UNDOCUMENTED)
	editor.check(missing < 0, "%s has no help for: %s" % [type, page.left(missing).right(80)])
	var details = page.get_slice("Property Descriptions", 1)
	for member in members.filter(func(it): return it.get("type") != TYPE_NIL and it.name[0] != "_"):
		# A plain accessor is described by its property.
		var title = member.name.trim_prefix("get_").trim_prefix("set_")
		editor.check(title in page, "the help of %s leaves out %s" % [type, member.name])
		var entry = details.get_slice(member.name + " [default", 1).get_slice("●", 0)
		_check_unit(editor, member.get("hint_string", ""), entry, type + "." + member.name)


## A headless editor makes no pages for scripts, so their comments are read.
static func _check_script(editor, path):
	var pattern = "(?m)((?:^##.*\\n)*)^(@export.* |)(?:var|func|signal) ([a-z]\\w*)"
	var source = FileAccess.get_file_as_string(Addon.FOLDER + path)
	var members = RegEx.create_from_string(pattern).search_all(source)
	editor.check(members, path + " has no members")
	for member in members:
		var title = "%s in %s" % [member.get_string(3), path]
		editor.check(member.get_string(1), title + " has no help")
		_check_unit(editor, member.get_string(2), member.get_string(1), title)


static func _check_unit(editor, hint, help, title):
	var unit = UNITS.keys().filter(func(it): return it in hint).pop_front()
	if unit:
		editor.check(help.containsn(UNITS[unit]), title + " has no unit")


static func _page(editor, type):
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	await editor.frames(5)
	var pages = EditorInterface.get_script_editor().find_children(type, "EditorHelp", true, false)
	var labels = pages[0].find_children("*", "RichTextLabel", false, false)
	return labels[0].get_parsed_text().replace("\u00a0", " ")
