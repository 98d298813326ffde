extends "../../way_case.gd"
## A survey finds each kind of way, and an agent takes it.


func test_a_mantle_and_a_catch():
	await sweep(&"mantle", &"mantle", {}, func(size): return across(0, 2 + 1.1 * size))


func test_a_drop():
	await sweep(&"drop", &"air", {}, func(size): return across(0, -5 + 4 * size))
	var speeds = links(&"drop").map(func(link): return link.get_meta(&"impact_speed"))
	near(speeds.max(), sqrt(2 * 2 / 0.09), 0.5, "impact speed")


func test_a_jump_over_a_gap():
	await sweep(&"jump", &"air", {}, func(size): return across(2.7 + 1.3 * size, 0))


func test_a_jump_and_a_catch_over_a_gap():
	await sweep(&"mantle", &"mantle", {}, func(size): return across(3 + size, 2))


func test_a_fence():
	var build = func(size):
		slab(Vector3(-2, 0, 3), Vector3(2, 1 + 0.2 * size, 3.08))
		return across(0, 0)
	await sweep(&"vault", &"vault", {}, build)


func test_a_vent_with_a_bend():
	var build = func(size):
		var sill = 0.9 + 0.9 * size
		island(-3, 14)
		slab(Vector3(-2, -0.5, 3), Vector3(2, sill, 8))
		slab(Vector3(-2, sill + 1.1, 3), Vector3(2, 7, 8))
		for corners in [[-2, 3, -1.2, 8], [-0.2, 3, 2, 5], [-1.2, 6, 0.4, 8], [1.4, 5, 2, 8]]:
			slab(Vector3(corners[0], 0, corners[1]), Vector3(corners[2], 7, corners[3]))
		return at(0, 0, 12)
	await sweep(&"crouch", &"ground", {}, build)


func test_a_pool():
	var build = func(size):
		slab(Vector3(-2, -5, 4), Vector3(2, -4, 16))
		var water = Area3D.new()
		water.add_to_group(&"water")
		water.add_child(collider_of(BoxShape3D.new()))
		water.get_child(0).shape.size = Vector3(4, 4, 12)
		water.position = Vector3(0, -2.5 + 0.3 * size, -10)
		level.add_child(water)
		for end in [3, 16]:
			slab(Vector3(-2, -5, end), Vector3(2, -1, end + 1))
		return across(12, 0)
	await sweep(&"swim", &"swim", {}, build)


func test_a_dash():
	await sweep(
		&"dash", &"dash", {dash_enabled = true}, func(size): return across(10 + size / 2, 0)
	)


func test_an_air_jump():
	var build = func(size): return across(7.5 + size / 2, 0)
	await sweep(&"jump", &"air", {air_jumps = 1, catch_enabled = false}, build)


func test_the_hook():
	var build = func(size): return across(11 + 3 * size, 6)
	await sweep(&"grapple", &"grapple", {grapple_enabled = true}, build)


func test_a_climb_network():
	var build = func(size):
		var goal = across(0, 7 + size)
		var last = null
		for index in 5:
			var point = ClimbPoint3D.new()
			point.position = Vector3(index % 2, lerpf(2.6, 7 + size, index / 4.0), -4)
			level.add_child(point)
			if last:
				var way = point.position - last.position
				last.link_to(point, Vector2(way.x, way.y).normalized(), &"jump", true)
			last = point
		last.can_mount = true
		return goal
	await sweep(&"hang", &"hang", {}, build)


func test_a_wall_run():
	var build = func(size):
		slab(Vector3(1.6, -1, 3), Vector3(2.6, 6, 13.5 + size / 2))
		return across(9.2 + size / 2, 0)
	await sweep(&"wall", &"wall_run", {wall_run_enabled = true}, build)


func test_a_wall_kick():
	var build = func(size): return across(0, 4 + 0.3 * size)
	await sweep(&"wall", &"wall_kick", {wall_kick_enabled = true}, build)


func test_a_cliff():
	var build = func(size):
		level.add_to_group(&"climbable")
		return across(0, 8 + 3 * size)
	await sweep(&"surface", &"surface", {surface_climb_enabled = true}, build)


func test_a_chimney():
	var build = func(size):
		slab(Vector3(-2, 0, 1.5 + 0.3 * size), Vector3(0.8, 14, 2 + 0.3 * size))
		return across(0, 8 + 2 * size)
	await sweep(&"wall", &"air", {wall_jump_enabled = true}, build)
