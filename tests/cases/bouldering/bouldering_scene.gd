extends "../../input_case.gd"
## bouldering/climber.tscn as dropped into a project with no settings, played by input events.

const PoseReader = preload("../../pose_reader.gd")
const HUMANOID = preload("res://addons/traversal/humanoid/humanoid.tscn")
const CLIMBER = preload("res://addons/traversal/bouldering/climber.tscn")
const PLAYER = preload("res://addons/traversal/player.tscn")
const WALL_DISTANCE = 3.0

var climber
var problem
var side_hold


func _hold(x, y):
	var point = ClimbPoint3D.new()
	point.can_hang = false
	point.position = Vector3(x, y, -WALL_DISTANCE)
	add_child(point)
	return point


func _build(with_player = false):
	wall(3.0, WALL_DISTANCE)
	problem = BoulderProblem3D.new()
	problem.left_hand = _hold(-0.25, 2.4)
	problem.right_hand = _hold(0.25, 2.4)
	problem.left_foot = _hold(-0.25, 1.1)
	problem.right_foot = _hold(0.25, 1.1)
	problem.finish = _hold(0, 2.88)
	side_hold = _hold(0.75, 2.4)
	add_child(problem)
	climber = CLIMBER.instantiate()
	if with_player:
		await spawn(Vector3.ZERO, PLAYER.instantiate())
		climber.body = body
	else:
		climber.problem = problem
	add_child(climber)
	await seconds(0.5)


func _walk_up_and_start():
	await _build(true)
	body.position.z = 0.8 - WALL_DISTANCE
	await seconds(0.1)
	await press(KEY_TAB)
	await seconds(0.5)


func _button(index, pressed):
	var event = InputEventJoypadButton.new()
	event.button_index = index
	event.pressed = pressed
	Input.parse_input_event(event)
	await seconds(0.05)


func _point_at(place, event = InputEventMouseMotion.new()):
	event.position = get_viewport().get_camera_3d().unproject_position(place)
	get_viewport().push_input(event)


func _click(place, pressed):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = pressed
	_point_at(place, event)


func _drag_with_mouse(from, to):
	_click(from, true)
	_point_at(to)
	await seconds(1.0)
	_click(to, false)
	await seconds(0.1)


func _top_with_mouse():
	for start in [problem.left_hand, problem.right_hand]:
		await _drag_with_mouse(start.position, problem.finish.position)


func _shown(label):
	var node = climber.get_node("Hud/" + label)
	return node.text if node.visible else ""


func _has_view(owner_of_camera):
	return get_viewport().get_camera_3d() == owner_of_camera.get_node("Camera")


func test_the_mouse_tops_a_problem_and_the_best_score_outlasts_a_restart():
	await _build()
	check(climber.is_climbing() and _has_view(climber), "it starts at once")
	await _top_with_mouse()
	same(problem.best_moves, 2)
	same(_shown("Prompt"), "Topped in 2 moves")
	await seconds(3)
	check(not climber.is_climbing(), "a top is not restarted")
	await press(KEY_R)
	same(climber.get_hold(0), problem.left_hand)
	same(_shown("Score"), "Moves  0\nBest  2")


func test_the_humanoid_is_on_the_holds():
	await _build()
	var drawn = PoseReader.new(climber.get_node("Figure/Humanoid/Skeleton"))
	await _drag_with_mouse(problem.right_hand.position, side_hold.position)
	await seconds(0.5)
	var bones = ["LeftMiddleProximal", "RightMiddleProximal", "LeftToes", "RightToes"]
	for limb in bones.size():
		near(drawn.place(bones[limb]), climber.get_hold(limb).position, 0.1, bones[limb])
	var under_hips = drawn.place("Hips") + Vector3.DOWN
	near(climber.get_node("Figure").global_position, under_hips, 0.5, "for culling")


func test_the_figure_takes_colours_or_another_model():
	var painted = CLIMBER.instantiate()
	painted.get_node("Figure").shirt = Color.GREEN
	var swapped = CLIMBER.instantiate()
	var model = HUMANOID.instantiate()
	swapped.get_node("Figure").add_child(model)
	[painted, swapped].map(add_child)
	same(painted.get_node("Figure/Humanoid").shirt, Color.GREEN)
	same(swapped.get_node("Figure").get_children(), [model])


func test_one_figure_shows_at_a_time():
	await _build(true)
	body.add_child(HUMANOID.instantiate())
	body.position.z = 0.8 - WALL_DISTANCE
	var skeletons = find_children("*", "Skeleton3D", true, false)
	var shown = []
	var look = func():
		var now = skeletons.filter(func(skeleton): return skeleton.is_visible_in_tree())
		if shown.is_empty() or shown[-1] != now:
			shown.append(now)
	ticked.connect(look)
	for turn in 2:
		await seconds(0.3)
		await press(KEY_TAB)
	await seconds(0.3)
	same(shown, [[skeletons[0]], [skeletons[1]], [skeletons[0]]])


func test_a_press_on_the_bare_wall_moves_nothing():
	await _build()
	await _drag_with_mouse(problem.finish.position, side_hold.position)
	same(climber.move_count, 0)
	same([climber.get_hold(0), climber.get_hold(1)], [problem.left_hand, problem.right_hand])


func test_the_mouse_tells_apart_two_hands_on_one_hold():
	await _build()
	var shared = problem.right_hand
	await _drag_with_mouse(problem.left_hand.position, shared.position)
	await _drag_with_mouse(shared.position + Vector3.RIGHT * 0.05, side_hold.position)
	same([climber.get_hold(0), climber.get_hold(1)], [shared, side_hold])


func test_a_gamepad_steers_a_hand_to_a_hold_and_lifts_a_foot():
	await _build()
	await _button(JOY_BUTTON_RIGHT_SHOULDER, true)
	stick(JOY_AXIS_LEFT_X, 0.7)
	await until(func(): return climber.get_limb_position(1).x > 0.7)
	stick(JOY_AXIS_LEFT_X, 0)
	await _button(JOY_BUTTON_RIGHT_SHOULDER, false)
	same(climber.get_hold(1), side_hold)
	stick(JOY_AXIS_TRIGGER_LEFT, 1)
	await seconds(0.2)
	same(climber.get_hold(2), null)
	check("LB / RB" in _shown("Help"), _shown("Help"))
	stick(JOY_AXIS_TRIGGER_LEFT, 0)
	await seconds(0.1)
	same(climber.get_hold(2), problem.left_foot)


func test_it_restarts_after_a_fall():
	await _build()
	climber.stamina = 0
	await seconds(climber.restart_delay - 0.2)
	check(not climber.is_climbing() and climber.get_node("Figure").visible, "it tumbles")
	await seconds(0.4)
	same(climber.get_hold(0), problem.left_hand)


func test_a_problem_is_offered_only_near_its_start():
	await _build(true)
	await press(KEY_TAB)
	check(not climber.is_climbing() and _has_view(body), "too far to start")
	same(_shown("Prompt"), "")
	body.position.z = 0.8 - WALL_DISTANCE
	await seconds(0.1)
	check(_shown("Prompt").begins_with("Tab:"), _shown("Prompt"))


func test_a_player_hands_over_tops_and_walks_on():
	await _walk_up_and_start()
	same(body.get_state(), &"boulder")
	check(_has_view(climber) and not body.get_node("Input").can_process(), "taken over")
	await _top_with_mouse()
	await seconds(1.5)
	same(heard, ["started", "finished"])
	near(body.position.y, 3.0, 0.05)
	check(_has_view(body) and body.visible and body.get_node("Input").can_process(), "given back")
	check(not climber.get_node("Figure").visible, "the figure is gone")


func test_a_restart_keeps_the_body_and_leaving_gives_it_back():
	await _walk_up_and_start()
	await press(KEY_R)
	check(body.get_state() == &"boulder" and _has_view(climber), "still climbing")
	await press(KEY_TAB)
	await seconds(1)
	check(body.get_state() == &"ground" and _has_view(body), "on foot")


func test_a_limb_button_held_through_a_fall_does_not_dash():
	await _walk_up_and_start()
	await _button(JOY_BUTTON_RIGHT_SHOULDER, true)
	climber.stamina = 0
	await seconds(0.5, func(): check(not body.wants_dash, "no dash"))
	await _button(JOY_BUTTON_RIGHT_SHOULDER, false)
	check(_has_view(body), "given back")


func test_freeing_the_scene_gives_everything_back():
	await _walk_up_and_start()
	climber.free()
	await seconds(1)
	check(_has_view(body) and body.get_node("Input").can_process(), "given back")
	same(body.get_state(), &"ground")
