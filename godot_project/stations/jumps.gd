@tool
extends Family
## Leaving the floor, steering in the air and coming down.

const DECK := 1.2
const TOWER := 4.0
## Seconds either side of coyote_time at which a jump is tried.
const COYOTE_MARGIN := 0.035
## Radians to either side, and seconds for a swing there and back, which is two hops.
const WEAVE_ANGLE := 0.6
const WEAVE_PERIOD := 1.32


func _init() -> void:
	title = "Jumps"
	note = "Hops, gaps, strafing and landings"
	colour = Palette.JUMP
	order = 100
	recipes = [_heights, _coyote_gap, _hard_landing, _air_strafing]


func _heights(s: Station) -> void:
	s.describe("Jump and hop", "Hold jump for 1 m. Tap it for a hop of under half that.")
	s.block(Vector3(-1.5, 0, 1), Vector3(-0.1, 1, 2.5))
	s.block(Vector3(0.1, 0, 1), Vector3(1.5, 0.4, 2.5))
	s.trial.ending(0, -3.1, -2.9)
	s.trial.play = func(pilot: Pilot) -> void:
		var book := pilot.logbook
		await pilot.jump()
		await pilot.settle()
		book.measure("held", book.last(&"air").rise, "m").near(pilot.body.jump_height, 0.03)
		await pilot.tap_jump()
		await pilot.settle()
		book.measure("tapped", book.last(&"air").rise, "m").near(_tap_height(pilot.body), 0.03)


func _coyote_gap(s: Station) -> void:
	s.describe("Coyote gap", "5.2 m. Sprint, and jump just after the edge: it still counts.")
	s.footprint.y = 20
	s.wall(DECK, 4, 12.2)
	s.paint(Palette.STRUCTURE)
	s.deck(DECK, 7)
	s.trial.ending(0, 16.2, 22)
	s.trial.play = func(pilot: Pilot) -> void:
		var book := pilot.logbook
		var grace := pilot.body.coyote_time
		await pilot.run_to(6, true)
		var late := await _fall_for(pilot, grace - COYOTE_MARGIN)
		await pilot.jump()
		book.measure("jumped after", late if book.jumps == 1 else NAN, "s").at_most(grace)
		await pilot.run_to(15, true)
		book.measure("landed at", pilot.feet().y, "m").near(DECK, Trial.HEIGHT_TOLERANCE)
		late = await _fall_for(pilot, grace + COYOTE_MARGIN)
		await pilot.tap_jump()
		book.measure("no jump after", late if book.jumps == 1 else NAN, "s").at_least(grace)


func _hard_landing(s: Station) -> void:
	s.describe("Hard landing", "Drop 4 m with forward held, and the landing carries you on.")
	s.footprint.y = 16
	s.deck(TOWER, 8)
	s.trial.chaining(&"air", &"land").ending(0, 11, 16)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		var book := pilot.logbook
		await pilot.run_to(8)
		await pilot.wait_out(&"land")
		var free_fall := 2 * sqrt(body.jump_height * TOWER) / body.jump_time_to_fall
		book.measure("impact", book.impact_speed, "m/s").near(free_fall, 0.3)
		var carry := book.last(&"land")
		var gained := carry.distance() - body.walk_speed * carry.seconds
		book.measure("carry", gained, "m").near(body.landing_assist_distance, 0.08)


func _air_strafing(s: Station) -> void:
	s.describe("Air strafing", "Keep hopping. Hold A and turn left, then D and turn right.")
	s.footprint = Vector2(8, 42)
	for dot in 60:
		var across := 1.2 * sin(dot * TAU / 24)
		s.marking(Rect2(across - 0.15, dot * 0.6, 0.3, 0.3), colour.darkened(0.2), 2)
	s.trial.ending(0, 39, 41)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.run_to(0, true)
		var speed := await _weave(pilot, s, 5 * WEAVE_PERIOD / 2)
		pilot.logbook.measure("built up to", speed, "m/s").near(pilot.body.air_max_speed, 0.1)
		await pilot.settle()
		await pilot.look(Vector3.MODEL_FRONT)
		await pilot.walk_to(Vector3(0, 0, 40))


## The least hop, plus what a tap gains from its one tick of full lift.
func _tap_height(body: TraversalBody3D) -> float:
	var left_to_rise := (1 - body.get_physics_process_delta_time() / body.jump_time_to_apex) ** 2
	return lerpf(body.jump_height, body.jump_min_height, left_to_rise)


## Runs off an edge, and returns the time in the air once that is `seconds` or more.
func _fall_for(pilot: Pilot, seconds: float) -> float:
	await pilot.wait_until(func() -> bool: return pilot.body.get_state() == &"air")
	var fall := pilot.logbook.last(&"air")
	await pilot.wait_until(func() -> bool: return fall.seconds >= seconds)
	return fall.seconds


## Hops while swinging the view and the sideways input together, and returns the best speed.
func _weave(pilot: Pilot, s: Station, seconds: float) -> float:
	var body := pilot.body
	var elapsed := 0.0
	var best := 0.0
	while elapsed < seconds:
		var swing := TAU * elapsed / WEAVE_PERIOD
		var view := Vector3.MODEL_FRONT.rotated(Vector3.UP, WEAVE_ANGLE * sin(swing))
		body.look_direction = s.global_basis * view
		pilot.steer(Vector3.UP.cross(view) * signf(cos(swing)))
		# Pressed again just before the floor, where the buffer holds it.
		body.wants_jump = body.velocity.y > 0 or pilot.feet().y < 0.3
		elapsed += await pilot.tick()
		best = maxf(best, pilot.logbook.stints[-1].exit_speed)
	return best
