extends "../../figure/gauged_case.gd"
## TraversalAnimator3D beside the rest of a game: its clips, loads, teleports and cameras.


## Plays a clip in which the right arm points straight up, and the rest is a T.
func play_clip():
	var clip = Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	clip.track_set_path(clip.add_track(Animation.TYPE_ROTATION_3D), "Skeleton:RightUpperArm")
	clip.rotation_track_insert_key(0, 0, Quaternion(Vector3.BACK, PI / 2))
	var player = AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"wave", clip)
	animator.owner.add_child(player)
	player.play(&"wave")


func is_waving():
	return gauge.joints.RightHand.y > gauge.joints.Head.y + 0.3


func test_it_is_smooth_between_ticks_with_or_without_physics_interpolation():
	await set_rate(20)
	for is_on in [false, true]:
		get_tree().physics_interpolation = is_on
		await begin(&"idle")
		body.move_direction = Vector3.FORWARD
		await seconds(1.0)
		var trail = []
		await frames(40, func(): trail.append(drawn(&"Hips").z))
		for index in range(1, 40):
			near(trail[index - 1] - trail[index], 4.5 / 60, 0.02, "a frame's travel")
	get_tree().physics_interpolation = false


func drawn(joint):
	var skeleton = animator.get_parent()
	return skeleton.get_global_transform_interpolated() * skeleton.to_local(gauge.joints[joint])


func test_a_teleport_is_shown_at_once_even_while_paused():
	for is_paused in [false, true]:
		await begin(&"idle")
		body.move_direction = Vector3.FORWARD
		await seconds(0.5)
		body.move_direction = Vector3.ZERO
		get_tree().paused = is_paused
		body.teleport(Vector3(6, 0, -20), Vector3.FORWARD)
		for frame in 5:
			# A paused skeleton is posed only when something touches it.
			animator.get_parent().reset_bone_pose(0)
			await frames(1)
			near(gauge.joints.Hips, Vector3(6, 0.95, -20), 0.3)
		get_tree().paused = false


func test_a_rollback_in_every_tick_does_not_show():
	for title in [&"run", &"mantle", &"ladder"]:
		var trails = []
		for is_rolled_back in [false, true]:
			await begin(title)
			var trail = []
			var roll_back = func(_delta):
				if is_rolled_back:
					var now = body.save_state()
					body.tick(1.0 / 60)
					body.load_state(now)
			body.before_tick.connect(roll_back)
			await perform(func(): trail.append(gauge.joints.Head))
			same(gauge.faults, [], title)
			trails.append(trail)
		var worst = range(trails[0].size()).map(
			func(it): return trails[0][it].distance_to(trails[1][it])
		)
		check(worst.max() < 0.1, "%s: the head is %s m off" % [title, worst.max()])


func test_a_remote_player_is_posed_from_loaded_states():
	for title in [&"walk", &"pull_up", &"hang"]:
		for interval in [1, 3]:
			await begin(title)
			var states = []
			await perform(func(): states.append(body.save_state()))
			var shares = gauge.planted_shares(main_state())
			await begin(title)
			body.auto_tick = false
			for index in states.size():
				if index % interval == 0:
					check(body.load_state(states[index]))
				await ticked
			same(gauge.faults, [], title)
			for limb in 4:
				near(gauge.planted_shares(main_state())[limb], shares[limb], 0.25, title)


func test_a_clip_has_the_states_that_are_given_to_it():
	await begin(&"pull_up")
	play_clip()
	await seconds(0.3)
	check(not is_waving())
	animator.clip_states = [&"ground"]
	await seconds(0.3)
	check(is_waving())
	near(gauge.joints.LeftToes.y, 0.025, 0.02, "toes")
	await perform()
	check(gauge.planted_shares(&"mantle")[1] > 0.25)


func test_a_clip_is_warped_onto_the_edge_and_the_slope():
	await begin(&"hang")
	play_clip()
	animator.clip_states = [&"hang", &"ground"]
	var gaps = []
	var measure = func():
		if time > 1.0 and body.get_phase() == &"hold":
			gaps.append(gauge.joints.LeftHand.distance_to(body.get_hand_target(0).origin))
	await perform(measure)
	check(gaps.size() > 10 and gaps.max() < 0.15, "the wrist is %s m off" % gaps.max())
	await begin(&"slope", {size = 1.0})
	play_clip()
	animator.clip_states = [&"ground"]
	body.rotation.y = PI / 2
	await seconds(1.0)
	check(is_waving())
	for toes in [gauge.joints.LeftToes, gauge.joints.RightToes]:
		near(Gauge.distance_to(boxes[1], toes), 0.025, 0.03, "toes")


func test_the_upper_body_is_left_to_the_game_until_the_hands_climb():
	await begin(&"pull_up")
	play_clip()
	animator.upper_body_influence = 0
	await seconds(0.3)
	check(is_waving())
	await perform()
	check(gauge.planted_shares(&"mantle")[1] > 0.25)
	await seconds(0.5)
	check(is_waving())


func test_in_first_person_the_head_is_hidden_behind_the_camera():
	for title in [&"sprint", &"crouch", &"mantle"]:
		await begin(title)
		animator.first_person = true
		await perform()
		var mesh = animator.get_parent().get_node("Body")
		var head = animator.find_bone(&"Head")
		var size = func(it): return it.skin.get_bind_pose(head).basis.get_scale().x
		var shadow = mesh.get_child(0, true)
		check(size.call(mesh) < 0.01 and size.call(shadow) > 0.99)
		same(shadow.cast_shadow, GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY)
		near(animator.get_parent().get_bone_pose_scale(head), Vector3.ONE, 0.001, "a hat's size")
		near(gauge.joints.Head, body.to_global(body.get_eye_position()), 0.4, title)
		same(gauge.faults, [], title)
		animator.first_person = false
		await seconds(0.1)
		check(size.call(mesh) > 0.99 and mesh.get_child_count(true) == 0 and mesh.cast_shadow)


func test_stepped_takes_turns_and_its_handler_may_free_the_figure():
	await begin(&"walk")
	var feet = []
	animator.stepped.connect(func(foot): feet.append(foot))
	await perform()
	check(feet.size() in range(7, 12), str(feet))
	check(
		range(1, feet.size()).all(func(index): return feet[index] == 1 - feet[index - 1]), str(feet)
	)
	animator.stepped.connect(func(_foot): animator.owner.queue_free())
	await seconds(1.0)
	check(not is_instance_valid(animator))


func test_a_far_figure_skips_frames_and_stays_with_its_body():
	var camera = Camera3D.new()
	add_child(camera)
	for pair in [[10, 60], [40, 30], [500, 15]]:
		camera.position.x = pair[0]
		await begin(&"run")
		body.move_direction = Vector3.FORWARD
		await seconds(0.5)
		var poses = {}
		var note = func():
			poses[(gauge.joints.LeftFoot - gauge.joints.Hips).snappedf(0.001)] = true
			near(gauge.joints.Hips, body.position + Vector3.UP * 0.9, 0.3)
		await frames(60, note)
		near(poses.size(), pair[1], 2, "poses in a second")


func test_it_is_at_the_body_when_it_is_turned_on_again():
	for pause in [0.05, 0.2, 2.0]:
		await begin(&"idle")
		body.move_direction = Vector3.RIGHT
		await seconds(0.5)
		near(animator.get_facing(), Vector3.RIGHT, 0.05)
		animator.active = false
		await seconds(pause)
		await frames(1)
		animator.active = true
		animator.get_parent().reset_bone_pose(0)
		await frames(6, func(): near(gauge.joints.Hips, body.position + Vector3.UP * 0.9, 0.3))


func test_a_shift_of_the_origin_neither_shows_nor_turns_it():
	for is_in_tick in [false, true]:
		await begin(&"idle")
		await turn_right_and_stop()
		await (ticked if is_in_tick else get_tree().process_frame)
		deck.position.x += 500
		body.position.x += 500
		await frames(6, func(): near(gauge.joints.Hips, body.position + Vector3.UP * 0.95, 0.2))
		near(gauge.facing, Vector3.RIGHT, 0.2)
