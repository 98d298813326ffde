extends "../benchmark.gd"
## CPU time against a baseline that alternates with it. Only the answers are checked.


func test_climbers_against_bare_walking():
	wall(6)
	var places = [Vector2(-0.3, 2), Vector2(0.3, 2), Vector2(-0.3, 0.7), Vector2(0.3, 0.7)]
	var holds = places.map(func(at): return grip(Vector3(at.x, at.y, 0.6)))
	var crowds = [[], [], []]
	for index in 10:
		var bare = CharacterBody3D.new()
		bare.add_child(collider_of(CapsuleShape3D.new()))
		bare.position = Vector3(-20, 1.01, 10 + 2 * index)
		add_child(bare)
		crowds[0].append(bare)
		for crowd in crowds.slice(1):
			crowd.append(LimbClimber3D.new())
			crowd[-1].auto_tick = false
			add_child(crowd[-1])
			crowd[-1].start_on.callv(holds)
			range(5).map(func(_second): crowd[-1].tick(1))
	var walk = func(_index):
		for bare in crowds[0]:
			bare.velocity = Vector3(4.5, bare.velocity.y - 9.8 / 60, 0)
			bare.move_and_slide()
	var climb_on = func(index):
		for climber in crowds[1]:
			climber.drag(1, Vector3(0.3 + 0.4 * sin(index / 10.0), 2.5, -0.6))
			climber.tick(1.0 / 60)
	var rest = func(_index):
		for climber in crowds[2]:
			climber.tick(1.0 / 60)
	var times = await medians([walk, climb_on, rest])
	check((crowds[1] + crowds[2]).all(func(climber): return climber.is_climbing()))
	report("climber, dragging, to a bare walking tick", times[1] / 10, times[0] / 10)
	report("climber, at rest, to a bare walking tick", times[2] / 10, times[0] / 10)


func test_finding_grips_among_many_against_few():
	var jobs = []
	for count in [10, 10000]:
		var world = SubViewport.new()
		world.own_world_3d = true
		add_child(world)
		for index in count:
			# They face away, so that each search looks at its neighbours and catches none.
			grip(Vector3(2 * (index % 100), 2 + 4 * floori(index / 100.0), 0.6), 180, world)
		var seeker = TraversalBody3D.new()
		seeker.auto_tick = false
		world.add_child(seeker)
		jobs.append(func(_index): range(10).map(func(_try): check(not seeker.try_grab())))
	var times = await medians(jobs)
	report("try_grab(), 10,000 points to 10", times[1] / 10, times[0] / 10)
