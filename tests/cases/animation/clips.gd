extends "../../figure/gauged_case.gd"
## The game's own clips: gaits, clips for states, and moves by root motion.

const CLIPS = preload("res://addons/traversal/examples/parts/clips.res")
## It marks a clip's pose, which the animator's own never has.
const MARK = Quaternion(Vector3.RIGHT, 1.2)


func marked(title):
	var clip = CLIPS.get_animation(title).duplicate(true)
	clip.remove_track(clip.find_track("Skeleton:LeftHand", Animation.TYPE_ROTATION_3D))
	var track = clip.add_track(Animation.TYPE_ROTATION_3D)
	clip.track_set_path(track, "Some/Other/Scene:LeftHand")
	clip.rotation_track_insert_key(track, 0, MARK)
	return clip


func shows_clip():
	var skeleton = animator.get_parent()
	var shown = []
	var read = func(): shown.append(skeleton.get_bone_pose_rotation(skeleton.find_bone("LeftHand")))
	skeleton.skeleton_updated.connect(read, CONNECT_ONE_SHOT)
	await until(func(): return shown)
	return shown[0].angle_to(MARK) < 0.1


## Metres that a toe moves over the deck while it is down, for each step.
func slide(duration):
	var sums = {slid = 0.0, steps = 0, last = gauge.on_deck.duplicate()}
	var count = func(_foot): sums.steps += 1
	var measure = func():
		for toe in [&"LeftToes", &"RightToes"]:
			var places = [sums.last[toe], gauge.on_deck[toe]]
			var way = (places[1] - places[0]).slide(Vector3.UP)
			var speed = way.length() * Engine.physics_ticks_per_second
			if maxf(places[0].y, places[1].y) < 0.035 and speed < body.velocity.length():
				sums.slid += way.length()
		sums.last = gauge.on_deck.duplicate()
	animator.stepped.connect(count)
	await seconds(duration, measure)
	animator.stepped.disconnect(count)
	near(sums.steps / duration, 2.9, 1.6, "steps a second")
	return sums.slid / sums.steps


func test_gaits_do_not_slide_at_any_speed_way_or_rate():
	for rate in RATES:
		await set_rate(rate)
		for titles in [["run", "idle", "walk"], ["back", "left", "idle", "right", "run", "walk"]]:
			for push in [
				Vector3(0, 0, -0.2),
				Vector3(0.4, 0, -0.4),
				Vector3(-0.5, 0, 0),
				Vector3.BACK,
				Vector3.FORWARD
			]:
				await begin(&"idle", {yaw = rate, velocity = Vector3(3, 0, 1) * int(rate == 60)})
				animator.locomotion_clips.assign(titles.map(marked))
				animator.strafe = true
				animator.interpolate = false
				body.move_direction = deck.basis * push
				await seconds(0.8)
				near(await slide(2.0), 0, 0.04, "%d Hz, %s, %d clips" % [rate, push, titles.size()])
				check(await shows_clip())


func test_the_animator_has_what_the_clips_do_not_cover():
	await begin(&"idle")
	animator.locomotion_clips.assign(["idle", "walk"].map(marked) + [null])
	for case in [["wants_sprint", true], ["wants_crouch", false], ["wants_jump", false]]:
		body.set(case[0], true)
		await seconds(0.4)
		same(await shows_clip(), case[1], case[0])
		body.set(case[0], false)
		await seconds(1)


func test_a_state_s_clip_is_played_with_the_hands_on_their_holds():
	for case in [[&"mantle", &"mantle"], [&"ladder", &"ladder"], [&"jump", &"air/rise"]]:
		await begin(case[0])
		animator.state_clips[case[1]] = marked("walk")
		var skeleton = animator.get_parent()
		var angles = []
		var hand = skeleton.find_bone("LeftHand")
		skeleton.skeleton_updated.connect(
			func(): angles.append(skeleton.get_bone_pose_rotation(hand).angle_to(MARK))
		)
		await perform()
		var held = gauge.planted_shares(main_state())[1]
		check(angles.min() < 0.1 if case[0] == &"jump" else held > 0.2, "%s %s" % [case, held])
		check(angles[-1] > 0.5)


func test_a_clip_of_another_rig_is_named():
	await begin(&"idle")
	var clip = Animation.new()
	clip.resource_name = "Trot"
	animator.locomotion_clips.assign([clip])
	await seconds(0.3)
	warned(["Trot", "bones"])


func add_roll():
	var roll = TraversalClipMove.new()
	roll.name = "Dodge"
	roll.clip = marked("roll")
	roll.crouched = true
	body.add_child(roll)
	return roll


func test_a_clip_move_goes_as_far_at_any_rate_heading_and_size():
	for rate in RATES:
		await set_rate(rate)
		await begin(&"idle", {yaw = rate, velocity = Vector3(0, 1, 5) * int(rate == 60)})
		var size = 0.5 if rate == 30 else 1.0
		animator.owner.scale = Vector3.ONE * size
		await seconds(1)
		var roll = add_roll()
		var hips = roll.clip.find_track("Skeleton:Hips", Animation.TYPE_POSITION_3D)
		var travel = (
			(
				roll.clip.position_track_interpolate(hips, 0)
				- roll.clip.position_track_interpolate(hips, 9)
			)
			. z
		)
		var start = deck.to_local(body.position)
		body.move_direction = deck.basis.x
		check(roll is TraversalMove and roll.start())
		body.move_direction = Vector3.ZERO
		await seconds(0.4)
		check(body.is_crouching() and body.get_state() == &"dodge" and await shows_clip())
		near(animator.get_facing(), deck.basis.x, 0.05)
		await until(func(): return not roll.is_running())
		near(
			deck.to_local(body.position) - start,
			Vector3.RIGHT * travel * size,
			0.05,
			"%d Hz" % rate
		)


func test_a_clip_move_ends_at_its_target_or_at_a_wall_and_replays():
	await begin(&"idle")
	var roll = add_roll()
	var target = Transform3D(Basis(Vector3.UP, 0.8), Vector3(-1, 0, -2))
	check(roll.start_toward(target))
	await seconds(0.3)
	var saved = body.save_state()
	for attempt in 2:
		await seconds(1)
		near(body.position, target.origin, 0.06)
		body.load_state(saved)
	body.teleport(Vector3.ZERO)
	wall(3, 1)
	roll.start_toward(Transform3D.IDENTITY.translated(Vector3(0, 0, -7)))
	await seconds(1)
	check(ahead() < 1 and not is_inside())


func test_a_clip_move_that_cannot_run_says_why():
	await spawn()
	var roll = add_roll()
	roll.start()
	await seconds(0.1)
	warned(["TraversalAnimator3D"])
	roll.enabled = true
	roll.clip = null
	roll.start()
	await seconds(0.1)
	warned(["clip is empty"])
	same(body.get_state(), &"ground")
