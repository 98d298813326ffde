extends "../hold_case.gd"
## What the moves on walls and rails cost, against a CharacterBody3D that only falls and slides.

const Bodies = preload("bodies.gd")
const Benchmark = preload("../benchmark.gd")
const TICKS = 20

var _timer = Benchmark.new()


func _ready():
	super()
	add_child(_timer)
	_timer.ground.free()


func _bare_walk():
	var bare = Bodies.Bare.new()
	bare.collision_layer = 0
	bare.move_direction = Vector3.BACK
	add_child(bare)
	return func(_index):
		bare.position = Vector3(-6, 0.001, -6)
		range(TICKS).map(func(_tick): bare.tick(1.0 / 60))


## Each round loads the same state, so the load is timed by itself and taken off.
func _compare(label, state):
	body.auto_tick = false
	var saved = body.save_state()
	var play = func(_index):
		body.load_state(saved)
		range(TICKS).map(func(_tick): body.tick(1.0 / 60))
	var times = await _timer.medians(
		[_bare_walk(), func(_index): body.load_state(saved), play], 100
	)
	same(body.get_state(), state, label)
	_timer.report(
		"tick, %s, to a bare walking one" % label, (times[2] - times[1]) / TICKS, times[0] / TICKS
	)


func test_each_move_against_bare_walking():
	for title in SCENES:
		await stage(title)
		await enter(title)
		if title == "ledge":
			await seconds(0.5)
			body.climb_direction = Vector2.RIGHT
		await _compare(title, state_of(title))
	await stage("beam")
	line.free()
	body.landing_roll_enabled = true
	body.wants_crouch = true
	body.position.y = 4
	await until(func(): return body.get_state() == &"roll")
	await _compare("roll", &"roll")


func test_finding_a_rail_among_many_against_few():
	var jobs = []
	for count in [10, 10000]:
		var world = SubViewport.new()
		world.own_world_3d = true
		add_child(world)
		for index in count:
			# They are out of reach, so that each search looks at its neighbours and takes none.
			var left = Vector3(3 * (index % 10), 3.5, 12 * floori(index / 10.0))
			rail(&"bar", [left, left + Vector3.RIGHT * 2], world)
		var seeker = TraversalBody3D.new()
		seeker.auto_tick = false
		world.add_child(seeker)
		jobs.append(func(_index): range(10).map(func(_try): check(not seeker.try_grab())))
	var times = await _timer.medians(jobs)
	_timer.report("try_grab(), 10,000 rails to 10", times[1] / 10, times[0] / 10)
