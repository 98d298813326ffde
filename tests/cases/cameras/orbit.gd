extends "../../preset_case.gd"
## The third-person preset's camera.


func test_the_orbit_is_smooth_between_ticks():
	await set_rate(25)
	await _play("adventure")
	key(KEY_W)
	await seconds(0.6)
	var places = []
	await _frames(30, func(): places.append(_camera().global_position))
	for index in range(1, places.size()):
		near(places[index] - places[index - 1], Vector3.FORWARD * 4.5 / 60, 0.005)
	near(
		_camera().global_position.distance_to(body.get_node("Orbit/Boom").global_position), 4, 0.01
	)


func test_the_orbit_stays_in_a_low_room_however_fast_it_turns():
	for side in [-1, 1]:
		block(Vector3(side * 1.1 - 0.1, 0, -9), Vector3(side * 1.1 + 0.1, 2, 9))
	block(Vector3(-2, 1.9, -9), Vector3(2, 2, 9))
	await set_rate(30)
	await _play("adventure")
	var room = AABB(Vector3(-1, 0, -9), Vector3(2, 1.9, 18)).grow(-0.1)
	# With physics on its own thread the arms measure only on ticks, so the view waits for them.
	var wait = 0.2 if ProjectSettings.get_setting("physics/3d/run_on_separate_thread") else 0.0
	for turn in 40:
		_turn_view(turn * 47, sin(turn) * 70)
		await seconds(wait)
		await _frames(1, func(): check(room.has_point(_camera().global_position), "turn %s" % turn))
	_turn_view(0, 0)
	await seconds(1.5)
	near(_camera().global_position.z, 4, 0.05)


func test_the_orbit_flattens_under_a_ceiling():
	for ceiling in [1.9, 2.4, 3.0]:
		var roof = block(Vector3(-9, ceiling, -9), Vector3(9, ceiling + 0.1, 9))
		await _play("adventure")
		for pitch in [0, -12, -20]:
			_turn_view(0, pitch)
			await seconds(1.5)
			var place = _camera().global_position
			check(place.z > 3.6 and place.y < ceiling - 0.1, str([ceiling, pitch, place]))
			near(_camera().global_rotation_degrees.x, pitch, 0.01)
		roof.free()


func _is_threaded():
	return ProjectSettings.get_setting("physics/3d/run_on_separate_thread")


## The camera's distance from its pivot in each frame of a walk ahead.
func _lengths_on_a_walk(frames):
	await _play("adventure")
	key(KEY_W)
	var lengths = []
	await _frames(frames, func(): lengths.append(_camera().position.z))
	return lengths


func test_the_orbit_ignores_posts():
	for width in [0.05, 0.2, 0.33]:
		for degrees in [-60, 90]:
			var post = block(Vector3(-width / 2, 0, 2), Vector3(width / 2, 5, 2 + width))
			post.position.x = signf(degrees) * 1.5
			await _play("adventure")
			_turn_view(degrees)
			await seconds(0.3)
			key(KEY_D if degrees > 0 else KEY_A)
			var label = str([width, degrees])
			await _frames(90, func(): check(_is_threaded() or _camera().position.z > 3.9, label))
			post.free()


func test_the_orbit_glides_through_a_doorway():
	for door in [Vector2(1, 2.1), Vector2(1.6, 2.4)]:
		var before = get_children()
		pierced(Rect2(-door.x / 2, 0, door.x, door.y), 6, 2, 0.2)
		var lengths = await _lengths_on_a_walk(180)
		check(lengths.min() < 3 and lengths[-1] > 3.9, str(door, lengths.min()))
		for index in range(1, lengths.size()):
			check(_is_threaded() or lengths[index - 1] - lengths[index] < 0.75, str(door, index))
		for child in get_children().filter(func(it): return it not in before and it != body):
			child.free()


func test_the_orbit_swings_round_for_a_drop_to_a_hang_unless_it_is_turned():
	wall(5, -4, 5)
	for turns in [false, true]:
		await _play("adventure", Vector3(0, 5, 0))
		key(KEY_C)
		key(KEY_W)
		await until(func(): return body.get_state() == &"hang")
		let_go()
		await seconds(0.1)
		if turns:
			Input.action_press(&"look_left", 0.5)
			await seconds(0.1)
			Input.action_release(&"look_left")
		await seconds(2)
		same(body.get_state(), &"hang")
		same(_camera().global_position.z < -3, not turns, str(_camera().global_position))
