extends "../../hang_case.gd"
## Hanging from ledges that nobody marked.


func hang():
	var hanger = TraversalBody3D.new()
	hanger.ledge_hang_enabled = true
	await catch(Vector3.ZERO, hanger)


func shimmy(way, duration):
	body.climb_direction = Vector2.RIGHT * way
	await seconds(duration, func(): check(not is_inside(), "inside at %s" % body.position))
	body.climb_direction = Vector2.ZERO
	await ticked


func test_it_hangs_shimmies_at_its_speed_and_mantles_or_drops():
	wall(3)
	for rate in RATES:
		await set_rate(rate)
		await hang()
		near(body.position, Vector3(0, 1.1, -0.23), 0.02)
		await shimmy(1, 1)
		near(body.position, Vector3(1.6, 1.1, -0.23), 0.02)
		await seconds(0.6)
		near(body.get_hand_target(1).origin, Vector3(1.6 + 0.19, 3, -0.6), 0.02)
		await go(UP)
		near(body.position.y, 3, 0.02)
	await hang()
	await tap(&"wants_crouch")
	await seconds(1)
	same([heard, body.get_state()], [["released:released"], &"ground"])


func test_it_stops_at_a_gap_and_at_a_wall():
	block(Vector3(-4, 0, 0.6), Vector3(1, 3, 4))
	block(Vector3(1.5, 0, 0.6), Vector3(4, 3, 4))
	block(Vector3(-4, 0, -3), Vector3(-1.5, 9, 0.6))
	await hang()
	await shimmy(1, 1.5)
	near(body.position, Vector3(0.8, 1.1, -0.23), 0.05)
	await shimmy(-1, 2)
	near(body.position, Vector3(-1.12, 1.1, -0.23), 0.05)
	same([heard, body.get_state()], [[], &"hang"])


func test_it_goes_round_outside_and_inside_corners():
	block(Vector3(-4, 0, 0.6), Vector3(1, 3, 6))
	block(Vector3(-4, 0, -6), Vector3(-1.5, 3, 0.6))
	for way in [1, -1]:
		await hang()
		await shimmy(way, 2.5)
		near(body.get_wall_normal_held(), Vector3.RIGHT, 0.01)
		near(body.global_basis.z, Vector3.RIGHT, 0.01)
		near(body.position.x, 1.37 if way == 1 else -1.13, 0.02)
		check(absf(ahead()) > 1, "stopped at %s" % body.position)


func test_it_follows_a_round_tower_and_a_sloping_edge():
	var tower = StaticBody3D.new()
	tower.add_child(collider_of(CylinderShape3D.new()))
	tower.get_child(0).shape.radius = 2
	tower.get_child(0).shape.height = 6
	tower.position.z = -2.6
	add_child(tower)
	await hang()
	await shimmy(1, PI * 2 / 1.6)
	near(body.position, Vector3(0, 1.1, -4.97), 0.15)
	tower.free()
	wall(3).rotation.z = 0.2
	await hang()
	var from = body.position
	await shimmy(1, 1)
	near(body.position - from, Vector3(cos(0.2), sin(0.2), 0) * 1.6, 0.03)


func test_it_is_off_by_default_and_respects_no_climb():
	var ledge = wall(3)
	await spawn()
	body.wants_jump = true
	await seconds(1, func(): check(body.get_state() != &"hang"))
	ledge.add_to_group(&"no_climb")
	await spawn()
	body.ledge_hang_enabled = true
	body.wants_jump = true
	await seconds(1, func(): check(body.get_state() != &"hang"))


func test_backing_off_with_crouch_lowers_onto_the_ledge():
	wall(5)
	await spawn(Vector3(0, 5, -2))
	body.ledge_hang_enabled = true
	body.wants_crouch = true
	body.move_direction = Vector3.BACK
	await seconds(2.5)
	near(body.position, Vector3(0, 3.1, -0.23), 0.02)
