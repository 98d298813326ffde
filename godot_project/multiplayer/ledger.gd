class_name NetLedger
extends RefCounted
## Keeps what the client first predicted for each tick, beside what the server then reported.

const MOVES: Array[StringName] = [&"vault", &"mantle", &"hang"]

var client_moves: Array[StringName] = []
var server_moves: Array[StringName] = []
## Metres between the prediction and the server, for each answered tick from tick 1.
var errors: Array[float] = []
## The tick after which the server shoved, and the last that was predicted in ignorance of it.
var shove_tick := 0
var last_stale_tick := 0
var rewinds := 0

var _client: NetClient
var _feet: Array[Vector3] = []
var _client_state: StringName
var _server_state: StringName


func _init(client: NetClient) -> void:
	_client = client
	client.predicted.connect(_on_predicted)
	client.rewound.connect(_on_rewound)
	client.wire.snapshot_received.connect(_on_snapshot)


## Millimetres, over the ticks after `from`, up to and including `to`. NAN if there are none.
func worst_error(from: int, to: int) -> float:
	var span := errors.slice(from, to) if from < to else []
	return 1000 * span.max() if span else NAN


func _on_predicted() -> void:
	_feet.append(_client.body.global_position)
	var state := _client.body.get_state()
	if state != _client_state and state in MOVES:
		client_moves.append(state)
	_client_state = state


func _on_rewound(from: int) -> void:
	rewinds += 1
	if shove_tick > 0 and from >= shove_tick and last_stale_tick == 0:
		last_stale_tick = _client.tick


func _on_snapshot(tick: int, _bytes: PackedByteArray, feet: Vector3, state: StringName) -> void:
	errors.append(feet.distance_to(_feet[tick - 1]))
	if state != _server_state and state in MOVES:
		server_moves.append(state)
	_server_state = state
	if shove_tick == 0 and NetCourse.PAD.has_point(feet):
		shove_tick = tick
