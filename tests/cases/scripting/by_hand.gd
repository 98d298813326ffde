extends "../../hang_case.gd"
## Runs the manual's samples on animating by hand, on the humanoid without its animator.

const PoseReader = preload("../../pose_reader.gd")
const HUMANOID = preload("res://addons/traversal/humanoid/humanoid.tscn")
const CLIPS = ["ground", "air", "step", "box", "wall", "hang"]
## From the edge to the wrist, in metres.
const WRIST = Vector3(0, -0.08, 0.04)

var _model
var _tree
var _clip = &""
var _height_class = &"box"
var _targets = []
var _reaches = []


func _physics_process(delta):
	if _tree:
		_animate(delta)
		_place_hands()
	super(delta)


func _animate(delta: float) -> void:
	var clip: StringName = _height_class if body.get_state() == &"mantle" else body.get_state()
	if clip != _clip:
		_clip = clip
		_tree.set(&"parameters/pick/transition_request", String(clip))
	var playhead := body.get_stride() / 2 if clip == &"ground" else body.get_progress()
	_tree.set("parameters/%s/seek_request" % clip, playhead)
	_tree.advance(delta)


func _on_started(plan: TraversalPlan) -> void:
	_height_class = plan.height_class


func _place_hands() -> void:
	for hand in 2:
		_targets[hand].global_transform = body.get_hand_target(hand).translated_local(WRIST)
		_reaches[hand].influence = body.get_hand_weight(hand)


func _dress():
	_model = HUMANOID.instantiate()
	_model.get_node("Skeleton/Animator").free()
	body.add_child(_model)
	_model.skeleton.modifier_callback_mode_process = (
		Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	)
	body.traversal_started.connect(_on_started)
	_add_tree()
	_add_reach("Left", -1)
	_add_reach("Right", 1)


## Each clip writes its own number and its playhead into the position of a marker.
func _add_tree():
	var marker = Marker3D.new()
	marker.name = "Playhead"
	_model.add_child(marker)
	var library = AnimationLibrary.new()
	var graph = AnimationNodeBlendTree.new()
	var pick = AnimationNodeTransition.new()
	CLIPS.map(pick.add_input)
	graph.add_node(&"pick", pick)
	graph.connect_node(&"output", 0, &"pick")
	for index in CLIPS.size():
		var clip = Animation.new()
		clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Playhead")
		for time in 2:
			clip.position_track_insert_key(0, time, Vector3(index, time, 0))
		library.add_animation(CLIPS[index], clip)
		var player = AnimationNodeAnimation.new()
		player.animation = CLIPS[index]
		graph.add_node(CLIPS[index] + "_clip", player)
		graph.add_node(CLIPS[index], AnimationNodeTimeSeek.new())
		graph.connect_node(CLIPS[index], 0, CLIPS[index] + "_clip")
		graph.connect_node(&"pick", index, CLIPS[index])
		pick.set_input_reset(index, false)
	_tree = AnimationTree.new()
	_tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	_tree.add_animation_library(&"", library)
	_tree.tree_root = graph
	_model.add_child(_tree)


func _add_reach(side, outward):
	var target = Marker3D.new()
	var pole = Marker3D.new()
	pole.position = Vector3(outward, 0.6, 0.6)
	var reach = TwoBoneIK3D.new()
	[target, pole, reach].map(_model.skeleton.add_child)
	reach.setting_count = 1
	reach.set_root_bone_name(0, side + "UpperArm")
	reach.set_middle_bone_name(0, side + "LowerArm")
	reach.set_end_bone_name(0, side + "Hand")
	reach.set_target_node(0, reach.get_path_to(target))
	reach.set_pole_node(0, reach.get_path_to(pole))
	_targets.append(target)
	_reaches.append(reach)


func test_a_tree_follows_a_mantle():
	wall(2)
	await spawn()
	_dress()
	await seconds(0.1)
	body.try_traverse()
	await until(func(): return body.get_progress() > 0.5)
	var shown = _model.get_node("Playhead").position
	near(shown, Vector3(CLIPS.find("wall"), body.get_progress(), 0), 0.02)


func test_the_hands_are_put_on_a_grip():
	var point = grip(Vector3(0, 2.4, 0.6))
	await catch()
	_dress()
	var drawn = PoseReader.new(_model.skeleton)
	await seconds(0.2)
	hangs_from(point)
	near(drawn.place("LeftHand"), body.get_hand_target(0) * WRIST, 0.02)
	near(drawn.place("RightHand"), body.get_hand_target(1) * WRIST, 0.02)
