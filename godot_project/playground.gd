class_name Playground
extends Node3D
## What the town and the gym share. Hands the body to the player, or to the autopilot when run with
## `-- --tour`, which goes on from the town to the gym.
## `-- --tour vent` plays only the stations with "vent" in their title.
## `-- --count-queries` prints what searches cost in the gym, and quits.

const TOWN := "res://town/town.tscn"
const GYM := "res://gym.tscn"

## In metres.
const FIGURE_HEIGHT: float = 1.8

@export var is_town := false

@onready var _body: TraversalBody3D = $Player
@onready var _guide: Guide = $Guide


func _ready() -> void:
	_body.traversal_veto = _guide.level.vetoes
	$Shortcuts.travel_requested.connect(_travel)
	if is_town:
		$ThirdPerson.toggle()
	_begin()


func _process(_delta: float) -> void:
	# One station makes the body smaller.
	$Player/Figure.scale = Vector3.ONE * _body.standing_height / FIGURE_HEIGHT


func _begin() -> void:
	var arguments := OS.get_cmdline_user_args()
	var flag := arguments.find("--tour")
	if flag >= 0:
		_run_tour(" ".join(arguments.slice(flag + 1)))
	elif "--count-queries" not in arguments:
		_guide.level.propagate_call(&"keep_records")
	elif is_town:
		_travel()
	else:
		QueryCount.report(_body, _guide, _guide.level.stations)


func _travel() -> void:
	get_tree().change_scene_to_file.call_deferred(GYM if is_town else TOWN)


func _run_tour(word: String) -> void:
	var chosen := _guide.level.stations.filter(
		func(station: Station) -> bool: return word.is_empty() or station.title.containsn(word)
	)
	var tour := await _play_by_autopilot(chosen)
	if is_town:
		_travel()
	else:
		tour.finish()


func _play_by_autopilot(stations: Array[Station]) -> Tour:
	$Player/Input.process_mode = Node.PROCESS_MODE_DISABLED
	$Shortcuts.process_mode = Node.PROCESS_MODE_DISABLED
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	var tour := Tour.new()
	add_child(tour)
	await tour.play(_body, $Player/Figure/Skeleton, _guide, stations)
	return tour
