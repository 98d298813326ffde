extends "../../fixtures/course.gd"
## Collision exceptions, set from either side.


## Panes across the walk and each move, and a slab that would be a ledge of its own.
func obstacles():
	var panes = [1.0, 5.8, 6.2, 9.1, 13.2].map(
		func(at): return block(Vector3(-2, 0, at), Vector3(2, 7, at + 0.05))
	)
	return panes + [block(Vector3(-2, 0, 5.9), Vector3(2, 1.9, 8))]


func test_exceptions_that_the_body_has():
	await run_plain()
	build_boxes()
	await enter()
	for obstacle in obstacles():
		body.add_collision_exception_with(obstacle)
	ghosts = true
	await matches_plain()


func test_exceptions_that_the_obstacles_have():
	await run_plain()
	build_boxes()
	await enter()
	for obstacle in obstacles():
		obstacle.add_collision_exception_with(body)
	ghosts = true
	await matches_plain()


func test_a_freed_projectile_leaves_no_error_behind():
	wall(1.2)
	await spawn()
	var projectile = block(Vector3(9, 1, 0), Vector3(10, 2, 1))
	body.add_collision_exception_with(projectile)
	await seconds(0.05)
	projectile.free()
	await climb()
	same(logged.take(), [])


func test_an_obstacle_keeps_its_exception_beside_a_freed_one():
	var ghost = wall(1.2)
	var gone = block(Vector3(9, 1, 0), Vector3(10, 2, 1))
	await spawn()
	ghost.add_collision_exception_with(body)
	ghost.add_collision_exception_with(gone)
	gone.free()
	# The engine logs an error of its own about the freed body, which must come only once.
	Engine.print_error_messages = false
	check(not body.find_traversal())
	Engine.print_error_messages = true
	check(not body.find_traversal())
