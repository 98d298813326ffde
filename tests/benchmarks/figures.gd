extends "../benchmark.gd"
## What TraversalAnimator3D adds to a skeleton that plays a clip, against a bare body's tick.

const Bodies = preload("bodies.gd")
const Figures = preload("../figure/figures.gd")

const DELTA = 1.0 / 60

var crowd = 10


## Figures on bodies in a row, which are ticked and posed by hand.
func cast(is_animated, row):
	var figures = []
	for index in crowd:
		var member = TraversalBody3D.new()
		member.collision_layer = 0
		member.position = Vector3(index % 10 - 5 + 12 * row, 0.005, floori(index / 10.0))
		var figure = Figures.humanoid()
		var animator = Figures.animator_of(figure)
		var player = player_for(animator.get_parent())
		member.add_child(figure)
		figure.add_child(player)
		add_child(member)
		player.play(&"clip")
		animator.active = is_animated
		animator.set_physics_process(false)
		figure.skeleton.modifier_callback_mode_process = (
			Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
		)
		figures.append({body = member, animator = animator, player = player})
	return figures


## With a clip that turns every bone.
func player_for(skeleton):
	var clip = Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	for bone in skeleton.get_bone_count():
		clip.track_set_path(
			clip.add_track(Animation.TYPE_ROTATION_3D), "Skeleton:" + skeleton.get_bone_name(bone)
		)
		for key in 2:
			clip.rotation_track_insert_key(bone, key / 2.0, Quaternion(Vector3.RIGHT, key * 0.1))
	var player = AnimationPlayer.new()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"clip", clip)
	return player


## One tick and one frame. The skeleton would otherwise put its update off until the frame's end.
func pose_all(_index, figures):
	for figure in figures:
		figure.animator.notification(NOTIFICATION_PHYSICS_PROCESS)
		figure.player.advance(DELTA)
		figure.animator.get_parent().advance(DELTA)
		figure.animator.get_parent().notification(Skeleton3D.NOTIFICATION_UPDATE_SKELETON)


func compare(label, state, prepare, rounds = ROUNDS):
	var casts = [cast(false, -1), cast(true, 0)]
	var bare = []
	for index in crowd:
		bare.append(Bodies.Bare.new())
		bare[-1].collision_layer = 0
		bare[-1].position = Vector3(20 + index % 10, 0.005, floori(index / 10.0))
		bare[-1].move_direction = Vector3.FORWARD
		add_child(bare[-1])
	await seconds(0.2)
	for figure in casts[1]:
		prepare.call(figure)
	await seconds(0.1)
	var tick_bare = func(_index): bare.map(func(member): member.tick(DELTA))
	var times = await medians([tick_bare] + casts.map(func(it): return pose_all.bind(it)), rounds)
	same(casts[1][0].body.get_state(), state)
	var skeleton = casts[1][0].animator.get_parent()
	var hips = []
	skeleton.skeleton_updated.connect(func(): hips.append(skeleton.get_bone_pose_position(0)))
	pose_all(0, casts[1])
	check(hips.size() == 1 and hips[0] != skeleton.get_bone_rest(0).origin, "it was not posed")
	report("a figure beyond a clip, " + label, (times[2] - times[1]) / crowd, times[0] / crowd)


func run(figure):
	figure.body.move_direction = Vector3.FORWARD


func test_standing():
	await compare("standing", &"ground", func(_figure): pass)


func test_running():
	await compare("running", &"ground", run)


func test_running_by_a_clip():
	var by_clip = func(figure):
		run(figure)
		figure.animator.clip_states = ["ground"]
	await compare("fitting a clip", &"ground", by_clip)


func test_running_by_locomotion_clips():
	var library = load("res://addons/traversal/examples/parts/clips.res")
	var by_clips = func(figure):
		figure.body.move_direction = Vector3.FORWARD * 0.55
		figure.animator.locomotion_clips.assign(["idle", "walk", "run"].map(library.get_animation))
	await compare("blending clips", &"ground", by_clips)


func test_falling_as_a_ragdoll():
	await compare(
		"as a ragdoll", &"down", func(figure): figure.body.knock_down(Vector3(0, 2, -3)), 60
	)


func test_a_hundred_that_are_all_near():
	crowd = 100
	await compare("each of 100", &"ground", run)


func test_far_away():
	var camera = Camera3D.new()
	camera.position.y = 200
	add_child(camera)
	await compare("far away", &"ground", run)


func test_mantling():
	block(Vector3(-6, 0, 0.6), Vector3(6, 2, 4))
	await compare("mantling", &"mantle", func(figure): figure.body.try_traverse(), 30)


func test_hanging():
	block(Vector3(-6, 0, 0.6), Vector3(6, 2.9, 4))
	var hang = func(figure):
		figure.body.ledge_hang_enabled = true
		figure.body.wants_jump = true
		run(figure)
		get_tree().create_timer(0.4).timeout.connect(func(): figure.body.move_direction *= 0)
	await compare("hanging", &"hang", hang)
