extends SceneTree
## Records the animator's own gaits and roll as the clips of examples/action.tscn.
## Run it with --fixed-fps 240, and give it the file to write.

const Figures = preload("figures.gd")

const RATE = 240
## Ticks from one key to the next.
const KEY_TICKS = 8
## Metres a second, as (right, up, behind).
const GAITS = {
	idle = Vector3.ZERO,
	walk = Vector3(0, 0, -1.4),
	run = Vector3(0, 0, -4.2),
	left = Vector3(-2.5, 0, 0),
	right = Vector3(2.5, 0, 0),
	back = Vector3(0, 0, 2.5),
}
## Seconds: one breath.
const IDLE_TIME = 3.6

var _body
var _animator
## For each tick, the body's place and then each bone's pose.
var _frames = []


class Roll:
	extends TraversalMove

	const SECONDS = 0.8
	const SPEED = 4.2

	func _tick(delta):
		progress += delta / SECONDS
		walk(Vector3.FORWARD * SPEED, delta)
		return progress < 1


func _initialize():
	Engine.physics_ticks_per_second = RATE
	_build()
	var library = AnimationLibrary.new()
	for title in GAITS:
		library.add_animation(title, await _gait(GAITS[title]))
	library.add_animation(&"roll", await _roll())
	for title in library.get_animation_list():
		library.get_animation(title).resource_name = title
		library.get_animation(title).resource_scene_unique_id = title
	var error = ResourceSaver.save(
		library, OS.get_cmdline_user_args()[0], ResourceSaver.FLAG_COMPRESS
	)
	print("%d passed, %d failed" % [int(error == OK), int(error != OK)])
	quit(error)


func _build():
	var ground = StaticBody3D.new()
	ground.add_child(CollisionShape3D.new())
	ground.get_child(0).shape = WorldBoundaryShape3D.new()
	root.add_child(ground)
	_body = TraversalBody3D.new()
	_body.sideways_speed_scale = 1
	_body.backward_speed_scale = 1
	_body.add_child(Figures.humanoid())
	_animator = Figures.animator_of(_body)
	_animator.strafe = true
	_animator.interpolate = false
	root.add_child(_body)
	var skeleton = _animator.get_parent()
	var record = func():
		_frames.append(
			[_body.position] + range(skeleton.get_bone_count()).map(skeleton.get_bone_pose)
		)
	skeleton.skeleton_updated.connect(record)


func _gait(velocity):
	_body.move_direction = velocity / _body.walk_speed
	await create_timer(3).timeout
	if velocity == Vector3.ZERO:
		_frames.clear()
		await create_timer(IDLE_TIME).timeout
		# There and back, so that its ends meet.
		var back = _frames.duplicate()
		back.reverse()
		_frames += back
	else:
		for step in 3:
			await _animator.stepped
			if step == 0:
				_frames.clear()
	var clip = _clip(false)
	clip.loop_mode = Animation.LOOP_LINEAR
	return clip


func _roll():
	var roll = Roll.new()
	roll.trait_technique = &"roll"
	_body.add_child(roll)
	_body.move_direction = Vector3.FORWARD
	await create_timer(2).timeout
	_frames.clear()
	roll.start()
	await _body.state_changed
	return _clip(true)


## With `travels`, the hips carry the root motion.
func _clip(travels):
	var skeleton = _animator.get_parent()
	var clip = Animation.new()
	clip.length = (_frames.size() - 1.0) / RATE
	var ticks = range(0, _frames.size() - 1, KEY_TICKS) + [_frames.size() - 1]
	for bone in skeleton.get_bone_count():
		var track = clip.add_track(Animation.TYPE_ROTATION_3D)
		clip.track_set_path(track, "Skeleton:" + skeleton.get_bone_name(bone))
		for tick in ticks:
			var turn = _frames[tick][1 + bone].basis.get_rotation_quaternion()
			clip.rotation_track_insert_key(track, float(tick) / RATE, turn)
	var hips = clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(hips, "Skeleton:Hips")
	for tick in ticks:
		var place = _frames[tick][1 + skeleton.find_bone("Hips")].origin
		var gone = _frames[tick][0] - _frames[0][0] if travels else Vector3.ZERO
		clip.position_track_insert_key(hips, float(tick) / RATE, place + gone)
	clip.optimize()
	return clip
