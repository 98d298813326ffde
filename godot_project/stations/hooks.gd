@tool
extends Family
## Being pulled to an anchor.

const TOWER := 8.0
const GONDOLA := AABB(Vector3(-1.5, -1.2, 0), Vector3(3, 1.2, 3))


func _init() -> void:
	title = "Hook"
	note = "Aim, and hold E or the right mouse button"
	colour = Palette.HOOK
	order = 130
	recipes = [_ledge, _moving_anchor]


func _ledge(s: Station) -> void:
	s.describe("Hook to a ledge", "Hook the mark and hold on: the mantle takes over by itself.")
	s.footprint.y = 16
	s.wall(TOWER, 3, 12)
	var mark := Vector3(0, TOWER - 0.5, 12)
	s.bullseye(mark)
	s.trial.expect("mantle/*").chaining(&"grapple", &"mantle").ending(TOWER, 12, 15)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.hook(func() -> Vector3: return mark)
		await pilot.wait_out(&"grapple")
		var speed := pilot.logbook.last(&"grapple").top_speed
		pilot.logbook.measure("pulled at", speed, "m/s").near(pilot.body.grapple_speed, 0.2)
		await pilot.look(Vector3.MODEL_FRONT)


func _moving_anchor(s: Station) -> void:
	s.describe("Moving anchor", "The hook holds on to the gondola as it travels.")
	s.footprint = Vector2(11, 16)
	var gondola := Mover.shuttle(Vector3(-3, 6, 12), Vector3(6, 0, 0), 8)
	Shapes.add_box(gondola, GONDOLA, Palette.grid(Palette.MOVING))
	var mark := Vector3(0, -0.5, 0)
	s.bullseye(mark, gondola)
	s.add_child(gondola)
	s.paint(Palette.STRUCTURE)
	s.block(Vector3(-5, 4.5, 13.3), Vector3(5, 4.75, 13.7))
	for x: float in [-4.8, 4.8]:
		s.post(Vector3(x, 0, 13.5), 4.5, 0.4)
	s.trial.expect("mantle/*").chaining(&"grapple", &"mantle").ending(0, 0, 3).riding(gondola)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.wait(1)
		await pilot.hook(func() -> Vector3: return gondola.transform * mark)
		await _follow_anchor(pilot, gondola)
		await pilot.look(Vector3.MODEL_FRONT)


func _follow_anchor(pilot: Pilot, carrier: Node3D) -> void:
	var body := pilot.body
	await pilot.wait_until(func() -> bool: return body.get_state() == &"grapple")
	var first := body.get_grapple_anchor()
	var hold := carrier.to_local(first)
	var travel := 0.0
	var slip := 0.0
	while body.get_state() == &"grapple" and not pilot.is_out_of_time():
		travel = body.get_grapple_anchor().distance_to(first)
		slip = maxf(slip, body.get_grapple_anchor().distance_to(carrier.to_global(hold)))
		await pilot.tick()
	pilot.logbook.measure("anchor moved", travel, "m").at_least(1)
	pilot.logbook.measure("slipped", slip, "m").at_most(Judge.MAX_LANDING_ERROR)
