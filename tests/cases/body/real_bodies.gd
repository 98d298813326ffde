extends "../../fixtures/course.gd"
## The same course, with bodies as games set them up.


func bystander(at):
	var other = TraversalBody3D.new()
	other.position = at * Vector3(1, 1, -1) + Vector3.UP * 0.005
	add_child(other)
	return other


func run_with_up(turn):
	await run_plain()
	rotation_degrees = turn
	build_boxes()
	await matches_plain()


func run_at_size(factor):
	await run_plain()
	size = factor
	build_boxes()
	await matches_plain()


## Checks that nothing moves while `property` of `object` is `value`.
func freeze(object, property, value):
	var usual = object[property]
	object[property] = value
	# A new time scale starts with the next frame.
	await get_tree().process_frame
	var before = [body.position, body.velocity, body.get_state(), body.get_progress()]
	for frame in 20:
		await get_tree().process_frame
	same([body.position, body.velocity, body.get_state(), body.get_progress()], before)
	object[property] = usual


func test_under_a_turned_parent():
	await run_with_up(Vector3(0, 127, 0))


func test_upright_under_a_tilted_parent():
	await run_plain()
	build_boxes()
	await enter()
	var parent = Node3D.new()
	parent.rotation_degrees = Vector3(25, 127, -40)
	parent.position = Vector3(3, 1, 2)
	add_child(parent)
	body.reparent(parent)
	await seconds(0.1)
	await matches_plain()


func test_up_along_x():
	await run_with_up(Vector3(0, 0, -90))


func test_up_along_z():
	await run_with_up(Vector3(90, 0, 0))


func test_upside_down():
	await run_with_up(Vector3(0, 0, 180))


func test_up_along_no_axis():
	await run_with_up(Vector3(35, 70, -50))


func test_half_the_size():
	await run_at_size(0.5)


func test_twice_the_size():
	await run_at_size(2.0)


func test_characters_on_another_layer_in_the_way():
	await run_plain()
	build_boxes()
	for at in [Vector3(0, 0, 1), Vector3(0, 1.5, 6.4), Vector3(0, 1.5, 9.7)]:
		var other = bystander(at)
		other.collision_layer = 2
		other.auto_tick = false
	ghosts = true
	await matches_plain()


func test_characters_close_beside_the_way():
	await run_plain()
	build_boxes()
	for at in [Vector3(0.75, 0, 1), Vector3(-0.75, 1.5, 6.4), Vector3(0.75, 1.5, 9.7)]:
		bystander(at)
	await matches_plain()


func test_a_character_on_the_landing_blocks_it_until_it_leaves():
	pierced(Rect2(-0.45, 1.5, 0.9, 2))
	var other = bystander(Vector3(0, 1.5, 1))
	await spawn()
	same(body.find_traversal(), null)
	other.position.z -= 2
	await seconds(0.1)
	await climb()
	near(body.position.y, 1.5, 0.02)


func test_slow_and_fast_time():
	await run_plain()
	for time_scale in [0.25, 2.0]:
		Engine.time_scale = time_scale
		build_boxes()
		await matches_plain("time scale %s" % time_scale)
		clear()
	Engine.time_scale = 1


func test_a_pause_in_each_walk_and_move():
	await run_plain()
	build_boxes()
	interruption = freeze.bind(get_tree(), "paused", true)
	await matches_plain("", 0.001)


func test_time_that_stops_in_each_walk_and_move():
	await run_plain()
	build_boxes()
	interruption = freeze.bind(Engine, "time_scale", 0.0)
	await matches_plain("", 0.001)
