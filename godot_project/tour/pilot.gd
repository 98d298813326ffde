class_name Pilot
extends RefCounted
## Plays one station by setting the body's intent. Verbs give up when time is out.

const TIME_LIMIT := 40.0
## Metres from a target that count as being there.
const ARRIVAL := 0.04
## Metres from a target at which a walk starts to slow.
const BRAKING_DISTANCE := 0.9
const TURN_SECONDS := 0.3
const PUSH_THROTTLE := 0.4
## Metres a second below which the body counts as still.
const STILL_SPEED := 0.05

var _body: TraversalBody3D
var _station: Station
var _seconds := 0.0


func _init(body: TraversalBody3D, station: Station) -> void:
	_body = body
	_station = station


func play() -> void:
	var trial := _station.trial
	_body.look_direction = _station.global_basis.z
	await wait(0.3)
	if trial.play:
		await trial.play.call(self)
	else:
		await walk_to(trial.mark)
		await look(Vector3.MODEL_FRONT, trial.pitch)
		if trial.refusal:
			try_traverse()
		else:
			await tap_jump()
	await settle()


func is_out_of_time() -> bool:
	return _seconds > TIME_LIMIT


func wait(seconds: float) -> void:
	var until := _seconds + seconds
	while _seconds < until:
		await _tick()


func wait_until(condition: Callable) -> void:
	while not condition.call() and not is_out_of_time():
		await _tick()


func look(toward: Vector3, degrees_up := 0.0) -> void:
	var from := _body.look_direction
	var level := _station.global_basis * toward
	var to := level.rotated(level.cross(Vector3.UP).normalized(), deg_to_rad(degrees_up))
	var began := _seconds
	while _seconds < began + TURN_SECONDS:
		await _tick()
		_body.look_direction = from.slerp(to, smoothstep(0, TURN_SECONDS, _seconds - began))


## Walks until it is over or under `target`, and stops.
func walk_to(target: Vector3) -> void:
	while not is_out_of_time():
		var rest := (target - _feet()).slide(Vector3.UP)
		if rest.length() < ARRIVAL:
			break
		_steer((rest / BRAKING_DISTANCE).limit_length())
		await _tick()
	await settle()


## Moves ahead until the feet are `line` metres along the station, and does not stop.
func run_to(line: float, sprint := false) -> void:
	_body.wants_sprint = sprint
	_steer(Vector3.MODEL_FRONT)
	while _feet().z < line and not is_out_of_time():
		await _tick()


## Presses jump for one tick, and waits out the move that this starts.
func tap_jump() -> void:
	_body.wants_jump = true
	await _tick()
	_body.wants_jump = false
	while _body.is_traversing() and not is_out_of_time():
		await _tick()


## Unlike a jump press, this stays on the ground if refused, and reports an empty reach too.
func try_traverse() -> void:
	_body.try_traverse()


## Holds jump and ahead until the body catches a ledge or lands.
func reach_for_ledge() -> void:
	_steer(Vector3.MODEL_FRONT)
	_body.wants_jump = true
	await wait(0.1)
	while _body.get_state() == &"air" and not is_out_of_time():
		await _tick()
	await settle()


## Walks into a crate, aiming at its middle, until the crate has come level with `target`.
func push(crate: Crate, direction: Vector3, target: Vector3) -> void:
	await look(direction, -25)
	while (target - crate.position).dot(direction) > 0 and not is_out_of_time():
		var off_centre := (crate.position - _feet()).slide(Vector3.UP).slide(direction)
		_steer((direction + off_centre).normalized() * PUSH_THROTTLE)
		await _tick()
	await settle()


## Lets go of everything, and waits until the body stands still.
func settle() -> void:
	_steer(Vector3.ZERO)
	_body.wants_jump = false
	_body.wants_sprint = false
	await wait(0.1)
	while not _is_still() and not is_out_of_time():
		await _tick()


func _is_still() -> bool:
	return _body.get_state() == &"ground" and _body.velocity.length() < STILL_SPEED


func _feet() -> Vector3:
	return _station.to_local(_body.global_position)


func _steer(direction: Vector3) -> void:
	_body.move_direction = _station.global_basis * direction


func _tick() -> void:
	var delta: float = await _body.before_tick
	_seconds += delta
