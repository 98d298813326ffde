@tool
extends Family
## Things that look climbable, but are out of reach or need no climb.


func _init() -> void:
	title = "Refusals"
	note = "Press F to ask why not"
	colour = Palette.REFUSAL
	order = 50
	recipes = [_too_tall, _too_far, _steep_roof, _ramp, _stairs, _deep_drop]


func _too_tall(s: Station) -> void:
	s.describe("Too tall", "3.6 m: out of reach, even with a jump.")
	s.wall(3.6)
	s.trial.expect_refusal(&"too_high")


func _too_far(s: Station) -> void:
	s.describe("Too far", "Press F on the line: the reach is 1 m, the box 2 m away.")
	s.wall(1.2, 2.5, 1.4)
	s.marking(Rect2(-1.5, -0.65, 3, 0.1), Palette.PAPER, 2)
	s.trial.expect_refusal(&"no_obstacle")


func _steep_roof(s: Station) -> void:
	s.describe("Steep roof", "60° is too steep to stand on.")
	var ridge := 1.2 + 1.5 * tan(deg_to_rad(60))
	s.prism([Vector2(0, 0), Vector2(0, 1.2), Vector2(1.5, ridge), Vector2(3, 1.2), Vector2(3, 0)])
	s.trial.expect_refusal(&"too_steep")


func _ramp(s: Station) -> void:
	s.describe("Ramp", "30°. No climb is needed: walk up.")
	var height := 3 * tan(deg_to_rad(30))
	s.prism([Vector2(0, 0), Vector2(3, height), Vector2(4.5, height), Vector2(4.5, 0)])
	_refused_then_walked(s, height)


func _stairs(s: Station) -> void:
	s.describe("Stairs", "Steps of up to 0.4 m are walked.")
	s.stairs(Vector3.ZERO, 2)
	s.wall(2, 1.5, 3)
	_refused_then_walked(s, 2)


func _deep_drop(s: Station) -> void:
	s.describe("Deep drop", "Up the stairs, a fence guards a 2.6 m drop. The limit is 2 m.")
	s.footprint.y = 8
	s.slab(2.6, 3.7, 5.86, 5.9)
	s.paint(Palette.STRUCTURE)
	s.stairs(Vector3.ZERO, 2.6)
	s.wall(2.6, 2, 3.9)
	s.trial.expect_refusal(&"no_landing", Vector3(0, 2.6, 5.26))


func _refused_then_walked(s: Station, height: float) -> void:
	s.trial.expect_refusal(&"walkable").ending(height, 3, 4.5)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(Vector3(0, 0, -0.4))
		pilot.try_traverse()
		await pilot.walk_to(Vector3(0, height, 3.8))
