extends TraversalMove
## Press crouch high in the air to stop for a moment, and then slam down.

## Seconds for which the body hangs in the air first.
@export var wind_up_time: float = 0.25
## The speed of the slam, in metres per second.
@export var speed: float = 25.0
## The least height above a floor to start from, in metres.
@export var min_height: float = 1.5


func _init() -> void:
	state_name = &"ground_pound"
	interrupted_by = INTERRUPT_SWIM


func _should_start() -> bool:
	var is_asked := get_body().get_state() in [&"air", &"glide"] and has_press(&"crouch", 0.1)
	return is_asked and sweep(Vector3.DOWN * min_height).is_empty() and take_press(&"crouch", 0.1)


func _start() -> void:
	memory.seconds = 0.0


func _tick(delta: float) -> bool:
	memory.seconds += delta
	progress = memory.seconds / wind_up_time
	phase = &"wind_up" if progress < 1.0 else &"slam"
	move(Vector3.ZERO if phase == &"wind_up" else Vector3.DOWN * speed, delta)
	# A slope that is too steep to stand on ends it too.
	return not (get_body().is_on_floor() or phase == &"slam" and get_body().is_on_wall())
