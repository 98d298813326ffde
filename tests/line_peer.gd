extends MultiplayerPeerExtension
## A peer whose packets go through memory, and take a number of physics frames to arrive.

var id
## For a client's line: frames each way, and the share of unreliable packets that are lost.
var delay = 0
var loss = 0.0
var bytes_received = 0
## The peers at the other end of its lines, by id.
var others = {}

var _random = RandomNumberGenerator.new()
var _flying = []
var _arrived = []
var _unannounced = []
var _target = 0
var _mode = TRANSFER_MODE_RELIABLE


func _init(own_id):
	id = own_id
	_random.seed = own_id


func join(server):
	others[1] = server
	server.others[id] = self
	_unannounced.append(1)
	server._unannounced.append(id)


func _poll():
	while _unannounced:
		peer_connected.emit(_unannounced.pop_front())
	var now = Engine.get_physics_frames()
	_arrived += _flying.filter(func(packet): return packet.due <= now)
	_flying = _flying.filter(func(packet): return packet.due > now)


func _put_packet_script(bytes):
	for to in others:
		var client = others[to] if id == 1 else self
		var is_lost = _mode != TRANSFER_MODE_RELIABLE and _random.randf() < client.loss
		if (to == _target or (_target <= 0 and to != -_target)) and not is_lost:
			var due = Engine.get_physics_frames() + client.delay
			others[to]._flying.append({from = id, bytes = bytes, mode = _mode, due = due})
			others[to].bytes_received += bytes.size()
	return OK


func _get_available_packet_count():
	return _arrived.size()


func _get_packet_script():
	return _arrived.pop_front().bytes


func _get_packet_peer():
	return _arrived[0].from


func _get_packet_mode():
	return _arrived[0].mode


func _get_packet_channel():
	return 0


func _set_transfer_channel(_channel):
	pass


func _set_transfer_mode(mode):
	_mode = mode


func _set_target_peer(peer):
	_target = peer


func _get_unique_id():
	return id


func _is_server():
	return id == 1


func _is_server_relay_supported():
	return false


func _get_connection_status():
	return CONNECTION_CONNECTED
