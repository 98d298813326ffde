extends CanvasLayer
## The words on the screen: the offer of a problem, the score and the controls.

const Actions := preload("actions.gd")
const Screen := preload("../touch/screen.gd")
const TouchButtons := preload("touch_buttons.gd")

## Seconds for which a top is announced after the body has its view back.
const CHEER_SECONDS: float = 3.0
## Pixels.
const SCORE_MARGIN: float = 16.0

## Whether the controls are listed during a climb.
@export var show_help: bool = true

var _on_gamepad: bool = false
var _is_touched: bool = false
## Null until the screen is touched.
var _touch_buttons: Control
var _cheer: String = ""
var _cheer_left: float = 0.0

@onready var _climber: LimbClimber3D = get_parent()
@onready var _menu: CanvasLayer = get_node_or_null(^"../ProblemMenu")
@onready var _score: Label = $Score
@onready var _prompt: Label = $Prompt
@onready var _help: Label = $Help


func _ready() -> void:
	_climber.topped.connect(_on_topped)


func _process(delta: float) -> void:
	_cheer_left = 0.0 if _climber.is_climbing() else _cheer_left - delta
	var playing: bool = _climber.is_playing() and is_instance_valid(_climber.problem)
	_write(_score, _describe_score() if playing else "")
	_write(_help, _describe_controls() if playing and show_help and not _is_touched else "")
	_write(_prompt, _describe_prompt())
	if _touch_buttons:
		_show_touch_buttons(playing)


func _input(event: InputEvent) -> void:
	if not event is InputEventJoypadMotion or absf(event.axis_value) > Screen.DELIBERATE_TILT:
		_on_gamepad = Actions.is_from_gamepad(event)
	_is_touched = event is InputEventScreenTouch or (_is_touched and not Screen.is_from_keys(event))
	if _is_touched and _touch_buttons == null:
		_touch_buttons = TouchButtons.new()
		add_child(_touch_buttons)


func _show_touch_buttons(playing: bool) -> void:
	var captions: Dictionary[StringName, String] = {}
	if _is_touched and playing:
		var commands := _commands()
		for action: StringName in commands:
			captions[action] = tr(commands[action].capitalize())
	elif _is_touched and is_instance_valid(_climber.offered):
		captions[Actions.START] = tr("Climb %s") % _offered_title()
	_touch_buttons.offer(captions, playing)
	var area := Screen.safe_area(get_viewport()).grow(-SCORE_MARGIN)
	_score.position = Vector2(area.end.x - _score.size.x, area.position.y)


## The actions that work during a climb, each with its word.
func _commands() -> Dictionary[StringName, String]:
	var commands: Dictionary[StringName, String] = {Actions.RESTART: "restart"}
	if _climber.offers_help:
		commands[Actions.HINT] = "hint"
		commands[Actions.GHOST] = "ghost"
	if _climber.has_menu:
		commands[Actions.MENU] = "menu"
	if is_instance_valid(_climber.body):
		commands[Actions.LEAVE] = "leave"
	return commands


func _offered_title() -> String:
	return _climber.offered.atr(_climber.offered.name.capitalize())


func _on_topped(moves: int) -> void:
	_cheer = tr("Topped in %d move" if moves == 1 else "Topped in %d moves") % moves
	_cheer_left = CHEER_SECONDS


func _describe_score() -> String:
	var best: int = _climber.problem.best_moves
	var score := tr("Moves  %d\nBest  %s") % [_climber.move_count, str(best) if best > 0 else "–"]
	var solution: BoulderSolution = _climber.problem.get_solution()
	return score + ("\n" + tr("Par  %d") % solution.par if solution and solution.par > 0 else "")


func _describe_prompt() -> String:
	if is_instance_valid(_climber.offered):
		return "" if _is_touched else tr("%s:  climb %s") % [_key(Actions.START), _offered_title()]
	if _cheer_left <= 0.0 and not (_climber.has_topped and _climber.is_playing()):
		return ""
	var fault: String = _menu.get_score_fault() if _menu else ""
	return "%s\n%s" % [_cheer, fault] if fault else _cheer


func _describe_controls() -> String:
	var entries: PackedStringArray = [tr("Drag a hand or foot, and let go on a hold")]
	if _on_gamepad:
		entries[0] = tr("Hold %s / %s for a hand, %s / %s for a foot") % Actions.LIMBS.map(_key)
		entries.append(tr("Stick: reach"))
	var commands := _commands()
	for action: StringName in commands:
		entries.append(tr("%s: " + commands[action]) % _key(action))
	return "      ".join(entries)


func _key(action: StringName) -> String:
	return Actions.describe(action, _on_gamepad)


static func _write(label: Label, words: String) -> void:
	label.text = words
	label.visible = not words.is_empty()
