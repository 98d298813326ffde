extends RefCounted
## The fewest moves that each problem has been topped in, kept between runs.

const DataFileScript := preload("data_file.gd")

## What is wrong with the file, or empty.
var fault: String = ""

var _file: RefCounted
var _best: Dictionary = {}
## A file that cannot be read is left for whoever can.
var _is_writable: bool = true


func _init(path: String) -> void:
	_file = DataFileScript.new(path, "boulder-score-list")
	if not FileAccess.file_exists(path):
		return
	var best: Variant = _file.read().get("best")
	if best is Dictionary and best.values().all(_is_score):
		_best = best
		return
	_file.fault = _file.fault if _file.fault else "is damaged: its scores are not counts"
	_is_writable = false
	fault = _file.describe_fault() + " New scores are not saved."


## 0 for a problem that has not been topped.
func get_best(key: String) -> int:
	return _best.get(key, 0)


func record(key: String, moves: int) -> void:
	if moves <= 0 or (key in _best and moves >= get_best(key)):
		return
	_best[key] = moves
	if _is_writable:
		_file.write({"best": _best})
		fault = _file.describe_fault()


static func _is_score(value: Variant) -> bool:
	return value is float and value >= 1.0 and value < 1e9
