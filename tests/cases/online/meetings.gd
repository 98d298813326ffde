extends "../../online_case.gd"
## TraversalSync among things that move, which each peer has somewhere else.


func test_boarding_riding_and_leaving_a_deck_that_lags_correct_nothing():
	connect_peers()
	solid("Quay", Vector3(-9, 0, -9), Vector3(9, 1, 2))
	solid("OtherQuay", Vector3(-60, 0, 8.4), Vector3(60, 1, 30))
	var decks = solid("Deck", Vector3(-30, 0.5, 2.2), Vector3(30, 1, 8.2), AnimatableBody3D)
	var bodies = player(2, Vector3.UP)
	for way in [Vector3.FORWARD, Vector3.BACK]:
		drive(decks, Transform3D(Basis.IDENTITY, Vector3.RIGHT * 1.5 / 60))
		await seconds(1)
		bodies[2].move_direction = way
		await seconds(1.2)
		bodies[2].move_direction = Vector3.ZERO
		await seconds(1.5)
		for id in bodies:
			near(
				decks[id].to_local(bodies[id].position), decks[1].to_local(bodies[1].position), 0.03
			)
		bodies[2].move_direction = Vector3.FORWARD
		await seconds(1.2)
		bodies[2].move_direction = Vector3.ZERO
		await seconds(1.5)
		agree(bodies)
		near(bodies[2].get_meta(&"corrected"), 0, 0.06, str(way))


func test_a_hang_and_a_climb_on_a_ship_that_turns_correct_nothing():
	connect_peers()
	var ships = solid("Ship", Vector3(-9, 0.5, -9), Vector3(9, 1, 9), AnimatableBody3D)
	for ship in ships.values():
		var cabin = collider_of(BoxShape3D.new())
		cabin.shape.size = Vector3(6, 2.8, 4)
		cabin.position = Vector3(0, 1.65, -3)
		ship.add_child(cabin)
	var bodies = player(2, Vector3.UP, func(made): made.ledge_hang_enabled = true)
	await seconds(0.6)
	drive(ships, Transform3D(Basis(Vector3.UP, 0.05 / 60), Vector3(3, 0.3, 0) / 60))
	await seconds(1.5)
	bodies[2].set_meta(&"corrected", 0.0)
	var states = []
	bodies[3].state_changed.connect(func(_from, to): states.append(to))
	bodies[2].move_direction = Vector3.FORWARD
	bodies[2].wants_jump = true
	await until(func(): return bodies[2].get_state() == &"hang")
	bodies[2].clear_intent()
	for stick in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ZERO]:
		bodies[2].climb_direction = stick
		await seconds(1.2)
	same(states, [&"air", &"hang", &"mantle", &"ground"])
	for id in bodies:
		near(ships[id].to_local(bodies[id].position), ships[1].to_local(bodies[1].position), 0.03)
	near(bodies[2].get_meta(&"corrected"), 0, 0.15)


func test_players_who_push_against_each_other_do_not_shake():
	connect_peers()
	var one = player(2, Vector3.BACK * 3)
	var other = player(3, Vector3.FORWARD * 3)
	for both_walk in [false, true]:
		one[1].teleport(Vector3.BACK * 3)
		other[1].teleport(Vector3.FORWARD * 3)
		await seconds(1)
		one[2].move_direction = Vector3.FORWARD
		other[3].move_direction = Vector3.BACK * int(both_walk)
		await seconds(0.4)
		var paths = {}
		var note = func():
			for synced in one.values() + other.values():
				paths.get_or_add(synced, []).append(synced.get_visual_transform().origin)
		await seconds(3, note)
		for synced in paths:
			var label = "%s on %s, %s" % [synced.name, synced.get_parent().name, both_walk]
			# An owner who ran into the place where the other was about to be is pushed back once.
			check(_reversals(paths[synced], 0.05) <= 1, label)
			same(_reversals(paths[synced].slice(90), 0.015), 0, label)
		one[2].clear_intent()
		other[3].clear_intent()
		await seconds(2)
		agree(one)
		agree(other)


## How often `path` turns back by more than `metres`.
func _reversals(path, metres):
	var count = 0
	var way = Vector3.ZERO
	var last = path[0]
	for place in path:
		if place.distance_to(last) > metres:
			count += int(way.dot(place - last) < 0)
			way = place - last
			last = place
	return count
