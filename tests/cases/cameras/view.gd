extends "../../input_case.gd"
## Teleports, loads, leaning and recoil, as the player sees them.

const SCENES = ["player.tscn", "presets/adventure.tscn"]

var camera


func spawn_player(scene = SCENES[0]):
	await spawn(Vector3.ZERO, load("res://addons/traversal/" + scene).instantiate())
	camera = get_viewport().get_camera_3d()
	await seconds(0.2)


func view():
	return body.global_transform.affine_inverse() * camera.global_transform


func test_the_view_follows_a_teleport_or_a_load_at_once_even_while_paused():
	for scene in SCENES:
		for paused in [false, true]:
			await spawn_player(scene)
			var before = view()
			var saved = body.save_state()
			get_tree().paused = paused
			for place in [Vector3(20, 0, 5), Vector3(20.3, 0, 5)]:
				body.teleport(place, Vector3.RIGHT)
				near(-body.global_basis.z, Vector3.RIGHT, 0.001)
				near(view().origin, before.origin, 0.02, scene)
				near(view().basis.z, before.basis.z, 0.001, scene)
			body.load_state(saved)
			if paused or scene == SCENES[0]:
				near(view().origin, before.origin, 0.02, scene)
				near(view().basis.z, before.basis.z, 0.001, scene)
			get_tree().paused = false


func test_a_teleport_takes_the_pitch_and_keeps_the_view_with_no_facing():
	await spawn_player()
	body.landed.connect(heard.append)
	for facing in [Vector3(0.6, 0.8, 0), Vector3.ZERO]:
		body.teleport(Vector3(5, 0.01, 5), facing)
		await seconds(0.2)
		near(-camera.global_basis.z, Vector3(0.6, 0.8, 0), 0.001)
	same(heard, [])


func test_a_teleport_into_the_air_falls_with_no_late_jump():
	await spawn()
	body.teleport(Vector3.UP * 9)
	await tap(&"wants_jump")
	same([heard, body.get_state(), body.is_on_floor()], [[], &"air", false])


func test_a_teleport_works_outside_the_tree_and_a_climb_may_follow_at_once():
	wall(1.2, 10.6)
	var loose = TraversalBody3D.new()
	loose.teleport(Vector3.ONE, Vector3.LEFT)
	near(loose.position - loose.basis.z, Vector3(0, 1, 1), 0.001)
	await spawn(Vector3.UP * 9, loose)
	body.teleport(Vector3(0, 0, -10), Vector3.FORWARD)
	await climb()
	same(heard, ["started", "finished"])


func test_a_rollback_in_every_frame_does_not_show():
	await set_rate(25)
	await spawn()
	camera = TraversalCamera3D.new()
	body.add_child(camera)
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	var states = []
	body.before_tick.connect(func(_delta): states.append(body.save_state()))
	await ticked
	var places = []
	for frame in 40:
		await get_tree().process_frame
		places.append(camera.global_position.z)
		body.load_state(states[-1])
		body.tick(1.0 / 25)
	for frame in range(2, 40):
		near(places[frame - 1] - places[frame], 4.5 / 60, 0.003)


func test_a_lean_and_recoil_keep_the_near_plane_out_of_walls():
	block(Vector3(-2, 0, -4), Vector3(-0.4, 4, 4))
	var query = PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	query.shape.radius = 0.08
	for rate in RATES:
		await set_rate(rate)
		await spawn_player()
		query.exclude = [body.get_rid()]
		camera.lean = 1
		await seconds(1)
		near(camera.global_position.x, 0.5, 0.005)
		near(camera.global_rotation_degrees.z, -8, 0.1)
		camera.added_offset = Vector3.RIGHT * 3
		var turn = func():
			query.transform.origin = camera.global_position
			same(get_world_3d().direct_space_state.intersect_shape(query), [])
			body.rotate_y(PI / rate)
		await seconds(2, turn)
		camera.lean = NAN
		camera.added_offset = Vector3(0, -0.05, 0)
		camera.added_rotation = Vector3(0.1, 0, 0)
		await seconds(1)
		near(view().origin, Vector3(0, 1.6, 0), 0.002)
		near(view().basis.get_euler(), Vector3(0.1, 0, 0), 0.001)
