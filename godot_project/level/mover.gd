@tool
class_name Mover
extends AnimatableBody3D
## A platform whose pose is a function of time.

## Takes seconds and returns a Transform3D.
var _pose_at: Callable
var _seconds := 0.0


## Eases from `from` to `from + travel` and back, once in `period` seconds.
static func shuttle(from: Vector3, travel: Vector3, period: float) -> Mover:
	return _following(
		func(seconds: float) -> Transform3D:
			var share := (1 - cos(TAU * seconds / period)) / 2
			return Transform3D(Basis.IDENTITY, from + travel * share)
	)


static func spinner(hub: Vector3, period: float) -> Mover:
	return _following(
		func(seconds: float) -> Transform3D:
			return Transform3D(Basis(Vector3.UP, TAU * seconds / period), hub)
	)


static func _following(pose_at: Callable) -> Mover:
	var mover := new()
	mover._pose_at = pose_at
	mover.transform = pose_at.call(0.0)
	return mover


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	_seconds += delta
	transform = _pose_at.call(_seconds)


func return_to_start() -> void:
	_seconds = 0.0
