class_name OnlineRace
extends Node3D
## Several players race over the town's roofs to the bell. The host starts each race and times it.

const RUNNER := preload("res://multiplayer/runner.tscn")
const TOWN := "res://town/town.tscn"
const MAX_PLAYERS := 8
const COUNTDOWN := 3.0
## Metres between two runners at the line.
const SPACING := 1.1
## The tree's metadata with the host's address, which is empty for the host, and with its port.
const ADDRESS := &"race_address"
const PORT := &"race_port"

## Seconds since the start, which are negative in the countdown. INF before the first race.
var clock := INF
## Each finisher's seconds, by peer id.
var times: Dictionary = {}

var _trouble := ""

@onready var runners: Node3D = $Runners
@onready var _address: String = get_tree().get_meta(ADDRESS, "")
@onready var _board: Label = $Screen/Board


func _ready() -> void:
	var port: int = get_tree().get_meta(PORT, 24816)
	var peer := ENetMultiplayerPeer.new()
	var is_host := _address.is_empty()
	var error := (
		peer.create_server(port, MAX_PLAYERS - 1) if is_host else peer.create_client(_address, port)
	)
	if error != OK:
		_trouble = "Port %d is in use." % port if is_host else "That address is not known."
		return
	multiplayer.multiplayer_peer = peer
	multiplayer.connection_failed.connect(func() -> void: _trouble = "Nobody is hosting there.")
	multiplayer.server_disconnected.connect(func() -> void: _trouble = "The host has left.")
	if is_host:
		multiplayer.peer_connected.connect(_add_player)
		multiplayer.peer_disconnected.connect(_remove_player)
		_add_player(1)


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _physics_process(delta: float) -> void:
	clock += delta
	if not is_host():
		return
	for runner: TraversalBody3D in runners.get_children():
		var id := runner.name.to_int()
		runner.speed_scale = 0.0 if clock < 0 else 1.0
		if is_finite(clock) and id not in times and BellTower.GOAL.has_point(runner.position):
			times[id] = clock
			_announce.rpc(clock, times)


func _process(_delta: float) -> void:
	_board.text = "\n".join([_headline()] + _standings() + ["", "N: back to the town"])


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"gym_travel"):
		get_tree().change_scene_to_file.call_deferred(TOWN)
	elif event is InputEventKey and event.is_pressed() and event.keycode == KEY_ENTER and is_host():
		start()


func is_host() -> bool:
	return _address.is_empty() and _trouble.is_empty()


func start() -> void:
	for runner: TraversalBody3D in runners.get_children():
		runner.teleport(_place_at_line(runner.get_index()), Vector3.MODEL_FRONT)
	_announce.rpc(-COUNTDOWN, {})


func _add_player(id: int) -> void:
	var player: TraversalBody3D = RUNNER.instantiate()
	player.name = str(id)
	player.get_node("Sync").player_id = id
	player.position = _place_at_line(runners.get_child_count())
	runners.add_child(player)
	if id != 1:
		_announce.rpc_id(id, clock, times)


func _remove_player(id: int) -> void:
	runners.get_node(str(id)).queue_free()


@rpc("call_local", "reliable")
func _announce(seconds: float, finishers: Dictionary) -> void:
	clock = seconds
	times = finishers.duplicate()


## From the middle outward.
func _place_at_line(index: int) -> Vector3:
	var aside := SPACING * ceilf(index / 2.0) * (1 if index % 2 else -1)
	return Vector3(aside, StartRoofs.DECK + 0.002, StartRoofs.START)


func _headline() -> String:
	if _trouble:
		return _trouble
	if runners.get_child_count() == 0:
		return "Connecting to %s" % _address
	if clock < 0:
		return "Ready... %d" % ceili(-clock)
	if is_finite(clock) and times.size() < runners.get_child_count():
		return "Race to the bell: %.1f s" % clock
	return "Press Enter to start a race" if is_host() else "The host starts the race"


func _standings() -> Array:
	var lines := []
	for runner: Runner in runners.get_children():
		var seconds: float = times.get(runner.name.to_int(), INF)
		var who := runner.title() + (" (you)" if runner.sync.is_local() else "")
		lines.append(who + ("   %.2f s" % seconds if is_finite(seconds) else ""))
	return lines
