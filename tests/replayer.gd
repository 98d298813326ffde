extends SceneTree
## Replays the histories in the file that it is given, as the second process of a test.


func _initialize():
	await physics_frame
	var test = preload("replay_case.gd").new()
	root.add_child(test)
	test.build_yard()
	await test.spawn_with_moves(Vector3.UP)
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.READ).get_var().map(test.replay)
	print("%d checks, and the faults %s" % [test.checks, test.faults])
	quit()
