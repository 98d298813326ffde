extends Node3D
## A game with nothing but the unpacked zip, wherever that is. It plays by key presses.

var tally = {true: 0, false: 0}


func _ready():
	var addon = GDExtensionManager.get_loaded_extensions()[0].get_base_dir()
	var exported = "--exported" in OS.get_cmdline_user_args()
	check(OS.has_feature("template_release") == exported, "it is the wrong kind of build")
	load_all(addon)
	var player = load(addon.path_join("player.tscn")).instantiate()
	add_child(player)
	await hold(KEY_W, 0.8)
	await hold(KEY_SPACE, 0.1)
	check(player.get_state() == &"mantle", "the state is %s" % player.get_state())
	await get_tree().create_timer(2).timeout
	var on_top = player.is_on_floor() and absf(player.position.y - 1.8) < 0.02
	check(on_top, "the player is at %s" % player.position)
	player.free()
	# Debian's release template logs errors whenever a Container is freed, even with no addon.
	if not exported:
		await run_examples(addon.path_join("examples"))
	print("%d passed, %d failed" % [tally[true], tally[false]])
	get_tree().quit(1 if tally[false] else 0)


func check(condition, what):
	tally[condition] += 1
	if not condition:
		print("FAIL game: " + what)


func hold(key, seconds):
	for pressed in [true, false]:
		var event = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await get_tree().create_timer(seconds if pressed else 0.0).timeout


## An error in any of them fails the run.
func run_examples(folder):
	for file in ResourceLoader.list_directory(folder):
		if file.get_extension() == "tscn":
			var world = SubViewport.new()
			world.own_world_3d = true
			world.add_child(load(folder.path_join(file)).instantiate())
			add_child(world)
			await get_tree().create_timer(0.5).timeout
			world.free()
			await get_tree().process_frame


func load_all(folder):
	for file in ResourceLoader.list_directory(folder):
		var path = folder.path_join(file)
		# Only the editor loads those, and a template lacks its classes.
		if file == "editor/" and OS.has_feature("template"):
			continue
		if file.ends_with("/"):
			load_all(path)
		elif file.get_extension() in ["gd", "tres", "tscn"]:
			var resource = load(path)
			check(resource != null, path + " does not load")
			if resource is PackedScene:
				resource.instantiate().free()
