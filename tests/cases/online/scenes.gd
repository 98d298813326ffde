extends "../../online_case.gd"
## TraversalSync in the scenes that games have.

const GLIDE = preload("res://addons/traversal/examples/moves/glide.gd")


func _shipped(path, id):
	var made = load("res://addons/traversal/" + path).instantiate()
	made.name = str(id)
	made.position.x = id * 3
	made.add_child(TraversalSync.new(), true)
	return made


func test_with_a_spawner_only_the_owners_input_and_camera_are_live():
	connect_peers()
	var spawners = everywhere("Spawner", MultiplayerSpawner.new)
	for spawner in spawners.values():
		spawner.spawn_path = ^".."
		spawner.spawn_function = func(data): return _shipped(data[0], data[1])
	for path in ["player.tscn", "presets/explorer.tscn"]:
		await seconds(0.2)
		for id in worlds:
			sync_of(spawners[1].spawn([path, id])).player_id = id
			await seconds(0.5)
		await seconds(0.5)
		for id in worlds:
			var own = worlds[id].get_node(str(id))
			check(own.is_ancestor_of(worlds[id].get_camera_3d()), "%s on %d" % [path, id])
			for other in worlds:
				var theirs = worlds[id].get_node(str(other))
				same(theirs.get_node("Input").can_process(), other == id)
				same([sync_of(theirs).is_local(), sync_of(theirs).player_id], [other == id, other])
		for id in worlds:
			worlds[1].get_node(str(id)).free()


func test_another_players_body_does_not_take_the_view():
	connect_peers(2)
	var cameras = everywhere("Menu", Camera3D.new)
	var cutscene = everywhere("Cutscene", Camera3D.new)[2]
	cutscene.make_current()
	worlds[2].add_child(_shipped("presets/adventure.tscn", 1))
	await seconds(0.1)
	same(worlds[2].get_camera_3d(), cutscene)
	check(not cameras[2].current)


func test_with_no_connection_it_plays_as_without_the_node():
	wall(1.4, 3)
	var ends = []
	for is_synced in [false, true]:
		var made = TraversalBody3D.new()
		if is_synced:
			made.add_child(TraversalSync.new())
		await spawn(Vector3.ZERO, made)
		body.move_direction = Vector3.FORWARD
		await until(func(): return ahead() > 2.4)
		await tap(&"wants_jump")
		await seconds(1)
		same([heard, body.look_direction], [["started", "finished"], Vector3.ZERO])
		ends.append(body.position)
	near(ends[1], ends[0], 0.002)


func test_an_own_move_and_its_button_are_seen():
	connect_peers()
	var add_glide = func(made): made.add_child(GLIDE.new(), true)
	var bodies = player(2, Vector3.UP * 25, add_glide)
	await seconds(0.8)
	bodies[2].wants_jump = true
	bodies[2].set_button(&"whistle", true)
	await seconds(1)
	for id in bodies:
		same(bodies[id].get_state(), &"glide", str(id))
		same(Array(bodies[id].held_buttons), ["jump", "whistle"])
	bodies[2].clear_intent()
	await seconds(4)
	agree(bodies)


func test_the_servers_mud_and_wind_reach_the_owner():
	connect_peers()
	var bodies = player(2)
	await seconds(1)
	bodies[2].move_direction = Vector3.FORWARD
	bodies[1].speed_scale = 0.5
	bodies[1].external_velocity = Vector3.RIGHT
	await seconds(1)
	var corrected = bodies[2].get_meta(&"corrected")
	await seconds(1)
	near(bodies[2].get_meta(&"corrected"), corrected, 0.001)
	same([bodies[2].speed_scale, bodies[3].external_velocity], [0.5, Vector3.RIGHT])


func test_control_is_handed_on():
	connect_peers()
	var bodies = player(2)
	for id in [2, 3, 1, 2]:
		sync_of(bodies[1]).player_id = id
		sync_of(bodies[1]).trust_owner = id == 3
		await seconds(1)
		var from = bodies[1].position
		bodies[id].move_direction = Vector3.FORWARD
		await seconds(1)
		bodies[id].move_direction = Vector3.ZERO
		await seconds(1.5)
		near(from.distance_to(bodies[1].position), bodies[1].walk_speed, 0.5, str(id))
		agree(bodies, str(id))


func test_the_server_knows_where_a_player_saw_a_body():
	connect_peers()
	var bodies = player(2)
	await seconds(1)
	bodies[2].move_direction = Vector3.FORWARD
	await seconds(3)
	for shot in 5:
		var seen = bodies[3].position
		await seconds(0.1)
		near(sync_of(bodies[1]).get_position_seen_by(3), seen, 0.16)
		check(bodies[1].position.distance_to(seen) > 1, "it has gone on since")
		await seconds(0.3)


func test_a_far_or_hidden_body_is_sent_less():
	connect_peers()
	var bodies = player(1)
	var watchers = player(3, Vector3.RIGHT * 5)
	var circle = func():
		bodies[1].move_direction = Vector3.FORWARD.rotated(
			Vector3.UP, Engine.get_physics_frames() / 20.0
		)
	var rates = []
	for how in ["near", "hidden", "far"]:
		sync_of(bodies[1]).set_hidden_from(3, how == "hidden")
		watchers[1].teleport(Vector3.RIGHT * (150 if how == "far" else 5))
		await seconds(2.5, circle)
		lines[3].bytes_received = 0
		await seconds(4, circle)
		rates.append(lines[3].bytes_received / 4.0)
	check(rates[0] < 2000 and maxf(rates[1], rates[2]) < 0.7 * rates[0], str(rates))
	bodies[1].clear_intent()
	await seconds(3)
	agree(bodies)


func test_damaged_and_flooding_packets_change_nothing_and_log_nothing():
	connect_peers()
	var bodies = player(2)
	var real = []
	worlds[1].multiplayer.peer_packet.connect(func(_id, bytes): real.append(bytes))
	sync_of(bodies[1]).trust_owner = true
	await seconds(1)
	real = real.duplicate()
	seed(1)
	var send_damaged = func(from):
		for index in 100:
			var bytes = real.pick_random().duplicate()
			bytes[randi() % bytes.size()] = randi() % 256
			bytes.resize(200_000 if index == 99 else maxi(1, bytes.size() - randi() % 3))
			worlds[from].multiplayer.send_bytes(bytes, 1)
	await seconds(1, send_damaged.bind(3))
	near(bodies[1].position, Vector3.ZERO, 0.01)
	await seconds(1, send_damaged.bind(2))
	await seconds(4)
	agree(bodies)


func test_a_client_that_was_paused_in_a_gusty_wind_catches_up():
	connect_peers()
	var bodies = player(2)
	var blow = func(): bodies[1].external_velocity.x = 1 + sin(Engine.get_physics_frames() / 9.0)
	await seconds(1, blow)
	bodies[3].process_mode = PROCESS_MODE_DISABLED
	await seconds(4, blow)
	bodies[3].process_mode = PROCESS_MODE_INHERIT
	await seconds(2.5, blow)
	near(bodies[3].position, bodies[1].position, 1)


func test_a_respawn_on_the_server_alone_and_teleports_in_a_row_are_followed():
	connect_peers()
	var bodies = player(2)
	var teleports = []
	bodies[2].teleport_finished.connect(teleports.append)
	await seconds(1)
	for index in 3:
		bodies[1].teleport(Vector3.RIGHT * (index + 1))
		await seconds(0.3)
	await seconds(1)
	for is_trusted in [false, true]:
		worlds[1].remove_child(bodies[1])
		bodies[1].position.z += 10
		sync_of(bodies[1]).trust_owner = is_trusted
		var spawn_place = bodies[1].position
		worlds[1].add_child(bodies[1])
		await seconds(3)
		near(bodies[1].position, spawn_place, 0.02)
		agree(bodies)
	same(teleports.size(), 3)


func test_a_body_that_is_freed_says_nothing_of_control():
	connect_peers()
	var bodies = player(2)
	await seconds(1)
	sync_of(bodies[3]).control_changed.connect(heard.append)
	bodies[3].free()
	await seconds(0.2)
	same(heard, [])
