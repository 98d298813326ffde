extends "../../preset_case.gd"
## Aiming and climbing when the view is not from the eyes.

const PLAYER = preload("res://addons/traversal/player.tscn")


func _play_with_camera(at):
	let_go()
	await spawn(Vector3.ZERO, PLAYER.instantiate())
	var camera = Camera3D.new()
	camera.position = at
	camera.rotation_degrees.x = -20
	body.add_child(camera)
	body.get_node("Input").camera = camera


func test_a_run_in_any_direction_mantles_and_catches():
	var keys = {KEY_W: 0, KEY_A: 90, KEY_S: 180, KEY_D: -90}
	for code in keys:
		for height in [1.5, 3.0]:
			var ledge = wall(height, 1.5)
			ledge.transform = ledge.transform.rotated(Vector3.UP, deg_to_rad(keys[code]))
			await _play_with_camera(Vector3(0, 3, 4))
			key(code)
			await seconds(0.5)
			check(body.look_direction.z < -0.9, "it looks along the view")
			key(KEY_SPACE)
			await until(func(): return "finished" in heard, 2)
			ledge.free()


func test_a_ladder_at_the_side_is_climbed_by_pushing_toward_it():
	block(Vector3(2, 0, -3), Vector3(9, 3, 3))
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[Vector3.ZERO, Vector3.UP * 3].map(ladder.curve.add_point)
	ladder.transform = Transform3D(Basis(Vector3.UP, -PI / 2), Vector3(1.9, 0, 0))
	add_child(ladder)
	await _play_with_camera(Vector3(0, 3, 4))
	key(KEY_D)
	await until(func(): return body.is_on_floor() and body.position.y > 2.9)
	same(heard, ["started", "finished"])


func test_a_camera_at_the_eyes_still_strafes_past_a_ledge():
	block(Vector3(1, 0, -3), Vector3(4, 1.5, 3))
	await _play_with_camera(Vector3(0, 1.65, 0))
	key(KEY_D)
	await seconds(0.5)
	await press(KEY_SPACE)
	same(heard, ["jumped"])


func test_the_hook_hits_what_was_foretold_in_third_person():
	block(Vector3(-30, 0, 12), Vector3(30, 25, 14))
	for view in [[0, 10, KEY_D], [30, 25, KEY_S], [-25, 0, KEY_W]]:
		await _play("adventure")
		_turn_view(view[0], view[1])
		await press(view[2])
		await seconds(0.6)
		var foretold = body.find_grapple_target()
		await press(KEY_E)
		near(body.get_grapple_anchor(), foretold.get("position", Vector3.INF), 0.02, str(view))


func _shoulder_camera():
	await _play("../player")
	var camera = Camera3D.new()
	camera.position = Vector3(0.8, 2.2, 4)
	camera.rotation_degrees.x = 15
	body.add_child(camera)
	camera.make_current()
	body.get_node("Input").camera = camera


func test_the_hook_is_foretold_during_a_sideways_jump_with_an_shoulder_camera():
	block(Vector3(-30, 0, 12), Vector3(30, 25, 14))
	await _shoulder_camera()
	key(KEY_D)
	key(KEY_SPACE)
	await seconds(0.2)
	var foretold = body.find_grapple_target()
	await press(KEY_E)
	near(body.get_grapple_anchor(), foretold.get("position", Vector3.INF), 0.3)
