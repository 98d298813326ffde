extends "../benchmark.gd"
## What a server spends on each player, against a bare tick, and the bytes that it sends.
##
## One real client is recorded while it runs in circles. Its packets are then played to the server
## from every player, so that only the server runs while it is timed.

signal sent_all

const Bodies = preload("bodies.gd")
const LinePeer = preload("../line_peer.gd")
const FRAMES = 600


## Counts what is sent to its clients, and drops it.
class Wire:
	extends LinePeer

	var sent = 0

	func _put_packet_script(bytes):
		sent += bytes.size()
		return OK


func _peer(line):
	var world = SubViewport.new()
	world.own_world_3d = true
	add_child(world)
	get_tree().set_multiplayer(SceneMultiplayer.new(), world.get_path())
	world.tree_exited.connect(get_tree().set_multiplayer.bind(null, world.get_path()))
	world.multiplayer.multiplayer_peer = line
	block(Vector3(-40, -1, -40), Vector3(40, 0, 40)).reparent(world)
	return world


func _add_player(world, id):
	var player = TraversalBody3D.new()
	player.name = str(id)
	player.collision_layer = 0
	player.position = Vector3(id % 8, 0.005, id / 8.0)
	var sync = TraversalSync.new()
	sync.player_id = id
	player.add_child(sync, true)
	world.add_child(player)
	return player


## For each frame, the packets of a client that controls `own` and watches all of `ids`.
func _record(own, ids):
	var lines = [LinePeer.new(1), LinePeer.new(own)]
	var worlds = lines.map(_peer)
	lines[1].join(lines[0])
	var player
	for id in ids:
		var copies = worlds.map(_add_player.bind(id))
		if id == own:
			player = copies[1]
		else:
			copies.map(func(copy): copy.get_child(0).player_id = 1)
	var frames = [[]]
	worlds[0].multiplayer.peer_packet.connect(func(_from, bytes): frames[-1].append(bytes))
	for frame in FRAMES:
		await ticked
		frames.append([])
		player.rotation.y = frame / 20.0 + 0.3 * sin(frame / 7.0)
		player.move_direction = -player.basis.z
	lines.map(func(line): line.others.clear())
	worlds.map(func(world): world.free())
	return frames


func _key(id):
	var gzipped = str(id).to_utf8_buffer().compress(FileAccess.COMPRESSION_GZIP)
	# A gzip stream ends with the CRC-32 of its content, and then the length.
	return gzipped.slice(-8, -4).hex_encode()


func test_a_server_with_many_players():
	var empty = await _empty_frame()
	for count in [2, 32, 64]:
		var ids = range(2, count + 2)
		var recorded = await _record(2, ids)
		var wire = Wire.new(1)
		var server = _peer(wire)
		wire._unannounced = ids.duplicate()
		var players = ids.map(func(id): return _add_player(server, id))
		var bare = ids.map(_add_bare.bind(server))
		var times = [[], []]
		for frame in FRAMES:
			var packets = _as_each_player(recorded[frame], ids)
			wire.sent = 0 if frame == FRAMES - 300 else wire.sent
			await get_tree().physics_frame
			# In turn, since whichever goes first in a frame finds the caches cold.
			if frame % 2 == 0:
				times[1].append(_time_bare(bare, frame))
			var began = Time.get_ticks_usec()
			for packet in packets:
				server.multiplayer.peer_packet.emit(packet[0], packet[1])
			await ticked
			# The packets go out in a deferred call.
			sent_all.emit.call_deferred()
			await sent_all
			times[0].append(Time.get_ticks_usec() - began - empty)
			if frame % 2 == 1:
				times[1].append(_time_bare(bare, frame))
		check(players.all(func(player): return player.velocity.length() > 3), "they all run")
		var means = times.map(
			func(all): return all.slice(-300).reduce(func(a, b): return a + b) / 300.0 / count
		)
		report("server, each of %d players" % count, means[0], means[1])
		print("%-44s %5.1f kB/s" % ["server, sent to each", wire.sent / 5000.0 / count])
		server.free()


## The microseconds that the timing itself takes, with no server.
func _empty_frame():
	var times = []
	for frame in 101:
		await get_tree().physics_frame
		var began = Time.get_ticks_usec()
		await ticked
		sent_all.emit.call_deferred()
		await sent_all
		times.append(Time.get_ticks_usec() - began)
	times.sort()
	return times[50]


func _time_bare(walkers, frame):
	var began = Time.get_ticks_usec()
	for walker in walkers:
		walker.move_direction = Vector3.FORWARD.rotated(Vector3.UP, frame / 20.0)
		walker.tick(1.0 / 60)
	return Time.get_ticks_usec() - began


func _add_bare(id, world):
	var walker = Bodies.Bare.new()
	walker.collision_layer = 0
	walker.position = Vector3(id % 8, 0.005, id / 8.0)
	world.add_child(walker)
	return walker


## The recorded client's packets, with its own body and each player's changed round.
func _as_each_player(packets, ids):
	var all = []
	for id in ids:
		for bytes in packets:
			var text = bytes.hex_encode().replace(_key(2), "own").replace(_key(id), _key(2))
			all.append([id, text.replace("own", _key(id)).hex_decode()])
	return all
