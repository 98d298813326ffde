extends Node
## Tests the online race: starts a host and two clients as processes of their own, on 127.0.0.1.
## With `-- ADDRESS PORT` it is one of those. The host's address is `host`.

const PLAYERS := 3
## Milliseconds. Only this watchdog reads the clock.
const DEADLINE := 150_000
const POLL := 50

var _processes: Array[int] = []


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() == 2:
		get_tree().set_meta(OnlineRace.ADDRESS, "" if arguments[0] == "host" else arguments[0])
		get_tree().set_meta(OnlineRace.PORT, arguments[1].to_int())
		set_process(false)
		add_child(RaceAutopilot.new(PLAYERS))
		return
	var socket := PacketPeerUDP.new()
	socket.bind(0, "127.0.0.1")
	var port := str(socket.get_local_port())
	socket.close()
	for index in PLAYERS:
		var command: Array[String] = ["--headless", "--no-header", "--max-fps", "60", "--path"]
		command.append_array([ProjectSettings.globalize_path("res://"), scene_file_path])
		command.append_array(["--", "127.0.0.1" if index else "host", port])
		_processes.append(OS.create_process(OS.get_executable_path(), command))


func _process(_delta: float) -> void:
	OS.delay_msec(POLL)
	var running := _processes.filter(OS.is_process_running)
	if running and Time.get_ticks_msec() < DEADLINE:
		return
	var passed := _processes.map(OS.get_process_exit_code).count(0)
	running.map(OS.kill)
	print("%d passed, %d failed" % [passed, PLAYERS - passed])
	set_process(false)
	get_tree().quit(0 if passed == PLAYERS else 1)
