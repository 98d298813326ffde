extends "../../online_case.gd"
## Rails, water and a server's NPC, as every peer sees them.


func ladder():
	solid("Tower", Vector3(-3, 0, 3), Vector3(3, 5, 9))
	var make = func():
		var rail = ClimbRail3D.new()
		rail.kind = &"ladder"
		rail.curve = Curve3D.new()
		[0, 5].map(func(height): rail.curve.add_point(Vector3(0, height, -2.9)))
		return rail
	everywhere("Ladder", make)


## By peer id, the states that each copy goes through.
func watch(bodies):
	var states = {}
	for id in bodies:
		states[id] = []
		bodies[id].state_changed.connect(func(_from, to): states[id].append(to))
	return states


func test_a_ladder_is_climbed_alike_on_every_peer():
	connect_peers()
	ladder()
	var bodies = player(2)
	await seconds(1)
	var states = watch(bodies)
	bodies[2].move_direction = Vector3.FORWARD
	await until(func(): return bodies[2].position.y > 4.9 and bodies[2].is_on_floor(), 8)
	bodies[2].clear_intent()
	await seconds(1.5)
	agree(bodies)
	check(&"ladder" in states[1] and states[2] == states[1] and states[3] == states[1], str(states))
	near(bodies[2].get_meta(&"corrected"), 0, 0.02)


func test_a_swim_is_seen_alike_on_every_peer():
	connect_peers()
	var make = func():
		var water = Area3D.new()
		water.add_to_group(&"water")
		water.add_child(collider_of(BoxShape3D.new()))
		water.get_child(0).shape.size = Vector3(20, 8, 20)
		return water
	everywhere("Water", make)
	var bodies = player(2, Vector3.UP * 5)
	await seconds(1)
	bodies[2].move_direction = Vector3.FORWARD
	await seconds(1)
	bodies[2].clear_intent()
	await seconds(4)
	agree(bodies)
	check(bodies[3].get_state() == &"swim" and bodies[3].position.z < -1)


func test_a_servers_npc_is_seen_to_climb():
	connect_peers()
	ladder()
	var bodies = player(1, Vector3.ZERO, func(made): made.add_child(TraversalAgent3D.new(), true))
	bodies[1].grapple_enabled = false
	var survey = TraversalSurvey3D.new()
	survey.body = bodies[1]
	survey.size = Vector3(8, 16, 20)
	worlds[1].add_child(survey)
	await seconds(0.5)
	survey.start()
	await survey.finished
	await survey.create_navigation()
	var states = watch(bodies)
	bodies[1].get_node("TraversalAgent3D").target_position = Vector3(0, 5, -7)
	await seconds(8)
	agree(bodies)
	check(bodies[3].position.y > 4.9 and &"ladder" in states[3], str(states))
	same(states[3], states[1])


func test_a_knock_down_a_clip_move_and_an_aim_are_seen_on_every_peer():
	connect_peers()
	var equip = func(member):
		member.add_child(load("res://addons/traversal/humanoid/humanoid.tscn").instantiate())
		var roll = load("res://addons/traversal/examples/moves/dodge.gd").new()
		roll.name = "Dodge"
		roll.clip = load("res://addons/traversal/examples/parts/clips.res").get_animation(&"roll")
		member.dash_enabled = false
		member.add_child(roll)
	var bodies = player(2, Vector3.ZERO, equip)
	await seconds(1)
	var states = watch(bodies)
	bodies[2].wants_dash = true
	await seconds(1.5)
	near(bodies[2].get_meta(&"corrected"), 0, 0.02)
	bodies[1].knock_down(Vector3(3, 0, 0))
	await seconds(4.5)
	agree(bodies)
	for id in bodies:
		same(states[id], [&"dodge", &"ground", &"down", &"ground"], str(id))
	bodies[2].set_button(&"traversal_aim", true)
	bodies[2].look_direction = Vector3.LEFT
	await seconds(1.5)
	near(bodies[3].find_child("Animator", true, false).get_facing(), Vector3.LEFT, 0.05)


func test_a_crawl_and_a_swing_are_seen_alike_on_every_peer():
	connect_peers()
	solid("Roof", Vector3(-20, 9, -20), Vector3(20, 10, 20))
	var equip = func(member):
		member.prone_enabled = true
		member.grapple_swing_enabled = true
	var bodies = player(2, Vector3.ZERO, equip)
	await seconds(1)
	var states = watch(bodies)
	bodies[2].move_direction = Vector3.FORWARD
	bodies[2].look_direction = Vector3(0, 1, -1)
	for buttons in [["prone"], [], ["grapple"], ["grapple", "jump"], ["grapple"]]:
		bodies[2].held_buttons = buttons
		await seconds(0.8)
	bodies[2].clear_intent()
	await seconds(3)
	agree(bodies)
	near(bodies[2].get_meta(&"corrected"), 0, 0.02)
	for id in bodies:
		same(states[id], [&"prone", &"ground", &"grapple", &"air", &"ground"], str(id))


func test_a_walk_round_a_planet_is_seen_alike_on_every_peer():
	connect_peers()
	for type in [StaticBody3D, Area3D]:
		var make = func():
			var made = type.new()
			made.add_child(collider_of(SphereShape3D.new()))
			made.get_child(0).shape.radius = 6 if made is StaticBody3D else 15
			made.position.y = 30
			if made is Area3D:
				made.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
				made.gravity_point = true
				made.gravity_point_center = Vector3.ZERO
			return made
		everywhere("Planet" if type == StaticBody3D else "Field", make)
	var equip = func(member):
		member.area_gravity_enabled = true
		member.up_follows_gravity = true
	var bodies = player(2, Vector3.UP * 36, equip)
	await seconds(1)
	await seconds(5, func(): bodies[2].move_direction = -bodies[2].global_basis.z)
	bodies[2].clear_intent()
	await seconds(2)
	agree(bodies)
	check(bodies[3].global_basis.y.y < -0.5)
	near(bodies[2].get_meta(&"corrected"), 0, 0.05)
