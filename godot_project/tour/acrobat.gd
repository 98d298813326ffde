class_name Acrobat
extends Pilot
## A Pilot with the verbs for walls and rails.


func wait_for(state: StringName) -> void:
	await wait_until(func() -> bool: return body.get_state() == state)


## Lets go of jump for a tick, and then holds it.
func press_jump() -> void:
	body.wants_jump = false
	await tick()
	body.wants_jump = true
	await tick()


## Holds the stick on a wall or a ladder until the body is in `state`.
func climb_until(stick: Vector2, state: StringName) -> void:
	body.climb_direction = stick
	await wait_for(state)
	body.climb_direction = Vector2.ZERO
