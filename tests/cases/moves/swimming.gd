extends "../../case.gd"
## A pool 8 m deep.

const SURFACE = 8.0
const FLOATING = SURFACE - 1.35

var water


func fill(depth = SURFACE):
	water = block(Vector3(-30, 0, -30), Vector3(30, depth, 30), Area3D.new())
	water.add_to_group(&"water")


func test_a_body_that_falls_in_floats_up_to_the_surface():
	fill()
	for rate in RATES:
		await set_rate(rate)
		await spawn(Vector3.UP * 14)
		await body.swim_started
		await until(func(): return body.get_phase() == &"dive")
		await seconds(6)
		near(body.position.y, FLOATING, 0.01)
		same([body.get_state(), body.get_phase()], [&"swim", &"surface"])


func test_it_swims_level_at_the_surface_and_dives_along_the_view():
	fill()
	for rate in RATES:
		await set_rate(rate)
		await spawn(Vector3.UP * FLOATING)
		body.move_direction = Vector3.FORWARD
		body.look_direction = Vector3(0, 1, -1)
		await seconds(1.5)
		near(body.velocity, Vector3.FORWARD * 3, 0.02)
		near(body.position.y, FLOATING, 0.02)
		body.look_direction = Vector3(0, -3, -4)
		await seconds(1.5)
		near(body.velocity, Vector3(0, -1.8, -2.4), 0.02)
		body.move_direction = Vector3.ZERO
		await seconds(1.5)
		near(body.velocity, Vector3.UP, 0.02)


func test_jump_climbs_out_on_a_bank_within_reach():
	fill()
	for bank in [0.1, 0.9, 1.1]:
		var edge = wall(SURFACE + bank)
		await spawn(Vector3.UP * FLOATING)
		body.swim_ended.connect(heard.append.bind("dry"))
		await tap(&"wants_jump")
		await seconds(1.5)
		same(heard, ["dry", "started", "finished"] if bank < 1 else ["refused:too_high"])
		edge.free()


func test_it_wades_out_up_steps_and_beaches():
	fill(2)
	for step in 11:
		block(Vector3(-2, 0, 1 + step * 0.3), Vector3(2, 0.2 * (step + 1), 20))
	var beach = block(Vector3(8, -1, 0), Vector3(12, 0, 30))
	beach.transform = Transform3D(Basis(Vector3.RIGHT, 0.3), Vector3.ZERO) * beach.transform
	for right in [0, 10]:
		await spawn(Vector3(right, 0.65, 0))
		var changes = []
		body.state_changed.connect(func(_from, to): changes.append(to))
		body.move_direction = Vector3.FORWARD
		await until(func(): return body.position.y > 2.1)
		same(changes, [&"ground"])


func test_shallow_water_and_other_areas_are_walked_through():
	fill(1.1)
	block(Vector3(-30, 0, -30), Vector3(30, 5, 30), Area3D.new())
	await spawn()
	same(body.get_state(), &"ground")


func test_water_that_is_freed_lets_the_body_fall():
	fill()
	await spawn(Vector3.UP * FLOATING)
	water.free()
	await seconds(1.5)
	same(body.get_state(), &"ground")
