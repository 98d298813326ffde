extends "../../hold_case.gd"
## Getting on and off a ladder anywhere but at its foot.


func _steer(way, look = way):
	body.look_direction = look
	body.move_direction = way
	body.climb_direction = Vector2(0, way.dot(look))


func _never_falls():
	check(body.velocity.y > -5 and not is_inside(0.03), "%s %s" % [body.get_state(), body.position])


func test_forward_and_jump_leave_it_for_a_middle_storey():
	for variant in variants():
		await set_rate(variant[0])
		piece(Vector3(-5, 0, 2), Vector3(5, 4, 8), variant[1])
		piece(Vector3(-5, 6.4, 2), Vector3(5, 12, 8), variant[1])
		rail(&"ladder", [Vector3(0, 0, 1.9), Vector3(0, 12, 1.9)])
		for height in [2.8, 3.6, 4.0, 4.3]:
			for degrees in [0, 35]:
				await spawn(Vector3(0, 0, -1.4))
				_steer(Vector3.FORWARD)
				await until(func(): return body.position.y > height)
				_steer(Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees)))
				body.wants_jump = true
				await until(func(): return body.get_state() != &"ladder", 0.1)
				await seconds(1, func(): check(body.get_state() != &"ladder"))
				near(body.position.y, 4, 0.02, str([variant, height, degrees]))
		line.free()
		clear()


func test_one_whose_collider_stands_above_its_roof_is_taken_down_and_up():
	for rate in RATES:
		await set_rate(rate)
		# Half its width, its height, and whether a railing leaves only the way over it.
		for form in [[0.3, 7.0, false], [0.5, 6.6, false], [0.25, 9.0, false], [0.3, 7.0, true]]:
			piece(Vector3(-5, 0, 2), Vector3(5, 6, 8), false)
			piece(Vector3(-form[0], 0, 1.85), Vector3(form[0], form[1], 1.95), false)
			if form[2]:
				piece(Vector3(-5, 6, 1.95), Vector3(5, 6.9, 2), false)
			rail(&"ladder", [Vector3(0, 0, 1.9), Vector3(0, form[1], 1.9)])
			for case in [[0.0, 0, 1], [0.25, 0, -1], [-0.5, 20, 1]]:
				var label = str([rate, form, case])
				var way = Vector3.BACK.rotated(Vector3.UP, deg_to_rad(case[1]))
				await spawn(Vector3(case[0], 6, -3.5))
				_steer(way, way * case[2])
				await until(func(): return body.get_state() == &"ladder", 1)
				await seconds(0.1)
				check(body.load_state(body.save_state()))
				await seconds(3, _never_falls)
				check(body.position.y < 3.5, "%s %s" % [label, body.position])
			if form[1] < 8:
				_steer(Vector3.FORWARD)
				body.climb_direction = Vector2.ZERO
				await ticked
				body.move_direction = Vector3.ZERO
				await ticked
				_steer(Vector3.FORWARD)
				await until(func(): return body.is_on_floor() and body.position.y > 5.9)
			line.free()
			clear()


func _landing(gap, top):
	piece(Vector3(-9, 0, 2), Vector3(9, 12, 8), false)
	piece(Vector3(-9, 3.8, 0.5), Vector3(-gap, 4, 2), false)
	rail(&"ladder", [Vector3(0, 0, 1.9), Vector3(0, top, 1.9)])


func test_it_is_taken_by_walking_at_it_from_a_landing_beside_it():
	for rate in RATES:
		await set_rate(rate)
		for form in [[0.4, 12.0], [0.8, 12.0], [1.2, 12.0], [0.5, 4.0], [0.5, 5.0]]:
			_landing(form[0], form[1])
			for start in [Vector3(-3, 4, -1.6), Vector3(-3, 4, -1.1), Vector3(-1.5, 4, -0.9)]:
				await spawn(start)
				_steer(start.direction_to(Vector3(0, 4, -1.6)))
				await seconds(1.3, _never_falls)
				var label = str([rate, form, start, body.position])
				same(body.get_state(), &"ladder", label)
				near(body.position.x, 0, 0.05, label)
				same(body.position.y > 4, form[1] > 6, label)
			line.free()
			clear()


func test_a_sprint_off_the_landing_and_a_walk_along_a_catwalk_pass_it():
	for case in [[0.5, true], [-9, false]]:
		_landing(case[0], 12)
		await spawn(Vector3(-4, 4, -1.5))
		_steer(Vector3.RIGHT)
		body.wants_sprint = case[1]
		await seconds(1.5, func(): check(body.get_state() != &"ladder"))
		line.free()
		clear()


func test_rails_and_grips_work_under_a_model_of_any_scale():
	wall(4, 1.5)
	for size in [0.0001, 0.01, 100.0, -0.01]:
		var model = Node3D.new()
		model.scale = Vector3(size, absf(size), absf(size))
		add_child(model)
		rail(&"ladder", [Vector3(0, 0, 1.4) / absf(size), Vector3(0, 4, 1.4) / absf(size)], model)
		await spawn()
		_steer(Vector3.FORWARD)
		await until(func(): return body.is_on_floor() and body.position.y > 3.9)
		var point = grip(Vector3(3, 2.5, 1.5), 0, model)
		await catch(Vector3(3, 0, -0.8))
		near(body.position, Vector3(3, 0.6, -1.13), 0.03, str(size))
		check(body.load_state(body.save_state()))
		await ticked
		same(body.get_climb_point(), point)
		model.free()


func test_every_catch_reports_its_fall_once():
	for title in ["ladder", "pole", "zipline", "bar", "rope", "ledge", "surface"]:
		await stage(title)
		var falls = []
		body.fall_caught.connect(falls.append)
		var beside = {zipline = 0.0, bar = 1.8, rope = 1.7, ledge = 1.1}.get(title, 0.25)
		body.teleport(Vector3(0, 6 if title in ["ladder", "pole", "surface"] else 3, -beside))
		body.velocity.y = -30
		body.wants_jump = true
		await seconds(0.5)
		same([body.get_state(), falls.size()], [state_of(title), 1], title)
		near(falls.max() if falls else 0.0, 31, 2, title)
