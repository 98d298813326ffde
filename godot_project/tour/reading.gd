class_name Reading
extends RefCounted
## A measured figure, and the range that it has to be in. With no range given, it fails.

var _label: String
var _value: float
var _unit: String
var _low := INF
var _high := -INF
var _wanted := "a range"


func _init(label: String, value: float, unit: String) -> void:
	_label = label
	_value = value
	_unit = unit


func _to_string() -> String:
	return "%s %.2f %s (%s)" % [_label, _value, _unit, _wanted]


func near(setting: float, tolerance: float) -> void:
	_require(setting - tolerance, setting + tolerance, "%.2f ±%.2f" % [setting, tolerance])


func at_least(low: float) -> void:
	_require(low, INF, "≥ %.2f" % low)


func at_most(high: float) -> void:
	_require(-INF, high, "≤ %.2f" % high)


func is_good() -> bool:
	return _value >= _low and _value <= _high


func expectation() -> String:
	return "%s %s %s" % [_label, _wanted, _unit]


func _require(low: float, high: float, wanted: String) -> void:
	_low = low
	_high = high
	_wanted = wanted
