extends "../../preset_case.gd"
## The scenes in presets/, played with the keyboard in a project with no settings.

const PoseReader = preload("../../pose_reader.gd")
const NAMES = ["immersive_sim", "parkour", "adventure"]
## With the view turned by so many degrees, the keys that lead ahead and to the right.
const VIEWS = {0: [KEY_W, KEY_D], 90: [KEY_D, KEY_S], 180: [KEY_S, KEY_A], -90: [KEY_A, KEY_W]}


func test_every_preset_inherits_the_player_and_climbs_at_its_own_pace():
	wall(1.5, 0.6, 10)
	var took = {}
	for preset in NAMES:
		var base = load(PRESETS + preset + ".tscn").get_state().get_node_instance(0)
		same(base.resource_path, "res://addons/traversal/player.tscn")
		await _play(preset)
		key(KEY_SPACE)
		await until(body.is_traversing)
		var start = Engine.get_physics_frames()
		await until(func(): return not body.is_traversing())
		took[preset] = (Engine.get_physics_frames() - start) / 60.0
		same(heard, ["started", "finished"], preset)
		near(body.position.y, 1.5, 0.02, preset)
	near(took.immersive_sim, 1.0, 0.05)
	near(took.parkour, 0.4, 0.05)
	near(took.adventure, 0.67, 0.05)


func test_every_preset_has_its_own_speeds():
	var speeds = {"immersive_sim": [3, 5], "parkour": [6, 9.5], "adventure": [4.5, 7]}
	for preset in NAMES:
		await _play(preset)
		key(KEY_W)
		await seconds(0.6)
		near(speed(), speeds[preset][0], 0.05, preset)
		key(KEY_SHIFT)
		await seconds(0.6)
		near(speed(), speeds[preset][1], 0.05, preset)


func test_the_immersive_sim_has_no_dash_or_hook():
	wall(8, 10)
	for preset in ["immersive_sim", "parkour"]:
		for code in [KEY_Q, KEY_E]:
			await _play(preset)
			key(code)
			await seconds(0.5)
			same(ahead() > 0.01, preset == "parkour", "%s, key %s" % [preset, code])


func test_the_immersive_sim_hangs_before_it_climbs():
	wall(2.8)
	await _play("immersive_sim")
	await _jump_and_hang(KEY_W)
	same(body.get_phase(), &"hold")
	key(KEY_W)
	await until(func(): return "finished" in heard)
	near(body.position.y, 2.8, 0.02)


func test_only_parkour_catches_a_ledge_without_jump():
	wall(3)
	for preset in NAMES:
		await _play(preset, Vector3.UP * 2)
		key(KEY_W)
		await seconds(1)
		same("finished" in heard, preset == "parkour", preset)


func test_adventure_runs_and_climbs_whichever_way_the_camera_looks():
	wall(1.5, 3, 10)
	for degrees in VIEWS:
		await _play("adventure")
		_turn_view(degrees)
		await seconds(0.1)
		var view = _camera().global_basis.z
		key(VIEWS[degrees][0])
		await seconds(0.5)
		near(body.velocity, Vector3.FORWARD * 4.5, 0.05)
		near(_figure_faces(), Vector3.FORWARD, 0.05)
		await seconds(0.3)
		let_go()
		await seconds(0.2)
		key(KEY_SPACE)
		await seconds(1)
		same(heard, ["started", "finished"], "view %s" % degrees)
		near(_camera().global_basis.z, view, 0.001)


func test_adventure_at_rest_climbs_what_the_figure_faces():
	wall(1.5)
	await _play("adventure")
	body.rotate_y(PI)  # As the mouse does.
	await seconds(0.5)
	near(_camera().global_basis.x, Vector3.LEFT, 0.001)
	near(_figure_faces(), Vector3.FORWARD, 0.01)
	await climb()
	_turn_view(90)
	await seconds(0.5)
	near(_figure_faces(), Vector3.LEFT, 0.02)


func test_adventure_hangs_by_directions_on_the_screen():
	wall(2.8)
	for degrees in VIEWS:
		await _play("adventure")
		_turn_view(degrees)
		await _jump_and_hang(VIEWS[degrees][0])
		key(VIEWS[degrees][1])
		await seconds(0.5)
		near(body.position.x, 0.8, 0.1, "view %s" % degrees)
		near(_figure_faces(), Vector3.FORWARD, 0.02)
		near(body.get_node("Figure/StandIn/LeftHand").global_position.y, 2.8, 0.05)
		let_go()
		key(VIEWS[degrees][0])
		await until(func(): return "finished" in heard)


func test_adventure_shimmies_round_a_corner_on_one_key():
	block(Vector3(-4, 0, 0.6), Vector3(1, 2.8, 8))
	await _play("adventure")
	await _jump_and_hang(KEY_W)
	key(KEY_D)
	await seconds(3)
	same(body.get_state(), &"hang")
	check(ahead() > 2, "only %s m along the side" % ahead())
	near(_figure_faces(), Vector3.LEFT, 0.02)
	near(_camera().global_basis.x, Vector3.RIGHT, 0.001)


func test_adventure_creeps_off_an_edge_into_a_hang():
	wall(4, -2)
	await _play("adventure", Vector3.UP * 4)
	key(KEY_C)
	key(KEY_W)
	await until(func(): return body.get_phase() == &"hold")
	await seconds(0.5)
	near(body.position.y, 4 - 1.9, 0.05)
	near(_figure_faces(), Vector3.BACK, 0.02)


func test_adventure_climbs_from_a_crouch():
	wall(1.2)
	await _play("adventure")
	key(KEY_C)
	key(KEY_W)
	await seconds(0.5)
	await climb()


func test_adventure_hooks_the_middle_of_the_screen():
	wall(12, 10)
	await _play("adventure")
	_turn_view(10, 15)
	key(KEY_S)
	await seconds(0.3)
	let_go()
	await seconds(0.3)
	var middle = Plane(Vector3.BACK, -10).intersects_ray(
		_camera().global_position, -_camera().global_basis.z
	)
	key(KEY_E)
	await until(func(): return body.get_state() == &"grapple")
	near(body.get_grapple_anchor(), middle, 0.03)


func test_adventure_dives_only_when_the_view_is_lowered():
	ground.position.y -= 8
	block(Vector3(-30, -8, -30), Vector3(30, 1.35, 30), Area3D.new()).add_to_group(&"water")
	await _play("adventure")
	key(KEY_W)
	await seconds(1.5)
	same(body.get_phase(), &"surface")
	_turn_view(0, -55)
	await seconds(1.5)
	same(body.get_phase(), &"dive")


func test_only_the_freerunner_has_arms_in_first_person():
	wall(1.5)
	for preset in ["immersive_sim", "parkour"]:
		await _play(preset)
		same(body.find_children("*", "Skeleton3D"), [], preset)
	await _play("freerunner")
	var drawn = PoseReader.new(body.get_node("FirstPerson/Skeleton"))
	key(KEY_SPACE)
	var gaps = []
	var top = Plane(Vector3.UP, 1.5)
	await seconds(0.1)
	await seconds(0.3, func(): gaps.append(absf(top.distance_to(drawn.place("LeftHand")))))
	check(gaps.min() < 0.1, "the hand comes within %s m of the top" % gaps.min())


func test_the_freerunner_runs_a_wall_jumps_off_it_and_jumps_again():
	block(Vector3(0.5, 0, 5), Vector3(1, 9, 40))
	await _play("freerunner")
	key(KEY_W)
	key(KEY_SHIFT)
	await until(func(): return ahead() > 5)
	await press(KEY_SPACE)
	await seconds(0.5)
	same(body.get_state(), &"wall_run")
	near(_camera().global_rotation_degrees.z, 12, 1)
	for jump in 3:
		await press(KEY_SPACE)
		await seconds(0.3)
	same(heard.count("jumped"), 3)
	check(body.position.x < -2 and speed() >= 9.4, str(body.position))


func test_the_explorer_climbs_a_ladder_and_a_cliff_from_any_view():
	var cliff = wall(5, 1)
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[Vector3(0, 0, -0.9), Vector3(0, 5, -0.9)].map(ladder.curve.add_point)
	add_child(ladder)
	for state in [&"ladder", &"surface"]:
		for view in VIEWS:
			await _play("explorer")
			_turn_view(view)
			key(VIEWS[view][0])
			await seconds(0.4)
			if state == &"surface":
				await press(KEY_SPACE)
			await seconds(0.5)
			same(body.get_state(), state, str(view))
			near(_figure_faces(), Vector3.FORWARD, 0.05, str(view))
			await until(body.is_on_floor)
			near(body.position.y, 5, 0.02, str(state, view))
		ladder.enabled = false
		cliff.add_to_group(&"climbable")
