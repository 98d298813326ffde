extends "../../way_case.gd"
## A survey finds the way by each kind of rail, and an agent takes it.


func test_a_ladder_up_and_down():
	var build = func(size):
		line(&"ladder", [Vector3(0, 0, 3.9), Vector3(0, 7 + 2 * size, 3.9)])
		return across(0, 7 + 2 * size)
	await sweep(&"rail", &"ladder", {}, build)
	states.clear()
	agent.max_drop = 3
	check(await travel(at(0, 0, 0)) and &"ladder" in states, str(states))


func test_a_pole_that_stands_off_from_a_floor():
	var build = func(size):
		line(&"pole", [Vector3(0, 0, 3 + 0.2 * size), Vector3(0, 8 + size, 3 + 0.2 * size)])
		return across(0, 7)
	await sweep(&"rail", &"pole", {}, build)


func test_a_zipline():
	var build = func(size):
		line(&"zipline", [Vector3(0, 2.4, 3), Vector3(0, 0.6, 22 + 3 * size)])
		return across(15 + 3 * size, -2)
	await sweep(&"rail", &"zipline", {}, build)


func test_a_beam():
	var build = func(_size):
		slab(Vector3(-0.02, -0.1, 4), Vector3(0.02, 0, 14))
		line(&"beam", [Vector3(0, 0, 4), Vector3(0, 0, 14)])
		return across(10, 0)
	await sweep(&"rail", &"beam", {}, build)


func test_a_bar():
	var build = func(size):
		line(&"bar", [Vector3(-2, 2.8, 7), Vector3(2, 2.8, 7)])
		return across(7 + 0.3 * size, 0)
	await sweep(&"rail", &"swing", {}, build)


func test_a_rope():
	var build = func(size):
		line(&"rope", [Vector3(0, 7, 8), Vector3(0, 0.5, 8)])
		return across(8.5 + 0.3 * size, 0)
	await sweep(&"rail", &"swing", {}, build)


func test_a_drawn_ledge():
	var build = func(size):
		slab(Vector3(2, -1, -3), Vector3(3, 9, 20))
		var ledge = line(&"ledge", [Vector3(0, 0, 0), Vector3(-13 - size, 0, 0)])
		ledge.transform = Transform3D(Basis(Vector3.UP, -PI / 2), Vector3(2, 2.5, -2.5))
		return across(9 + size, 0)
	await sweep(&"hang", &"hang", {}, build)


func test_an_area_that_is_a_ladder():
	var build = func(size):
		var area = Area3D.new()
		area.add_to_group(&"ladder")
		area.add_child(collider_of(BoxShape3D.new()))
		area.get_child(0).shape.size = Vector3(0.8, 6 + size, 0.4)
		area.position = Vector3(0, 3 + size / 2, -3.8)
		level.add_child(area)
		return across(0, 6 + size)
	await sweep(&"rail", &"ladder", {ladder_areas_enabled = true}, build)
