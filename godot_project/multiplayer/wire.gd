class_name NetWire
extends Node
## Carries commands and snapshots over ENet on the loopback address, and delays each one.

signal command_received(command: PackedFloat32Array)
## `bytes` is the body after `tick`. `feet` and `state` repeat a little of it, for display.
signal snapshot_received(tick: int, bytes: PackedByteArray, feet: Vector3, state: StringName)

const ADDRESS := "127.0.0.1"
## Each way: 100 ms at 60 ticks a second.
const DELAY_TICKS := 6

## Calls to make, by the physics frame in which they are due.
var _held: Dictionary[int, Array] = {}


static func find_free_port() -> int:
	var socket := PacketPeerUDP.new()
	socket.bind(0, ADDRESS)
	return socket.get_local_port()


func _physics_process(_delta: float) -> void:
	var frame := Engine.get_physics_frames()
	if is_open():
		for send: Callable in _held.get(frame, []):
			send.call()
	_held.erase(frame)


func host(port: int) -> Error:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	return _adopt(peer, peer.create_server(port, 1))


func join(port: int) -> Error:
	var peer := ENetMultiplayerPeer.new()
	# A client uses its bind address only if it is given a port of its own too.
	peer.set_bind_ip(ADDRESS)
	return _adopt(peer, peer.create_client(ADDRESS, port, 0, 0, 0, find_free_port()))


func close() -> void:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func is_open() -> bool:
	return not multiplayer.get_peers().is_empty()


func send_command(command: PackedFloat32Array) -> void:
	_delay(func() -> void: _take_command.rpc_id(MultiplayerPeer.TARGET_PEER_SERVER, command))


func send_snapshot(tick: int, bytes: PackedByteArray, feet: Vector3, state: StringName) -> void:
	_delay(func() -> void: _take_snapshot.rpc(tick, bytes, feet, state))


func _adopt(peer: ENetMultiplayerPeer, error: Error) -> Error:
	if error == OK:
		multiplayer.multiplayer_peer = peer
	return error


func _delay(send: Callable) -> void:
	_held.get_or_add(Engine.get_physics_frames() + DELAY_TICKS, []).append(send)


@rpc("any_peer", "reliable")
func _take_command(command: PackedFloat32Array) -> void:
	command_received.emit(command)


@rpc("authority", "reliable")
func _take_snapshot(tick: int, bytes: PackedByteArray, feet: Vector3, state: StringName) -> void:
	snapshot_received.emit(tick, bytes, feet, state)
