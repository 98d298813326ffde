extends "../../traversal_input.gd"
## Input for a level that is seen from +Z: left and right run along X, and up and down climb.

## A thumb that means straight up or down strays to the side by this share of it.
const _STRAY: float = 0.45

## The look's angle above or below level while up or down is held, in radians. It aims the hook.
@export_range(0.0, 89.0, 1.0, "radians_as_degrees") var aim_angle: float = deg_to_rad(55.0)

## 1 while the body faces right, and -1 while it faces left.
var _side: float = 1.0
## X is right and Y is up, on the screen.
var _stick := Vector2.ZERO


## Only the side that `direction` is to counts.
func face(direction: Vector3) -> void:
	_side = _side if is_zero_approx(direction.x) else signf(direction.x)
	_turn(Vector2.ZERO)


func get_view_direction() -> Vector3:
	return Vector3.FORWARD


func _steer() -> void:
	_stick = _body.climb_direction
	if absf(_stick.x) < _STRAY * absf(_stick.y):
		_stick.x = 0.0
	var wall := _body.get_wall_normal_held()
	if _body.is_steered_by_climbing() and absf(wall.x) > absf(wall.z):
		# Pushing toward a wall that is seen edge-on climbs it.
		_side = -signf(wall.x)
		_body.climb_direction = Vector2(0.0, clampf(_stick.y + _stick.x * _side, -1.0, 1.0))
	elif _stick.x != 0.0:
		_side = signf(_stick.x)
	if _stick.x != 0.0:
		# Up alone still reaches for a ladder that is behind the body.
		_body.move_direction = Vector3.RIGHT * clampf(_stick.x * sqrt(2.0), -1.0, 1.0)
	_give_look(_look())


func _take_from_state() -> void:
	super()
	face(_body.get_heading())


## The view never turns.
func _turn(_degrees: Vector2) -> void:
	if _has_body():
		_give_look(_look())


func _look() -> Vector3:
	var is_free := _body.get_support() in [&"floor", &"air"] and not _body.wants_grapple
	if is_free and _stick.x == 0.0 and _stick.y > 0.0:
		return Vector3.FORWARD
	var rise := aim_angle * signf(snappedf(_stick.y, 1.0))
	return Vector3(_side * cos(rise), sin(rise), 0.0)


func _heading() -> Vector3:
	return Vector3.FORWARD


func _aim() -> Vector3:
	return Vector3.ZERO
