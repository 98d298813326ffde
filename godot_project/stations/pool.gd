@tool
extends Family
## A tank to float in, dive through and climb out of.

const BANK := 4.0
const WATER := AABB(Vector3(-3, 0, 8), Vector3(6, 3.5, 14))
const DIVIDER := 15.0
## Metres from the tank's floor to the top of the opening in the divider.
const OPENING_HEIGHT := 2.3
## The share of a floating body's height that is under water.
const DRAUGHT := 0.75


func _init() -> void:
	title = "Water"
	note = "Float, dive and climb out"
	colour = Palette.SWIM
	order = 140
	recipes = [_pool]


func _pool(s: Station) -> void:
	s.describe("Pool", "Look down to dive under the wall. Jump rises, and climbs out.")
	s.footprint = Vector2(9, 26)
	s.start = Vector3(0, BANK, 6.5)
	_build_tank(s)
	s.trial.expect("mantle/*").chaining(&"swim", &"mantle").ending(BANK, WATER.end.z, 25)
	s.trial.play = func(pilot: Pilot) -> void:
		await _float(pilot)
		await _dive(pilot)
		await pilot.run_to(WATER.end.z - 0.7)
		await pilot.tap_jump()


func _float(pilot: Pilot) -> void:
	var body := pilot.body
	var book := pilot.logbook
	await pilot.run_to(WATER.position.z + 0.4)
	pilot.steer(Vector3.ZERO)
	await pilot.wait(4)
	var draught := WATER.end.y - pilot.feet().y
	book.measure("floats at", draught, "m").near(DRAUGHT * body.standing_height, 0.03)
	pilot.steer(Vector3.MODEL_FRONT)
	await pilot.wait(0.8)
	book.measure("swims at", await pilot.clock_speed(0.2), "m/s").near(body.swim_speed, 0.1)


func _dive(pilot: Pilot) -> void:
	await pilot.look(Vector3.MODEL_FRONT, -55)
	await pilot.wait_until(func() -> bool: return pilot.feet().y < 0.8)
	await pilot.look(Vector3.MODEL_FRONT)
	await pilot.run_to(DIVIDER)
	var head := pilot.feet().y + pilot.body.standing_height
	pilot.logbook.measure("dived with the head at", head, "m").at_most(OPENING_HEIGHT)
	await pilot.run_to(DIVIDER + 1)
	pilot.body.wants_jump = true
	await pilot.wait_until(func() -> bool: return pilot.body.get_phase() == &"surface")
	pilot.body.wants_jump = false


func _build_tank(s: Station) -> void:
	s.add_child(Water.new(WATER))
	s.block(Vector3(-3, OPENING_HEIGHT, DIVIDER), Vector3(3, BANK + 2.6, DIVIDER + 0.4))
	for side: float in [-1.0, 1.0]:
		s.block(Vector3(side * 1.2, 0, DIVIDER), Vector3(side * 3, OPENING_HEIGHT, DIVIDER + 0.4))
	s.paint(Palette.PAPER.darkened(0.08))
	s.stairs(Vector3.ZERO, BANK)
	s.block(Vector3(-4, 0, 6), Vector3(4, BANK, WATER.position.z))
	s.block(Vector3(-4, 0, WATER.end.z), Vector3(4, BANK, 25))
	for side: float in [-1.0, 1.0]:
		s.block(Vector3(side * 3, 0, WATER.position.z), Vector3(side * 4, BANK, WATER.end.z))
