@tool
extends Family
## Speeds on the flat, and stairs that must not cost any.

## Metres a second.
const SPEED_TOLERANCE := 0.05
const STAIR_SPEED_TOLERANCE := 0.15


func _init() -> void:
	title = "Walking"
	note = "Speeds, stairs and doorways"
	colour = Palette.WALK
	order = 90
	recipes = [_speeds, _plain_stairs, _open_treads, _low_doorway]


func _speeds(s: Station) -> void:
	s.describe("Speeds", "Full speed ahead, 85 % sideways, 70 % backwards.")
	s.footprint = Vector2(7, 10)
	for line in 10:
		s.stripe(line)
	s.trial.ending(0, 0, 10)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		var walk := body.walk_speed
		await _clock(pilot, "ahead", Vector3.MODEL_FRONT, walk)
		body.wants_sprint = true
		await _clock(pilot, "sprint", Vector3.MODEL_FRONT, body.sprint_speed)
		await _clock(pilot, "sideways", Vector3.MODEL_LEFT, walk * body.sideways_speed_scale)
		await pilot.walk_to(Vector3(0, 0, 5))
		await _clock(pilot, "back", Vector3.MODEL_REAR, walk * body.backward_speed_scale)
		body.wants_crouch = true
		await _clock(pilot, "crouch", Vector3.MODEL_FRONT, body.crouch_speed)


func _plain_stairs(s: Station) -> void:
	s.describe("Up and down", "20 cm steps, at full speed and with both feet on the floor.")
	s.footprint.y = 10
	for step in 8:
		var inset := step * Builder.STAIR_TREAD
		s.slab(step * Builder.STAIR_RISE, (step + 1) * Builder.STAIR_RISE, inset, 6 - inset)
	_cross(s, 1.6)


func _open_treads(s: Station) -> void:
	s.describe("Open treads", "5 cm planks, with nothing between them.")
	s.footprint.y = 10
	for step in 8:
		var top := (step + 1) * Builder.STAIR_RISE
		var inset := step * Builder.STAIR_TREAD
		s.slab(top - 0.05, top, inset, inset + 0.26)
		s.slab(top - 0.05, top, 5.74 - inset, 6 - inset)
	s.slab(1.55, 1.6, 2.36, 3.64)
	s.legs(1.55, 2.36, 3.64)
	_cross(s, 1.6)


func _low_doorway(s: Station) -> void:
	s.describe("Low doorway", "A 20 cm step into a door with 10 cm to spare overhead.")
	s.footprint.y = 10
	s.pierced_wall(3, 0.3, Rect2(-0.55, 0.2, 1.1, 1.9), 1)
	s.wall(0.2, 3, 1.3)
	_cross(s, 0.2)


func _clock(pilot: Pilot, label: String, direction: Vector3, setting: float) -> void:
	pilot.steer(direction)
	await pilot.wait(0.25)
	var speed := await pilot.clock_speed(0.4)
	pilot.logbook.measure(label, speed, "m/s").near(setting, SPEED_TOLERANCE)
	await pilot.settle()


func _cross(s: Station, height: float) -> void:
	s.trial.ending(0, 6, 10)
	s.trial.play = func(pilot: Pilot) -> void:
		var book := pilot.logbook
		var walk := pilot.body.walk_speed
		await pilot.run_to(-0.5)
		var earlier_stints := book.stints.size()
		var speed := await pilot.clock_speed(7.2 / walk)
		book.measure("speed", speed, "m/s").near(walk, STAIR_SPEED_TOLERANCE)
		book.measure("rose", book.last(&"ground").rise, "m").near(height, Trial.HEIGHT_TOLERANCE)
		book.measure("left the floor", book.stints.size() - earlier_stints, "times").at_most(0)
