extends "../../case.gd"
## Steps at every speed, angle and tick rate.

const STEPS = 6


func build(rise, run, tread = INF):
	for step in STEPS:
		var top = (step + 1) * rise
		var back = 1 + (step + 1) * run + (20.0 if step == STEPS - 1 else 0.02)
		block(Vector3(-30, maxf(top - tread, 0), 1 + step * run), Vector3(30, top, back))


## Walks up and back down, and checks that the body keeps its floor and its speed.
func walk_both_ways(rise, run):
	for rate in RATES:
		await set_rate(rate)
		for gait in [[0.15, 0], [1, 0], [1, 60], [1.556, 0], [1.556, 35]]:
			await spawn()
			body.wants_sprint = gait[0] > 1
			for way in [1, -1]:
				await cross(gait, way, 2 + STEPS * run)
				near(body.position.y, STEPS * rise if way == 1 else 0.0, 0.02, str([rate, gait]))


func cross(gait, way, length):
	var heading = Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(gait[1])) * way
	body.look_direction = heading
	body.move_direction = heading * gait[0]
	body.velocity = heading * gait[0] * 4.5
	var from = body.position
	var ticks = roundi(length / absf(body.velocity.z) * Engine.physics_ticks_per_second)
	var airborne = 0
	for tick in ticks:
		await ticked
		airborne += 0 if body.is_on_floor() and not is_inside() else 1
	var label = "%s Hz, %s, way %s:" % [Engine.physics_ticks_per_second, gait, way]
	same(airborne, 0, label + " ticks off or in the floor")
	near((from.z - body.position.z) * way / length, 1, 0.04, label + " share of the distance")


func test_plain_stairs():
	build(0.18, 0.28)
	await walk_both_ways(0.18, 0.28)


func test_open_treads():
	build(0.2, 0.3, 0.04)
	await walk_both_ways(0.2, 0.3)


func test_tall_steps():
	build(0.38, 0.6)
	await walk_both_ways(0.38, 0.6)


func test_a_body_may_rest_on_the_edge_of_a_step():
	wall(0.3, 1)
	await spawn()
	body.move_direction = Vector3.FORWARD * 0.1
	await until(func(): return body.position.y > 0.1)
	body.move_direction = Vector3.ZERO
	await seconds(0.2)
	var rest = body.position
	await seconds(2)
	near(body.position, rest, 0.01)
	check(body.is_on_floor())


func test_steps_do_not_lead_up_a_wedge_or_a_trimmed_wall():
	for side in [-1, 1]:
		var slope = block(Vector3(-3, -1, 0), Vector3(3, 0, 6))
		slope.transform = (
			Transform3D(Basis.from_euler(Vector3(deg_to_rad(55), side * 0.5, 0)), Vector3(0, 0, -2))
			* slope.transform
		)
	for trim in 4:
		block(Vector3(17, 0, 1 + trim * 0.05), Vector3(23, 0.3 * (trim + 1), 5))
	for rate in RATES:
		await set_rate(rate)
		for right in [0, 20]:
			await spawn(Vector3.RIGHT * right)
			body.move_direction = Vector3.FORWARD
			body.wants_sprint = true
			await seconds(1.5, func(): check(body.position.y < 0.2, "at %s" % body.position))


func test_a_step_never_triggers_in_the_air():
	wall(1.3, 1)
	await spawn()
	body.climb_trigger = TraversalBody3D.TRIGGER_MANUAL
	body.move_direction = Vector3.FORWARD
	body.wants_jump = true
	await seconds(1.5, func(): check(body.position.y < 1.03))


func test_stairs_never_eat_a_jump():
	build(0.18, 0.28)
	for delay in range(8, 28):
		await spawn()
		body.move_direction = Vector3.FORWARD
		await seconds(delay / 60.0)
		var from = body.position.y
		body.wants_jump = true
		await seconds(0.36)
		same(heard, ["jumped"])
		check(body.position.y - from > 0.97, "after %s ticks" % delay)
