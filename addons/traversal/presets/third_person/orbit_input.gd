extends "../../traversal_input.gd"
## Third-person input: the body looks the way that it runs, wherever the view points.
##
## The body's node still takes the view's yaw, so keep [code]hang_turns_body[/code] off.

## Past this angle from facing a wall, the view is behind it.
const BEHIND_ANGLE: float = deg_to_rad(100.0)
## The view swings round until it is within this angle of the wall.
const SWUNG_ANGLE: float = deg_to_rad(20.0)
## As a button, the aim is replayed and goes online.
const AIM_BUTTON: StringName = &"traversal_aim"

## The view's pitch at the start, in radians, at which the body looks level. Negative looks down.
@export_range(-60.0, 60.0, 1.0, "radians_as_degrees") var rest_pitch: float = deg_to_rad(-12.0)
## Radians a second at which the view swings to face the wall after a drop to a hang. 0 is off.
@export_range(0.0, 720.0, 1.0, "radians_as_degrees") var hang_swing_speed: float = deg_to_rad(240.0)

## While it is on, the camera is over the shoulder, and the figure strafes and aims along the view.
var aiming: bool = false

## Level, along the last run or into the last wall.
var _facing := Vector3.ZERO
var _is_swinging: bool = false


func _ready() -> void:
	super()
	# A pitch that a script has restored already stays.
	_pitch = rest_pitch if _pitch == 0.0 else _pitch


func _process(delta: float) -> void:
	super(delta)
	if not _has_body():
		return
	var angle := _angle_to_wall()
	_is_swinging = _is_swinging and absf(angle) > SWUNG_ANGLE and not (locked or _has_camera())
	if _is_swinging:
		# It slows as it comes round.
		var swing := minf(hang_swing_speed * delta * minf(absf(angle), 1.0), absf(angle))
		_body.global_rotate(_body.up_direction, swing * signf(angle))
		_body.orthonormalize()


## Turns the view and the body's look together.
func face(direction: Vector3) -> void:
	if _has_body():
		_facing = direction.slide(_body.up_direction).normalized()
	super(direction)


func _connect_body() -> void:
	super()
	_facing = _heading()
	_body.state_changed.connect(_start_swing.unbind(2))


func _disconnect_body() -> void:
	super()
	_body.state_changed.disconnect(_start_swing.unbind(2))


## Whether [member aiming] counts. It does not while the hands hold something.
func is_aiming() -> bool:
	return aiming and _has_body() and _body.get_facing() != &"hold"


func _steer() -> void:
	if is_aiming():
		_facing = _heading()
		_body.set_button(AIM_BUTTON, true)
		_held_actions.append(AIM_BUTTON)
		_give_look(_aim() if _body.wants_grapple and not _body.was_held(&"grapple") else _look())
		return
	var wall := _body.get_wall_normal_held()
	var faces_travel := _body.get_facing() == &"travel"
	if not (wall.is_zero_approx() or faces_travel):
		_facing = -wall
	elif not _body.move_direction.is_zero_approx():
		_facing = _body.move_direction.normalized()
	elif faces_travel and _body.get_support() == &"thrust":
		_facing = _body.velocity.slide(_body.up_direction).normalized()
	_turn_stick_to(_facing)
	if _body.wants_grapple and not _body.was_held(&"grapple"):
		_give_look(_aim())
	elif _is_creeping_off_an_edge():
		# The body lowers itself only over an edge that it backs off.
		_give_look(-_facing)
	else:
		_give_look(_look())


func _take_from_state() -> void:
	super()
	if _body.get_heading() != Vector3.ZERO:
		_facing = _body.get_heading()


## A level `facing` is the body's, which the view looks down on as it does at the start.
func _follow_teleport(facing: Vector3) -> void:
	super(facing)
	if facing != Vector3.ZERO:
		pitch += rest_pitch


## The player's own turn of the view takes over from a swing.
func _turn(degrees: Vector2) -> void:
	_is_swinging = _is_swinging and degrees.x == 0.0
	super(degrees)


## From behind the wall, the view would show only its top.
func _start_swing() -> void:
	_is_swinging = _body.get_phase() == &"lower" and absf(_angle_to_wall()) > BEHIND_ANGLE


## From the view to the wall that is held, in radians. It is 0 if none is.
func _angle_to_wall() -> float:
	if not _body.is_steered_by_climbing():
		return 0.0
	return _heading().signed_angle_to(-_body.get_wall_normal_held(), _body.up_direction)


## The view's pitch counts as far as the body goes its way, to dive or to take a high ledge.
func _look() -> Vector3:
	if is_aiming():
		return get_view_direction()
	# The body's up may have turned since.
	var facing := _facing.slide(_body.up_direction)
	facing = _heading() if facing.is_zero_approx() else facing.normalized()
	var rise := clampf(_pitch - rest_pitch, -MAX_PITCH, MAX_PITCH)
	# On a rope, it says which way forward climbs.
	rise *= 1.0 if _body.get_technique() == &"rope" else maxf(facing.dot(_heading()), 0.0)
	return facing * cos(rise) + _body.up_direction * sin(rise)


## From the eyes to what is in the middle of the screen.
func _aim() -> Vector3:
	var viewer := get_viewport().get_camera_3d()
	return _body.get_aim_from(viewer.global_transform) if viewer else get_view_direction()


func _is_creeping_off_an_edge() -> bool:
	var is_creeping := _body.get_phase() == &"crouch" and _body.move_direction != Vector3.ZERO
	return is_creeping and not _body.wants_jump and _body.is_at_brink(_facing)
