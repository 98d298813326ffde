extends "../../world_case.gd"
## Lying down.


class Wriggle:
	extends TraversalMove

	func _init():
		prone = true

	func _tick(delta):
		walk(Vector3.FORWARD * 3, delta)
		return get_body().position.z > -3


func slot(height = 0.55):
	return block(Vector3(-9, height, 2), Vector3(9, 4, 5))


func crawl(at = Vector3.ZERO, made = TraversalBody3D.new()):
	await spawn_with({prone_enabled = true}, at, made)
	body.set_button(&"prone", true)
	body.move_direction = Vector3.FORWARD


func test_it_passes_a_slot_at_any_angle_and_rises_only_beyond_it():
	for rate in RATES:
		for degrees in [0, 40]:
			await afresh(rate)
			slot()
			await crawl()
			body.move_direction = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees))
			await until(func(): return ahead() > 3)
			body.set_button(&"prone", false)
			body.wants_jump = true
			body.wants_dash = true
			var states = note_states()
			await until(func(): return ahead() > 4.9 or is_inside())
			check(states.is_empty() and not is_inside() and not body.try_traverse())
			body.wants_jump = false
			await seconds(1)
			check(body.get_state() == &"ground" and not body.is_crouching())


func test_an_adopted_capsule_gets_its_size_back():
	var made = TraversalBody3D.new()
	made.add_child(collider_of(CapsuleShape3D.new()))
	made.get_child(0).position.y = 1
	await crawl(Vector3.ZERO, made)
	await seconds(0.3)
	near(capsule().height, 0.5, 0.001)
	body.set_button(&"prone", false)
	await seconds(0.3)
	same([capsule().radius, capsule().height, body.radius], [0.5, 2.0, 0.5])


func test_it_lies_down_where_it_is_put_into_a_slot_and_loads_there():
	slot()
	await spawn_with({prone_enabled = true})
	body.teleport(Vector3(0, 0.005, -3.5))
	await seconds(0.3)
	check(body.get_state() == &"prone" and not is_inside(), str(body.position))
	var saved = body.save_state()
	await spawn_with({prone_enabled = true})
	body.load_state(saved)
	body.knock_down(Vector3(1, 3, 0))
	await seconds(4, func(): check(not is_inside()))
	same(body.get_state(), &"prone")


func test_it_does_not_crawl_over_an_edge_into_a_trap():
	# A shaft that is too narrow to crouch in, and a step down under a roof that comes down too.
	for trap in [[0.62, -3.0, 4.0], [9.0, -0.2, 0.55]]:
		await afresh(60, false)
		block(Vector3(-4, -4, -3), Vector3(4, 0, 2))
		block(Vector3(-4, -4, 2), Vector3(4, trap[1], 12))
		block(Vector3(-4, -4, 2 + trap[0]), Vector3(4, 4, 12))
		block(Vector3(-4, trap[2], 1), Vector3(4, 5, 12))
		await crawl()
		await seconds(4)
		body.move_direction = Vector3.BACK
		await seconds(3)
		check(ahead() < 0 and absf(body.position.y) < 0.02, str(trap, body.position))


func test_it_crawls_off_an_open_edge_and_up_a_slope():
	block(Vector3(-4, 0, -3), Vector3(4, 2, 1))
	await crawl(Vector3.UP * 2)
	await seconds(3)
	check(body.get_state() == &"prone" and body.position.y < 0.02 and ahead() > 2)
	await afresh()
	var run = slope(25, 2)
	await crawl(Vector3(0, 0, -run - 1))
	body.move_direction = Vector3.BACK
	await seconds(3)
	check(body.position.y > 0.8)
	body.set_button(&"prone", false)
	await seconds(0.2)
	check(body.get_state() == &"ground" and not is_inside())


func test_a_move_of_the_games_own_asks_for_the_size():
	slot()
	await spawn()
	body.add_child(Wriggle.new())
	body.get_child(-1).start()
	await seconds(1.5)
	check(body.get_state() == &"prone" and ahead() > 3)
	body.move_direction = Vector3.FORWARD
	await seconds(3)
	same(body.get_state(), &"ground")


func test_the_key_lies_down_and_no_view_enters_the_roof():
	for scene in ["player", "presets/adventure"]:
		await afresh()
		slot()
		var player = load("res://addons/traversal/%s.tscn" % scene).instantiate()
		await spawn_with({prone_enabled = true}, Vector3(0, 0, -1.6), player)
		key(KEY_V)
		key(KEY_W)
		var roof = AABB(Vector3(-9, 0.55, -5), Vector3(18, 3.45, 3)).grow(0.03)
		var camera = get_viewport().get_camera_3d()
		await seconds(3.5, func(): check(not roof.has_point(camera.global_position), scene))
		check(ahead() > 5)
		let_go()
