extends Node3D
## Draws the parent [LimbClimber3D] as a person made of simple shapes.

const Parts := preload("parts.gd")

const LIMB_COUNT: int = 4
## Metres that each hand and foot is drawn to its own side, so that two fit on one hold.
const SIDE_STEP: float = 0.04
## Metres from a hold out to the wrist, and to the ankle.
const WRIST := Vector3(0.0, -0.03, 0.07)
const ANKLE := Vector3(0.0, 0.06, 0.13)
## Metres that an elbow or knee is kept from the wall, and the most that it is moved to do so.
const JOINT_CLEARANCE: float = 0.07
const MAX_JOINT_SHIFT: float = 0.3
const TOES_OUT: float = deg_to_rad(25.0)
const CHALK := Color("e8e6e0")
const EYE := Vector3(0.043, 0.015, -0.088)

## The face, the arms and the shins.
@export var skin: Color = Color("d9a078")
## The top.
@export var shirt: Color = Color("e8553e")
## The shorts.
@export var trousers: Color = Color("2f4468")
## The climbing shoes.
@export var shoes: Color = Color("f5c83c")
## The hair and the pupils.
@export var hair: Color = Color("3a2a22")

var _eyes: Array[Node3D] = []
var _upper_bones: Array[Node3D] = []
var _lower_bones: Array[Node3D] = []
var _joints: Array[Node3D] = []
var _ends: Array[Node3D] = []
## The wall at each limb's latest hold.
var _walls: Dictionary[int, Plane] = {}

@onready var _climber: LimbClimber3D = get_parent()
@onready var _torso := Node3D.new()
@onready var _head := Node3D.new()


func _ready() -> void:
	hide()
	_build_torso()
	_build_head()
	for limb: int in LIMB_COUNT:
		if _is_hand(limb):
			_build_arm(limb)
		else:
			_build_leg()


func _physics_process(_delta: float) -> void:
	var appearing := _climber.has_pose() and not visible
	visible = _climber.has_pose()
	if not _climber.is_climbing():
		_walls.clear()
	if not visible:
		return
	_torso.global_transform = _climber.get_torso_transform()
	_head.global_transform = _climber.get_head_transform()
	for eye: Node3D in _eyes:
		var gaze := _head.to_local(_climber.get_gaze_target()) - eye.position
		# An eye cannot look back into the head.
		gaze.z = minf(gaze.z, -gaze.length() / 2.0 - 0.01)
		eye.basis = Basis.looking_at(gaze)
	for limb: int in LIMB_COUNT:
		_pose_limb(limb)
	if appearing:
		reset_physics_interpolation()


## Where a hand or foot is drawn.
func get_end(limb: int) -> Vector3:
	var right := _climber.get_torso_transform().basis.x
	return _climber.get_limb_position(limb) + right * _side(limb) * SIDE_STEP


func _pose_limb(limb: int) -> void:
	var outward := _torso.global_basis.z
	var up := _climber.global_basis.y.normalized()
	var upright := Basis(up.cross(outward), up, outward)
	var joint := _find_joint(limb)
	var end := get_end(limb) + upright * (WRIST if _is_hand(limb) else ANKLE)
	Parts.stretch(_upper_bones[limb], _climber.get_root_position(limb), joint)
	Parts.stretch(_lower_bones[limb], joint, end)
	_joints[limb].global_position = joint
	if _is_hand(limb):
		var fingers := (end - joint).slide(outward)
		var turn := Basis(outward, up.signed_angle_to(fingers, outward))
		_ends[limb].global_transform = Transform3D(turn * upright, end)
	else:
		var toes_out := Basis(up, -_side(limb) * TOES_OUT)
		_ends[limb].global_transform = Transform3D(toes_out * upright, end)


## Elbows and knees do not collide, and would sink into a slab.
func _find_joint(limb: int) -> Vector3:
	var hold := _climber.get_hold(limb)
	if hold and hold.is_inside_tree():
		_walls[limb] = Plane(hold.global_basis.z.normalized(), hold.global_position)
	var joint := _climber.get_joint_position(limb)
	if limb not in _walls:
		return joint
	var depth := JOINT_CLEARANCE - _walls[limb].distance_to(joint)
	return joint + _walls[limb].normal * clampf(depth, 0.0, MAX_JOINT_SHIFT)


func _build_torso() -> void:
	add_child(_torso)
	Parts.ball(_torso, Vector3(0.185, 0.16, 0.12), Vector3(0.0, 0.155, 0.0), shirt)
	var waist := Parts.bone(_torso, 0.14, 0.175, shirt)
	waist.transform = Transform3D(Basis.from_scale(Vector3(1.0, 0.33, 0.68)), Vector3.DOWN * 0.18)
	Parts.ball(_torso, Vector3(0.165, 0.125, 0.115), Vector3(0.0, -0.22, 0.0), trousers)
	var neck := Parts.bone(_torso, 0.052, 0.045, skin)
	neck.transform = Transform3D(Basis.from_scale(Vector3(1.0, 0.15, 1.0)), Vector3.UP * 0.28)
	Parts.ball(_torso, Vector3(0.045, 0.06, 0.04), Vector3(0.0, -0.22, 0.135), CHALK)
	for side: float in [-1.0, 1.0]:
		Parts.ball(_torso, Vector3.ONE * 0.072, Vector3(side * 0.17, 0.245, 0.0), shirt)
		Parts.ball(_torso, Vector3.ONE * 0.086, Vector3(side * 0.1, -0.25, 0.0), trousers)


func _build_head() -> void:
	add_child(_head)
	Parts.ball(_head, Vector3(0.1, 0.118, 0.108), Vector3.ZERO, skin)
	Parts.ball(_head, Vector3(0.106, 0.1, 0.106), Vector3(0.0, 0.035, 0.02), hair)
	Parts.ball(_head, Vector3(0.017, 0.022, 0.025), Vector3(0.0, -0.02, -0.106), skin)
	for side: float in [-1.0, 1.0]:
		Parts.ball(_head, Vector3(0.014, 0.028, 0.02), Vector3(side * 0.102, -0.01, 0.0), skin)
		var eye := Parts.ball(_head, Vector3.ONE * 0.025, EYE * Vector3(side, 1, 1), Color.WHITE)
		Parts.ball(eye, Vector3.ONE * 0.013, Vector3.FORWARD * 0.017, hair)
		_eyes.append(eye)


func _build_arm(limb: int) -> void:
	_upper_bones.append(Parts.bone(self, 0.058, 0.044, skin))
	_joints.append(Parts.ball(self, Vector3.ONE * 0.045, Vector3.ZERO, skin))
	_lower_bones.append(Parts.bone(self, 0.045, 0.028, skin))
	var hand := Parts.ball(self, Vector3.ONE * 0.028, Vector3.ZERO, skin)
	Parts.ball(hand, Vector3(0.042, 0.055, 0.022), Vector3(0.0, 0.04, 0.0), skin)
	Parts.ball(hand, Vector3(0.04, 0.022, 0.035), Vector3(0.0, 0.08, -0.018), skin)
	Parts.ball(hand, Vector3(0.016, 0.03, 0.016), Vector3(-_side(limb) * 0.04, 0.03, -0.01), skin)
	_ends.append(hand)


func _build_leg() -> void:
	_upper_bones.append(Parts.bone(self, 0.085, 0.062, trousers))
	_joints.append(Parts.ball(self, Vector3.ONE * 0.062, Vector3.ZERO, trousers))
	_lower_bones.append(Parts.bone(self, 0.055, 0.033, skin))
	var foot := Parts.ball(self, Vector3.ONE * 0.04, Vector3.ZERO, shoes)
	Parts.ball(foot, Vector3(0.046, 0.036, 0.115), Vector3(0.0, -0.03, -0.05), shoes)
	_ends.append(foot)


static func _is_hand(limb: int) -> bool:
	return limb < 2


## -1 for a left limb, 1 for a right one.
static func _side(limb: int) -> float:
	return -1.0 if limb % 2 == 0 else 1.0
