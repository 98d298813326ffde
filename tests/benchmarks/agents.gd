extends "../benchmark.gd"
## What a survey and an agent cost, in a field of crates.

const Bodies = preload("bodies.gd")

const DELTA = 1.0 / 60


## Gives a square survey of that side, and the seconds that it took.
func survey_of(side):
	var dice = RandomNumberGenerator.new()
	dice.seed = 1
	ground.free()
	ground = block(Vector3(-side / 2, -1, -side / 2), Vector3(side / 2, 0, side / 2))
	var count = floori(side / 8)
	for index in count * count:
		var corner = Vector3(index % count, 0, index / count) * 8 - Vector3(side, 0, side) / 2
		var size = Vector3(dice.randf_range(1, 4), dice.randf_range(0.6, 4), dice.randf_range(1, 4))
		block(corner, corner + size).reparent(ground)
	await spawn(Vector3(0, 6, 0))
	var survey = TraversalSurvey3D.new()
	survey.body = body
	survey.size = Vector3(side, 16, side)
	ground.add_child(survey)
	var began = Time.get_ticks_msec()
	survey.start()
	await survey.finished
	await survey.create_navigation()
	var time = (Time.get_ticks_msec() - began) / 1000.0
	await ticked
	return [survey, time]


func test_surveys_of_two_sizes():
	var costs = []
	var gauge = Bodies.new()
	for side in [64.0, 200.0]:
		var before = gauge.memory()[0]
		var result = await survey_of(side)
		var corner = Vector3(side / 2 - 1, 0, side / 2 - 6)
		check(result[0].can_reach(corner, corner * Vector3(-0.9, 1, -1) + Vector3(0, 0, -5)))
		costs.append([result[1], (gauge.memory()[0] - before) / 1024.0, side * side])
		print("survey of %d m: %.1f s, %d MiB" % [side, costs[-1][0], costs[-1][1]])
	gauge.free()
	var growth = costs[1][2] / costs[0][2]
	var ratios = [0, 1].map(func(index): return costs[1][index] / growth / costs[0][index])
	print("the larger, for each square metre: time %.2f x, memory %.2f x" % ratios)


func steer_all(_index, agents):
	for agent in agents:
		agent.notification(NOTIFICATION_PHYSICS_PROCESS)
		agent.get_parent().tick(DELTA)


func test_agents_under_way():
	await survey_of(96.0)
	var bare = []
	for index in 10:
		bare.append(Bodies.Bare.new())
		bare[-1].collision_layer = 0
		bare[-1].position = Vector3(-42, 0.005, 44)
		bare[-1].move_direction = Vector3.FORWARD * 0.9
		add_child(bare[-1])
	for count in [1, 100, 500]:
		var agents = []
		for index in count:
			var member = TraversalBody3D.new()
			member.auto_tick = false
			member.collision_layer = 0
			member.position = Vector3(fmod(index * 7.3, 88) - 44, 0.005, 42)
			var agent = TraversalAgent3D.new()
			member.add_child(agent)
			add_child(member)
			agent.set_physics_process(false)
			agent.target_position = Vector3(fmod(index * 11.7, 88) - 44, 0, -47)
			agent.set_meta(&"start", member.position)
			agents.append(agent)
		var tick_bare = func(_index): bare.map(func(member): member.tick(DELTA))
		var times = await medians([tick_bare, steer_all.bind(agents)])
		var gone = agents.map(func(it): return it.get_parent().position - it.get_meta(&"start"))
		same(gone.filter(func(way): return way.length() > 10).size(), count, "under way")
		report("agent and body, each of %d" % count, times[1] / count, times[0] / 10)
		agents.map(func(agent): agent.get_parent().free())


## The microseconds of each frame until `is_done`, in order of length.
func frames_until(is_done):
	var times = []
	await ticked
	while not is_done.call(times.size()):
		var began = Time.get_ticks_usec()
		await ticked
		times.append(float(Time.get_ticks_usec() - began))
	times.sort()
	return times


func test_a_crowd_with_a_target_that_it_cannot_reach():
	await survey_of(96.0)
	var agents = []
	for index in 300:
		var member = TraversalBody3D.new()
		member.collision_layer = 0
		member.position = Vector3(fmod(index * 7.3, 88) - 44, 0.005, 42)
		agents.append(TraversalAgent3D.new())
		member.add_child(agents[-1])
		add_child(member)
	await seconds(0.5)
	var send = func(frame):
		if frame == 0:
			var aim = func(): agents.map(func(it): it.target_position = Vector3(0, 30, 0))
			get_tree().physics_frame.connect(aim, CONNECT_ONE_SHOT)
		return frame == 300
	var times = await frames_until(send)
	check(agents.all(func(it): return it.get_parent().position.z < 40), "some have not set off")
	report("worst frame of 300 agents, against the median", times[-1], times[times.size() >> 1])


func test_the_frames_of_a_survey():
	var survey = (await survey_of(96.0))[0]
	survey.start()
	var times = await frames_until(func(_frame): return not survey.is_running())
	report("worst frame of a survey, against its budget", times[-1], 8000.0)
	var is_ready = [false]
	# As in a game.
	NavigationServer3D.map_set_use_async_iterations(get_world_3d().navigation_map, true)
	survey.navigation_ready.connect(func(): is_ready[0] = true)
	get_tree().physics_frame.connect(survey.create_navigation, CONNECT_ONE_SHOT)
	times = await frames_until(func(_frame): return is_ready[0])
	check(survey.has_node("Navigation"))
	report("the same of create_navigation()", times[-1], 8000.0)
