class_name NetClient
extends Node
## Moves the body at once, and rewinds and replays when the server saw something else.

## The body has run `tick` for the first time.
signal predicted
## The body has been put back to the server's state after `from`, and replayed up to `tick`.
signal rewound(from: int)

## Ticks that may go unanswered before the client waits.
const MAX_LEAD := 60

@export var body: TraversalBody3D
@export var wire: NetWire
@export var server: NetServerProcess
## Rewinds even when the prediction was right, to test that a replay changes nothing.
@export var always_rewind := false

var tick := 0
## The latest tick that the server has answered.
var confirmed := 0

var _commands: Dictionary[int, PackedFloat32Array] = {}
var _predictions: Dictionary[int, PackedByteArray] = {}
## The server's state after `confirmed`, until it has been dealt with.
var _snapshot := PackedByteArray()


func _ready() -> void:
	wire.snapshot_received.connect(_on_snapshot)
	wire.join(server.port)


func _physics_process(_delta: float) -> void:
	if not wire.is_open() or tick - confirmed >= MAX_LEAD:
		return
	# Taken first, because a replay overwrites the intent and the yaw.
	var command := NetCommand.capture(body)
	if _snapshot:
		_reconcile()
	tick += 1
	_commands[tick] = command
	_predict(tick)
	wire.send_command(command)
	predicted.emit()


func _predict(number: int) -> void:
	NetCommand.run(_commands[number], body)
	_predictions[number] = body.save_state()


func _reconcile() -> void:
	if (always_rewind or _snapshot != _predictions[confirmed]) and body.load_state(_snapshot):
		for number in range(confirmed + 1, tick + 1):
			_predict(number)
		rewound.emit(confirmed)
	_snapshot = PackedByteArray()
	for number: int in _commands.keys():
		if number <= confirmed:
			_commands.erase(number)
			_predictions.erase(number)


func _on_snapshot(number: int, bytes: PackedByteArray, _feet: Vector3, _state: StringName) -> void:
	if number > confirmed and number <= tick:
		confirmed = number
		_snapshot = bytes
