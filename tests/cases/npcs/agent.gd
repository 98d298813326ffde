extends "../../chart_case.gd"
## TraversalAgent3D, when things do not go as charted.


## A floor with a wall across it that has to be climbed.
func yard(height = 1.6):
	island(-3, 14)
	return slab(Vector3(-2, 0, 5), Vector3(2, height, 7))


func test_it_follows_a_node_and_sends_the_signals_of_any_agent():
	begin(20)
	yard()
	await chart()
	var target = Marker3D.new()
	add_child(target)
	agent.link_reached.connect(func(_details): heard.append("link"))
	agent.target_reached.connect(func(): heard.append("reached"))
	agent.target_node = target
	for place in [at(1, 0, 11), at(0, 1.6, 6), at(-1, 0, -1)]:
		heard.clear()
		target.position = place
		await until(is_at.bind(place), 10)
		await seconds(0.3)
		check("link" in heard and "reached" in heard, str(heard))
	target.free()
	await seconds(0.5)
	same(body.move_direction, Vector3.ZERO)


func test_it_flows_into_a_jump():
	begin()
	island(-12, 4)
	island(7.5, 14)
	await chart(Vector3(0, 0, -5))
	agent.target_position = at(0, 0, 13)
	await seconds(0.6)
	var speeds = []
	while ahead() < 10 and speeds.size() < 600:
		await ticked
		speeds.append(speed())
	check(ahead() >= 10 and speeds.min() > 2.5, "%s m/s" % speeds.min())


func test_it_says_when_there_is_no_way_and_sets_off_when_a_part_is_surveyed_again():
	begin()
	var barrier = yard(6)
	await chart()
	check(not await travel(at(0, 0, 11), 4))
	same(heard.count("unreachable"), 1)
	check(not survey.can_reach(body.position, at(0, 0, 11)))
	barrier.free()
	slab(Vector3(-2, 0, 5), Vector3(2, 1, 7))
	check(survey.start_part(AABB(Vector3(-2, 0, -7), Vector3(4, 6, 2))))
	await survey.finished
	await survey.create_navigation()
	await until(is_at.bind(at(0, 0, 11)), 10)


func test_it_finds_a_new_path_after_a_push_a_teleport_or_a_load():
	begin()
	yard()
	await chart()
	var saved = body.save_state()
	var upsets = [
		func(): body.apply_impulse(Vector3(0, 4, 7)),
		func(): body.teleport(at(1, 0, -2), Vector3.FORWARD),
		func(): body.load_state(saved),
	]
	for upset in upsets:
		body.teleport(Vector3.ZERO, Vector3.FORWARD)
		agent.target_position = at(0, 0, 11)
		await until(body.is_traversing)
		upset.call()
		await until(is_at.bind(at(0, 0, 11)), 15)


func test_it_avoids_a_link_that_has_failed():
	begin()
	slab(Vector3(-6, -1, -3), Vector3(6, 0, 14))
	slab(Vector3(-6, 0, 5), Vector3(6, 2, 14))
	await chart()
	var right = survey.find_route(body.position, at(0, 2, 9))[1].points[0].x
	slab(Vector3(right - 1.2, 2, 4.9), Vector3(right + 1.2, 6, 5.3))
	agent.target_position = at(0, 2, 9)
	await until(is_at.bind(at(0, 2, 9)), 30)
	check("link_failed" in heard)


func test_it_says_when_it_is_stuck():
	begin()
	island(-3, 14)
	await chart()
	slab(Vector3(-3, 0, 5), Vector3(3, 9, 7))
	check(not await travel(at(0, 0, 11), 8))
	same(heard.count("stuck"), 1)


func test_layers_and_the_drop_limit_keep_it_from_a_way():
	begin()
	island(-3, 4)
	island(4, 9, -4.5)
	slab(Vector3(-2, 0, -3), Vector3(2, 1.5, -1.5))
	await chart()
	agent.max_drop = 4
	check(not await travel(at(0, -4.5, 7), 3) and body.position.y > -0.1)
	agent.navigation_layers &= ~TraversalAgent3D.LAYER_CLIMB
	check(not await travel(at(0, 1.5, -2.3), 3) and &"mantle" not in states)
	agent.max_drop = 5
	check(await travel(at(0, -4.5, 7)))


func test_agents_that_meet_take_turns():
	begin()
	slab(Vector3(-4, -1, -3), Vector3(4, 0, 4))
	slab(Vector3(-0.6, 0, 4), Vector3(0.6, 2, 7))
	slab(Vector3(-4, 0, 7), Vector3(4, 2, 12))
	for side in [-4, 0.6]:
		slab(Vector3(side, 0, 4), Vector3(side + 3.4, 9, 7))
	await chart()
	var agents = [agent]
	for right in [-2, 2]:
		var other = new_body()
		other.position = at(right, 0.01, 0)
		add_child(other)
		agents.append(add_agent(other))
	for index in 3:
		agents[index].avoidance_enabled = true
		agents[index].target_position = at([0, -3, 3][index], 2, 10)
	var most = [0]
	var have_arrived = func():
		most[0] = maxi(most[0], agents.filter(func(it): return it.get_current_link()).size())
		return agents.all(func(it): return is_at(it.target_position, it.get_parent()))
	await until(have_arrived, 25)
	same(most[0], 1)


func test_its_intent_replays_on_a_body_with_no_agent():
	begin(33)
	yard(2.6)
	await chart()
	var start = body.save_state()
	var intents = []
	var note = func(_delta):
		intents.append([body.move_direction, body.look_direction, body.held_buttons])
	body.before_tick.connect(note)
	check(await travel(at(0, 0, 11)))
	var end = body.position
	agent.free()
	body.before_tick.disconnect(note)
	body.load_state(start)
	for intent in intents:
		body.move_direction = intent[0]
		body.look_direction = intent[1]
		body.held_buttons = intent[2]
		body.tick(1.0 / 60)
	near(body.position, end, 0.01)


func test_stop_leaves_the_intent_to_the_game():
	begin()
	yard()
	await chart()
	await travel(at(0, 0, 11), 0.3)
	agent.stop()
	await seconds(0.6)
	check(ahead() < 2.2 and "unreachable" not in heard, "%s %s" % [ahead(), heard])
	body.move_direction = Vector3.BACK * 0.1
	await seconds(0.5)
	same(body.move_direction, Vector3.BACK * 0.1)


func test_it_outlives_its_navigation_and_warns_out_of_place():
	begin()
	yard()
	await chart()
	agent.target_position = at(0, 0, 11)
	await until(body.is_traversing)
	survey.free()
	await seconds(3)
	check(not is_inside())
	add_child(TraversalAgent3D.new())
	warned(["TraversalBody3D"])


func test_a_stopped_agent_stays_where_it_is_put_until_it_has_a_target():
	begin()
	island(-3, 14)
	await chart()
	agent.target_position = at(0, 0, 12)
	await seconds(0.6)
	agent.stop()
	var stopped_at = body.global_position
	body.teleport(at(0, 0, 9), Vector3.FORWARD)
	await seconds(1)
	near(body.global_position, at(0, 0, 9), 0.02)
	agent.target_position = stopped_at
	await until(is_at.bind(stopped_at))


func test_it_needs_no_navigation_and_minds_no_setting_of_the_server_s_paths():
	for simplifies in [false, true]:
		begin(20)
		yard()
		await chart()
		agent.simplify_path = simplifies
		if not simplifies:
			survey.get_node("Navigation").free()
		agent.navigation_finished.connect(func(): heard.append("done"))
		agent.target_position = at(0, 0, 11)
		await seconds(0.2)
		check(agent.is_target_reachable() and not agent.is_navigation_finished())
		near(agent.get_final_position(), at(0, 0, 11), 0.3)
		await until(is_at.bind(at(0, 0, 11)), 10)
		await seconds(0.5)
		check(agent.is_navigation_finished() and heard.count("done") == 1, str(heard))


func test_a_link_that_is_switched_off_is_no_way():
	begin(33)
	yard()
	await chart()
	for is_enabled in [false, true]:
		links().map(func(link): link.enabled = is_enabled)
		await seconds(0.3)
		same(await travel(at(0, 0, 11), 6), is_enabled)
		same(agent.is_target_reachable(), is_enabled)


func test_it_takes_the_game_s_own_link_unless_its_layer_is_cleared():
	begin(33)
	island(-3, 4)
	island(6, 12)
	await chart()
	agent.navigation_layers = TraversalAgent3D.LAYER_WALK
	var link = NavigationLink3D.new()
	link.start_position = at(0, 0, 3.6)
	link.end_position = at(0, 0, 6.6)
	link.navigation_layers = 2
	add_child(link)
	for has_layer in [false, true]:
		agent.set_navigation_layer_value(2, has_layer)
		await seconds(0.3)
		same(await travel(at(0, 0, 10), 5), has_layer)


func test_it_goes_round_a_region_of_the_game_s_that_it_has_no_layer_for():
	begin()
	slab(Vector3(-6, -1, -3), Vector3(6, 0, 14))
	for part in [[-6, 6, -3, 4, 1], [-6, 3, 4, 8, 2], [3, 6, 4, 8, 1], [-6, 6, 8, 14, 1]]:
		var region = NavigationRegion3D.new()
		region.navigation_layers = part[4]
		region.navigation_mesh = NavigationMesh.new()
		var corners = [[0, 2], [0, 3], [1, 3], [1, 2]]
		region.navigation_mesh.vertices = corners.map(
			func(it): return at(part[it[0]], 0, part[it[1]])
		)
		region.navigation_mesh.add_polygon([0, 1, 2, 3])
		level.add_child(region)
	await chart()
	for has_layer in [false, true]:
		body.teleport(Vector3.ZERO, Vector3.FORWARD)
		agent.set_navigation_layer_value(2, has_layer)
		agent.target_position = at(0, 0, 12)
		await until(func(): return ahead() > 6)
		same(body.position.x > 3, not has_layer, str(body.position))


func test_it_takes_the_game_s_own_move_by_its_button():
	var glide = load("res://addons/traversal/examples/moves/glide.gd")
	for degrees in [0, 200]:
		begin(degrees)
		island(-3, 4, 6)
		slab(Vector3(3, -1, 20), Vector3(6, 0, 34))
		await spawn(at(0, 6, 0), new_body())
		body.add_child(glide.new())
		await chart_for_body()
		check(await travel(at(4.5, 0, 32)), "lost at %s" % body.position)
		check(&"glide" in states, str(states))
