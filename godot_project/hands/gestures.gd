class_name Gestures
## The pose of a hand in each state. `side` is -1 for the left hand and 1 for the right.

## Radians a second.
const STROKE_RATE := 4.5
## Metres that the hands trail for each metre a second of the body's.
const TRAIL := Vector3(0.006, 0.005, 0.0)
const MAX_TRAIL := 0.06


## The pose of a hand that holds no edge. `anchor` is the hook's, in the camera's space.
static func unplanted(
	body: TraversalBody3D, side: float, seconds: float, anchor: Vector3
) -> HandPose:
	var pose: HandPose
	match body.get_state():
		&"mantle", &"vault", &"crawl":
			pose = _reaching(side).blended(
				_resting(side), smoothstep(0.3, 0.7, body.get_progress())
			)
		&"hang", &"ladder", &"pole", &"surface", &"swing", &"zipline", &"wall_kick":
			pose = _reaching(side)
		&"air", &"beam":
			pose = _balancing(side, body.get_phase() == &"fall")
		&"slide":
			pose = _sliding(side).blended(_resting(side), smoothstep(0.7, 1, body.get_progress()))
		&"dash":
			pose = HandPose.of(side, Vector3(0.4, -0.22, -0.36), Vector3(10, -15, -70), 0.1)
		&"land":
			pose = HandPose.of(side, Vector3(0.24, -0.28, -0.48), Vector3(10, 10, -5), 0.1)
		&"grapple":
			pose = _aiming(anchor) if side > 0 else _balancing(side, true)
		&"swim":
			pose = _swimming(body, side, seconds)
		_:
			pose = _striding(body, side)
	pose.transform.origin -= (body.get_local_velocity() * TRAIL).limit_length(MAX_TRAIL)
	return pose


## A hand on `edge`, a hand target in the camera's space. It hangs by the fingers while the eyes are
## below the top, and presses with the palm once they are above it.
static func planted(edge: Transform3D, side: float) -> HandPose:
	var eye_height := -edge.origin.dot(edge.basis.y)
	var pressing := smoothstep(-0.15, 0.2, eye_height)
	var tilt := lerpf(1.15, 0.0, pressing)
	var knuckles := Vector3(0, 0.022, lerpf(0.012, -0.11, pressing * pressing))
	var turn := Basis.from_euler(Vector3(tilt, side * 0.22 * pressing, 0))
	return HandPose.new(edge * Transform3D(turn, knuckles), tilt - 0.1, 0.2)


static func _resting(side: float) -> HandPose:
	return HandPose.of(side, Vector3(0.27, -0.28, -0.44), Vector3(20, 14, -45), 0.4)


static func _reaching(side: float) -> HandPose:
	return HandPose.of(side, Vector3(0.24, -0.08, -0.48), Vector3(40, 8, -10), 0.15)


static func _balancing(side: float, falling: bool) -> HandPose:
	if falling:
		return HandPose.of(side, Vector3(0.38, -0.2, -0.46), Vector3(25, -5, -15), 0.12)
	return HandPose.of(side, Vector3(0.3, -0.22, -0.46), Vector3(25, 10, -35), 0.35)


static func _sliding(side: float) -> HandPose:
	if side < 0:
		return HandPose.of(side, Vector3(0.42, -0.24, -0.46), Vector3(8, -22, -5), 0.08)
	return HandPose.of(side, Vector3(0.24, -0.12, -0.5), Vector3(28, 22, -30), 0.2)


static func _aiming(anchor: Vector3) -> HandPose:
	var way := anchor.normalized().lerp(Vector3.FORWARD, 0.4).normalized()
	var pose := HandPose.of(1, Vector3(0.17, -0.13, 0) + way * 0.5, Vector3.ZERO, 1)
	pose.transform.basis = Basis.looking_at(way) * Basis.from_euler(Vector3(0.3, 0.2, -0.3))
	return pose


## Each hand swings forward as the opposite foot lands.
static func _striding(body: TraversalBody3D, side: float) -> HandPose:
	var pace := body.get_local_velocity().slide(Vector3.UP).length() / body.sprint_speed
	var swing := side * cos(PI * body.get_stride())
	if body.get_phase() == &"sprint":
		var place := Vector3(0.24, -0.22, -0.42) + Vector3(-0.05, 0.09, -0.09) * swing
		return HandPose.of(side, place, Vector3(35 + 15 * swing, 18, -70), 0.95)
	var pose := _resting(side)
	pose.transform.origin += Vector3(0, 0.025, -0.05) * swing * minf(pace, 1)
	return pose


## A breaststroke, which shrinks to a scull when treading water.
static func _swimming(body: TraversalBody3D, side: float, seconds: float) -> HandPose:
	var effort := clampf(body.get_local_velocity().length() / body.swim_speed, 0.25, 1)
	var out := sin(seconds * STROKE_RATE) * effort
	var ahead := cos(seconds * STROKE_RATE) * effort
	var place := Vector3(0.26 + 0.15 * out, -0.21 + 0.04 * ahead, -0.47 - 0.11 * ahead)
	return HandPose.of(side, place, Vector3(12, 5 - 30 * out, 25 * out), 0.1)
