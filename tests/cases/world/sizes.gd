extends "../../world_case.gd"
## fit_to_height().


func test_a_fitted_body_plays_a_scaled_level_in_the_same_time():
	var paths = []
	for height in [1.8, 1.0, 0.5, 4.0]:
		var size = height / 1.8
		await afresh()
		wall(2.2 * size, 4 * size, 40 * size)
		wall(5.8 * size, 8 * size, 36 * size)
		await spawn()
		body.fit_to_height(height)
		body.move_direction = Vector3.FORWARD
		await seconds(1.2)
		body.wants_jump = true
		await seconds(2)
		await tap("wants_jump")
		await seconds(1.5)
		paths.append(body.position / size)
		near(paths[-1], paths[0], 0.1, str(height))
	near(paths[0].y, 2.2, 0.02)


func test_every_length_is_scaled_and_comes_back():
	var made = TraversalBody3D.new()
	made.add_child(collider_of(CapsuleShape3D.new()))
	made.get_child(0).position.y = 1
	made.fitted_height = 1
	near(made.get_child(0).shape.radius, 0.25, 0.001)
	near(made.get_child(0).position.y, 0.5, 0.001)
	var plain = TraversalBody3D.new()
	for property in plain.get_property_list():
		var title = property.name
		var is_length = ["_height", "_reach", "_distance", "_depth", "_range", "_drop"].any(
			title.ends_with
		)
		if is_length and title not in ["standing_height", "fitted_height"]:
			near(made[title], plain[title] / 2, 0.0001, title)
	made.fitted_height = 2
	near(made.walk_speed, plain.walk_speed, 0.0001)
	[made, plain].map(func(it): it.free())


func test_an_impossible_height_changes_nothing():
	await spawn()
	for height in [0, -1, NAN, INF, 500]:
		body.fit_to_height(height)
		warned(["fit_to_height", "0.3 and 20"])
	near(body.climb_max_height, 2.3, 0.0001)
