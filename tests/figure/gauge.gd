extends RefCounted
## Watches the figure of a staged act, and notes what no body should do. It measures in
## skeleton_updated, the only time at which a modifier's result can be read.

const SIDES = ["Left", "Right"]
## A joint has the name of the bone that starts there.
const LIMB_JOINTS = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"]
const BONES = {UpperArm = "LowerArm", LowerArm = "Hand", UpperLeg = "LowerLeg", LowerLeg = "Foot"}
const ENDS = [&"LeftHand", &"RightHand", &"LeftFoot", &"RightFoot"]

const SETTLING_FRAMES = 15
## Metres, and metres a second.
const MAX_DEPTH = 0.04
const MAX_SPEED = 20.0
const MAX_STRETCH = 0.02
const MAX_STRAY = 1.2
const HIP_HEIGHT = 0.7
const PLANTED_SPEED = 0.5
const PLANTED_GAP = 0.2
const LADDER_WIDTH = 0.5
## The sine of the angle.
const MAX_BACKWARD_BEND = 0.15

## The worst of each fault of each joint in each state, in the order in which they began.
var faults:
	get:
		return _worst.values().map(func(fault): return fault.text)
## The latest place of each joint, in world space and in the deck's.
var joints = {}
var on_deck = {}
## The way that the chest faces, in world space.
var facing = Vector3.ZERO
## By state: the number of frames, and for each of ENDS the number in which it was planted.
var frames = {}
var planted = {}
## Turn it on for a figure that is drawn between the last two ticks, to move the deck likewise.
var is_interpolated = false

var _acts
var _skeleton
var _bones = {}
var _lengths = {}
var _worst = {}
var _count = 0
var _frame = -1


## `acts` is an acts.gd whose act is staged. The gauge stops when that act's body is freed.
func _init(acts):
	_acts = acts
	_skeleton = acts.animator.get_parent()
	var names = [&"Hips", &"Head"]
	for side in SIDES:
		names += LIMB_JOINTS.map(func(joint): return StringName(side + joint))
	for joint in names:
		var bone = acts.animator.find_bone(joint)
		if bone >= 0:
			_bones[joint] = bone
	_skeleton.skeleton_updated.connect(_measure)


## For each of ENDS, the share of that state's frames in which it was planted.
func planted_shares(state):
	var counts = planted.get(state, [0, 0, 0, 0])
	return counts.map(func(count): return float(count) / frames.get(state, 1))


## From a point to the surface of a box of the act's. It is negative inside.
static func distance_to(box, point):
	var beyond = (point * box.pose).abs() - box.size / 2
	return beyond.max(Vector3.ZERO).length() + minf(beyond[beyond.max_axis_index()], 0)


func _measure():
	var frame = Engine.get_process_frames()
	if frame == _frame:
		return
	var delta = (frame - _frame) * _skeleton.get_process_delta_time()
	_frame = frame
	var deck = _acts.deck.global_transform
	var skeleton = _skeleton.global_transform
	if is_interpolated:
		skeleton = _skeleton.get_global_transform_interpolated()
		var ticks_behind = 1 - Engine.get_physics_interpolation_fraction()
		deck.origin -= _acts.drift * ticks_behind / Engine.physics_ticks_per_second
	var before = on_deck
	joints = {}
	on_deck = {}
	for joint in _bones:
		joints[joint] = skeleton * _skeleton.get_bone_global_pose(_bones[joint]).origin
		on_deck[joint] = joints[joint] * deck
	var spine = (joints.LeftUpperArm + joints.RightUpperArm) / 2 - joints.Hips
	facing = spine.cross(joints.RightUpperArm - joints.LeftUpperArm).normalized()
	_count += 1
	if _count > SETTLING_FRAMES:
		_judge_joints(before, delta)
		_judge_limbs()
		_count_planted(before, delta)


func _judge_joints(before, delta):
	for joint in on_deck:
		var at = on_deck[joint]
		_limit(0 if at.is_finite() else 1, 0, joint, "is not finite (%d)")
		for box in _acts.boxes:
			_limit(-distance_to(box, at), MAX_DEPTH, joint, "is %.2f m inside a box")
		var moved = (at - on_deck.Hips).distance_to(before[joint] - before.Hips)
		_limit(moved / delta, MAX_SPEED, joint, "moves at %.0f m/s")
	var home = _acts.body.to_global(Vector3.UP * HIP_HEIGHT)
	_limit(joints.Hips.distance_to(home), MAX_STRAY, "Hips", "are %.2f m from the body")


func _judge_limbs():
	var right = joints.LeftUpperLeg.direction_to(joints.RightUpperLeg)
	for side in SIDES:
		for bone in BONES:
			var length = joints[side + bone].distance_to(joints[side + BONES[bone]])
			var change = absf(length - _lengths.get_or_add(side + bone, length))
			_limit(change, MAX_STRETCH, side + bone, "changes its length by %.2f m")
		var knee = joints[side + "LowerLeg"]
		var thigh = joints[side + "UpperLeg"].direction_to(knee)
		var bend = thigh.cross(knee.direction_to(joints[side + "Foot"])).dot(right)
		_limit(bend, MAX_BACKWARD_BEND, side + "LowerLeg", "bends backward by %.2f")


func _count_planted(before, delta):
	var state = _acts.body.get_state()
	frames[state] = frames.get(state, 0) + 1
	var counts = planted.get_or_add(state, [0, 0, 0, 0])
	for limb in ENDS.size():
		var at = on_deck[ENDS[limb]]
		# On a wall, a foot stands on its toes.
		var gap = minf(_gap(at), _gap(on_deck.get(ENDS[limb].replace("Foot", "Toes"), at)))
		if at.distance_to(before[ENDS[limb]]) / delta < PLANTED_SPEED and gap < PLANTED_GAP:
			counts[limb] += 1


func _gap(at):
	var gaps = _acts.boxes.map(func(box): return distance_to(box, at))
	if _acts.rail:
		if _acts.rail.kind == &"ladder":
			at.x = move_toward(at.x, 0, LADDER_WIDTH / 2)
		var line = _acts.rail.get_line_points() * _acts.deck.global_transform
		for index in line.size() - 1:
			var nearest = Geometry3D.get_closest_point_to_segment(at, line[index], line[index + 1])
			gaps.append(at.distance_to(nearest))
	return gaps.min()


func _limit(value, limit, joint, words):
	if value > limit:
		var key = [joint, words, _acts.body.get_state()]
		if key not in _worst or value > _worst[key].value:
			var text = "%.2f s %s: %s %s" % [_acts.time, _acts.label(), joint, words % value]
			_worst[key] = {value = value, text = text}
