@tool
extends Family
## Tops to mantle onto, from the plain to the awkward.


func _init() -> void:
	title = "Ledges"
	note = "Walk up and press jump"
	colour = Palette.MANTLE
	order = 10
	recipes = [
		_step,
		_box,
		_wall,
		_sloped,
		_bevelled,
		_narrow,
		_overhang,
		_corner,
		_floating,
		_stacked,
		_hatch
	]


func _step(s: Station) -> void:
	s.describe("Step", "0.7 m. Up to 0.9 m is a quick step up.")
	s.wall(0.7)
	s.trial.expect("mantle/step").ending(0.7)


func _box(s: Station) -> void:
	s.describe("Box", "1.3 m. Up to 1.6 m is a push with both hands.")
	s.wall(1.3)
	s.trial.expect("mantle/box").ending(1.3)


func _wall(s: Station) -> void:
	s.describe("Wall", "2.2 m. The hands reach 2.3 m from the ground.")
	s.wall(2.2)
	s.trial.expect("mantle/wall").ending(2.2)


func _sloped(s: Station) -> void:
	s.describe("Sloped top", "1.2 m, then 25°: gentle enough to stand on.")
	var ridge := 1.2 + 2.5 * tan(deg_to_rad(25))
	s.prism([Vector2(0, 0), Vector2(0, 1.2), Vector2(2.5, ridge), Vector2(2.5, 0)])
	s.trial.expect("mantle/box").ending_between(1.2, 2.0, 0, 1.5)


func _bevelled(s: Station) -> void:
	s.describe("Bevelled lip", "1.5 m, with 15 cm cut off the edge.")
	s.prism(
		[Vector2(0, 0), Vector2(0, 1.35), Vector2(0.15, 1.5), Vector2(2.5, 1.5), Vector2(2.5, 0)]
	)
	s.trial.expect("mantle/box").ending(1.5)


func _narrow(s: Station) -> void:
	s.describe("Narrow ledge", "1.4 m high and only 0.6 m deep.")
	s.wall(1.4, 0.6)
	s.paint(Palette.STRUCTURE)
	s.wall(4, 1, 0.6)
	s.trial.expect("mantle/box").ending(1.4, 0, 0.3)


func _overhang(s: Station) -> void:
	s.describe("Overhang", "2.15 m, with a lip that juts out over your head.")
	s.slab(2.0, 2.15, 0, 2.5)
	s.wall(2.0, 2.3, 0.2)
	s.trial.mark.z = -0.2
	s.trial.expect("mantle/wall").ending(2.15).looking(40)


func _corner(s: Station) -> void:
	s.describe("Corner", "1.3 m, met on its point.")
	s.block(Vector3.ZERO, Vector3(2, 1.3, 2)).rotation_degrees.y = -45
	s.trial.expect("mantle/box").ending(1.3)


func _floating(s: Station) -> void:
	s.describe("Floating slab", "4 cm thick at 1.5 m, with no wall below it.")
	s.slab(1.46, 1.5, 0, 2.5)
	s.trial.expect("mantle/box").ending(1.5)


func _stacked(s: Station) -> void:
	s.describe("Stacked crates", "Two crates, out of line, make one 2 m climb.")
	s.crate(Vector3(0, 0, 0.7), Vector3(1.4, 1, 1.4), 120)
	s.crate(Vector3(0.1, 1, 0.72), Vector3(1.2, 1, 1.2), 80).rotation_degrees.y = 8
	s.trial.expect("mantle/wall").ending(2.0)


func _hatch(s: Station) -> void:
	s.describe("Hatch", "Stand under the 0.9 m hole, look up and jump.")
	s.slab(2.0, 2.15, 0, 1)
	s.slab(2.0, 2.15, 1.9, 4)
	s.block(Vector3(-1.5, 2.0, 1), Vector3(-0.45, 2.15, 1.9))
	s.block(Vector3(0.45, 2.0, 1), Vector3(1.5, 2.15, 1.9))
	s.legs(2.0, 0, 4)
	s.trial.mark = Vector3(0.15, 0, 1.3)
	s.trial.expect("mantle/wall").ending(2.15, 1.9, 3.5).looking(70)
