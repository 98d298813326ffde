extends RefCounted
## The shapes of the T-shirt and the trousers. Rows are as in the loft's rings().

const Loft := preload("loft.gd")

const TORSO: Array = [
	[1.0, 0.0, 0.0, 0.08, 0.13, 0.1, 0.5],
	[0.972, 0.003, 0.0, 0.114, 0.168, 0.0, 0.25],
	[0.978, 0.003, 0.0, 0.118, 0.172, 0.0, 0.06],
	[1.03, 0.0, 0.0, 0.112, 0.163, 0.25, 0.04],
	[1.09, -0.004, 0.0, 0.103, 0.15, 0.7, 0.04],
	[1.15, -0.005, 0.0, 0.102, 0.147, 1.2, 0.03],
	[1.21, -0.005, 0.0, 0.107, 0.153, 1.65, 0.03],
	[1.27, -0.005, 0.0, 0.115, 0.163, 2.1, 0.03],
	[1.325, -0.007, 0.0, 0.124, 0.171, 2.55],
	[1.375, -0.006, 0.0, 0.125, 0.176, 2.9],
	[1.42, -0.002, 0.0, 0.116, 0.18, 3.0],
	[1.46, 0.003, 0.0, 0.101, 0.182, 3.0],
	[1.49, 0.007, 0.0, 0.086, 0.176, 3.0],
	[1.513, 0.009, 0.0, 0.074, 0.15, 3.0],
	[1.532, 0.01, 0.0, 0.067, 0.1, 3.0],
	[1.543, 0.009, 0.0, 0.066, 0.073, 3.1],
	[1.545, 0.009, 0.0, 0.067, 0.072, 3.1, 0.25],
	[1.555, 0.009, 0.0, 0.061, 0.062, 3.2, 0.25],
	[1.54, 0.009, 0.0, 0.04, 0.04, 3.2, 0.5],
]
const ARMHOLE := Rect2i(4, 9, 4, 4)
const SLEEVE: Array = [
	[0.2, 1.452, 0.002, 0.061, 0.065, 0.0],
	[0.235, 1.458, 0.0, 0.061, 0.062, 0.0],
	[0.28, 1.461, 0.0, 0.058, 0.058, 0.0],
	[0.325, 1.46, 0.0, 0.054, 0.056, 0.0],
	[0.327, 1.46, 0.0, 0.055, 0.057, 0.0, 0.25],
	[0.342, 1.46, 0.0, 0.053, 0.055, 0.0, 0.25],
	[0.338, 1.46, 0.0, 0.036, 0.036, 0.0, 0.5],
]
const PELVIS: Array = [
	[0.885, 0.012, 0.0, 0.11, 0.176, 0.0],
	[0.93, 0.011, 0.0, 0.116, 0.172, 0.0],
	[0.975, 0.004, 0.0, 0.106, 0.16, 0.0],
	[1.02, 0.0, 0.0, 0.09, 0.14, 0.2],
]
## From the front to the back.
const CROTCH: Array[Vector3] = [
	Vector3(0.0, 0.852, -0.058), Vector3(0.0, 0.84, 0.0), Vector3(0.0, 0.85, 0.062)
]
const LEG: Array = [
	[0.085, 0.004, 0.09, 0.033, 0.03, 0.3, 0.4],
	[0.115, 0.004, 0.09, 0.038, 0.035, 0.8, 0.3],
	[0.14, 0.004, 0.09, 0.04, 0.037, 1.0, 0.3],
	[0.154, 0.005, 0.09, 0.049, 0.045, 1.0],
	[0.24, 0.008, 0.09, 0.054, 0.049, 1.0],
	[0.33, 0.014, 0.091, 0.064, 0.057, 1.0],
	[0.4, 0.013, 0.091, 0.066, 0.059, 1.0],
	[0.45, 0.003, 0.09, 0.063, 0.058, 1.04],
	[0.488, -0.006, 0.09, 0.064, 0.058, 1.22],
	[0.515, -0.009, 0.09, 0.066, 0.06, 1.55],
	[0.545, -0.007, 0.09, 0.067, 0.061, 1.85],
	[0.59, -0.004, 0.091, 0.071, 0.065, 1.98],
	[0.67, -0.004, 0.092, 0.082, 0.073, 2.0],
	[0.75, -0.002, 0.093, 0.091, 0.08, 2.0],
	[0.82, 0.003, 0.094, 0.097, 0.084, 2.0],
]


static func build_shirt(loft: Loft) -> void:
	loft.follow(["Hips", "Spine", "Chest", "UpperChest", "Neck"])
	var torso := loft.rings(Loft.UP, Loft.half(12, 0.88), TORSO)
	loft.cover(torso, ARMHOLE)
	loft.warp(_lower_neckline)
	loft.follow(["UpperChest"])
	loft.bridge(loft.rim(torso, ARMHOLE), loft.tube(Loft.OUT, Loft.circle(16), SLEEVE)[0])
	loft.pull("RightShoulder", _shoulder_share)
	loft.pull("RightUpperArm", _arm_share)
	_pull_by_thighs(loft)


static func build_trousers(loft: Loft) -> void:
	loft.follow(["Hips", "Spine"])
	var opening := loft.tube(Loft.UP, Loft.half(12, 0.88), PELVIS)[0]
	opening.append_array(loft.add(CROTCH))
	opening.append(opening[0])
	loft.follow(["RightFoot", "RightLowerLeg", "RightUpperLeg", "Hips"])
	var leg := loft.tube(Loft.UP, Loft.circle(16), LEG)
	loft.bridge(leg[-1], opening)
	loft.pull("Hips", _seat_share, leg[0][0])
	_pull_by_thighs(loft)


static func _lower_neckline(at: Vector3) -> Vector3:
	return at + Vector3.DOWN * 0.03 * smoothstep(1.46, 1.545, at.y) * smoothstep(0.03, -0.07, at.z)


static func _shoulder_share(at: Vector3) -> float:
	return smoothstep(0.04, 0.17, at.x) * smoothstep(1.27, 1.46, at.y)


static func _arm_share(at: Vector3) -> float:
	return smoothstep(0.12, 0.245, at.x) * smoothstep(1.31, 1.42, at.y)


# The hem goes with the trousers under it, and the seam goes with both thighs.
static func _pull_by_thighs(loft: Loft) -> void:
	loft.pull("RightUpperLeg", _thigh_share)
	loft.pull("LeftUpperLeg", _other_thigh_share)


static func _thigh_share(at: Vector3) -> float:
	if at.y < 0.83 or at.y > 1.05:
		return 0.0
	var other := _other_thigh_share(at)
	return (_hip_bend(at) - other) / (1.0 - other)


static func _other_thigh_share(at: Vector3) -> float:
	return _hip_bend(at) / 2.0 * smoothstep(0.06, 0.0, at.x) if at.y > 0.83 else 0.0


static func _seat_share(at: Vector3) -> float:
	return 1.0 - _hip_bend(at)


# The bend is lower at the back, so that the seat keeps its volume in a crouch.
static func _hip_bend(at: Vector3) -> float:
	var back := smoothstep(-0.08, 0.1, at.z)
	return smoothstep(lerpf(1.03, 0.99, back), lerpf(0.83, 0.73, back), at.y)
