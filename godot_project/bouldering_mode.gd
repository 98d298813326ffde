extends Node
## Makes way for the addon's climber while it plays, and shows what happens to the gym's holds.

const ClimberScript := preload("res://addons/traversal/bouldering/climber.gd")

@export var climber: ClimberScript
@export var hud: Hud
@export var shortcuts: Node

var _shortcuts_mode: ProcessMode


func _ready() -> void:
	climber.playing_changed.connect(_on_playing_changed)
	climber.hold_crumbled.connect(func(hold: ClimbPoint3D) -> void: hold.hide())
	climber.attempt_started.connect(_mend_holds)


func _on_playing_changed(playing: bool) -> void:
	hud.show_walking_aids(not playing)
	if playing:
		_shortcuts_mode = shortcuts.process_mode
	else:
		_mend_holds(climber.problem)
	# The climber's restart shares its key and its button with the gym's own.
	shortcuts.process_mode = PROCESS_MODE_DISABLED if playing else _shortcuts_mode


func _mend_holds(problem: BoulderProblem3D) -> void:
	problem.propagate_call(&"return_to_start")
