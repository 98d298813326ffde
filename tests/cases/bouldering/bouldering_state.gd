extends "../../boulder_case.gd"
## What a limb climber says of a release, how holds look, fitting it to a model, and saving it.

const CLIMBER = preload("res://addons/traversal/bouldering/climber.tscn")
const HUMANOID = preload("res://addons/traversal/humanoid/humanoid.tscn")
const PoseReader = preload("../../pose_reader.gd")


func test_a_preview_says_what_a_release_then_does():
	set_ladder()
	var refusals = []
	climber.release_refused.connect(func(_limb, hold, reason): refusals.append([hold, reason]))
	var hold = hold_at(0.95, 2)
	var foothold = problem.get_child(5)
	for case in [
		[Vector3(0.95, 2, -3), hold, &""],
		[Vector3(0.85, 1.75, -3), hold, &"too_far"],
		[Vector3(0, 1.3, -3), foothold, &"wrong_limb"],
		[Vector3(1, 1.2, -2.4), null, &"no_hold"],
	]:
		refusals.clear()
		climber.start_problem(problem, null)
		climber.drag(1, case[0])
		await seconds(1)
		same(climber.preview_release(1), {"hold": case[1], "reason": case[2]})
		same(climber.release(1), case[2] == &"")
		await seconds(0.1)
		same(refusals, [case.slice(1)] if case[2] else [])


func test_a_shown_hold_follows_its_type_and_is_gone_while_it_has_crumbled():
	set_ladder()
	var hold = problem.right_hand
	hold.hold_type = load(HOLDS % "crumbling").duplicate()
	hold.hold_type.mesh_size = Vector3(0.5, 0.1, 0.2)
	near((look_of(hold).transform * look_of(hold).get_aabb()).size, Vector3(0.5, 0.1, 0.2), 1e-4)
	hold.hold_color = Color.RED
	same(look_of(hold).material_override.albedo_color, Color.RED)
	var copy = hold.duplicate()
	same([copy.get_child_count(true), copy.get_child_count()], [1, 0])
	copy.free()
	climber.start_problem(problem, null)
	await until(func(): return not look_of(hold).visible)
	var saved = climber.save_state()
	climber.start_problem(problem, null)
	check(look_of(hold).visible, "after a restart")
	climber.load_state(saved)
	check(not look_of(hold).visible, "after a load")
	climber.free()
	check(look_of(hold).visible, "after the climber has gone")
	hold.show_hold = false
	check(not look_of(hold).visible)


func test_a_model_of_any_size_is_measured_and_keeps_its_hands_on_the_holds():
	for size in [0.8, 1.0, 1.2]:
		var model = HUMANOID.instantiate()
		model.scale *= size
		var scene = CLIMBER.instantiate()
		scene.model_scene = PackedScene.new()
		scene.model_scene.pack(model)
		model.free()
		set_ladder("jug", 3, scene)
		near(climber.arm_length, 0.68 * size, 0.06)
		near(climber.body_height, 1.75 * size, 0.15)
		var skeleton = climber.find_children("*", "Skeleton3D", true, false)[0]
		var reader = PoseReader.new(skeleton)
		var moves = await climber.solve(problem)
		climber.play(problem)
		for move in moves:
			await make(move)
			await seconds(0.3)
			near(reader.place("LeftHand"), climber.get_limb_position(0), 0.2 * size, "wrist")
		check(is_on_top())
		[climber, problem].map(func(node): node.free())
	climber = LimbClimber3D.new()
	add_child(climber)
	check(not climber.fit_to(ground))
	warned(["no Skeleton3D"])


func test_a_climb_goes_on_in_a_new_scene_from_the_middle_of_any_move():
	set_ladder("crimp", 3)
	var moves = await climber.solve(problem)
	for count in moves.size() - 1:
		await tops_with(moves.slice(0, count))
		climber.drag(moves[count].limb, moves[count].target)
		await seconds(0.05)
		var before = [climber.stamina, climber.move_count]
		var torso = climber.get_torso_transform().origin
		var saved = climber.save_state()
		[climber, problem].map(func(node): node.free())
		set_ladder("crimp", 3)
		check(climber.load_state(saved))
		same([climber.stamina, climber.move_count], before)
		near(climber.get_torso_transform().origin, torso, 1e-4)
		for move in moves.slice(count):
			await make(move)
		same(problem.best_moves, moves.size(), "from move %s" % count)


func test_bad_bytes_change_nothing():
	set_ladder()
	same(climber.save_state(), PackedByteArray())
	climber.start_problem(problem, null)
	var saved = climber.save_state()
	await make({"limb": 1, "target": problem.get_child(6).global_position})
	check(not climber.load_state(saved.slice(0, -3)))
	warned(["damaged"])
	problem.right_hand.enabled = false
	check(not climber.load_state(saved))
	warned(["ClimbPoint3D2", "missing"])
	same(climber.move_count, 1)
	check(climber.load_state(PackedByteArray()) and not climber.has_pose())


func test_the_scene_takes_its_body_and_the_camera_back_after_a_load():
	await spawn(Vector3(0, 0, -2.3))
	var scene = CLIMBER.instantiate()
	scene.body = body
	set_ladder("jug", 2, scene)
	var moves = await climber.solve(problem)
	climber.play(problem)
	await make(moves[0])
	var saved = [body.save_state(), climber.save_state()]
	for is_paused in [false, true]:
		climber.leave()
		body.teleport(Vector3(5, 0, 5), Vector3.FORWARD)
		await seconds(0.5)
		get_tree().paused = is_paused
		check(body.load_state(saved[0]) and climber.load_state(saved[1]))
		await get_tree().create_timer(0.1).timeout
		get_tree().paused = false
		await seconds(0.2)
		check(climber.is_playing() and body.get_state() == &"boulder", body.get_state())
		for move in moves.slice(1):
			await make(move)
		await until(func(): return body.get_state() == &"ground")
		near(body.position.y, 3.5, 0.02)


func test_a_climb_that_is_loaded_as_the_scene_starts_is_kept():
	set_ladder()
	await tops_with((await climber.solve(problem)).slice(0, 3))
	var saved = climber.save_state()
	climber.free()
	climber = CLIMBER.instantiate()
	climber.problem = problem
	add_child(climber)
	climber.load_state(saved)
	await seconds(0.2)
	same([climber.move_count, climber.is_playing()], [3, true])


func test_the_player_stays_on_a_wall_that_moves_under_the_ghost():
	set_ladder("jug", 6, CLIMBER.instantiate())
	climber.play(problem)
	var coach = climber.get_node("SolverCoach")
	await coach.show_ghost()
	await seconds(3, func(): problem.position.x += 0.003)
	coach.dismiss()
	await seconds(0.5)
	same(climber.get_hold(0), problem.left_hand)
