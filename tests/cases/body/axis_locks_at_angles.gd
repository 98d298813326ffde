extends "../../hold_case.gd"
## Axis locks among things that do not line up with them.


func _locked(axis = "x", at = Vector3.ZERO):
	var locked = TraversalBody3D.new()
	locked.set("axis_lock_linear_" + axis, true)
	await spawn(at, locked)


func test_with_y_locked_just_over_the_floor_it_walks_and_stops():
	await _locked("y")
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	near(speed(), body.walk_speed, 0.01)
	await tap(&"wants_jump")
	await seconds(1.5)
	body.move_direction = Vector3.ZERO
	await seconds(2)
	near(speed(), 0, 0.01)


func test_a_beam_at_an_angle_does_not_stop_it():
	for degrees in [4, 8, 15, 25]:
		await stage("beam", Basis(Vector3.UP, deg_to_rad(degrees)))
		body.rotation.y = 0
		body.axis_lock_linear_x = true
		body.move_direction = Vector3.FORWARD
		await seconds(3)
		check(ahead() > 7, str(degrees, body.get_state(), body.position, body.velocity))


func test_a_glancing_wall_that_stops_it_takes_its_speed():
	for degrees in [80, 84, 86, 88]:
		var solid = block(Vector3(-20, 0, 0), Vector3(20, 5, 4))
		var turn = Basis(Vector3.UP, deg_to_rad(degrees))
		solid.transform = Transform3D(turn, Vector3.FORWARD * 13) * solid.transform
		await _locked()
		body.move_direction = Vector3.FORWARD
		await seconds(3)
		var at = body.position
		await seconds(0.5)
		near(speed(), at.distance_to(body.position) * 2, 0.1, str(degrees))
		solid.free()


func test_a_bar_at_an_angle_swings():
	for degrees in [0, 8, 15]:
		await stage("bar", Basis(Vector3.UP, deg_to_rad(degrees)))
		body.axis_lock_linear_x = true
		await enter("bar")
		body.move_direction = Vector3.FORWARD
		await seconds(2)
		var places = []
		await seconds(2, func(): places.append(ahead()))
		check(places.max() - places.min() > 0.8, str(degrees, " ", places.max() - places.min()))
