extends "../../figure/gauged_case.gd"
## TraversalAnimator3D with odd models, places and settings.


func test_a_model_may_be_scaled_turned_or_moved_to_another_body():
	await begin(&"idle")
	var model = animator.owner
	for size in [0.5, 1.3]:
		model.basis = Basis(Vector3.UP, PI).scaled(Vector3.ONE * size)
		await seconds(0.3)
		near(gauge.joints.Head.y, 1.59 * size, 0.04)
		near(gauge.facing, Vector3.FORWARD, 0.2)
	var other = TraversalBody3D.new()
	other.position.x = 5
	add_child(other)
	model.reparent(other, false)
	await seconds(0.5)
	near(gauge.joints.LeftToes, other.position, 0.4)


func test_it_stands_along_any_up_direction():
	await begin(&"idle")
	deck.rotation.z = 2.0
	body.transform = deck.transform.translated_local(Vector3.UP * 0.01)
	body.up_direction = deck.basis.y
	await seconds(0.3)
	gauge = Gauge.new(self)
	body.move_direction = -deck.basis.z * 0.3
	await seconds(2.0)
	near(gauge.on_deck.Head.y, 1.56, 0.06)
	same(gauge.faults, [])
	near(gauge.planted_shares(&"ground")[2], 0.45, 0.12)


func test_a_missing_bone_is_named_and_a_bone_map_supplies_it():
	var figure = Figures.humanoid()
	var skeleton = figure.get_node("Skeleton")
	await stage(&"idle", figure)
	# Then neither names nor shape lead to the foot.
	var foot = skeleton.find_bone("LeftFoot")
	skeleton.set_bone_name(foot, "Peg")
	skeleton.set_bone_parent(foot, -1)
	skeleton.set_bone_rest(foot, Transform3D(Basis.IDENTITY, Vector3(-0.09, 0.085, 0)))
	await seconds(0.2)
	warned(["LeftFoot", "Bone Map"])
	same(animator.find_bone(&"Head"), -1)
	var map = BoneMap.new()
	map.profile = SkeletonProfileHumanoid.new()
	map.set_skeleton_bone_name(&"LeftFoot", &"Pig")
	animator.bone_map = map
	await seconds(0.2)
	warned(["Pig", "LeftFoot"])
	map.set_skeleton_bone_name(&"LeftFoot", &"Peg")
	await seconds(0.2)
	same(animator.find_bone(&"LeftFoot"), foot)


func test_out_of_place_it_says_so_once():
	var stray = Figures.humanoid()
	add_child(stray)
	await seconds(0.2)
	warned(["TraversalBody3D"])
	stray.free()
	await spawn()
	body.add_child(TraversalAnimator3D.new())
	await seconds(0.2)
	warned(["Skeleton3D"])


func test_absurd_settings_leave_a_finite_figure():
	await begin(&"idle")
	body.move_direction = Vector3.RIGHT
	for value in [NAN, INF, -INF, 0.0, -3.0, 1e30]:
		for setting in [&"turn_time", &"upper_body_influence", &"detail_distance"]:
			animator[setting] = value
		await seconds(0.2)
		near(gauge.joints.Hips, body.position + Vector3.UP, 0.4, str(value))


func test_a_squash_shows_and_passes():
	await begin(&"idle")
	await turn_right_and_stop()
	for pair in [[Vector3(1.25, 0.64, 1.25), 0.1], [Vector3.ONE * 1.02, 1.0]]:
		animator.owner.scale = pair[0]
		await seconds(pair[1])
		near(gauge.joints.Head.y, 1.58 * pair[0].y, 0.03)
		near(gauge.facing, Vector3.RIGHT, 0.2)


func test_it_keeps_the_lengths_and_scales_that_a_game_changes():
	for by_rest in [false, true]:
		await begin(&"idle")
		var skeleton = animator.get_parent()
		var before = gauge.joints.duplicate()
		var head = skeleton.find_bone("Head")
		skeleton.set_bone_pose_scale(head, Vector3.ONE * 2)
		for bone in ["LeftLowerLeg", "RightLowerLeg"].map(skeleton.find_bone):
			var longer = skeleton.get_bone_rest(bone)
			longer.origin += longer.origin.normalized() * 0.2
			(skeleton.set_bone_rest if by_rest else skeleton.set_bone_pose).call(bone, longer)
		var sizes = []
		skeleton.skeleton_updated.connect(func(): sizes.append(skeleton.get_bone_pose_scale(head)))
		await seconds(1.0)
		near(sizes[-1], Vector3.ONE * 2, 0.01)
		near(gauge.joints.Head.y, before.Head.y + 0.2, 0.02)
		near(gauge.joints.LeftToes.y, before.LeftToes.y, 0.01)


func test_switched_off_it_leaves_its_pose_in_the_bones_until_it_is_on_again():
	await begin(&"idle")
	var skeleton = animator.get_parent()
	var hand = skeleton.find_bone("LeftHand")
	var rest = skeleton.get_bone_global_rest(hand).origin
	for change in [["active", false, true], ["influence", 0.0, 1.0]]:
		var shown = gauge.joints.LeftHand
		animator.set(change[0], change[1])
		await seconds(0.1)
		near(skeleton.to_global(skeleton.get_bone_global_pose(hand).origin), shown, 0.02)
		animator.set(change[0], change[2])
		await seconds(0.1)
		near(skeleton.get_bone_global_pose(hand).origin, rest, 0.001)


func test_a_hand_keeps_to_a_grip_in_the_level_or_in_the_other_hand():
	await begin(&"idle")
	var rail_grip = Marker3D.new()
	rail_grip.position = Vector3(0.1, 1.3, -0.3)
	body.add_child(rail_grip)
	var hold = BoneAttachment3D.new()
	hold.bone_name = "RightHand"
	animator.get_parent().add_child(hold)
	animator.right_hand_grip = rail_grip
	await seconds(0.5)
	var fore_grip = Marker3D.new()
	hold.add_child(fore_grip)
	fore_grip.global_transform = rail_grip.global_transform.translated(Vector3(-0.1, 0, -0.12))
	animator.left_hand_grip = fore_grip
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	var gaps = []
	var measure = func():
		near(gauge.joints.RightHand, rail_grip.global_position, 0.2)
		gaps.append(gauge.joints.LeftHand.distance_to(gauge.joints.RightHand))
	await seconds(1.0, measure)
	check(gaps.max() < 0.25 and gaps.max() - gaps.min() < 0.005, str(gaps.min(), " ", gaps.max()))
	fore_grip.free()
	await seconds(0.5)
	check(gauge.joints.LeftHand.distance_to(gauge.joints.RightHand) > 0.25)
