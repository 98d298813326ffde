extends Node
## Plays a sound on each of the figure's steps, and the body's grips, landings and climbs.

const Synth := preload("synth.gd")
## Impacts in m/s: the least that is heard, and the one that is loudest.
const SOFT_LANDING: float = 2.0
const HARD_LANDING: float = 12.0

## The body to listen to.
@export var body: TraversalBody3D
## Its steps are in time with the feet that are drawn. Without one, the body's are used.
@export var animator: TraversalAnimator3D

@onready var _step: AudioStreamPlayer = $Step
@onready var _land: AudioStreamPlayer = $Land
@onready var _climb: AudioStreamPlayer = $Climb


func _ready() -> void:
	_step.stream = Synth.thud(0.09, 140.0, 0.4)
	_land.stream = Synth.thud(0.25, 80.0, 0.3)
	_climb.stream = Synth.thud(0.4, 200.0, 0.9)

	var stepped := animator.stepped if animator else body.footstep
	stepped.connect(func(foot: int) -> void: _play(_step, 0.4, 1.0 + 0.1 * foot))
	body.traversal_started.connect(func(_plan: TraversalPlan) -> void: _play(_climb, 0.7))
	body.landed.connect(_on_landed)

	body.hand_planted.connect(func(hand: int) -> void: _play(_climb, 0.25, 1.6 + 0.1 * hand))
	body.rail_taken.connect(func(_rail: Node3D) -> void: _play(_climb, 0.5, 1.3))


func _on_landed(impact_speed: float) -> void:
	if impact_speed > SOFT_LANDING:
		_play(_land, minf(impact_speed / HARD_LANDING, 1.0))


func _play(player: AudioStreamPlayer, volume: float, pitch: float = 1.0) -> void:
	if body.is_replaying():  # A rollback sends the signals of old ticks again.
		return
	player.volume_linear = volume
	player.pitch_scale = pitch
	player.play()
