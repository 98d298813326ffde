extends "input_case.gd"
## What the tests of TraversalSync share: a world for each peer, with 100 ms between them.

const LinePeer = preload("line_peer.gd")

## By peer id. 1 is the server.
var worlds = {}
var lines = {}


func _exit_tree():
	super()
	for line in lines.values():
		line.others.clear()


func connect_peers(count = 3, loss = 0.05):
	for id in range(1, count + 1):
		var world = SubViewport.new()
		world.name = "Peer%d" % id
		world.own_world_3d = true
		add_child(world)
		var api = SceneMultiplayer.new()
		get_tree().set_multiplayer(api, world.get_path())
		world.tree_exited.connect(get_tree().set_multiplayer.bind(null, world.get_path()))
		worlds[id] = world
		lines[id] = LinePeer.new(id)
		api.multiplayer_peer = lines[id]
		if id > 1:
			lines[id].delay = roundi(0.1 * Engine.physics_ticks_per_second)
			lines[id].loss = loss
			lines[id].join(lines[1])
	solid("Ground", Vector3(-200, -1, -200), Vector3(200, 0, 200))


## The same node in each world, by peer id.
func everywhere(title, make):
	var made = {}
	for id in worlds:
		made[id] = make.call()
		made[id].name = title
		if made[id].get_parent():
			remove_child(made[id])
		worlds[id].add_child(made[id])
	return made


func solid(title, low, high, type = StaticBody3D):
	return everywhere(title, func(): return block(low, high, type.new()))


## Only the server is told whose it is.
func player(owner_id, at = Vector3.ZERO, prepare = func(_body): pass):
	var make = func():
		var made = TraversalBody3D.new()
		made.position = at + Vector3.UP * 0.005
		made.add_child(TraversalSync.new(), true)
		made.set_meta(&"corrected", 0.0)
		var add_up = func(metres): made.set_meta(&"corrected", made.get_meta(&"corrected") + metres)
		sync_of(made).corrected.connect(add_up)
		prepare.call(made)
		return made
	var bodies = everywhere("Player%d" % owner_id, make)
	sync_of(bodies[1]).player_id = owner_id
	return bodies


func sync_of(synced):
	return synced.get_node("TraversalSync")


func agree(bodies, what = ""):
	for id in bodies:
		near(bodies[id].position, bodies[1].position, 0.02, "%s on peer %d" % [what, id])
		same(bodies[id].get_state(), bodies[1].get_state(), what)


## Moves each peer's copy by `step` in every frame, and the clients' 100 ms late.
func drive(copies, step: Transform3D):
	for id in copies:
		var start = Engine.get_physics_frames() + lines[id].delay
		var go = func():
			if Engine.get_physics_frames() > start and is_instance_valid(copies[id]):
				copies[id].transform *= step
		ticked.connect(go)
