@tool
extends Family
## Free climbing, and leaps between ledges that nobody marked.

const UP := Vector2(0, 1)
const CLIMBS: Dictionary[StringName, Variant] = {&"surface_climb_enabled": true}


func _init() -> void:
	title = "Cliffs"
	note = "Jump at the green, and climb where you like"
	colour = Palette.CLIFF
	order = 200
	recipes = [_corners, _overhang, _tiring, _sills]


func _take_wall(pilot: Acrobat) -> void:
	await pilot.walk_to(Vector3(0, 0, -0.6))
	await pilot.press_jump()
	await pilot.wait_for(&"surface")


func _corners(s: Station) -> void:
	s.describe("Free climbing", "Go round the corner. Jump with a direction leaps.")
	s.abilities = CLIMBS
	s.wall(7, 3).add_to_group(&"climbable")
	s.trial.expect("mantle/*").chaining(&"surface", &"mantle").ending(7, 0.3, 3)
	s.trial.play = func(pilot: Acrobat) -> void:
		await _take_wall(pilot)
		pilot.body.climb_direction = Vector2(-0.8, 0.6)
		await pilot.wait_until(func() -> bool: return pilot.feet().z > 1.2)
		pilot.body.climb_direction = UP
		await pilot.press_jump()
		await pilot.climb_until(UP, &"mantle")


func _overhang(s: Station) -> void:
	s.describe("Leaning cliff", "Overhangs of up to 30 degrees.")
	s.abilities = CLIMBS
	var profile := [Vector2(0, 2), Vector2(-1.6, 5.5), Vector2(3, 5.5), Vector2(3, 2)]
	s.wall(2, 3).add_to_group(&"climbable")
	s.prism(PackedVector2Array(profile)).add_to_group(&"climbable")
	s.trial.expect("mantle/*").chaining(&"surface", &"mantle").ending(5.5, -1.6, 1)
	s.trial.play = func(pilot: Acrobat) -> void:
		await _take_wall(pilot)
		await pilot.climb_until(UP, &"mantle")


func _tiring(s: Station) -> void:
	s.describe("Stamina", "Here the grip lasts 3 seconds, which is not enough.")
	s.abilities = CLIMBS.merged({&"grip_stamina_enabled": true, &"grip_stamina_time": 3.0})
	s.wall(8).add_to_group(&"climbable")
	s.trial.chaining(&"surface", &"air").ending(0, -1.5, 0)
	s.trial.play = func(pilot: Acrobat) -> void:
		await _take_wall(pilot)
		await pilot.climb_until(UP, &"air")
		pilot.logbook.measure("held for", pilot.logbook.last(&"surface").seconds, "s").near(3, 0.1)


func _sills(s: Station) -> void:
	s.describe("Leaps", "From a hang, a direction and jump leap to the next sill.")
	s.abilities = {&"ledge_hang_enabled": true, &"ledge_leap_enabled": true}
	s.start.x = -0.9
	s.paint(Palette.BRICK)
	s.wall(5.6)
	s.paint(Palette.PAPER)
	for sill: Vector2 in [Vector2(-0.9, 2.9), Vector2(0.8, 2.9), Vector2(0.8, 4.2)]:
		s.block(Vector3(sill.x - 0.4, sill.y - 0.15, -0.1), Vector3(sill.x + 0.4, sill.y, 0))
	s.trial.expect("mantle/*").chaining(&"hang", &"mantle").ending(5.6)
	s.trial.play = func(pilot: Acrobat) -> void:
		pilot.logbook.planned_grips = [null]
		await pilot.walk_to(Vector3(-0.9, 0, -0.6))
		await pilot.press_jump()
		for stick: Vector2 in [Vector2.LEFT, UP, UP]:
			await pilot.wait(1.2)
			pilot.body.climb_direction = stick
			await pilot.press_jump()
			pilot.body.climb_direction = Vector2.ZERO
		await pilot.wait(1.2)
		await pilot.climb_until(UP, &"mantle")
