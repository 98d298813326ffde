extends Node3D
## Hands the body to the player, or to the autopilot when run with `-- --tour`.
## `-- --tour vent` plays only the stations with "vent" in their title.
## `-- --count-queries` prints what searches cost, and quits.

@onready var _body: TraversalBody3D = $Player
@onready var _level: Level = $Level
@onready var _guide: Guide = $Guide


func _ready() -> void:
	_body.traversal_veto = _level.vetoes
	_body.add_to_group(&"rope_holders")
	var arguments := OS.get_cmdline_user_args()
	var flag := arguments.find("--tour")
	if flag >= 0:
		_start_tour(" ".join(arguments.slice(flag + 1)))
	elif "--count-queries" in arguments:
		QueryCount.report(_body, _guide, _level.stations)


func _start_tour(word: String) -> void:
	$Player/Input.process_mode = Node.PROCESS_MODE_DISABLED
	$Shortcuts.process_mode = Node.PROCESS_MODE_DISABLED
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	var chosen := _level.stations.filter(
		func(station: Station) -> bool: return word.is_empty() or station.title.containsn(word)
	)
	var tour := Tour.new()
	add_child(tour)
	tour.run(_body, $Player/Figure/Skeleton, _guide, chosen)
