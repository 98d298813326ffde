@tool
extends Family
## One track that chains the moves, against the clock.

const TRACK := 1.2
const TOWER := 9.0
## Metres along the track.
const BAR := 12.0
const FIRST_EDGE := 25.0
const FENCE := 37.0
const SECOND_EDGE := 44.0
const LAST_GATE := 53.0
const TOWER_FACE := 72.0
const HOOK_MARK := Vector3(0, TOWER - 0.5, TOWER_FACE)
## Seconds that a run without a stumble stays under.
const PAR := 10.0


func _init() -> void:
	title = "Timed run"
	note = "Every move in one line"
	colour = Palette.RACE
	order = 150
	recipes = [_run]


func _run(s: Station) -> void:
	s.describe("Timed run", "Sprint, slide, slide-jump, vault, dash, hook and mantle. R restarts.")
	s.footprint = Vector2(7, 80)
	s.start = Vector3(0, TRACK, 2.2)
	_build_track(s)
	_build_gates(s)
	s.trial.chaining(&"sprint", &"slide", &"slide-jump", &"vault", &"dash", &"grapple", &"mantle")
	s.trial.expect("vault/box", "mantle/*").ending(TOWER, TOWER_FACE + 3, TOWER_FACE + 7)
	s.trial.play = func(pilot: Pilot) -> void:
		await _play(pilot)
		pilot.logbook.measure("time", s.race.best, "s").at_most(PAR)


func _build_track(s: Station) -> void:
	s.paint(Palette.STRUCTURE)
	s.deck(TRACK, FIRST_EDGE - 1)
	s.slab(0, TRACK, FIRST_EDGE + 5.5, SECOND_EDGE - 1)
	s.slab(0, TRACK, SECOND_EDGE + 7.5, LAST_GATE + 6)
	s.paint(Palette.SLIDE)
	s.low_bar(TRACK, 1.1, BAR, BAR + 1)
	s.slab(0, TRACK, FIRST_EDGE - 1, FIRST_EDGE)
	s.paint(Palette.VAULT)
	s.slab(TRACK, TRACK + 1, FENCE, FENCE + 0.3)
	s.paint(Palette.DASH)
	s.slab(0, TRACK, SECOND_EDGE - 1, SECOND_EDGE)
	s.paint(Palette.HOOK)
	s.wall(TOWER, 7, TOWER_FACE)
	s.bullseye(HOOK_MARK)


func _build_gates(s: Station) -> void:
	s.race = Race.new()
	s.race.add_gate(Vector3(0, TRACK, 6), "Start", "Sprint, and slide under the bar")
	s.race.add_gate(Vector3(0, TRACK, 21), "Slide-jump", "Slide on the pink, and jump at once")
	s.race.add_gate(Vector3(0, TRACK, 41), "Dash", "Jump from the blue, then dash")
	s.race.add_gate(Vector3(0, TRACK, LAST_GATE), "Hook", "Hook the top of the tower")
	s.race.add_gate(Vector3(0, TOWER, TOWER_FACE + 3), "Finish", "R for another go")
	s.add_child(s.race)


func _play(pilot: Pilot) -> void:
	var body := pilot.body
	await _slide(pilot, BAR - 1.6, BAR + 1.2)
	body.wants_crouch = false
	await _slide(pilot, FIRST_EDGE - 1, FIRST_EDGE - 0.2)
	await pilot.jump()
	body.wants_crouch = false
	await pilot.run_to(FENCE - 1.3, true)
	await pilot.tap_jump()
	await pilot.run_to(SECOND_EDGE - 0.2, true)
	await pilot.jump()
	body.wants_dash = true
	await pilot.run_to(LAST_GATE, true)
	await pilot.hook(func() -> Vector3: return HOOK_MARK)
	await pilot.wait_out(&"grapple")
	await pilot.look(Vector3.MODEL_FRONT)
	await pilot.run_to(TOWER_FACE + 4, true)


func _slide(pilot: Pilot, from: float, to: float) -> void:
	await pilot.run_to(from, true)
	pilot.body.wants_crouch = true
	await pilot.run_to(to, true)
