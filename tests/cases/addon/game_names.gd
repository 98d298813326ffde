extends "../../case.gd"
## A game may give its classes and autoloads any name that the engine and the extension leave free.

const Addon = preload("../../addon.gd")
const GAME = "res://fixtures/scene_player.gd"


## What the addon's scripts declare, and every other name in them that is spelled as a class is.
func names():
	var prose = RegEx.create_from_string("\"(\\\\.|[^\"\\n])*\"|'(\\\\.|[^'\\n])*'|#.*")
	var declared = (
		RegEx
		. create_from_string(
			"\\b(?:const|var|func|signal|enum|class|for) (\\w+)|[(,]\\s*([a-z_]\\w+): |\\b([A-Z]+[a-z]\\w*)"
		)
	)
	var found = {}
	for path in Addon.resources("", ["gd"]):
		var code = prose.sub(FileAccess.get_file_as_string(Addon.FOLDER + path), "", true)
		for word in declared.search_all(code):
			found["".join(word.strings.slice(1))] = true
	var taken = range(TYPE_MAX).map(type_string) + Array(ClassDB.get_class_list())
	taken += ["TraversalInput", "Variant"]
	return found.keys().filter(func(it): return it not in taken)


func copy_folder(from, to):
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		copy_folder(from.path_join(folder), to.path_join(folder))


func write(path, text):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Plays every shipped scene in a project that has these classes and autoloads.
func play_with(classes, autoloads):
	var scratch = DirAccess.create_temp("names")
	var project = scratch.get_current_dir()
	copy_folder(Addon.FOLDER, project.path_join("addons/traversal"))
	for file in [GAME, "res://addon.gd", "res://.godot/extension_list.cfg"]:
		write(project.path_join(file.trim_prefix("res://")), FileAccess.get_file_as_string(file))
	var settings = ConfigFile.new()
	settings.set_value("", "config_version", 5)
	settings.set_value("threading", "worker_pool/max_threads", 1)
	write(project.path_join("autoload.gd"), "extends Node\n")
	for title in autoloads:
		settings.set_value("autoload", title, "*res://autoload.gd")
	settings.save(project.path_join("project.godot"))
	# As the editor registers them.
	var listed = []
	for title in classes:
		var file = "class_%d.gd" % listed.size()
		write(project.path_join(file), "class_name %s\nextends RefCounted\n" % title)
		var entry = {"class": title, "base": "RefCounted", "path": "res://" + file}
		entry.merge({"language": "GDScript", "icon": "", "is_abstract": false, "is_tool": false})
		listed.append(entry)
	var cache = ConfigFile.new()
	cache.set_value("", "list", listed)
	cache.save(project.path_join(".godot/global_script_class_cache.cfg"))
	var options = ["--headless", "--path", project, "--fixed-fps", "60", "--quit-after", "20000"]
	var output = []
	OS.execute(OS.get_executable_path(), options + ["-s", GAME], output, true)
	check("ERROR" not in output[0] and "Played them all" in output[0], output[0].left(2000))


func test_every_scene_plays_beside_classes_of_the_same_names():
	var found = names()
	check(["Figure", "BodyInput", "Actions", "body"].all(found.has), "the names are found")
	play_with(found, [])


func test_every_scene_plays_beside_autoloads_of_the_same_names():
	play_with([], names())
