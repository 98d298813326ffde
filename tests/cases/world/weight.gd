extends "../../world_case.gd"
## body_mass, among rigid bodies.

const STIFFNESS = 4000.0


## A weightless block on a damped spring.
func sprung(mass, low, high):
	var made = loose(mass, low, high)
	made.gravity_scale = 0
	made.lock_rotation = true
	var rest = made.position
	made.set_meta(&"rest", rest)
	var hold = func():
		made.apply_central_force((rest - made.position) * STIFFNESS - made.linear_velocity * 600)
	var driver = Node.new()
	made.add_child(driver)
	ticked.connect(hold)
	driver.tree_exiting.connect(ticked.disconnect.bind(hold))
	return made


func sunk(made):
	return made.get_meta(&"rest").y - made.position.y


func test_a_raft_sinks_by_the_weight_whatever_its_own_mass_and_the_rate():
	for rate in RATES:
		for masses in [[0, 100], [40, 400], [90, 30]]:
			await afresh(rate, false)
			var raft = sprung(masses[1], Vector3(-2, -0.3, -2), Vector3(2, 0, 2))
			await spawn_with({body_mass = masses[0]})
			await seconds(7)
			near(sunk(raft), masses[0] * 9.8 / STIFFNESS, 0.02, str(masses, rate))
			check(body.is_on_floor())


func test_a_jump_pushes_a_raft_down():
	await afresh(60, false)
	var raft = sprung(200, Vector3(-2, -0.3, -2), Vector3(2, 0, 2))
	await spawn_with({body_mass = 80})
	await seconds(4)
	body.wants_jump = true
	await seconds(0.05)
	check(raft.linear_velocity.y < -1, str(raft.linear_velocity))


func test_a_replay_does_not_weigh_again():
	await afresh(60, false)
	var raft = sprung(200, Vector3(-2, -0.3, -2), Vector3(2, 0, 2))
	await spawn_with({body_mass = 80})
	await seconds(5)
	body.auto_tick = false
	for frame in 120:
		var saved = body.save_state()
		for replay in 4:
			body.load_state(saved)
			body.tick(1.0 / 60)
		await ticked
	near(sunk(raft), 80 * 9.8 / STIFFNESS, 0.03)


func test_it_weighs_on_a_ledge_a_bar_and_the_hooks_anchor():
	for state in [&"hang", &"swing", &"grapple"]:
		await afresh(60, false)
		var held = sprung(200, Vector3(-2, 2.2, 0.45), Vector3(2, 2.4, 3))
		if state == &"swing":
			rail(&"bar", [Vector3(-1, -0.3, -1.7), Vector3(1, -0.3, -1.7)], held)
		await ticked
		var settings = {body_mass = 80, ledge_hang_enabled = true, grapple_swing_enabled = true}
		var made = TraversalBody3D.new()
		made.look_direction = Vector3(0, 0.5 if state == &"grapple" else 0.0, -1)
		settings["wants_grapple" if state == &"grapple" else "wants_jump"] = true
		await spawn_with(settings, Vector3.UP * 0.1, made)
		await seconds(6)
		same(body.get_state(), state)
		near(sunk(held), 80 * 9.8 / STIFFNESS, 0.04, state)


func test_a_bridge_of_light_planks_sags_and_is_crossed():
	for rate in RATES:
		await afresh(rate, false)
		block(Vector3(-2, -1, -3), Vector3(2, 0, 0))
		block(Vector3(-2, -1, 6), Vector3(2, 0, 12))
		var planks = range(6).map(
			func(i): return loose(15, Vector3(-0.8, -0.1, i + 0.03), Vector3(0.8, 0, i + 0.97))
		)
		for index in 14:
			var joint = PinJoint3D.new()
			var gap = floori(index / 2.0)
			joint.position = Vector3(0.7 if index % 2 else -0.7, -0.05, -gap)
			add_child(joint)
			joint.node_a = planks[mini(gap, 5)].get_path()
			joint.node_b = planks[gap - 1].get_path() if gap in range(1, 6) else ^""
		await spawn_with({body_mass = 70}, Vector3.BACK)
		await seconds(2)
		var bare = planks[2].position.y
		body.move_direction = Vector3.FORWARD * 0.5
		await until(func(): return ahead() > 2.5)
		body.move_direction = Vector3.ZERO
		await seconds(2)
		check(planks[2].position.y < bare - 0.005, "%s from %s" % [planks[2].position, bare])
		body.move_direction = Vector3.FORWARD * 0.5
		await until(func(): return ahead() > 7)
		near(body.position.y, 0, 0.02, "%d Hz" % rate)


func test_a_stack_of_light_boxes_stays_calm():
	for rate in RATES:
		await afresh(rate)
		loose(3, Vector3(-0.5, 0, -0.5), Vector3(0.5, 0.4, 0.5))
		var top = loose(1, Vector3(-0.4, 0.4, -0.4), Vector3(0.4, 0.8, 0.4))
		await spawn_with({body_mass = 100}, Vector3(0.2, 1.4, 0.1))
		await seconds(1.5)
		var before = top.position
		await seconds(3)
		near(top.position, before, 0.01, "%d Hz" % rate)
		near(body.position.y, 0.8, 0.05)


func roll_at_body(mass, pace, way = Vector3.RIGHT):
	var boulder = ball(0.9, Vector3.UP * 0.9 - way * (1.5 + pace * 0.15), RigidBody3D.new())
	boulder.mass = mass
	boulder.linear_velocity = way * pace
	boulder.angular_velocity = Vector3.UP.cross(way) * pace / 0.9
	return boulder


func test_a_boulder_shoves_it_and_says_how_hard():
	for rate in RATES:
		for pace in [3.0, 10.0, 20.0]:
			await afresh(rate)
			await spawn_with({body_mass = 70})
			var hits = []
			body.struck.connect(func(by, velocity): hits.append([by, velocity]))
			var way = Vector3.RIGHT.rotated(Vector3.UP, pace)
			var boulder = roll_at_body(500, pace, way)
			await seconds(0.6, func(): check(not is_inside(0.05), "inside"))
			var what = "%s m/s at %d Hz" % [pace, rate]
			check(hits.size() == 1 and hits[0][0] == boulder, "%s: %s" % [what, hits])
			near(hits[0][1] if hits else Vector3.ZERO, way * pace, 0.15 * pace, what)
			check(boulder.linear_velocity.length() > 0.6 * pace, what)
			check(body.position.length() > 0.15 * pace, what)


func test_a_light_ball_moves_nothing_and_a_wall_stops_a_boulder():
	await spawn_with({body_mass = 70})
	roll_at_body(2, 8.0)
	await seconds(1)
	near(body.position, Vector3.ZERO, 0.2)
	await afresh()
	block(Vector3(1, 0, -9), Vector3(1.2, 5, 9))
	await spawn_with({body_mass = 70})
	roll_at_body(800, 8.0)
	await seconds(2)
	check(body.position.x < 0.67 and not is_inside(0.05), str(body.position))


func test_a_game_knocks_it_down_by_the_signal():
	await spawn_with({body_mass = 70})
	body.struck.connect(func(_by, velocity): body.knock_down(velocity * 0.3 + Vector3.UP * 2))
	var boulder = roll_at_body(500, 8.0)
	await seconds(0.5)
	boulder.free()
	same(body.get_state(), &"down")
	await until(func(): return body.get_state() == &"ground", 10)
