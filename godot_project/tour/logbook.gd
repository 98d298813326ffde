class_name Logbook
extends RefCounted
## Measures what a body does, from its signals and its position, for as long as it is kept.


class Move:
	var label: String
	var height: float
	var seconds := 0.0
	## Metres a second over the ground, in the first tick after the move.
	var exit_speed := 0.0
	## Metres between where the move ended and the planned landing, carried along by its collider.
	var landing_error := 0.0

	func _to_string() -> String:
		return "%s %.2f m in %.2f s, exit %.1f m/s" % [label, height, seconds, exit_speed]


var moves: Array[Move] = []
var refusals: Array[StringName] = []
var cancellations: Array[StringName] = []
var stints: Array[Stint] = []
var readings: Array[Reading] = []
## The holds that the body hung from, in order, and those it was meant to. Null is a bare ledge.
var grips: Array[ClimbPoint3D] = []
var planned_grips: Array[ClimbPoint3D] = []
var jumps := 0
## Metres a second, as the body reported its last landing.
var impact_speed := 0.0

var _body: TraversalBody3D
var _last_position: Vector3
var _landing_on_collider: Vector3
var _exit_point: Vector3
## Ticks until the exit speed can be read; negative when none is awaited.
var _exit_countdown := -1


func _init(body: TraversalBody3D) -> void:
	_body = body
	_last_position = body.global_position
	body.jumped.connect(_on_jumped)
	body.landed.connect(_on_landed)
	body.before_tick.connect(_on_tick)
	body.traversal_started.connect(_on_started)
	body.traversal_finished.connect(_on_finished)
	body.traversal_cancelled.connect(_on_cancelled)
	body.traversal_refused.connect(_on_refused)


func measure(label: String, value: float, unit: String) -> Reading:
	readings.append(Reading.new(label, value, unit))
	return readings[-1]


## The latest stint of that name. If there was none, an empty one, which fails its readings.
func last(name: StringName) -> Stint:
	var index := stints.rfind_custom(func(stint: Stint) -> bool: return stint.name == name)
	return stints[index] if index >= 0 else Stint.new(name, Vector3(NAN, NAN, NAN))


## Those of `names` that occurred, in the order in which they first did.
func first_occurrences(names: Array[StringName]) -> Array[StringName]:
	var found: Array[StringName] = []
	for stint in stints:
		if stint.name in names and stint.name not in found:
			found.append(stint.name)
	return found


func summary() -> String:
	var entries := PackedStringArray(readings.map(str) + moves.map(str))
	if grips.size() > 1:
		entries.append("%d holds" % grips.size())
	for reason in refusals:
		entries.append("refused: %s" % reason)
	return "; ".join(entries) if entries else "nothing happened"


func _track_stint(delta: float) -> void:
	var name := Stint.name_for(_body, stints[-1].name if stints else &"")
	if stints.is_empty() or stints[-1].name != name:
		if stints:
			stints[-1].close(_body.global_position, delta)
		stints.append(Stint.new(name, _last_position))
	stints[-1].extend(_body.global_position, delta)
	_last_position = _body.global_position


func _on_tick(delta: float) -> void:
	_track_stint(delta)
	var is_hanging := _body.get_state() == &"hang" and _body.get_phase() == &"hold"
	if is_hanging and (grips.is_empty() or grips[-1] != _body.get_climb_point()):
		grips.append(_body.get_climb_point())
	if _body.is_traversing() and moves:
		moves[-1].seconds += delta
	if _exit_countdown == 0:
		var travelled := (_body.global_position - _exit_point).slide(Vector3.UP)
		moves[-1].exit_speed = travelled.length() / delta
	_exit_countdown -= 1


func _on_started(plan: TraversalPlan) -> void:
	var move := Move.new()
	move.label = "%s/%s" % [plan.kind, plan.height_class]
	move.height = plan.height
	moves.append(move)
	_landing_on_collider = (plan.collider as Node3D).to_local(plan.landing)


func _on_finished(plan: TraversalPlan) -> void:
	_exit_point = _body.global_position
	_exit_countdown = 1
	var landing := (plan.collider as Node3D).to_global(_landing_on_collider)
	moves[-1].landing_error = landing.distance_to(_exit_point)


func _on_cancelled(_plan: TraversalPlan, reason: StringName) -> void:
	cancellations.append(reason)


func _on_refused(reason: StringName) -> void:
	refusals.append(reason)


func _on_jumped() -> void:
	jumps += 1


func _on_landed(speed: float) -> void:
	impact_speed = speed
