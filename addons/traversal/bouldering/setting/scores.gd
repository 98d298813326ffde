extends RefCounted
## The fewest moves that each problem has been topped in, kept between runs.
##
## The file is read again before each writing, since another climber or program may have changed it.

const DataFile := preload("data_file.gd")

const FORMAT: String = "boulder-score-list"
const MAX_MOVES: float = 1e9

## The engine's metadata with the scores that each file lacks. It outlasts a change of scene.
const _UNWRITTEN := &"_traversal_unwritten_scores"

## What is wrong with the file, or empty.
var fault: String = ""

var _path: String
## What the file had when it could last be read.
var _written: Dictionary = {}
var _unwritten: Dictionary


func _init(path: String) -> void:
	_path = ProjectSettings.globalize_path(path).simplify_path()
	var by_path: Dictionary = Engine.get_meta(_UNWRITTEN, {})
	_unwritten = by_path.get_or_add(_path, {})
	Engine.set_meta(_UNWRITTEN, by_path)
	sync()


## 0 for a problem that has not been topped.
func get_best(key: String) -> int:
	return _fewer(_written.get(key, 0), _unwritten.get(key, 0))


func record(key: String, moves: int) -> void:
	if moves > 0:
		_unwritten[key] = _fewer(moves, _unwritten.get(key, 0))
	sync()


## Reads the file, and adds to it the scores that it lacks. One that cannot be read is left alone.
func sync() -> void:
	fault = _read()
	if fault.is_empty():
		fault = _write()
	if fault:
		fault += " " + tr("New scores are not saved.")


func _read() -> String:
	if not FileAccess.file_exists(_path):
		_written = {}
		return ""
	var file := DataFile.new(_path, FORMAT)
	var best: Variant = file.read().get("best")
	if best is Dictionary and best.values().all(_is_score):
		_written = best
	elif file.fault.is_empty():
		file.fault = tr("is damaged: its scores are not counts")
	return file.describe_fault()


func _write() -> String:
	var best := _written.duplicate()
	for key: String in _unwritten:
		if get_best(key) != _written.get(key, 0):
			best[key] = get_best(key)
	var file := DataFile.new(_path, FORMAT)
	if best != _written:
		file.write({"best": best})
	if file.fault.is_empty():
		_written = best
		_unwritten.clear()
	return file.describe_fault()


## Of two scores, where 0 is none.
static func _fewer(a: int, b: int) -> int:
	return mini(a, b) if a > 0 and b > 0 else maxi(a, b)


static func _is_score(value: Variant) -> bool:
	return value is float and value >= 1.0 and value < MAX_MOVES and value == floorf(value)
