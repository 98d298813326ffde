@tool
extends Family
## Ledges that are caught in the air.


func _init() -> void:
	title = "Catches"
	note = "Hold jump and move toward the ledge"
	colour = Palette.MANTLE
	order = 60
	recipes = [_jump, _gap, _fall]


func _jump(s: Station) -> void:
	s.describe("Jump catch", "3 m. Jump at it and keep jump held.")
	s.wall(3)
	s.trial.expect("mantle/wall").ending(3)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.run_to(-1.3)
		await pilot.reach_for_ledge()


func _gap(s: Station) -> void:
	s.describe("Catch across a gap", "Sprint off the deck and hold jump over the 3 m gap.")
	s.footprint.y = 11.5
	s.wall(3.6, 2, 9)
	s.paint(Palette.STRUCTURE)
	s.stairs(Vector3.ZERO, 1.4)
	s.wall(1.4, 3.9, 2.1)
	s.trial.expect("mantle/box").ending(3.6, 9, 11)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.run_to(5.7, true)
		await pilot.reach_for_ledge()


func _fall(s: Station) -> void:
	s.describe("Catch in a fall", "Ride up, step off the far side, then hold jump and forward.")
	s.footprint.y = 10
	s.pierced_wall(13, 3, Rect2(-1, 3.6, 2, 2.2), 5.7)
	var lift := s.lift(Vector3(0, 0, 1.25), Vector3(3, 0.2, 2.5), 8.8, 14)
	s.paint(Palette.STRUCTURE)
	s.wall(9, 1.85, 2.55)
	# The height class depends on the tick in which the feet pass the sill.
	s.trial.expect("mantle/*").ending(3.6, 5.7, 7.5)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(Vector3(0, 0, 1.8))
		await pilot.wait_until(func() -> bool: return lift.position.y > 8.7)
		await pilot.run_to(5)
		await pilot.wait(0.3)
		await pilot.reach_for_ledge()
