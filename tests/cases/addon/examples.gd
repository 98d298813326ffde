extends "../../input_case.gd"
## The scenes in examples/, played with the keyboard in a project with no settings.

const PoseReader = preload("../../pose_reader.gd")
const EXAMPLES = "res://addons/traversal/examples/"

var scene
var playbacks = []


func open(example, body_name = "Player"):
	ground.free()
	scene = load(EXAMPLES + example + ".tscn").instantiate()
	add_child(scene)
	body = scene.get_node(body_name)
	body.traversal_started.connect(func(plan): heard.append(String(plan.kind)))
	body.traversal_refused.connect(func(why): heard.append("refused:" + why))
	await seconds(0.2)
	check(scene.is_ancestor_of(get_viewport().get_camera_3d()), "a camera")
	check(scene.get_node("Help").text, "a label")


func open_idle_ai():
	ground.free()
	scene = load(EXAMPLES + "ai.tscn").instantiate()
	body = scene.get_node("Runner")
	body.waypoints.clear()
	add_child(scene)
	await seconds(0.1)


func surveys():
	return scene.find_children("*", "TraversalSurvey3D", true, false)


func waypoints_reached(count):
	var reached = []
	body.waypoint_reached.connect(func(index): reached.append(index))
	# A survey works in real time, so the limit starts after it.
	for survey in surveys().filter(func(it): return it.is_running()):
		await survey.finished
	await until(func(): return reached.size() >= count, 40)
	return reached


## The names of the sounds that have started since the last call.
func take_sounds():
	var names = []
	for player in scene.get_node("Sounds").get_children():
		if player.has_stream_playback():
			names.append(String(player.name))
			var playback = weakref(player.get_stream_playback())
			player.stop()
			# The mixer lets go in real time, and what it still holds at exit is a leak.
			playbacks.append(playback)
	return names


func wait_for_the_mixer():
	take_sounds()
	scene.free()
	var is_held = func(playback): return playback.get_ref() != null
	for attempt in 300:
		if playbacks.any(is_held):
			OS.delay_msec(10)
			await ticked
	check(not playbacks.any(is_held), "a sound is still held")


func test_own_controller_climbs_ahead_and_sideways():
	await open("own_controller")
	key(KEY_UP)
	await seconds(1)
	key(KEY_UP, false)
	await press(KEY_RIGHT)
	await seconds(0.2)
	await press(KEY_SPACE)
	await seconds(1.2)
	near(body.position.y, 1.5 + 1, 0.02)
	body.position = Vector3(-3, 1.01, -3)
	key(KEY_LEFT)
	await seconds(0.5)
	await press(KEY_SPACE)
	key(KEY_LEFT, false)
	await seconds(1.2)
	near(body.position.y, 0.8 + 1, 0.02)
	same(heard, ["mantle", "mantle"])


func test_own_controller_moves_as_it_does_without_its_marked_lines():
	await open("own_controller")
	var lines = Array(body.get_script().source_code.split("\n"))
	var kept = lines.filter(func(line): return not ("# Added" in line or "# Changed" in line))
	check(lines.size() - kept.size() < 10, "fewer than ten marked lines")
	var stock = GDScript.new()
	stock.source_code = "\n".join(["extends CharacterBody3D"] + kept)
	same(stock.reload(), OK)
	var twin = stock.new()
	twin.add_child(collider_of(CapsuleShape3D.new()))
	var apart = Vector3.RIGHT * 3
	twin.position = body.position + apart
	add_child(twin)
	await seconds(0.2)
	key(KEY_DOWN)
	await seconds(0.2)
	near(speed(), 5, 0.001)
	await press(KEY_SPACE)
	check(body.velocity.y > 4, "a jump")
	await seconds(1.5, func(): near(body.position + apart, twin.position, 0.01))


func test_the_ai_goes_round_twice():
	await open("ai", "Runner")
	same(await waypoints_reached(12), range(6) + range(6))
	same(heard.count("mantle"), 4)
	same(surveys().size(), 1)


func test_the_ai_uses_the_navigation_that_a_level_has():
	await open_idle_ai()
	var survey = TraversalSurvey3D.new()
	survey.body = body
	survey.size = Vector3(16, 8, 30)
	scene.add_child(survey)
	survey.start()
	await survey.finished
	await survey.create_navigation()
	body.waypoints.assign(scene.get_node("Waypoints").get_children())
	same(await waypoints_reached(6), range(6))
	same(surveys(), [survey])


func test_the_ai_script_surveys_once_for_bodies_of_a_users_own():
	await open_idle_ai()
	var script = body.get_script()
	body.free()
	var runners = [script.new(), script.new()]
	for index in 2:
		runners[index].climb_trigger = TraversalBody3D.TRIGGER_MANUAL
		runners[index].position = Vector3(index * 20, 0.01, 0)
		var goal = Marker3D.new()
		goal.position = [Vector3(0, 1.5, -5.5), Vector3(20, 0, -5)][index]
		runners[index].waypoints.append(goal)
		[goal, runners[index]].map(scene.add_child)
	await seconds(0.1)
	for runner in runners:
		body = runner
		same(await waypoints_reached(1), [0])
	same(surveys().size(), 1)


func test_stamina_runs_out_and_comes_back():
	await open("stamina")
	var bar = scene.get_node("Bar")
	var at_the_ledge = Vector3(0, 0.005, -3.4)
	for left in [55, 10]:
		body.position = at_the_ledge
		await seconds(0.05)
		await press(KEY_SPACE)
		await until(func(): return not body.is_traversing())
		near(bar.value, left, 1.5)
	body.position = at_the_ledge
	await seconds(0.05)
	key(KEY_W)
	key(KEY_SPACE)
	await seconds(0.1)
	check(bar.modulate.g < 0.5, "the bar flashes")
	await seconds(1)
	key(KEY_W, false)
	key(KEY_SPACE, false)
	same(heard, ["mantle", "mantle", "refused:vetoed"])
	near(body.position.y, 0, 0.02)
	await seconds(6)
	await press(KEY_SPACE)
	await seconds(1)
	near(body.position.y, 1.5, 0.02)


func test_the_puppet_waves_after_a_climb_and_dashes_by_its_own_clip():
	await open("animation_and_sound")
	var puppet = body.get_node("Figure/Puppet")
	var clips = puppet.get_node("Animation")
	var drawn = PoseReader.new(puppet.get_node("Humanoid/Skeleton"))
	var is_waving = func(): return drawn.place("RightHand").y > drawn.place("Head").y
	check(not body.get_node("Figure/StandIn").visible)
	key(KEY_W)
	var swings = []
	await seconds(0.8, func(): swings.append(drawn.pose("LeftUpperLeg").basis.get_euler().x))
	check(swings.max() - swings.min() > 0.6, "the leg swings")
	key(KEY_W, false)
	await press(KEY_SPACE)
	await until(func(): return not body.is_traversing())
	await seconds(0.8)
	check(is_waving.call(), "it waves")
	await seconds(1.5)
	check(not is_waving.call(), "it has stopped waving")
	key(KEY_C)
	await seconds(0.5)
	check(drawn.place("Head").y < 1.5 + 1, "the head ducks")
	key(KEY_C, false)
	await seconds(0.5)
	key(KEY_Q)
	await until(func(): return body.get_state() == &"dash" and body.get_progress() > 0.7)
	same(clips.assigned_animation, &"dash")
	near(clips.current_animation_position, body.get_progress(), 0.12)
	check(drawn.place("LeftLowerLeg").y > drawn.place("RightLowerLeg").y + 0.05, "a knee is up")
	await wait_for_the_mixer()


func test_steps_sound_as_the_puppets_feet_come_down():
	await open("animation_and_sound")
	scene.get_node("Sounds").animator.stepped.connect(func(_foot): heard.append("Step"))
	var sounds = []
	key(KEY_S)
	await seconds(1.5, func(): sounds.append_array(take_sounds()))
	check(sounds.size() >= 3, "steps in %s" % [sounds])
	same(sounds, heard)
	await wait_for_the_mixer()


func test_climbs_and_landings_sound_once_and_not_in_a_replay():
	await open("animation_and_sound")
	same(take_sounds(), [])
	body.get_node("Input").free()
	body.get_node("Orbit").free()
	body.auto_tick = false
	var start = body.save_state()
	var runs = []
	for run in 2:
		body.load_state(start)
		body.move_direction = Vector3.FORWARD
		var sounds = []
		for tick in 180:
			body.wants_jump = tick == 50
			body.tick(1.0 / 60)
			sounds += take_sounds()
		runs.append(sounds)
	same(heard, ["mantle", "mantle"])
	same(runs, [["Climb", "Land"], []])
	for player in scene.get_node("Sounds").get_children():
		check(player.stream.data.count(0) < player.stream.data.size() / 2.0, "not silence")
	await wait_for_the_mixer()


func test_the_boulder_problem_can_be_topped():
	await open("bouldering")
	key(KEY_W)
	await seconds(0.7)
	key(KEY_W, false)
	await press(KEY_TAB)
	var climber = scene.get_node("Climber")
	for move in "1C 2Foot3 3Foot4 0D 1E 2A 3B 0F 3C 2Foot5 1Top 0Top".split(" "):
		climber.drag(int(move[0]), scene.get_node("Ladder/" + move.substr(1)).global_position)
		await seconds(1)
		check(climber.release(int(move[0])), move)
	await seconds(2)
	near(body.position.y, 4, 0.02)


func test_own_moves_glide_off_the_tower_and_pound_the_ground():
	await open("own_moves")
	body.landed.connect(heard.append)
	key(KEY_W)
	await until(func(): return body.position.y < 4.5)
	key(KEY_SPACE)
	await seconds(0.8)
	same(body.get_state(), &"glide")
	near(body.velocity, Vector3(0, -1.5, -8), 0.01)
	await press(KEY_CTRL)
	let_go()
	same(body.get_phase(), &"wind_up")
	await seconds(1)
	same([heard, body.get_state()], [[25.0], &"ground"])
	for file in ["glide", "ground_pound"]:
		check(FileAccess.get_file_as_string(EXAMPLES + "moves/%s.gd" % file).count("\n") < 40)


func test_action_aims_rolls_and_is_knocked_down():
	await open("action")
	var figure = body.get_node("Figure")
	Input.action_press(&"grapple")
	Input.action_press(&"move_right")
	await seconds(1)
	check(body.velocity.x > 4 and figure.get_node("Blaster").visible)
	near(-figure.global_basis.z, Vector3.FORWARD, 0.05)
	near(get_viewport().get_camera_3d().global_position - body.position, Vector3(0.55, 2, 1.8), 0.4)
	Input.action_release(&"grapple")
	Input.action_release(&"move_right")
	await seconds(0.5)
	var start = body.position
	Input.action_press(&"dash")
	await until(func(): return body.get_state() == &"dodge")
	Input.action_release(&"dash")
	await until(func(): return body.get_state() == &"ground")
	near(body.position, start + Vector3.FORWARD * 3.36, 0.3)
	body.teleport(Vector3(2, 0.01, 7))
	await until(func(): return body.get_state() == &"down", 6)
