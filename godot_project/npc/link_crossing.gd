class_name LinkCrossing
extends RefCounted
## Takes a body over one NavigationLink3D: to its start, and then through its move.

## Metres from an end of the link that count as being there.
const ARRIVAL := 0.15
## Metres from an end at which the walk starts to slow.
const BRAKING_DISTANCE := 0.5
## Seconds after which the body gives up, and looks for a new path.
const TIME_LIMIT := 4.0

var _start: Vector3
var _end: Vector3
var _is_drop: bool
var _needs_jump: bool
var _seconds := 0.0
var _has_set_off := false
var _has_climbed := false


func _init(link: NavigationLink3D) -> void:
	_start = link.get_global_start_position()
	_end = link.get_global_end_position()
	_is_drop = link.get_meta(&"kind") == &"drop"
	_needs_jump = link.get_meta(&"needs_jump", false)


## Sets the body's intent for one tick. Returns false once the crossing is over.
func steer(body: TraversalBody3D, delta: float) -> bool:
	_seconds += delta
	if body.is_traversing():
		_has_climbed = true
		return true
	if _has_climbed or _seconds > TIME_LIMIT:
		return false
	body.look_direction = (_end - _start).slide(Vector3.UP).normalized()
	if _is_drop:
		return not (_walk_to(body, _end) and body.is_on_floor())
	_has_set_off = _has_set_off or _walk_to(body, _start)
	if _has_set_off:
		body.move_direction = body.look_direction
		body.wants_jump = _needs_jump
		_has_climbed = not _needs_jump and body.try_traverse()
	return true


## Returns true when the body is there.
func _walk_to(body: TraversalBody3D, point: Vector3) -> bool:
	var rest := (point - body.global_position).slide(Vector3.UP)
	body.move_direction = (rest / BRAKING_DISTANCE).limit_length()
	return rest.length() < ARRIVAL
