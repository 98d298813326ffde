extends "../../move_case.gd"
## A script gets the same answers inside a move's callbacks, and inside a veto, as outside.


func _answers():
	return [body.find_grapple_target(), body.get_floor_collider(), body.is_crouching()]


func test_the_hook_and_the_floor_are_found_in_every_callback_and_in_a_veto():
	wall(2)
	await spawn()
	var outside = _answers()
	check(outside[0] and outside[1])
	var inside = []
	var ask = func(): inside.append(_answers())
	var move = add_move()
	move.asked = func(): return ask.call() == null
	move.at_start = ask
	move.each_tick = func(_delta): ask.call()
	move.at_end = ask
	move.goes_on = false
	await ticked
	move.enabled = false
	body.traversal_veto = func(_plan): return ask.call() != null
	check(body.find_traversal())
	same(inside.size(), 5)
	for answers in inside:
		near(answers[0].get("position", Vector3.INF), outside[0].position, 0.001)
		same(answers.slice(1), outside.slice(1))


func test_a_leap_is_found_from_a_move_that_may_take_over_from_the_hang():
	wall(6)
	grip(Vector3(0, 2.5, 0.6))
	var next = grip(Vector3(1.5, 2.5, 0.6))
	await catch()
	body.ledge_leap_enabled = true
	var found = []
	var move = add_move()
	move.precedence = TraversalMove.PRECEDENCE_HANG + 1
	move.asked = func():
		found.append(body.find_leap_target(Vector2.RIGHT))
		return false
	await ticked
	same(found, [body.find_leap_target(Vector2.RIGHT)])
	same(found[0].get("point"), next)


func test_a_tick_drains_the_stamina_and_catches_a_ledge():
	wall(6.5, 2)
	var move = await flying()
	body.grip_stamina_enabled = true
	move.each_tick = func(delta):
		move.move(Vector3.FORWARD * 2, delta)
		body.set_grip_stamina(body.get_grip_stamina() - delta)
		body.try_catch()
	await until(func(): return body.is_traversing())
	near(body.get_grip_stamina(), 0.5, 0.1)
	same(move.calls, ["start", "end:climbing"])
