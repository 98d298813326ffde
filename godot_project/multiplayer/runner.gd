class_name NetRunner
extends Pilot
## Plays the course on the client, one step for each tick that the client predicts.

## A tick has been predicted, or the runner has given up.
signal resumed

## Metres to the side, clear of the obstacles and the pad.
const RETURN_LANE := 2.5
## Metres before an obstacle to jump from.
const TAKE_OFF := 0.7

var _client: NetClient


func _init(client: NetClient, course: NetCourse) -> void:
	super(client.body, course, null)
	_client = client
	client.predicted.connect(resumed.emit)
	body.look_direction = Vector3.MODEL_FRONT


func tick() -> float:
	if not is_out_of_time():
		await resumed
	var delta := 1.0 / Engine.physics_ticks_per_second
	_seconds += delta
	return delta


## Runs out the time, so that every verb returns at once.
func give_up() -> void:
	_seconds = INF
	resumed.emit()


## Crosses the pad, and waits until the server has answered that.
func cross_pad() -> void:
	await run_to(NetCourse.PAD.end.z + 1)
	await catch_up()
	await walk_to(Vector3(0, 0, NetCourse.FENCE - 2))


## Vaults, mantles, hangs, climbs a link and drops.
func lap() -> void:
	for obstacle: float in [NetCourse.FENCE, NetCourse.BLOCK]:
		await run_to(obstacle - TAKE_OFF)
		await tap_jump()
	await walk_to(Vector3(0, 0, NetCourse.WALL - TAKE_OFF))
	body.wants_jump = true
	await wait_until(_is_holding.bind(&"Low"))
	body.wants_jump = false
	body.climb_direction = Vector2(0, 1)
	await wait_until(_is_holding.bind(&"High"))
	body.climb_direction = Vector2.ZERO
	body.wants_crouch = true
	await tick()
	await settle()


func walk_back() -> void:
	body.wants_sprint = true
	await walk_to(Vector3(RETURN_LANE, 0, NetCourse.WALL - 2))
	await walk_to(Vector3(RETURN_LANE, 0, NetCourse.FENCE - 2))
	await walk_to(Vector3(0, 0, NetCourse.FENCE - 2))


## Stands until the server has answered every tick so far.
func catch_up() -> void:
	release_buttons()
	var last := _client.tick
	await wait_until(func() -> bool: return _client.confirmed > last)


func _is_holding(hold: StringName) -> bool:
	return body.get_phase() == &"hold" and body.get_climb_point().name == hold
