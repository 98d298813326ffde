extends Node2D
## Marks the hold that a lifted limb would take, or says why it would not. Shows the coach's advice.

const MousePlayScript := preload("mouse_play.gd")

const REASONS: Dictionary[StringName, String] = {
	&"too_far": "Not there yet",
	&"wrong_limb": "Not for this limb",
	&"crumbled": "Broken",
	&"overstretched": "Too stretched: move another limb first",
}
## Seconds for which a refusal stays after the limb is let go.
const LINGER: float = 1.5
## Metres beyond the grab radius within which a limb is taken to be aiming for a hold.
const AIM: float = 0.25

## Pixels.
const RADIUS: float = 32.0
const LINE_WIDTH: float = 3.0
const FONT_SIZE: int = 18
const OUTLINE_SIZE: int = 7
const TEXT_WIDTH: float = 600.0

const TAKES := Color(0.3, 0.95, 0.45)
const REFUSES := Color(1.0, 0.72, 0.6)
const ADVICE := Color(0.45, 0.9, 1.0)
const OUTLINE := Color(0.09, 0.11, 0.16)

## The last release that missed, as [method LimbClimber3D.preview_release] describes one.
var _refusal: Dictionary = {}
var _refusal_left: float = 0.0
## The hold that each limb last left.
var _left: Array = [null, null, null, null]

@onready var _climber: LimbClimber3D = $"../.."
@onready var _camera: Camera3D = $"../../Camera"
@onready var _mouse: Node = $"../../Mouse"
@onready var _gamepad: Node = $"../../Gamepad"
@onready var _coach: Node = $"../../SolverCoach"


func _ready() -> void:
	_climber.release_refused.connect(_on_release_refused)
	_climber.hold_left.connect(func(limb: int, hold: ClimbPoint3D) -> void: _left[limb] = hold)


func _process(delta: float) -> void:
	_refusal_left -= delta
	visible = _camera.current and _climber.is_playing() and _climber.is_climbing()
	queue_redraw()


func _draw() -> void:
	var finish: ClimbPoint3D = (
		_climber.problem.finish if is_instance_valid(_climber.problem) else null
	)
	if _is_shown(finish) and finish.show_hold:
		_write("TOP", finish.global_position, Color.WHITE, -RADIUS)
	for verdict in get_verdicts():
		var colour := REFUSES if verdict.reason else TAKES
		_ring(verdict.hold.global_position, colour)
		_write(REASONS.get(verdict.reason, ""), verdict.hold.global_position, colour)
	if _coach.advice:
		_write(_coach.advice, _climber.get_head_transform().origin, ADVICE, -2.0 * RADIUS)
	if _coach.hint:
		var from := _camera.unproject_position(_climber.get_limb_position(_coach.hint.limb))
		var to := _camera.unproject_position(_coach.hint.target)
		draw_dashed_line(from, to.move_toward(from, RADIUS), ADVICE, LINE_WIDTH, RADIUS / 4.0)
		_ring(_coach.hint.target, ADVICE)


## The holds that are marked, each with its reason.
func get_verdicts() -> Array[Dictionary]:
	var verdicts: Array[Dictionary] = []
	for limb: int in _gamepad.targets.keys() + [_mouse.dragged]:
		if limb != MousePlayScript.NO_LIMB:
			var verdict := _climber.preview_release(limb)
			if _is_worth_marking(verdict, limb):
				verdicts.append(verdict)
	if verdicts.is_empty() and _refusal_left > 0.0 and _is_shown(_refusal.hold):
		verdicts.append(_refusal)
	return verdicts


func _on_release_refused(limb: int, hold: ClimbPoint3D, reason: StringName) -> void:
	_refusal = {"hold": hold, "reason": reason}
	_refusal_left = LINGER if _is_worth_marking(_refusal, limb) else 0.0


func _is_worth_marking(verdict: Dictionary, limb: int) -> bool:
	if (
		not _is_shown(verdict.hold)
		or (verdict.reason == &"too_far" and verdict.hold == _left[limb])
	):
		return false
	var gap := _climber.get_limb_position(limb).distance_to(verdict.hold.global_position)
	return gap < _climber.grab_radius + AIM


func _is_shown(hold: Variant) -> bool:
	if not is_instance_valid(hold) or not hold.is_inside_tree():
		return false
	return not _camera.is_position_behind(hold.global_position)


func _ring(place: Vector3, colour: Color) -> void:
	var centre := _camera.unproject_position(place)
	draw_circle(centre, RADIUS, OUTLINE, false, LINE_WIDTH * 2.0, true)
	draw_circle(centre, RADIUS, colour, false, LINE_WIDTH, true)


func _write(words: String, place: Vector3, colour: Color, below := RADIUS + FONT_SIZE) -> void:
	var at := _camera.unproject_position(place) + Vector2(-TEXT_WIDTH / 2.0, below)
	var font := ThemeDB.fallback_font
	var centred := HORIZONTAL_ALIGNMENT_CENTER
	var text := tr(words)
	draw_string_outline(font, at, text, centred, TEXT_WIDTH, FONT_SIZE, OUTLINE_SIZE, OUTLINE)
	draw_string(font, at, text, centred, TEXT_WIDTH, FONT_SIZE, colour)
