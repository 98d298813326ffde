extends "../../preset_case.gd"
## The figure of the third-person presets.

const PoseReader = preload("../../pose_reader.gd")
const HUMANOID = "res://addons/traversal/humanoid/humanoid.tscn"


func test_the_stand_in_follows_the_crouch_and_hides_with_the_body():
	await _play("adventure")
	var head = body.get_node("Figure/StandIn/Head")
	near(head.global_position.y, 1.65, 0.05)
	key(KEY_C)
	await seconds(0.6)
	check(head.global_position.y < body.crouch_height, "head at %s" % head.global_position)
	body.hide()
	check(not head.is_visible_in_tree())


func test_what_hangs_on_the_stand_in_follows_its_bones():
	wall(1.5, 3)
	await _play("adventure")
	var stand_in = body.get_node("Figure/StandIn")
	var drawn = PoseReader.new(stand_in.get_node("Humanoid/Skeleton"))
	var pack = Marker3D.new()
	pack.name = "Pack"
	pack.position = Vector3(0, 1.25, 0.18)
	stand_in.get_node("Trunk").add_child(pack)
	var bones = {"Trunk/Pack": "Chest", "Head": "Head", "RightHand": "RightHand"}
	same(stand_in.get_node("RightHand").mesh, null)
	await seconds(1)
	check(stand_in.get_node("RightHand").global_basis.y.y > 0.8, "upright on a hanging arm")
	var follows = func():
		for path in bones:
			near(stand_in.get_node(path).global_position, drawn.place(bones[path]), 0.2, path)
	key(KEY_W)
	await seconds(0.6, follows)
	key(KEY_SPACE)
	await seconds(1, follows)
	same(heard, ["started", "finished"])
	stand_in.get_node("LeftHand").free()
	await seconds(0.1)


func test_the_stand_in_faces_as_the_figure_does():
	await _play("adventure")
	var drawn = PoseReader.new(body.get_node("Figure/StandIn/Humanoid/Skeleton"))
	_turn_view(90)
	await seconds(1)
	near(-drawn.pose("Hips").basis.z, Vector3.LEFT, 0.2, "at rest")
	key(KEY_S)
	await seconds(0.7)
	let_go()
	await seconds(1)
	near(-drawn.pose("Hips").basis.z, Vector3.RIGHT, 0.2, "after a run")
	near(_figure_faces(), Vector3.RIGHT, 0.02)


func test_a_plain_model_and_an_animated_one_can_take_the_stand_ins_place():
	wall(2.8)
	await _play("adventure")
	body.get_node("Figure/StandIn").free()
	var plain = Node3D.new()
	var rigged = load(HUMANOID).instantiate()
	[plain, rigged].map(body.get_node("Figure").add_child)
	var drawn = PoseReader.new(rigged.skeleton)
	await _jump_and_hang(KEY_W)
	near(plain.global_position, body.position, 0.01)
	near(drawn.place("LeftMiddleProximal"), body.get_hand_target(0).origin, 0.04)


func test_a_model_is_put_into_a_third_person_preset_in_one_step():
	var model = load(HUMANOID).instantiate()
	model.get_node("Skeleton/Animator").free()
	model.scale = Vector3.ONE * 3
	var scene = PackedScene.new()
	scene.pack(model)
	model.free()
	var player = load("res://addons/traversal/presets/adventure.tscn").instantiate()
	var figure = player.get_node("Figure")
	figure.model = scene
	await spawn(Vector3.ZERO, player)
	Input.action_press(&"move_left")
	await seconds(0.7)
	Input.action_release(&"move_left")
	check(not figure.get_node("StandIn").visible)
	near(figure.get_node("Humanoid").scale.y, 1, 0.03)
	near(figure.get_node("Humanoid/Skeleton/Animator").get_facing(), Vector3.LEFT, 0.02)
	near(-figure.global_basis.z, Vector3.LEFT, 0.02)
