extends TraversalMove
## Press jump while falling, and hold it, to glide where you look.

## The speed along the view, in metres per second.
@export var speed: float = 8.0
## The speed of sinking, in metres per second.
@export var sink_speed: float = 1.5
## How quickly the flight turns and slows, in metres per second squared.
@export var acceleration: float = 25.0


func _init() -> void:
	state_name = &"glide"
	# Below the jump, which keeps a late press at an edge for itself.
	precedence = PRECEDENCE_JUMP - 1
	interrupted_by = INTERRUPT_CLIMB | INTERRUPT_HANG | INTERRUPT_GRAPPLE | INTERRUPT_SWIM
	ends_on_impulse = false
	survey_button = &"jump"


func _should_start() -> bool:
	var body := get_body()
	return body.get_state() == &"air" and body.velocity.y < 0.0 and take_press(&"jump", 0.2)


func _tick(delta: float) -> bool:
	var body := get_body()
	var look := body.look_direction if body.look_direction else -body.global_basis.z
	var wanted := look.slide(Vector3.UP).normalized() * speed + Vector3.DOWN * sink_speed
	move(body.velocity.move_toward(wanted, acceleration * delta), delta)
	return is_held(&"jump") and not body.is_on_floor()
