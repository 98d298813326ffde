@tool
extends Family
## One line that chains the moves on walls and rails, against the clock.

const DECK := 4.0
const TOWER := 4.2
## Metres along the line.
const LOW_BAR := 14.0
const EDGE := 24.0
const BAR := 42.0
const ZIPLINE_END := 61.0
const FENCE := 78.0
const TOWER_FACE := 87.0
## Seconds that a run without a stumble stays under, and the m/s that it stays over.
const PAR := 12.0
const MIN_SPEED := 3.0


func _init() -> void:
	title = "Free run"
	note = "Ten moves without a stop"
	colour = Palette.RACE
	order = 210
	recipes = [_run]


func _run(s: Station) -> void:
	s.describe("Free run", "Slide, two walls, bar, zipline, roll, vault and wall-kick. R restarts.")
	for ability: String in ["wall_run", "wall_jump", "wall_kick", "landing_roll"]:
		s.abilities[ability + "_enabled"] = true
	s.footprint = Vector2(7, 95)
	s.start = Vector3(-1.1, DECK, 6.5)
	_build_line(s)
	_build_gates(s)
	s.trial.chaining(
		&"sprint", &"slide", &"wall_run", &"swing", &"zipline", &"roll", &"vault", &"wall_kick"
	)
	s.trial.expect("vault/*", "mantle/*").ending(TOWER, TOWER_FACE + 2, TOWER_FACE + 7)
	s.trial.play = func(pilot: Acrobat) -> void:
		var speeds: Array[float] = []
		var clock := func(_delta: float) -> void:
			if s.race.is_running() and pilot.feet().z < TOWER_FACE - 1:
				speeds.append(pilot.body.velocity.length())
		pilot.body.before_tick.connect(clock)
		await _play(pilot)
		pilot.body.before_tick.disconnect(clock)
		pilot.logbook.measure("time", s.race.best, "s").at_most(PAR)
		pilot.logbook.measure("slowest", speeds.min(), "m/s").at_least(MIN_SPEED)


func _build_line(s: Station) -> void:
	s.paint(Palette.STRUCTURE)
	s.deck(DECK, EDGE)
	for side: float in [-1.5, 1.5]:
		s.post(Vector3(side, 0, BAR), 6.7)
		s.post(Vector3(side, 0, BAR + 2.5), 9.1)
		s.post(Vector3(side, 0, ZIPLINE_END), 5.8)
	s.block(Vector3(-1.5, 9, BAR + 2.45), Vector3(1.5, 9.1, BAR + 2.55))
	Shapes.add_visible_box(
		s, AABB(Vector3(-0.02, 7.45, BAR + 2.48), Vector3(0.04, 1.6, 0.04)), s.material
	)
	s.block(Vector3(-1.5, 5.7, ZIPLINE_END - 0.05), Vector3(1.5, 5.8, ZIPLINE_END + 0.05))
	s.paint(Palette.SLIDE)
	s.low_bar(DECK, 1.1, LOW_BAR, LOW_BAR + 1)
	s.paint(Palette.WALL)
	s.block(Vector3(-2.1, 0, EDGE - 1), Vector3(-1.6, DECK + 4, EDGE + 7))
	s.block(Vector3(0.45, 0, EDGE + 6.5), Vector3(0.95, DECK + 5, BAR - 2))
	s.wall(TOWER, 7, TOWER_FACE)
	s.rail(&"bar", [Vector3(-1.5, 6.6, BAR), Vector3(1.5, 6.6, BAR)])
	s.rail(&"zipline", [Vector3(0, 7.45, BAR + 2.5), Vector3(0, 5.65, ZIPLINE_END)])
	s.paint(Palette.VAULT)
	s.wall(1, 0.3, FENCE)


func _build_gates(s: Station) -> void:
	s.race = Race.new()
	s.race.add_gate(Vector3(0, DECK, 10), "Start", "Slide, then run on the right-hand wall")
	s.race.add_gate(Vector3(0, 0, FENCE + 4), "Wall-kick", "Jump straight at the wall")
	s.race.add_gate(Vector3(0, TOWER, TOWER_FACE + 2), "Finish", "R for another go")
	s.add_child(s.race)


func _play(pilot: Acrobat) -> void:
	await pilot.run_to(LOW_BAR - 1.6, true)
	pilot.body.wants_crouch = true
	await pilot.run_to(LOW_BAR + 1.2, true)
	pilot.body.wants_crouch = false
	for take_off: float in [EDGE - 0.4, EDGE + 5.5, BAR + 0.3, FENCE - 1.5, TOWER_FACE - 1.6]:
		await pilot.run_to(take_off, true)
		await pilot.press_jump()
	await pilot.run_to(TOWER_FACE + 3, true)
