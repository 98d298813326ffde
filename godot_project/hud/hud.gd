class_name Hud
extends CanvasLayer
## Shows the body's state, its last move and refusal, the station underfoot and the controls.

const FLASH_SECONDS := 0.6

@export var body: TraversalBody3D
@export var camera: TraversalCamera3D
@export var guide: Guide

var _wants_controls := true

@onready var _state: Label = %State
@onready var _speed: Label = %Speed
@onready var _move: Label = %Move
@onready var _refusal: Label = %Refusal
@onready var _explanation: Label = %Explanation
@onready var _effects: Label = %Effects
@onready var _reticle: Reticle = %Reticle
@onready var _race_clock: RaceClock = %RaceClock
@onready var _caption: Control = %Caption
@onready var _title: Label = %Title
@onready var _note: Label = %Note
@onready var _controls: Control = %Controls


func _ready() -> void:
	_reticle.body = body
	body.traversal_started.connect(_on_started)
	body.traversal_refused.connect(_on_refused)
	body.traversal_cancelled.connect(_on_cancelled)


func _process(_delta: float) -> void:
	_state.text = _describe_state()
	_effects.text = "%d %%" % roundi(100 * camera.effects_strength)
	_race_clock.display(guide.station.race if guide.station else null)
	_speed.text = "%.1f m/s" % body.velocity.length()
	_caption.visible = guide.station != null and guide.station.covers(body.global_position)
	if _caption.visible:
		_title.text = guide.station.title
		_note.text = guide.station.note


func toggle_controls() -> void:
	_wants_controls = not _wants_controls
	_controls.visible = _wants_controls


## On the bouldering wall these would hide holds, and the climber lists its own controls.
func show_walking_aids(shown: bool) -> void:
	_controls.visible = shown and _wants_controls
	_reticle.visible = shown
	_caption.modulate.a = float(shown)
	$Screen/Crosshair.visible = shown


func _describe_state() -> String:
	var words: Array[StringName] = [body.get_state()]
	if body.get_phase() not in words:
		words.append(body.get_phase())
	if body.is_crouching() and &"crouch" not in words:
		words.append(&"crouch")
	return ", ".join(words)


func _on_started(plan: TraversalPlan) -> void:
	_move.text = "%s, %s, %.2f m" % [plan.kind, plan.height_class, plan.height]


func _on_cancelled(plan: TraversalPlan, reason: StringName) -> void:
	_move.text = "%s cancelled: %s" % [plan.kind, reason]


func _on_refused(reason: StringName) -> void:
	_refusal.text = reason
	_explanation.text = Reasons.explain(reason)
	_explanation.show()
	var calm := Palette.REFUSAL.lightened(0.4)
	create_tween().tween_property(_refusal, ^"modulate", calm, FLASH_SECONDS).from(Color.RED)
