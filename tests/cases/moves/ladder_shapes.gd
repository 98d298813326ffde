extends "../../preset_case.gd"
## Ladders with colliders of their own, and other ways of walking at them.


func _steer(way, look = way):
	body.look_direction = look
	body.move_direction = way
	body.climb_direction = Vector2(0, way.dot(look))


func _ladder(foot, top):
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[foot, top].map(func(at): ladder.curve.add_point(at * Vector3(1, 1, -1)))
	add_child(ladder)
	return ladder


func _landing():
	block(Vector3(-9, 0, 2), Vector3(9, 12, 8))
	block(Vector3(-9, 3.8, 0.5), Vector3(-0.6, 4, 2))
	_ladder(Vector3(0, 0, 1.9), Vector3(0, 12, 1.9))


func _stays_up(label):
	var states = {}
	await seconds(1, func(): states[body.get_state()] = true)
	check(&"ladder" in states and &"land" not in states, str(label, states.keys(), body.position))


func test_one_with_a_collider_is_taken_from_a_landing_beside_it():
	_landing()
	for form in [[0.3, 1.85], [0.3, 1.8], [0.3, 1.75], [0.2, 1.85], [0.4, 1.85]]:
		var solid = block(Vector3(-form[0], 0, form[1]), Vector3(form[0], 12, 1.95))
		for out in [1.6, 1.5, 1.2]:
			await spawn(Vector3(-2, 4, -out))
			_steer(Vector3.RIGHT)
			await _stays_up([form, out])
		solid.free()


func test_it_is_taken_by_backing_off_a_landing_beside_it():
	_landing()
	await spawn(Vector3(-2, 4, -1.5))
	_steer(Vector3.RIGHT, Vector3.LEFT)
	await _stays_up("backing")


func test_one_with_a_deep_collider_is_taken_from_its_roof():
	block(Vector3(-5, 0, 2), Vector3(5, 6, 8))
	_ladder(Vector3(0, 0, 1.9), Vector3(0, 7, 1.9))
	var forms = {
		deep = [[Vector3(-0.3, 0, 1.9), Vector3(0.3, 7, 2.2)]],
		parapet =
		[
			[Vector3(-0.3, 0, 1.85), Vector3(0.3, 7, 1.95)],
			[Vector3(-5, 6, 2), Vector3(5, 6.6, 2.2)]
		],
		handrails =
		[
			[Vector3(-0.3, 0, 1.85), Vector3(-0.25, 7, 2.5)],
			[Vector3(0.25, 0, 1.85), Vector3(0.3, 7, 2.5)]
		],
	}
	for form in forms:
		var solids = forms[form].map(func(corners): return block(corners[0], corners[1]))
		await spawn(Vector3(0, 6, -3.5))
		_steer(Vector3.BACK)
		await seconds(3)
		check(body.get_state() == &"ladder" and body.position.y < 5, str(form, body.position))
		solids.map(func(solid): solid.free())


func test_a_leaning_one_with_a_collider_is_taken_from_its_roof():
	block(Vector3(-5, 0, 2.1), Vector3(5, 6, 8))
	for lean in [0.5, 1.0, 2.0]:
		var ladder = _ladder(Vector3(0, 0, 2 - lean), Vector3(0, 7, 2 + lean / 6))
		var solid = block(Vector3(-0.3, 0, -0.03), Vector3(0.3, 7.1, 0.03))
		var pose = Transform3D(Basis(Vector3.RIGHT, -atan(lean / 6)), Vector3(0, 0, lean - 2))
		solid.transform = pose * solid.transform
		await spawn(Vector3(0, 6, -4))
		_steer(Vector3.BACK)
		await seconds(3)
		check(body.position.y < 5, str(lean, body.get_state(), body.position))
		solid.free()
		ladder.free()


func test_forward_and_jump_leave_it_for_a_storey_with_a_doorway():
	block(Vector3(-5, 0, 2), Vector3(5, 4, 8))
	block(Vector3(-5, 6.1, 2), Vector3(5, 12, 8))
	_ladder(Vector3(0, 0, 1.9), Vector3(0, 12, 1.9))
	for height in [3.9, 4.1, 4.2, 4.3]:
		await spawn(Vector3(0, 0, -1))
		_steer(Vector3.FORWARD)
		await until(func(): return body.position.y > height)
		body.wants_jump = true
		await seconds(1.2)
		near(body.position.y, 4, 0.02, str(height, body.get_state()))
