extends Node
## The authority: runs one tick for each command, and answers with the state after it.
## Takes its port after `--`, serves one client, and quits when that leaves.

## Metres a second.
const SHOVE := Vector3(1.5, 4, 0)
## Seconds to wait for the client.
const PATIENCE := 60.0

var _commands: Array[PackedFloat32Array] = []
var _tick := 0
var _was_on_pad := false

@onready var _body: TraversalBody3D = $World/Player
@onready var _wire: NetWire = $World/Wire


func _ready() -> void:
	$World/Player/Input.process_mode = Node.PROCESS_MODE_DISABLED
	var port := "".join(OS.get_cmdline_user_args()).to_int()
	if port <= 0 or _wire.host(port) != OK:
		printerr("Give the server a free port, as in `-- 7777`.")
		get_tree().quit(1)
		return
	_wire.command_received.connect(_on_command)
	multiplayer.peer_disconnected.connect(func(_id: int) -> void: get_tree().quit())
	get_tree().create_timer(PATIENCE).timeout.connect(_quit_if_alone)


func _physics_process(_delta: float) -> void:
	for command in _commands:
		NetCommand.run(command, _body)
		_tick += 1
		_shove_on_pad()
		_wire.send_snapshot(_tick, _body.save_state(), _body.global_position, _body.get_state())
	_commands.clear()


func _on_command(command: PackedFloat32Array) -> void:
	# A bad command still takes its tick, or the two sides would count differently.
	_commands.append(command if NetCommand.is_valid(command) else NetCommand.capture(_body))


func _shove_on_pad() -> void:
	var is_on_pad := NetCourse.PAD.has_point(_body.global_position)
	if is_on_pad and not _was_on_pad:
		_body.velocity += SHOVE
	_was_on_pad = is_on_pad


func _quit_if_alone() -> void:
	if not _wire.is_open():
		get_tree().quit(1)
