@tool
extends Family
## Things that move while they are climbed.

## Just above the big crate's top, so that the small one slides across.
const DOCK_HEIGHT := 1.03
## Out of reach of a jump from one crate, within reach from two.
const LANDING_HEIGHT := 4.8


func _init() -> void:
	title = "Moving"
	note = "Lifts, turntables and loose crates"
	colour = Palette.MOVING
	order = 40
	recipes = [_rigid_crate, _lift, _turntable, _fire_escape]


func _rigid_crate(s: Station) -> void:
	s.describe("Rigid crate", "80 kg: too heavy to push, fine to climb.")
	var crate := s.crate(Vector3(0, 0, 0.6), Vector3.ONE * 1.2, 80)
	s.trial.expect("mantle/box").ending(1.2, -0.6, 0.6).riding(crate)


func _lift(s: Station) -> void:
	s.describe("Lift", "Climb on as it rises: the route rides along.")
	var lift := s.lift(Vector3(0, 0, 1.25), Vector3(3, 0.6, 2.5), 3.4, 14)
	s.paint(Palette.STRUCTURE)
	s.wall(4, 2, 2.55)
	s.trial.expect("mantle/box").ending(0.6, -1.25, 0.25).riding(lift)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(s.trial.mark)
		await pilot.wait_until(func() -> bool: return lift.position.y > 0.6)
		await pilot.tap_jump()


func _turntable(s: Station) -> void:
	s.describe("Turntable", "1.3 m high. The route turns with it.")
	var table := Mover.spinner(Vector3(0, 0, 1.5), 14)
	Shapes.add_cylinder(table, 1.5, 1.3, s.material)
	s.add_child(table)
	s.trial.expect("mantle/box").ending(1.3, -1.5, 1.5).riding(table)


func _fire_escape(s: Station) -> void:
	s.describe("Fire escape", "Big crate behind the dock, small one on top, then jump.")
	s.footprint = Vector2(11, 11)
	var big := s.crate(Vector3(3.2, 0, 4.05), Vector3(1.6, 1, 1.6), 35)
	var small := s.crate(Vector3(0, DOCK_HEIGHT, 2), Vector3.ONE, 15)
	_build_house(s)
	s.paint(Palette.STRUCTURE)
	s.wall(DOCK_HEIGHT, 3.15)
	s.block(Vector3(-1.5, 0, 3.15), Vector3(-0.85, DOCK_HEIGHT, 7))
	s.trial.expect("mantle/box", "mantle/box", "mantle/wall").ending(LANDING_HEIGHT, 5.3, 7)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(Vector3(4.8, 0, -2.5))
		await pilot.walk_to(Vector3(4.8, 0, 4.05))
		await pilot.push(big, Vector3.MODEL_RIGHT, Vector3(0.1, 0, 4.05))
		await pilot.walk_to(Vector3(2.1, 0, 3.9))
		await pilot.walk_to(Vector3(2.1, 0, 0.7))
		await pilot.look(Vector3.MODEL_RIGHT)
		await pilot.tap_jump()
		await pilot.walk_to(Vector3(0, DOCK_HEIGHT, 0.7))
		await pilot.push(small, Vector3.MODEL_FRONT, Vector3(0, 1, 4.05))
		await pilot.tap_jump()
		await pilot.walk_to(small.position)
		await pilot.look(Vector3.MODEL_FRONT, 35)
		await pilot.reach_for_ledge()


func _build_house(builder: Builder) -> void:
	builder.paint(Palette.BRICK)
	builder.block(Vector3(-4, 0, 7), Vector3(4, 9, 10.5))
	var pane := Palette.plain(Palette.PATH)
	var sill := Palette.plain(Palette.PAPER)
	for x: float in [-3.2, -0.5, 2.2]:
		for y: float in [2.6, 5.2, 7.3]:
			Shapes.add_visible_box(builder, AABB(Vector3(x, y, 6.98), Vector3(1, 1.2, 0.02)), pane)
			var trim := AABB(Vector3(x - 0.08, y - 0.08, 6.99), Vector3(1.16, 1.36, 0.01))
			Shapes.add_visible_box(builder, trim, sill)
	builder.paint(Palette.MANTLE)
	_build_landing(builder, Vector3(1.5, LANDING_HEIGHT, 5.3), -3.0)
	_build_landing(builder, Vector3(-3.9, 6.9, 5.3), 2.4)


## A platform against the house, with a railing at the end that `corner` is on.
func _build_landing(builder: Builder, corner: Vector3, width: float) -> void:
	var depth := 7 - corner.z
	builder.block(corner, corner + Vector3(width, -0.12, depth))
	for bar in 6:
		builder.post(corner + Vector3(0, 0, 0.03 + bar * depth / 6), 1, 0.04)
	builder.block(corner + Vector3(-0.03, 1, 0), corner + Vector3(0.03, 1.06, depth))
