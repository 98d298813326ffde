extends SceneTree
## Plays a scene that Make Character has changed: its path, the kind and the expected height.

var faults = []


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	var scene = load(arguments[0]).instantiate()
	var is_npc = arguments[1] == "2"
	var ground = CSGBox3D.new()
	ground.use_collision = true
	ground.size = Vector3(60, 1, 60)
	ground.position.y = -1.51
	root.add_child(ground)
	root.add_child(scene)
	await create_timer(0.3).timeout
	var body = root.find_children("*", "TraversalBody3D", true, false)[0]
	var height = float(arguments[2])
	expect(absf(body.fitted_height - height) < 0.04, "it is %f m tall" % body.fitted_height)
	expect(body.has_node("Agent") == is_npc and body.has_node("Input") != is_npc, "wrong parts")
	expect(is_npc or root.get_camera_3d().name == &"Camera", "the view is not the player's")
	if body.name == &"Old":
		expect(body.health == 7 and body.collision_layer == 5, "it lost a setting")
		expect(body.is_in_group("heroes"), "it lost its group")
		expect(scene.get_node("Floor").watched == body, "a reference is lost")
		expect(scene.get_node("Floor").crowd[1] == body, "a reference in an array is lost")
		expect(body.died.is_connected(scene.get_node("Floor").hide), "a connection is lost")
	if body != scene:
		var track = scene.get_node("Cutscenes").get_animation("wave").track_get_path(0)
		expect(scene.has_node(track) and track.get_subname(0) == "visible", "a track is lost")
		expect(scene.get_node("Floor").has_node(scene.get_node("Floor").hat), "a path is lost")
	var steps = []
	for animator in body.find_children("*", "TraversalAnimator3D", true, false):
		animator.stepped.connect(steps.append)
	var start = body.global_position
	if is_npc:
		body.move_direction = -body.global_basis.z
	else:
		Input.action_press("move_forward")
	await create_timer(1.5).timeout
	var pace = start.distance_to(body.global_position) / 1.5 / (4.5 * height / 1.8)
	expect(pace > 0.85 and pace < 1.05, "it goes at %f of its speed" % pace)
	var is_unseen = body == scene and arguments[1] == "1"
	expect(is_unseen or steps.size() > 1, "its figure does not walk")
	print(faults)
	quit(faults.size())


func expect(condition, fault):
	if not condition:
		faults.append(fault)
