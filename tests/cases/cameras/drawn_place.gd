extends "../../preset_case.gd"
## get_visual_transform(), and that the camera and the figure are at it.


func _exit_tree():
	super()
	get_tree().physics_interpolation = false
	get_tree().paused = false


func _drawn():
	return body.get_visual_transform().origin


## Metres a second from each frame to the next.
func _speeds(count):
	var places = []
	await _frames(count + 1, func(): places.append(_drawn()))
	return range(count).map(func(at): return places[at].distance_to(places[at + 1]) * 60)


func test_it_goes_evenly_between_slow_ticks_with_interpolation_on_or_off():
	for is_on in [false, true]:
		for rate in [20, 30, 144]:
			get_tree().physics_interpolation = is_on
			await set_rate(rate)
			await spawn()
			body.move_direction = Vector3.FORWARD
			body.get_visual_transform()
			await seconds(1)
			var speeds = await _speeds(30)
			near(speeds.min(), body.walk_speed, 0.1, str(is_on, rate))
			near(speeds.max(), body.walk_speed, 0.1, str(is_on, rate))


func test_it_stays_on_a_deck_as_that_is_drawn():
	await set_rate(20)
	for is_on in [false, true]:
		get_tree().physics_interpolation = is_on
		var deck = block(Vector3(-3, 1, -3), Vector3(3, 2, 3), AnimatableBody3D.new())
		await spawn(Vector3.UP * 2)
		var drive = func(): deck.position.x += 0.4
		ticked.connect(drive)
		await _speeds(30)
		var gaps = []
		var note = func():
			gaps.append(_drawn().x - deck.get_global_transform_interpolated().origin.x)
		await _frames(30, note)
		near(gaps.max(), gaps.min(), 0.01, str(is_on))
		ticked.disconnect(drive)
		deck.free()


func test_a_replay_does_not_show_and_its_correction_is_eased():
	for shift in [0.0, 0.5]:
		await spawn()
		body.move_direction = Vector3.FORWARD
		await _speeds(40)
		var saved = body.save_state()
		for tick in 20:
			await ticked
		var before = _drawn()
		body.load_state(saved)
		body.position.x += shift
		for tick in 20:
			body.tick(1.0 / 60)
		near(_drawn(), before, 0.001, str(shift))
		var speeds = await _speeds(60)
		check(speeds.max() < body.walk_speed + 3 * shift + 0.1, str(speeds.max()))
		near(_drawn(), body.position, 0.005)


func test_a_correction_is_eased_and_never_drawn_inside_a_wall():
	await spawn()
	await _speeds(2)
	body.correct_position(body.position + Vector3.RIGHT * 0.6)
	near(_drawn().x, 0, 0.001)
	await seconds(0.3)
	near(_drawn().x, 0.54, 0.02)
	await seconds(1)
	block(Vector3(-2, 0, -2), Vector3(0.7, 3, 2))
	body.correct_position(body.position + Vector3.RIGHT * 0.6)
	await seconds(0.04)
	check(_drawn().x > 0.7 + body.radius - 0.01, str(_drawn()))


func test_it_cuts_on_a_teleport_a_far_jump_and_an_old_save():
	await spawn()
	body.move_direction = Vector3.FORWARD
	await _speeds(20)
	var saved = body.save_state()
	body.move_direction = Vector3.ZERO
	await seconds(1)
	var jumps = [
		func(): body.load_state(saved),
		func(): body.teleport(body.position + Vector3.RIGHT * 0.3),
		func(): body.position.x += 5,
		func(): body.correct_position(body.position + Vector3.RIGHT * 5)
	]
	for jump in jumps:
		await drawn
		jump.call()
		near(_drawn(), body.position, 0.001, str(jumps.find(jump)))
		await seconds(0.5)


func test_the_camera_and_the_figure_are_there():
	await set_rate(20)
	for step in 6:
		block(Vector3(-2, 0, 1 + step * 0.6), Vector3(2, 0.3 * (step + 1), 30))
	await _play("adventure")
	var camera = TraversalCamera3D.new()
	body.add_child(camera)
	key(KEY_W)
	await seconds(0.1)
	var compare = func():
		near(body.get_node("Figure").global_position, _drawn(), 0.001)
		near(camera.global_position, body.get_visual_eye_position(), 0.001)
	await _frames(90, compare)
	near(body.position.y, 1.8, 0.02)
