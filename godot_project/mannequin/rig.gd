class_name Rig
extends Skeleton3D
## A 1.8 m figure of rounded pieces, facing -Z. At rest its limbs point straight down.

const SIDES: Dictionary[String, float] = {"Left": -1.0, "Right": 1.0}
const HIPS := Vector3(0, 0.95, 0)
## Metres. The hand bone is at the palm, so the forearm's length takes in the wrist.
const UPPER_ARM := 0.3
const FOREARM := 0.32
const THIGH := 0.43
const SHIN := 0.41
const TROUSERS := Color("39435a")
const HAIR := Color("4a3226")


func _init() -> void:
	name = "Rig"
	_build_trunk()
	_build_head()
	for side in SIDES:
		_build_arm(side, SIDES[side])
		_build_leg(side, SIDES[side])
	reset_bone_poses()


## In world space. It includes the IK only while `skeleton_updated` is being emitted.
func bone_position(bone: String) -> Vector3:
	return to_global(get_bone_global_pose(find_bone(bone)).origin)


func _build_trunk() -> void:
	var hips := _bone("Hips", "", HIPS)
	_blob(hips, Vector3(0, -0.01, 0), Vector3(0.34, 0.26, 0.24), TROUSERS)
	_blob(hips, Vector3(0, 0.06, 0), Vector3(0.33, 0.09, 0.24), Hand.GLOVE)
	var chest := _bone("Chest", "Hips", Vector3(0, 0.12, 0))
	_blob(chest, Vector3(0, 0.1, 0), Vector3(0.31, 0.42, 0.22), Arm.SLEEVE)
	_blob(chest, Vector3(0, 0.27, 0), Vector3(0.38, 0.34, 0.25), Arm.SLEEVE)
	_piece(chest, Vector3(-0.18, 0.37, 0), Vector3(0.18, 0.37, 0), 0.062, Arm.SLEEVE)


func _build_head() -> void:
	var head := _bone("Head", "Chest", Vector3(0, 0.45, 0))
	_piece(head, Vector3(0, -0.03, 0), Vector3(0, 0.06, 0), 0.048, Hand.SKIN)
	_blob(head, Vector3(0, 0.15, -0.01), Vector3(0.18, 0.23, 0.2), Hand.SKIN)
	_blob(head, Vector3(0, 0.185, 0.012), Vector3(0.195, 0.19, 0.21), HAIR)
	_blob(head, Vector3(0, 0.13, -0.108), Vector3(0.03, 0.045, 0.04), Hand.SKIN)
	for x: float in [-0.037, 0.037]:
		_blob(head, Vector3(x, 0.16, -0.098), Vector3.ONE * 0.022, Palette.INK)


func _build_arm(side: String, x: float) -> void:
	var upper := _bone(side + "UpperArm", "Chest", Vector3(x * 0.2, 0.37, 0))
	_piece(upper, Vector3.ZERO, Vector3.DOWN * UPPER_ARM, 0.048, Arm.SLEEVE)
	var lower := _bone(side + "LowerArm", side + "UpperArm", Vector3.DOWN * UPPER_ARM)
	_piece(lower, Vector3.ZERO, Vector3.DOWN * 0.12, 0.043, Hand.SKIN)
	_piece(lower, Vector3.ZERO, Vector3.DOWN * (FOREARM - 0.01), 0.033, Hand.SKIN)
	# Its axes are a hand target's: +Y out of the back of the hand, -Z along the fingers.
	var palm_inward := Basis.looking_at(Vector3.DOWN, Vector3.RIGHT * x)
	var hand := _bone(side + "Hand", side + "LowerArm", Vector3.DOWN * FOREARM, palm_inward)
	_blob(hand, Vector3(0, 0.012, -0.01), Vector3(0.095, 0.06, 0.11), Hand.GLOVE)
	for finger in 4:
		var knuckle := Vector3(0.021 * (finger - 1.5), 0.024, -0.04)
		_piece(hand, knuckle, knuckle + Vector3(0, -0.013, -0.045), 0.011, Hand.SKIN)
	_piece(hand, Vector3(-x * 0.04, 0.01, 0), Vector3(-x * 0.065, 0.01, -0.035), 0.012, Hand.SKIN)


func _build_leg(side: String, x: float) -> void:
	var upper := _bone(side + "UpperLeg", "Hips", Vector3(x * 0.09, -0.04, 0))
	_piece(upper, Vector3.ZERO, Vector3.DOWN * 0.2, 0.08, TROUSERS)
	_piece(upper, Vector3.ZERO, Vector3.DOWN * THIGH, 0.066, TROUSERS)
	var lower := _bone(side + "LowerLeg", side + "UpperLeg", Vector3.DOWN * THIGH)
	_piece(lower, Vector3.ZERO, Vector3.DOWN * 0.25, 0.058, TROUSERS)
	_piece(lower, Vector3.ZERO, Vector3.DOWN * SHIN, 0.04, Hand.SKIN)
	var foot := _bone(side + "Foot", side + "LowerLeg", Vector3.DOWN * SHIN)
	_piece(foot, Vector3(0, -0.022, 0.02), Vector3(0, -0.028, -0.13), 0.046, Palette.PAPER)


## Adds a bone, and returns the node that carries its pieces.
func _bone(bone: String, parent: String, offset: Vector3, turn := Basis.IDENTITY) -> Node3D:
	var index := add_bone(bone)
	set_bone_parent(index, find_bone(parent))
	set_bone_rest(index, Transform3D(turn, offset))
	var attachment := BoneAttachment3D.new()
	attachment.name = bone
	attachment.bone_name = bone
	# The rig is posed in the physics tick, so the engine has to draw it between ticks.
	attachment.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_INHERIT
	add_child(attachment)
	return attachment


func _piece(on: Node3D, from: Vector3, to: Vector3, radius: float, colour: Color) -> Node3D:
	var piece := Limb.between(on, from, to, radius, colour)
	piece.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON
	return piece


func _blob(on: Node3D, centre: Vector3, size: Vector3, colour: Color) -> void:
	var ball := _piece(on, Vector3.ZERO, Vector3.UP * 0.001, 0.5, colour)
	ball.transform = Transform3D(Basis.from_scale(size), centre)
