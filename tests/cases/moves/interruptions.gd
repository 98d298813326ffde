extends "../../case.gd"
## Moves that the level or a script interferes with.

var ledge


func start_and_get_midway(base = StaticBody3D.new()):
	ledge = wall(2.0, 0.6, 4.0, base)
	await spawn()
	body.try_traverse()
	await until(func(): return body.position.y > 0.5)


func test_input_is_ignored_and_the_floor_let_go():
	await start_and_get_midway()
	body.move_direction = Vector3.RIGHT
	body.wants_crouch = true
	check(not body.is_on_floor())
	check(body.get_progress() > 0 and body.get_progress() < 1)
	check(not body.try_traverse())
	same(body.find_traversal(), null)
	await until(func(): return not body.is_traversing())
	near(body.position.x, 0, 0.001)
	same(heard, ["started", "refused:busy", "finished"])


func test_a_cancelled_body_falls_though_jump_is_held():
	await start_and_get_midway()
	body.wants_jump = true
	body.move_direction = Vector3.FORWARD
	await ticked
	body.cancel_traversal()
	same([body.get_state(), body.velocity], [&"air", Vector3.ZERO])
	await seconds(0.35)
	same(heard.slice(0, 2), ["started", "cancelled:cancelled"])
	check(not body.is_traversing())


func test_a_freed_base_cancels():
	await start_and_get_midway()
	ledge.free()
	await ticked
	same(heard, ["started", "cancelled:base_lost"])


func test_a_base_that_loses_its_collision_does_not_finish_in_the_air():
	await start_and_get_midway()
	ledge.get_child(0).disabled = true
	await seconds(1)
	same(heard, ["started", "cancelled:no_landing"])


func test_a_teleport_cancels_and_is_kept():
	await start_and_get_midway()
	body.position = Vector3(10, 0, 10)
	await seconds(0.2)
	same(heard, ["started", "cancelled:teleported"])
	near(body.position, Vector3(10, 0, 10), 0.01)


func test_leaving_the_tree_cancels():
	await start_and_get_midway()
	remove_child(body)
	same(heard, ["started", "cancelled:not_in_tree"])
	add_child(body)
	await seconds(1)
	same(body.get_state(), &"ground")


func test_a_closing_door_cancels_and_leaves_the_body_free():
	var door = block(Vector3(-2, 4.2, -2), Vector3(2, 4.3, 2), AnimatableBody3D.new())
	await start_and_get_midway()
	var close = func():
		check(not is_inside(), "inside at %s" % body.position)
		door.position.y = maxf(door.position.y - 0.05, 2.5)
	await seconds(1, close)
	same(heard, ["started", "cancelled:path_blocked"])


func test_the_route_rides_a_base_that_moves_and_turns():
	for rate in RATES:
		await set_rate(rate)
		ledge = block(Vector3(-1.5, 0.3, 0.6), Vector3(1.5, 1.5, 3.6), AnimatableBody3D.new())
		await spawn()
		var landing = ledge.to_local(body.find_traversal().landing)
		body.try_traverse()
		while body.is_traversing():
			ledge.transform = ledge.transform.translated(Vector3(3, 2, 1) / rate).rotated_local(
				Vector3.UP, 1.0 / rate
			)
			await ticked
			check(not is_inside())
		same(heard, ["started", "finished"])
		near(ledge.to_local(body.position), landing, 0.02)
		check(body.is_on_floor())
		ledge.free()


func test_a_handler_may_cancel():
	wall(1.2)
	await spawn()
	body.traversal_started.connect(func(_plan): body.cancel_traversal())
	body.try_traverse()
	same([heard, body.is_traversing()], [["started", "cancelled:cancelled"], false])


func test_a_handler_may_start_the_next_climb():
	wall(1.0)
	wall(2.2, 1.6)
	await spawn()
	var plans = []
	body.traversal_started.connect(plans.append)
	body.traversal_finished.connect(func(plan): same(plan, plans[-1]))
	body.traversal_finished.connect(func(_plan): body.try_traverse())
	body.try_traverse()
	await seconds(2)
	same(heard, ["started", "finished", "started", "finished", "refused:no_obstacle"])
	near(body.position.y, 2.2, 0.02)


func test_a_handler_that_always_retries_does_not_hang():
	await spawn()
	body.traversal_refused.connect(func(_reason): body.try_traverse())
	body.try_traverse()
	check(heard.size() in range(2, 100))


func test_a_handler_may_free_the_body():
	wall(1.2)
	for event in [&"traversal_started", &"traversal_finished"]:
		await spawn()
		body.connect(event, func(_plan): body.queue_free())
		await tap(&"wants_jump")
		await seconds(1)
		check(not is_instance_valid(body))
		same(heard.size(), 2, event)


func test_a_handler_may_free_the_level_that_the_body_is_in():
	wall(1.2)
	await spawn()
	var holder = Node3D.new()
	add_child(holder)
	body.reparent(holder)
	body.traversal_finished.connect(func(_plan): holder.free())
	body.try_traverse()
	await seconds(1)
	check(not is_instance_valid(body))


func test_a_veto_may_call_anything():
	wall(1.2)
	await spawn()
	body.traversal_veto = func(_plan):
		check(not body.find_traversal() and not body.try_traverse())
		same(body.get_state(), &"ground")
		body.tick(0.1)
		body.cancel_traversal()
		body.radius = 0.3
		return false
	await climb()
	same(heard, ["refused:busy", "started", "finished"])


func test_a_veto_may_remove_or_free_the_body():
	wall(1.2)
	await spawn()
	body.traversal_veto = func(_plan): remove_child(body)
	await tap(&"wants_jump")
	check("started" not in heard)
	await spawn()
	body.traversal_veto = func(_plan): body.free()
	body.wants_jump = true
	await seconds(0.1)
	check(not is_instance_valid(body))
