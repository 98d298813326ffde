class_name Clips
## Turns the table of poses into Animations, and those into the graph of an AnimationTree.

const FADE_SECONDS := 0.12
## The share of a lean that the hips take; the chest takes the rest.
const HIP_SHARE := 0.65
## The share of a lean that the head undoes, to keep looking ahead.
const HEAD_SHARE := 0.7
## Degrees that an ankle bends to keep its sole level.
const ANKLE_RANGE := 35.0
const LEG_SPREAD := 3.0


static func library() -> AnimationLibrary:
	var animations := AnimationLibrary.new()
	for clip in Poses.CLIPS:
		animations.add_animation(clip, _animation(Poses.CLIPS[clip]))
	return animations


## Each clip feeds a TimeSeek of the same name, and those feed the Transition "pick".
static func graph() -> AnimationNodeBlendTree:
	var tree := AnimationNodeBlendTree.new()
	var pick := AnimationNodeTransition.new()
	pick.xfade_time = FADE_SECONDS
	for clip in Poses.CLIPS:
		pick.add_input(clip)
	tree.add_node(&"pick", pick)
	tree.connect_node(&"output", 0, &"pick")
	for clip in Poses.CLIPS:
		var source := AnimationNodeAnimation.new()
		source.animation = clip
		tree.add_node(clip + "_source", source)
		tree.add_node(clip, AnimationNodeTimeSeek.new())
		tree.connect_node(clip, 0, clip + "_source")
		tree.connect_node(&"pick", pick.find_input(clip), clip)
	return tree


static func _animation(keys: Array) -> Animation:
	var animation := Animation.new()
	for index in keys.size():
		var key: String = keys[index]
		var pose := Poses.KEYS[key.trim_prefix("~")]
		var time := index / maxf(keys.size() - 1, 1)
		var hips := Rig.HIPS + Vector3(0, pose[Poses.UP], -pose[Poses.AHEAD]) / 100
		animation.track_insert_key(
			_track(animation, "Hips", Animation.TYPE_POSITION_3D), time, hips
		)
		var angles := _angles(pose, key.begins_with("~"))
		for bone in angles:
			var turn := Quaternion.from_euler(angles[bone] * PI / 180)
			animation.track_insert_key(
				_track(animation, bone, Animation.TYPE_ROTATION_3D), time, turn
			)
	return animation


## Each bone's Euler angles, in degrees.
static func _angles(pose: Array, mirrored: bool) -> Dictionary[String, Vector3]:
	var lean: float = pose[Poses.LEAN]
	var roll: float = pose[Poses.ROLL] * (-1 if mirrored else 1)
	var angles: Dictionary[String, Vector3] = {
		"Hips": Vector3(-lean * HIP_SHARE, 0, roll),
		"Chest": Vector3(-lean * (1 - HIP_SHARE), 0, -roll * (1 - HIP_SHARE)),
		"Head": Vector3(lean * HEAD_SHARE, 0, 0),
	}
	for side in Rig.SIDES:
		var x := Rig.SIDES[side]
		var takes_left := (x < 0) != mirrored
		var arm := Poses.LEFT_ARM if takes_left else Poses.RIGHT_ARM
		var leg := Poses.LEFT_LEG if takes_left else Poses.RIGHT_LEG
		var ankle := clampf(pose[leg + 1] - pose[leg], -ANKLE_RANGE, ANKLE_RANGE)
		angles[side + "UpperArm"] = Vector3(pose[arm], 0, x * pose[Poses.SPREAD])
		angles[side + "LowerArm"] = Vector3(pose[arm + 1], 0, 0)
		angles[side + "UpperLeg"] = Vector3(pose[leg] + lean * HIP_SHARE, 0, x * LEG_SPREAD)
		angles[side + "LowerLeg"] = Vector3(-pose[leg + 1], 0, 0)
		angles[side + "Foot"] = Vector3(ankle, 0, 0)
	return angles


static func _track(animation: Animation, bone: String, type: Animation.TrackType) -> int:
	var path := NodePath("Rig:" + bone)
	var track := animation.find_track(path, type)
	if track < 0:
		track = animation.add_track(type)
		animation.track_set_path(track, path)
	return track
