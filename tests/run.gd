extends SceneTree
## Runs every test_ method of every script in cases/, each in a world of its own.
## An argument keeps only the tests whose "area/file/name" contains it. --bench runs benchmarks/.

const Log := preload("log.gd")

const MAX_FAULTS_SHOWN = 8
## Godot can deadlock if a frame calls the physics server before its thread has gone to sleep.
const THREAD_SETTLING_USEC = 100

var _log := Log.new()


func _initialize():
	OS.add_logger(_log)
	if ProjectSettings.get_setting("physics/3d/run_on_separate_thread"):
		physics_frame.connect(OS.delay_usec.bind(THREAD_SETTLING_USEC))
	var only = "".join(OS.get_cmdline_user_args())
	var folder = "res://benchmarks" if only.begins_with("--bench") else "res://cases"
	only = only.trim_prefix("--bench")
	var tally = {true: 0, false: 0}
	await physics_frame
	for file in _scripts_in(folder):
		var script = load(folder.path_join(file))
		for method in script.get_script_method_list():
			var title = "%s/%s" % [file.get_basename(), method.name]
			if method.name.begins_with("test_") and (only.is_empty() or only in title):
				tally[await _passes(script, method.name, title)] += 1
	print("%d passed, %d failed" % [tally[true], tally[false]])
	OS.remove_logger(_log)
	quit(0 if tally[false] == 0 and tally[true] > 0 else 1)


## By their paths from `folder`.
func _scripts_in(folder):
	var scripts = Array(DirAccess.get_files_at(folder)).filter(func(it): return it.ends_with(".gd"))
	for area in DirAccess.get_directories_at(folder):
		scripts += _scripts_in(folder.path_join(area)).map(func(it): return area.path_join(it))
	return scripts


func _passes(script, method, title):
	var world = SubViewport.new()
	world.own_world_3d = true
	var test = script.new()
	test.logged = _log
	world.add_child(test)
	root.add_child(world)
	await test.call(method)
	var faults = test.faults if test.checks > 0 else ["it checked nothing"]
	world.queue_free()
	await process_frame
	await physics_frame
	Engine.physics_ticks_per_second = 60
	for fault in (faults + _log.take()).slice(0, MAX_FAULTS_SHOWN):
		print("FAIL %s: %s" % [title, fault])
		faults = [fault]
	return faults.is_empty()
