@tool
extends Family
## Short bursts, on the floor and in the air.

const DECK := 1.2
const PANE := 1.5


func _init() -> void:
	title = "Dashes"
	note = "Press Q, on the floor or in the air"
	colour = Palette.DASH
	order = 120
	recipes = [_gap, _glass]


func _gap(s: Station) -> void:
	s.describe("Dash gap", "7.5 m. Sprint, jump, and dash at the top of the jump.")
	s.footprint.y = 19
	s.wall(DECK, 4, 13.5)
	s.paint(Palette.STRUCTURE)
	s.deck(DECK, 6)
	s.trial.ending(DECK, 13.5, 17.5)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		await pilot.run_to(5.8, true)
		await pilot.jump()
		body.wants_dash = true
		await pilot.wait_out(&"dash")
		var dash := pilot.logbook.last(&"dash")
		pilot.logbook.measure("dashed", dash.distance(), "m").near(body.dash_distance, 0.15)
		pilot.logbook.measure("in", dash.seconds, "s").near(body.dash_duration, 0.04)
		await pilot.wait_out(&"air")


func _glass(s: Station) -> void:
	s.describe("Dash into glass", "The pane is 1 cm thick, and the dash stops at it.")
	s.stripe(0)
	s.slab(3.6, 3.7, PANE - 0.05, PANE + 0.05)
	for x: float in [-1.55, 1.55]:
		s.post(Vector3(x, 0, PANE), 3.7, 0.1)
	s.material = Palette.plain(Palette.GLASS)
	s.wall(3.6, 0.01, PANE)
	s.trial.ending(0, 0, PANE)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		var book := pilot.logbook
		await pilot.walk_to(Vector3.ZERO)
		body.wants_dash = true
		await pilot.wait_out(&"dash")
		var mean_speed := body.dash_distance / body.dash_duration
		book.measure("hit at", book.last(&"dash").exit_speed, "m/s").at_least(mean_speed)
		book.measure("stopped short by", PANE - pilot.feet().z, "m").near(body.radius, 0.03)
