extends Node3D
## A camera that orbits the figure. One spring arm lifts the pivot, and another draws back from it.

const Sight := preload("sight.gd")
## The most that the boom flattens under a ceiling. Any more would lose the figure from the view.
const MAX_FLATTENING: float = deg_to_rad(20.0)
## Radians a second at which it flattens.
const FLATTENING_SPEED: float = deg_to_rad(90.0)
## Seconds to get nine tenths of the way to the shoulder, or back.
const AIM_TIME: float = 0.2
## The share of [member height] that is kept while aiming.
const AIM_HEIGHT: float = 0.1

## Metres from the pivot to the camera when nothing is in the way.
@export_range(0.5, 12.0, 0.1, "or_greater", "suffix:m") var distance: float = 4.0
## Metres that the pivot is above the eyes, so that the figure does not hide what is aimed at.
@export_range(0.0, 2.0, 0.01, "suffix:m") var height: float = 0.5
## Seconds to get nine tenths of the way back out once an obstacle has passed.
@export_range(0.01, 2.0, 0.01, "suffix:s") var return_time: float = 0.5
## Metres per second at which the camera comes in past something that hides the figure.
@export_range(1.0, 50.0, 0.1, "or_greater", "suffix:m/s") var approach_speed: float = 12.0
## Metres from the pivot to the camera while the input is aiming.
@export_range(0.5, 6.0, 0.1, "or_greater", "suffix:m") var aim_distance: float = 1.9
## Metres that the camera is then to the right of the figure. Negative is over the left shoulder.
@export_range(-1.5, 1.5, 0.01, "suffix:m") var aim_offset: float = 0.55

## From 0 to 1, eased: how far the camera has come to the shoulder.
var _aim: float = 0.0
## Metres from the pivot to the camera in this frame, with nothing in the way.
var _reach: float = 0.0
## Metres by which obstacles have shortened each arm.
var _shortened: Dictionary[SpringArm3D, float] = {}
var _flattening: float = 0.0
## The view stays as it was if the input is freed.
var _view := Vector3.FORWARD
## Of the camera in the last frame. The arm moves its node on ticks.
var _last_place := Vector3.ZERO
var _has_ticked: bool = false
var _is_threaded: bool = ProjectSettings.get_setting_with_override(
	&"physics/3d/run_on_separate_thread"
)

@onready var _body: TraversalBody3D = get_parent()
@onready var _input: Node = $"../Input"
@onready var _figure: Node3D = $"../Figure"
@onready var _lift: SpringArm3D = $Lift
@onready var _boom: SpringArm3D = $Boom
@onready var _camera: Camera3D = $Boom/Camera
@onready var _overlay: CanvasLayer = $Overlay
@onready var _sight := Sight.new(_boom, _body)


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	top_level = true
	# After the input and the figure, so that the view is never a frame behind them.
	process_priority = 100
	for arm: SpringArm3D in [_lift, _boom]:
		arm.add_excluded_object(_body.get_rid())
		_shortened[arm] = 0.0
	_body.teleport_finished.connect(_follow_teleport.unbind(1))
	_body.state_loaded.connect(_follow_load)


func _physics_process(_delta: float) -> void:
	_has_ticked = true


func _process(delta: float) -> void:
	var up := _body.get_visual_up()
	if is_instance_valid(_input):
		_view = _input.get_view_direction()
	var is_aiming: bool = (
		is_instance_valid(_input) and _input.has_method(&"is_aiming") and _input.is_aiming()
	)
	_aim = lerpf(float(is_aiming), _aim, pow(0.1, delta / AIM_TIME))
	_aim = 0.0 if _aim < 0.001 else _aim
	_reach = lerpf(distance, aim_distance, _aim)
	var view := _view
	if up != _body.up_direction:
		view = _body.get_visual_transform().basis * _body.global_basis.inverse() * view
	# An arm does not see what it starts inside, and this much is within the lowest capsule.
	var start := minf(_body.crouch_height / 2.0, _figure.eye_height * 0.7)
	global_position = _figure.global_position + up * start
	global_basis = Basis.looking_at(view.slide(up), up)
	var lift: float = _figure.eye_height + height * lerpf(1.0, AIM_HEIGHT, _aim) - start
	var dip := asin(clampf(-view.dot(up), -1.0, 1.0))
	var rise := _reach * sin(maxf(dip, 0.0))
	# The lift goes on up to the camera's height, and so finds a ceiling that the boom would meet.
	var headroom := _extend(_lift, lift + rise, delta)
	_boom.position.y = minf(lift, headroom)
	var flattening := dip - asin((headroom - _boom.position.y) / _reach) if rise > 0.0 else 0.0
	flattening = clampf(flattening, 0.0, MAX_FLATTENING)
	_flattening = move_toward(_flattening, flattening, FLATTENING_SPEED * delta)
	# The boom swings out to the shoulder, so that it still finds what is in the camera's way.
	var swing := (
		Basis(Vector3.RIGHT, _flattening) * Basis(Vector3.UP, atan2(aim_offset * _aim, _reach))
	)
	_boom.global_basis = Basis.looking_at(view, up) * swing
	_camera.basis = swing.inverse()
	if _is_threaded or is_inf(delta) or not _has_ticked:
		_camera.position.z = _extend(_boom, _reach, delta)
	else:
		_camera.position.z = _draw_back(delta)
	_last_place = _camera.global_position
	_overlay.visible = _camera.current


func _follow_teleport() -> void:
	if is_inside_tree() and process_mode != PROCESS_MODE_DISABLED:
		_process(INF)


## In a running game the next frame follows it.
func _follow_load() -> void:
	if not can_process():
		_follow_teleport()


## The boom's length for this frame. The camera may be behind something, but never goes through it.
func _draw_back(delta: float) -> float:
	var room := _reach - _measure(_boom, _reach)
	var length := maxf(_reach - _shortened[_boom], 0.0)
	if room < length and _sight.is_hidden(length):
		length = move_toward(length, room, approach_speed * delta)
	else:
		length = lerpf(_reach, length, pow(0.1, delta / return_time))
	if length > room:
		length = _sight.reachable(_last_place, room, length)
	_shortened[_boom] = _reach - length
	return length


## The length of `arm` for this frame. It gives way at once and comes back gently.
func _extend(arm: SpringArm3D, length: float, delta: float) -> float:
	var eased := _shortened[arm] * pow(0.1, delta / return_time)
	_shortened[arm] = minf(maxf(eased, _measure(arm, length)), length)
	return length - _shortened[arm]


## The metres that obstacles take off an `arm` of this `length`.
func _measure(arm: SpringArm3D, length: float) -> float:
	var last_length := arm.spring_length
	arm.spring_length = length
	arm.collision_mask = _body.collision_mask
	# An arm measures on ticks, but the view turns on every frame. Threaded physics allows no more.
	if _is_threaded:
		return last_length - arm.get_hit_length() if _has_ticked else 0.0
	arm.notification(NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
	return length - arm.get_hit_length()
