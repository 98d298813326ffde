extends "../../case.gd"
## What starts a climb.


func test_a_jump_press_climbs_in_place_of_jumping():
	wall(1.2)
	await spawn()
	await tap(&"wants_jump")
	await seconds(1)
	same(heard, ["started", "finished"])


func test_a_jump_press_at_a_tall_wall_says_why_and_jumps():
	wall(5)
	await spawn()
	await tap(&"wants_jump")
	same(heard, ["refused:too_high", "jumped"])


func test_running_alone_never_climbs():
	wall(0.6, 3)
	await spawn()
	body.move_direction = Vector3.FORWARD
	body.wants_sprint = true
	await seconds(1.5)
	same(heard, [])


func test_jumping_backwards_does_not_climb():
	wall(1.2)
	await spawn()
	body.move_direction = Vector3.BACK
	await tap(&"wants_jump")
	same(heard, ["jumped"])


func test_manual_leaves_climbing_to_scripts():
	wall(2.0)
	await spawn()
	body.climb_trigger = TraversalBody3D.TRIGGER_MANUAL
	body.move_direction = Vector3.FORWARD
	body.wants_jump = true
	await seconds(1)
	same(heard, ["jumped"])
	await climb()


func test_only_automatic_catches_without_jump():
	wall(4)
	for trigger in [TraversalBody3D.TRIGGER_JUMP, TraversalBody3D.TRIGGER_AUTOMATIC]:
		await spawn(Vector3.UP * 3)
		body.climb_trigger = trigger
		body.move_direction = Vector3.FORWARD * 0.3
		await seconds(1.2)
		near(body.position.y, 4 if trigger == TraversalBody3D.TRIGGER_AUTOMATIC else 0, 0.02)


func test_a_fall_at_25_metres_a_second_is_caught_at_30_hz():
	await set_rate(30)
	pierced(Rect2(-1, 6, 2, 1.4), 30, 0.4)
	for start in [12.0, 12.3, 12.6]:
		await spawn(Vector3.UP * start)
		body.velocity.y = -25
		body.move_direction = Vector3.FORWARD
		body.wants_jump = true
		await until(func(): return "finished" in heard)
		near(body.position.y, 6, 0.02)


func test_a_jump_that_clears_a_box_is_not_interrupted():
	wall(0.5, 3)
	await spawn()
	body.move_direction = Vector3.FORWARD
	await until(func(): return ahead() > 1.5)
	body.wants_jump = true
	await seconds(0.7)
	same(heard, ["jumped"])
	near(body.position.y, 0.5, 0.02)


func test_a_sprinting_vault_keeps_its_speed():
	wall(1.0, 6, 0.3)
	for rate in RATES:
		await set_rate(rate)
		await spawn()
		body.move_direction = Vector3.FORWARD
		body.wants_sprint = true
		await until(func(): return ahead() > 4.7)
		await tap(&"wants_jump")
		same(body.get_state(), &"vault")
		await until(func(): return not body.is_traversing())
		near(speed(), 7, 0.05)


func test_a_jump_that_will_catch_is_not_refused_first():
	wall(3)
	await spawn()
	body.move_direction = Vector3.FORWARD
	body.wants_jump = true
	await until(body.is_traversing)
	same([heard, body.get_plan().caught], [["jumped", "started"], true])
