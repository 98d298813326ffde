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

var _body: TraversalBody3D
var _landing_on_collider: Vector3
var _exit_point: Vector3
## Ticks until the exit speed can be read; negative when none is awaited.
var _exit_countdown := -1


func _init(body: TraversalBody3D) -> void:
	_body = body
	body.before_tick.connect(_on_tick)
	body.traversal_started.connect(_on_started)
	body.traversal_finished.connect(_on_finished)
	body.traversal_cancelled.connect(_on_cancelled)
	body.traversal_refused.connect(_on_refused)


func summary() -> String:
	var entries := PackedStringArray(moves.map(str))
	for reason in refusals:
		entries.append("refused: %s" % reason)
	return "; ".join(entries) if entries else "nothing happened"


func _on_tick(delta: float) -> void:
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
