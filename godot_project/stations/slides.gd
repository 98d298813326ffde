@tool
extends Family
## Crouching at speed.

const DECK := 1.2
const HILL := 4.0
const HILL_DEGREES := 20.0


func _init() -> void:
	title = "Slides"
	note = "Sprint, then crouch"
	colour = Palette.SLIDE
	order = 110
	recipes = [_bar, _downhill, _slide_jump]


func _bar(s: Station) -> void:
	s.describe("Slide under", "Sprint, and crouch on the line: 5 m in 1 s, under a 1.1 m bar.")
	s.footprint.y = 9
	s.stripe(2)
	s.low_bar(0, 1.1, 4, 5.5)
	s.trial.ending(0, 6.5, 7.5)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		var slide := await _coast(pilot, 2)
		pilot.logbook.measure("slid", slide.distance(), "m").near(body.slide_distance, 0.1)
		pilot.logbook.measure("in", slide.seconds, "s").near(body.slide_duration, 0.04)


func _downhill(s: Station) -> void:
	s.describe("Downhill slide", "20°. On more than 10°, a slide gains speed.")
	s.footprint.y = 31
	var foot := 10 + HILL / tan(deg_to_rad(HILL_DEGREES))
	s.prism([Vector2(10, 0), Vector2(10, HILL), Vector2(foot, 0)])
	s.paint(Palette.STRUCTURE)
	s.deck(HILL, 10)
	s.stripe(9.5, HILL)
	s.trial.chaining(&"sprint", &"slide").ending(0, foot, 34)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.run_to(9.5, true)
		pilot.body.wants_crouch = true
		await pilot.run_to(11.5)
		var high := await pilot.clock_speed(0.05)
		await pilot.run_to(foot - 1.5)
		var low := await pilot.clock_speed(0.05)
		pilot.logbook.measure("at the top", high, "m/s").at_least(pilot.body.slide_min_speed)
		pilot.logbook.measure("at the foot", low, "m/s").at_least(high + 2)
		pilot.steer(Vector3.ZERO)
		await pilot.wait_out(&"slide")


func _slide_jump(s: Station) -> void:
	s.describe("Slide-jump", "5.8 m. Slide on the line and jump at once, while it is fastest.")
	s.footprint.y = 19
	s.wall(DECK, 4, 13.8)
	s.paint(Palette.STRUCTURE)
	s.deck(DECK, 8)
	s.stripe(7, DECK)
	s.trial.chaining(&"sprint", &"slide", &"slide-jump").ending(DECK, 13.8, 17.8)
	s.trial.play = func(pilot: Pilot) -> void:
		var book := pilot.logbook
		await pilot.run_to(7, true)
		pilot.body.wants_crouch = true
		await pilot.run_to(7.8, true)
		await pilot.jump()
		pilot.body.wants_crouch = false
		await pilot.wait_out(&"air")
		var take_off := book.last(&"slide").exit_speed
		book.measure("slide", take_off, "m/s").at_least(pilot.body.sprint_speed + 1)
		book.measure("end of jump", book.last(&"slide-jump").exit_speed, "m/s").near(take_off, 0.2)


## Sprints to `line`, and slides from there with no other input.
func _coast(pilot: Pilot, line: float) -> Stint:
	await pilot.run_to(line, true)
	pilot.body.wants_crouch = true
	pilot.steer(Vector3.ZERO)
	await pilot.wait_out(&"slide")
	return pilot.logbook.last(&"slide")
