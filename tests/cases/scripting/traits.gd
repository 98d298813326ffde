extends "../../preset_case.gd"
## A move is treated by its traits, whatever its name.

const NetClimb = preload("res://addons/traversal/examples/moves/net_climb.gd")
const PoseReader = preload("../../pose_reader.gd")


## A cliff ahead, with the built-in ladder on it or the example's net.
func _at_cliff(preset, has_net):
	var cliff = wall(7, 1.5)
	var ladder = ClimbRail3D.new()
	ladder.curve = Curve3D.new()
	[Vector3(0, 0, -1.48), Vector3(0, 7, -1.48)].map(ladder.curve.add_point)
	add_child(ladder)
	await _play(preset)
	if has_net:
		ladder.free()
		cliff.add_to_group(&"nets")
		body.add_child(NetClimb.new())
	else:
		ladder.reparent(cliff)
	key(KEY_W)
	await until(func(): return body.position.y > 2)
	same(body.get_state(), &"net" if has_net else &"ladder")
	return cliff


func _traits():
	return [
		body.get_support(),
		body.get_facing(),
		body.get_technique(),
		body.is_steered_by_climbing(),
		body.does_crouch_let_go()
	]


func test_an_own_climb_is_steered_as_a_ladder_is():
	for has_net in [false, true]:
		var cliff = await _at_cliff("adventure", has_net)
		same(_traits(), [&"hold", &"hold", &"ladder", true, true])
		let_go()
		await seconds(0.3)
		_turn_view(180)
		key(KEY_S)
		await seconds(0.1)
		var stick = body.climb_direction
		near(_figure_faces(), Vector3.FORWARD, 0.05)
		check(stick.y > 0.9, "toward the wall on the screen is up: %s" % stick)
		let_go()
		body.get_node("Input").toggle_crouch = true
		key(KEY_C)
		await until(func(): return body.get_state() == &"ground")
		let_go()
		await seconds(0.5)
		same([body.get_state(), body.is_crouching()], [&"ground", false], str(has_net))
		cliff.free()


func test_an_own_climb_tops_out():
	await _at_cliff("adventure", true)
	await until(func(): return "finished" in heard)
	near(body.position.y, 7, 0.02)


func test_an_own_climb_is_framed_as_a_ladder_is():
	for has_net in [false, true]:
		var cliff = await _at_cliff("../player", has_net)
		_camera().preset_ladder = TraversalCameraPreset.new()
		_camera().preset_ladder.fov = -11
		await seconds(1)
		near(_camera().get_drawn_fov(), 64, 0.2, str(has_net))
		cliff.free()


func test_an_own_climb_is_posed_as_a_ladder_is():
	var places = []
	for has_net in [false, true]:
		var cliff = await _at_cliff("adventure", has_net)
		var reader = PoseReader.new(body.get_node("Figure/StandIn/Humanoid/Skeleton"))
		await seconds(0.1)
		var sums = {}
		var held = {}
		var frames = 90
		await _frames(frames, _measure.bind(reader, sums, held))
		for bone in sums:
			sums[bone] /= frames
			if "Hand" in bone or "Foot" in bone:
				check(held.get(bone, 0) > frames / 4.0, "%s rests on rungs: %s" % [bone, held])
		places.append(sums)
		cliff.free()
	for bone in places[0]:
		near(places[1][bone], places[0][bone], 0.1, bone)


## Adds up where each bone is on the body, and counts the frames in which it has not moved.
func _measure(reader, sums, held):
	for bone in ["Hips", "Head", "LeftHand", "RightHand", "LeftFoot", "RightFoot"]:
		var place = reader.place(bone)
		sums[bone] = sums.get(bone, Vector3.ZERO) + place - body.position
		if place.distance_to(get_meta(bone, Vector3.ZERO)) < 0.005:
			held[bone] = held.get(bone, 0) + 1
		set_meta(bone, place)


func test_a_name_means_nothing_and_a_wrong_trait_is_named():
	await spawn(Vector3.UP * 30)
	var move = TraversalMove.new()
	var script = GDScript.new()
	script.source_code = "extends TraversalMove\nfunc _tick(_delta):\n\treturn true"
	script.reload()
	move.set_script(script)
	move.name = "Ladder"
	body.add_child(move)
	move.start()
	await seconds(0.1)
	same([body.get_state()] + _traits(), [&"ladder", &"air", &"steering", &"fall", false, false])
	move.trait_technique = &"Ladder"
	await seconds(0.1)
	warned(["Ladder", "trait"])


func test_each_value_that_the_inspector_lists_is_taken():
	await _at_cliff("adventure", true)
	let_go()
	var move = body.get_running_move()
	for property in move.get_property_list():
		if property.name.begins_with("trait_") and property.hint == PROPERTY_HINT_ENUM:
			for value in property.hint_string.split(","):
				move.set(property.name, value)
				await seconds(0.1)
				var getter = property.name.replace("trait_", "get_")
				if value != "automatic" and body.has_method(getter):
					same(body.call(getter), value)
	same(body.get_state(), &"net")
