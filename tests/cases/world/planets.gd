extends "../../world_case.gd"
## up_follows_gravity.

const FOLLOWS = {area_gravity_enabled = true, up_follows_gravity = true}


func test_it_sprints_round_a_planet_of_any_size_on_its_feet():
	for rate in RATES:
		for radius in [3.0, 12.0]:
			await afresh(rate, false)
			planet(radius)
			await ticked
			await spawn_with(FOLLOWS, Vector3(1, -2, 0.5).normalized() * radius)
			await seconds(0.3)
			var states = note_states()
			body.wants_sprint = true
			var run = func():
				body.move_direction = -body.global_basis.z
				check(body.up_direction.angle_to(body.position) < 0.2, "it leans")
				near(body.position.length(), radius, 0.05)
			await seconds(TAU * radius / 7, run)
			same(states, [], "%s m at %d Hz" % [radius, rate])


func test_it_walks_round_the_inside_of_a_drum():
	await afresh(60, false)
	for index in 48:
		var stave = block(Vector3(-3, -0.5, -0.6), Vector3(3, 0.5, 0.6))
		stave.transform = Transform3D(Basis(Vector3.RIGHT, TAU * index / 48)).translated_local(
			Vector3.DOWN * 8.5
		)
	var field = planet(0.1, Vector3.ZERO, 120)
	field.gravity = -9.8
	await ticked
	await spawn_with(FOLLOWS, Vector3.DOWN * 8)
	var heights = []
	var run = func():
		body.move_direction = -body.global_basis.z
		heights.append(body.position.y)
	await seconds(10.8, run)
	check(heights.max() > 7.9 and body.position.y < -7.5 and not is_inside(), str(body.position))


func test_it_jumps_from_one_field_into_another_and_lands_on_its_feet():
	for rate in RATES:
		await afresh(rate)
		planet(4, Vector3(0, 9, 0), 1.7)
		await spawn_with(FOLLOWS.merged({jump_height = 2}))
		await tap("wants_jump")
		body.wants_jump = true
		await seconds(3, func(): check(not is_inside(0.05), "inside"))
		near(body.position.distance_to(Vector3(0, 9, 0)), 4, 0.03, "%d Hz" % rate)
		check(body.is_on_floor() and body.global_basis.y.y < -0.5)


func test_it_turns_in_a_corridor_only_as_far_as_it_fits():
	block(Vector3(0.45, 0, -9), Vector3(1, 9, 9))
	block(Vector3(-1, 0, -9), Vector3(-0.45, 9, 9))
	await spawn_with(FOLLOWS)
	var field = planet(1, Vector3(50, 0, 0), 60)
	await seconds(2, func(): check(not is_inside(0.03), "inside"))
	field.free()
	await seconds(2)
	near(body.up_direction, Vector3.UP, 0.001)


func test_a_body_at_rest_feels_a_field_that_is_switched_on():
	await spawn_with(FOLLOWS)
	await seconds(1)
	planet(2, Vector3(0, 8, 0), 5)
	await seconds(3)
	near(body.position.distance_to(Vector3(0, 8, 0)), 2, 0.03)


func test_a_replay_on_a_planet_ends_where_the_play_did():
	await afresh(60, false)
	planet(5)
	await spawn_with(FOLLOWS, Vector3.UP * 5)
	var saved = body.save_state()
	var steer = func(): body.move_direction = -body.global_basis.z
	steer.call()
	await seconds(1.5, steer)
	var played = body.global_transform
	body.load_state(saved)
	for tick in 90:
		steer.call()
		body.tick(1.0 / 60)
	near(body.position, played.origin, 0.03)
	near(body.global_basis.y, played.basis.y, 0.03)


func test_a_teleport_between_fields_stands_it_up_and_it_faces_as_asked():
	var places = [Vector3(0, 95, 0), Vector3(0, 105, 0), Vector3(0, 100, 5), Vector3.ZERO]
	var ups = [Vector3.DOWN, Vector3.UP, Vector3.BACK, Vector3.UP]
	planet(5, Vector3(0, 100, 0))
	await spawn_with(
		FOLLOWS, Vector3.ZERO, load("res://addons/traversal/player.tscn").instantiate()
	)
	for index in [0, 3, 2, 1, 0, 2, 3]:
		var facing = Vector3.RIGHT if index == 2 else Vector3.FORWARD
		body.teleport(places[index], facing)
		await seconds(0.2, func(): near(body.up_direction, ups[index], 0.01))
		near(body.position, places[index], 0.03)
		near(body.get_node("Input").get_view_direction(), facing, 0.01)


func test_a_replay_of_a_jump_into_weak_gravity_ends_where_the_play_did():
	var field = ball(20, Vector3(0, 0, -22), Area3D.new())
	field.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	field.gravity = 2
	await spawn_with({area_gravity_enabled = true, move_direction = Vector3.FORWARD})
	await seconds(0.2)
	body.wants_jump = true
	var saved = body.save_state()
	await seconds(1)
	var played = body.position
	body.load_state(saved)
	for tick in 60:
		body.tick(1.0 / 60)
	check(played.y > 0.2, str(played))
	near(body.position, played, 0.15)


func test_the_views_and_the_figure_go_over_both_poles_with_no_flip():
	for scene in ["player", "presets/adventure"]:
		await afresh(60, false)
		planet(5)
		var player = load("res://addons/traversal/%s.tscn" % scene).instantiate()
		await spawn_with(FOLLOWS, Vector3.UP * 5, player)
		key(KEY_W)
		await seconds(0.3)
		var camera = get_viewport().get_camera_3d()
		var last = camera.global_basis
		for tick in 480:
			await ticked
			var turn = Quaternion(last).angle_to(Quaternion(camera.global_basis))
			last = camera.global_basis
			check(turn < 0.04 and last.y.dot(body.up_direction) > 0.9, "%s %s" % [scene, turn])
			if body.has_node("Figure"):
				check(body.get_node("Figure").global_basis.y.dot(body.up_direction) > 0.99)
		near(body.position.x, 0, 0.05, "it keeps to its line")
		let_go()
