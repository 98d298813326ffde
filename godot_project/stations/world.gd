@tool
extends Family
## Weight, steep ground, other gravity, a line to swing on, lying down and another size.

const MASS: float = 70.0
const PLANET := Vector3(0, 7.2, 6)
const PLANET_RADIUS: float = 3.0


func _init() -> void:
	title = "World"
	note = "Weight, slopes, planets and slots"
	colour = Palette.MOVING
	order = 205
	recipes = [_seesaw, _boulder, _scree, _planet, _line, _slot, _small]


func _seesaw(s: Station) -> void:
	s.describe("Seesaw", "It tips under 70 kg.")
	s.footprint.y = 9
	s.abilities = {&"body_mass": MASS}
	var plank := Prop.new()
	plank.mass = 40
	plank.position = Vector3(0, 0.6, 3.5)
	plank.rotation_degrees.x = -10
	Shapes.add_box(plank, AABB(Vector3(-0.7, -0.05, -3), Vector3(1.4, 0.1, 6)), s.material)
	s.add_child(plank)
	var hinge := HingeJoint3D.new()
	hinge.transform = Transform3D(Basis(Vector3.UP, PI / 2), plank.position)
	s.add_child(hinge)
	hinge.node_a = hinge.get_path_to(plank)
	s.paint(Palette.STRUCTURE)
	s.prism([Vector2(3.2, 0), Vector2(3.5, 0.5), Vector2(3.8, 0)])
	s.trial.ending(0, 7, 9)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(Vector3(0, 0, 5.8))
		await pilot.wait(1)
		pilot.logbook.measure("tipped to", plank.rotation_degrees.x, "°").at_least(8)
		await pilot.walk_to(Vector3(0, 0, 8))


func _boulder(s: Station) -> void:
	s.describe("Boulder", "500 kg shoves you aside. Press R to roll it again.")
	s.footprint.y = 12
	s.abilities = {&"body_mass": MASS}
	s.start = Vector3(0.3, 0, 2)
	var rock := Prop.new()
	rock.mass = 500
	rock.linear_damp = 0.45
	rock.position = Vector3(0, 0.8, 10)
	rock.start_velocity = Vector3.MODEL_REAR * 12
	Shapes.add_ball(rock, 0.8, Palette.grid(Palette.BRICK))
	s.add_child(rock)
	s.paint(Palette.STRUCTURE)
	s.wall(0.35, 0.3, -3.8)
	s.trial.ending(0, -3.5, 1.8).goal = AABB(Vector3(-2.5, -0.1, -3.5), Vector3(5, 0.2, 5.3))
	s.trial.play = func(pilot: Pilot) -> void:
		var hits: Array[float] = [0.0]
		pilot.body.struck.connect(
			func(_by: Node, velocity: Vector3) -> void: hits.append(velocity.length()),
			CONNECT_ONE_SHOT
		)
		await pilot.wait(3)
		pilot.logbook.measure("struck at", hits[-1], "m/s").at_least(2)


func _scree(s: Station) -> void:
	s.describe("Scree", "55° is skidded down. Steer, or jump off.")
	s.footprint.y = 22
	s.abilities = {&"skid_enabled": true}
	s.start = Vector3(0, 8, 12.3)
	s.prism([Vector2(13, 0), Vector2(13, 8), Vector2(18.6, 0)])
	s.paint(Palette.STRUCTURE)
	s.deck(8, 13)
	s.trial.chaining(&"skid").ending(0, 18.6, 22)
	s.trial.play = func(pilot: Pilot) -> void:
		pilot.steer(Vector3.MODEL_FRONT * 0.3)
		await pilot.wait_out(&"skid")
		pilot.logbook.measure("skidded at", pilot.logbook.last(&"skid").top_speed, "m/s").near(
			7.5, 1
		)


func _planet(s: Station) -> void:
	s.describe("Planet", "Jump under it, and walk round. Jump there again to come down.")
	s.footprint = Vector2(13, 13)
	s.abilities = {&"area_gravity_enabled": true, &"up_follows_gravity": true, &"jump_height": 2.6}
	var globe := StaticBody3D.new()
	globe.position = PLANET
	Shapes.add_ball(globe, PLANET_RADIUS, s.material)
	s.add_child(globe)
	var field := Area3D.new()
	field.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	field.gravity_point = true
	field.gravity_point_center = Vector3.ZERO
	var reach := SphereShape3D.new()
	reach.radius = PLANET_RADIUS + 1.3
	Shapes.add_collision(field, reach, Vector3.ZERO)
	globe.add_child(field)
	s.trial.ending_between(PLANET.y + PLANET_RADIUS - 0.3, PLANET.y + PLANET_RADIUS + 0.1, 5, 7)
	s.trial.play = func(pilot: Pilot) -> void:
		var body := pilot.body
		await pilot.walk_to(Vector3(0, 0, PLANET.z))
		body.wants_jump = true
		await pilot.wait(0.3)
		body.wants_jump = false
		await pilot.wait(1.5)
		while body.up_direction.y < 0.98 and not pilot.is_out_of_time():
			body.move_direction = s.global_basis.x.cross(body.up_direction)
			body.look_direction = body.move_direction
			await pilot.tick()
		pilot.logbook.measure("walked to", pilot.feet().y, "m").at_least(10)


func _line(s: Station) -> void:
	s.describe("Swinging hook", "Hook the mark and step off. Jump reels in, and crouch lets out.")
	s.footprint.y = 30
	s.abilities = {&"grapple_swing_enabled": true}
	s.start = Vector3(0, 4, 7)
	s.paint(Palette.STRUCTURE)
	s.deck(4, 8)
	s.wall(2, 9, 20)
	for side: float in [-2.0, 2.0]:
		s.post(Vector3(side, 0, 14.3), 12, 0.3)
	s.block(Vector3(-2, 11, 14), Vector3(2, 12, 14.6))
	var mark := Vector3(0, 11.3, 14)
	s.bullseye(mark)
	s.trial.chaining(&"grapple").ending(2, 20, 29)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.hook(func() -> Vector3: return mark)
		await pilot.run_to(18.5)
		pilot.body.wants_grapple = false
		await pilot.wait_out(&"air")


func _slot(s: Station) -> void:
	s.describe("Slot", "55 cm. Hold L, or down on the D-pad.")
	s.footprint.y = 7
	s.abilities = {&"prone_enabled": true}
	s.low_bar(0, 0.55, 1, 4)
	s.trial.chaining(&"prone").ending(0, 5, 7)
	s.trial.play = func(pilot: Pilot) -> void:
		pilot.body.set_button(&"prone", true)
		await pilot.run_to(2)
		pilot.body.set_button(&"prone", false)
		await pilot.run_to(5.5)


func _small(s: Station) -> void:
	s.describe("One metre tall", "fit_to_height(1) gives a door of 1.1 m, and a climb of 1.2 m.")
	s.footprint.y = 7
	s.abilities = {&"fitted_height": 1.0}
	s.pierced_wall(2.5, 0.3, Rect2(-0.3, 0, 0.6, 1.1))
	s.wall(1.2, 2, 3)
	s.trial.expect("mantle/*").ending(1.2, 3, 5)
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.walk_to(Vector3(0, 0, 2.65))
		await pilot.tap_jump()
