@tool
extends Family
## Everything that is a ClimbRail3D.

const DECK := 3.0
## Metres ahead at which a deck's stairs end, and at which its floor does.
const TOP_STAIR := 4.5
const EDGE := 9.0


func _init() -> void:
	title = "Rails"
	note = "Ladders, lines, bars and beams"
	colour = Palette.RAIL
	order = 190
	recipes = [_ladder, _pole, _zipline, _bar, _rope, _beam, _ledge]


func _ladder(s: Station) -> void:
	s.describe("Ladder", "Walk into it. Back off the top to come down, and crouch to slide.")
	s.wall(6)
	s.rail(&"ladder", [Vector3(0, 0, -0.1), Vector3(0, 6, -0.1)])
	s.trial.expect("mantle/*").chaining(&"ladder", &"mantle").ending(0, -1.5, 0)
	s.trial.play = func(pilot: Acrobat) -> void:
		pilot.steer(Vector3.MODEL_FRONT)
		await pilot.wait_out(&"mantle")
		await pilot.settle()
		pilot.steer(Vector3.MODEL_REAR)
		await pilot.wait_until(func() -> bool: return pilot.feet().y < 4.5)
		pilot.body.wants_crouch = true
		await pilot.wait_for(&"ground")
		pilot.logbook.measure("slid at", pilot.logbook.last(&"ladder").top_speed, "m/s").near(
			7, 0.5
		)


func _pole(s: Station) -> void:
	s.describe("Pole", "Climb it, and go round it with left and right.")
	s.slab(4.8, 5, 0.5, 3)
	s.legs(4.8, 0.5, 3)
	s.rail(&"pole", [Vector3.ZERO, Vector3(0, 6, 0)])
	s.trial.expect("mantle/*").chaining(&"pole", &"mantle").ending(5, 0.5, 3)
	s.trial.play = func(pilot: Acrobat) -> void:
		pilot.steer(Vector3.MODEL_FRONT)
		await pilot.wait_out(&"mantle")


func _two_decks(s: Station, gap: float) -> void:
	s.footprint.y = EDGE + gap + 6
	s.start = Vector3(0, DECK, TOP_STAIR + 0.5)
	s.paint(Palette.STRUCTURE)
	s.deck(DECK, EDGE)
	s.slab(0, DECK, EDGE + gap, EDGE + gap + 5)
	s.trial.ending(DECK, EDGE + gap, EDGE + gap + 5)


## Two posts and a crosspiece.
func _gantry(s: Station, ahead: float, height: float) -> void:
	for side: float in [-1.7, 1.7]:
		s.post(Vector3(side, 0, ahead), height + 0.2)
	s.block(Vector3(-1.7, height + 0.05, ahead - 0.06), Vector3(1.7, height + 0.2, ahead + 0.06))


func _zipline(s: Station) -> void:
	s.describe("Zipline", "Hold jump under the line. Jump or crouch lets go.")
	s.footprint.y = 30
	s.start = Vector3(0, DECK, EDGE - 1)
	s.deck(DECK, EDGE)
	_gantry(s, EDGE - 2, DECK + 2.8)
	_gantry(s, 24, 2.9)
	s.rail(&"zipline", [Vector3(0, DECK + 2.8, EDGE - 2), Vector3(0, 2.9, 24)])
	s.trial.chaining(&"zipline").ending(0, 24, 29)
	s.trial.play = func(pilot: Acrobat) -> void:
		await pilot.press_jump()
		await pilot.wait_out(&"zipline")
		pilot.logbook.measure("rode at", pilot.logbook.last(&"zipline").top_speed, "m/s").at_least(
			10
		)


func _bar(s: Station) -> void:
	s.describe("Bar", "Hold jump to catch it, and jump again on the way up.")
	for side: float in [-1.5, 1.5]:
		s.post(Vector3(side, 0, EDGE + 3), DECK + 2.8)
	s.rail(&"bar", [Vector3(-1.5, DECK + 2.7, EDGE + 3), Vector3(1.5, DECK + 2.7, EDGE + 3)])
	_two_decks(s, 6.5)
	s.trial.chaining(&"sprint", &"swing")
	s.trial.play = _swing_across.bind(EDGE + 3.4)


func _rope(s: Station) -> void:
	s.describe("Rope", "Swing with it. Look up and press forward to climb.")
	_gantry(s, EDGE + 3.5, 11)
	s.rail(&"rope", [Vector3(0, 11, EDGE + 3.5), Vector3(0, DECK + 0.5, EDGE + 3.5)])
	_two_decks(s, 9)
	s.trial.chaining(&"sprint", &"swing")
	s.trial.play = _swing_across.bind(EDGE + 6)


func _swing_across(pilot: Acrobat, release: float) -> void:
	await pilot.run_to(EDGE - 0.3, true)
	await pilot.press_jump()
	await pilot.run_to(release, true)
	await pilot.press_jump()
	await pilot.wait_until(pilot.body.is_on_floor)


func _beam(s: Station) -> void:
	s.describe("Beam", "It keeps a crooked walk on it.")
	s.block(Vector3(-0.06, DECK - 0.2, EDGE), Vector3(0.06, DECK, EDGE + 6))
	s.rail(&"beam", [Vector3(0, DECK, EDGE), Vector3(0, DECK, EDGE + 6)])
	_two_decks(s, 6)
	s.trial.chaining(&"beam")
	s.trial.play = func(pilot: Acrobat) -> void:
		await pilot.run_to(EDGE)
		pilot.steer(Vector3(0.5, 0, 0.8))
		await pilot.wait_out(&"beam")
		await pilot.run_to(EDGE + 7)


func _ledge(s: Station) -> void:
	s.describe("Drawn ledge", "A ledge where the collision has none. Shimmy up it.")
	s.start.x = -1
	s.wall(3.8)
	s.rail(
		&"ledge",
		[Vector3(-1.5, 2.8, 0), Vector3(-0.5, 2.8, 0), Vector3(0.8, 3.7, 0), Vector3(1.5, 3.7, 0)]
	)
	s.trial.expect("mantle/*").chaining(&"hang", &"mantle").ending(3.8)
	s.trial.play = func(pilot: Acrobat) -> void:
		pilot.logbook.planned_grips = [null]
		await pilot.walk_to(Vector3(-1, 0, -0.6))
		await pilot.press_jump()
		await pilot.wait(1.5)
		pilot.body.climb_direction = Vector2.LEFT
		await pilot.wait(2.5)
		await pilot.climb_until(Vector2(0, 1), &"mantle")
