@tool
extends Family
## Openings that only a crouched body fits.

const VENT := Vector2(0.82, 1.1)
const VENT_UNDER_LEDGE := Rect2(-0.5, 0.7, 1.0, 1.15)


func _init() -> void:
	title = "Vents"
	note = "Look at the opening and press jump"
	colour = Palette.CRAWL
	order = 30
	recipes = [
		_low_vent, _high_vent, _off_centre, _low_ceiling, _view_takes_vent, _view_takes_ledge
	]


func _low_vent(s: Station) -> void:
	s.describe("Low vent", "0.82 m by 1.1 m, with its sill at 0.7 m.")
	s.pierced_wall(2.8, 3, Rect2(Vector2(-0.41, 0.7), VENT))
	s.trial.expect("crawl/step").ending(0.7).crouched().looking(-30)


func _high_vent(s: Station) -> void:
	s.describe("High vent", "The same hole, with its sill at 1.9 m.")
	s.pierced_wall(3.6, 3, Rect2(Vector2(-0.41, 1.9), VENT))
	s.trial.expect("crawl/wall").ending(1.9).crouched().looking(45)


func _off_centre(s: Station) -> void:
	s.describe("Off-centre vent", "Aim roughly: the body is nudged until it fits.")
	s.pierced_wall(3, 3, Rect2(Vector2(-0.7, 1.2), VENT))
	s.trial.expect("crawl/box").ending(1.2).crouched().looking(10)


func _low_ceiling(s: Station) -> void:
	s.describe("Low ceiling", "Crawl in, and stand up on the far side.")
	s.wall(1.2, 4.5)
	s.slab(2.4, 3.2, 0, 2)
	s.legs(2.4, 0.02, 1.98)
	s.trial.expect("crawl/box").ending(1.2, 2.5, 4)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(s.trial.mark)
		await pilot.tap_jump()
		await pilot.walk_to(Vector3(0, 1.2, 3.2))


func _view_takes_vent(s: Station) -> void:
	s.describe("Vent or ledge: in", "Look level or down to take the vent.")
	s.pierced_wall(2.1, 3, VENT_UNDER_LEDGE)
	s.trial.expect("crawl/step").ending(0.7).crouched().looking(-15)


func _view_takes_ledge(s: Station) -> void:
	s.describe("Vent or ledge: up", "Look up steeply to take the ledge.")
	s.pierced_wall(2.1, 3, VENT_UNDER_LEDGE)
	s.trial.expect("mantle/wall").ending(2.1).looking(60)
