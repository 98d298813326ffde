extends RefCounted
## Turns the stick for a wall that is seen from outside: pushing toward it on the screen is up.

## A wall within this angle of the view is climbed with the stick as it is: forward is up.
const FACING_ANGLE: float = deg_to_rad(60.0)

## Radians from the stick to the wall's own right and up.
var _turn: float = 0.0
var _is_turn_held: bool = false


## `angle` is in radians, from the way that the body faces to the view.
func turn(stick: Vector2, angle: float, is_holding: bool) -> Vector2:
	if not _is_turn_held:
		_turn = 0.0 if absf(angle) < FACING_ANGLE else snappedf(angle, PI / 2.0)
	# A push keeps its meaning until it is let go, so that it carries on round a corner.
	_is_turn_held = is_holding and stick != Vector2.ZERO
	return stick.rotated(_turn)
