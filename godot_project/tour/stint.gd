class_name Stint
extends RefCounted
## An unbroken stay in one state, measured from the body's positions alone.

## The state's name, or "sprint" or "slide-jump".
var name: StringName
var seconds := 0.0
## Metres of the highest point above the first.
var rise := 0.0
## Metres a second over the ground, in the last whole tick.
var exit_speed := NAN
## Metres a second, in any direction.
var top_speed := 0.0

var _from: Vector3
var _to: Vector3


func _init(stint_name: StringName, from: Vector3) -> void:
	name = stint_name
	_from = from
	_to = from


static func name_for(body: TraversalBody3D, previous: StringName) -> StringName:
	if body.get_phase() == &"sprint":
		return &"sprint"
	var jumped_from_slide := previous == &"slide" and body.get_phase() == &"rise"
	if body.get_state() == &"air" and (jumped_from_slide or previous == &"slide-jump"):
		return &"slide-jump"
	return body.get_state()


func extend(to: Vector3, delta: float) -> void:
	var velocity := (to - _to) / delta
	exit_speed = velocity.slide(Vector3.UP).length()
	top_speed = maxf(top_speed, velocity.length())
	rise = maxf(rise, to.y - _from.y)
	close(to, delta)


## Adds the tick in which the state ended, which may be partly the next state's.
func close(to: Vector3, delta: float) -> void:
	_to = to
	seconds += delta


## Metres over the ground from the first point to the last.
func distance() -> float:
	return (_to - _from).slide(Vector3.UP).length()
