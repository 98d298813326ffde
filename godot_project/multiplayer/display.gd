extends Node
## Shows where the server last had the body, and how often the client has been corrected.

@export var client: NetClient

var _corrections := 0

@onready var _ghost: Node3D = $Ghost
@onready var _status: Label = $Status


func _ready() -> void:
	client.rewound.connect(func(_from: int) -> void: _corrections += 1)
	client.wire.snapshot_received.connect(_on_snapshot)
	multiplayer.server_disconnected.connect(func() -> void: _status.text = "The server has gone.")


func _on_snapshot(tick: int, _bytes: PackedByteArray, feet: Vector3, state: StringName) -> void:
	_ghost.position = feet
	_status.text = (
		"Server: %s, %d ticks behind, at the ring\nCorrections: %d\n%s"
		% [
			state,
			client.tick - tick,
			_corrections,
			"Only the server knows that the red pad shoves."
		]
	)
