extends RefCounted
## The shapes of a trainer. Rows are as in the loft's rings().

const Loft := preload("loft.gd")

const WHITE := Color("f4f1ea")
const SOLE: Array = [
	[0.0, -0.07, 0.09, 0.12, 0.0, 0.0, 0.65],
	[0.0, -0.07, 0.09, 0.137, 0.049, 0.0, 0.65],
	[0.006, -0.07, 0.09, 0.141, 0.053, 0.0, 0.6],
	[0.008, -0.07, 0.09, 0.142, 0.054, 0.0],
	[0.024, -0.07, 0.09, 0.14, 0.053, 0.0],
	[0.027, -0.07, 0.09, 0.133, 0.047, 0.0],
]
const UPPER: Array = [
	[0.022, -0.07, 0.09, 0.136, 0.05, 0.0, 0.12],
	[0.04, -0.068, 0.09, 0.133, 0.049, 0.0],
	[0.054, -0.057, 0.09, 0.121, 0.046, 0.0],
	[0.064, -0.037, 0.09, 0.1, 0.044, 0.0],
	[0.08, -0.02, 0.09, 0.08, 0.043, 0.0],
	[0.094, -0.009, 0.09, 0.065, 0.042, 0.1],
	[0.104, -0.004, 0.09, 0.057, 0.042, 0.35, 0.2],
	[0.104, 0.002, 0.09, 0.03, 0.027, 0.45, 0.6],
]
## The middle of each lace.
const LACES: Array[Vector3] = [
	Vector3(0.09, 0.069, -0.127), Vector3(0.09, 0.079, -0.104), Vector3(0.09, 0.089, -0.084)
]


static func build(upper: Loft, trim: Loft) -> void:
	var section := Loft.circle(24, 0.8)
	var first := trim.points.size()
	upper.follow(["RightFoot", "RightLowerLeg"])
	upper.tube(Loft.UP, section, UPPER)
	trim.follow(["RightFoot"])
	trim.tint = WHITE
	trim.tube(Loft.UP, section, SOLE)
	for lace: Vector3 in LACES:
		var path := PackedVector3Array()
		for across: float in [-0.027, -0.014, 0.014, 0.027]:
			path.append(lace + Vector3(across, 0.002 - across * across * 9.0, 0.0))
		trim.stroke(path, [0.002, 0.005, 0.005, 0.002], Vector3.UP, 0.6)
	upper.warp(_narrow_heel)
	upper.pull("RightToes", _toe_share)
	trim.warp(_narrow_heel, first)
	trim.pull("RightToes", _toe_share, first)


static func _narrow_heel(at: Vector3) -> Vector3:
	var narrow := 0.15 * smoothstep(-0.12, -0.02, at.z) * smoothstep(0.11, 0.05, at.y)
	return Vector3(lerpf(at.x, 0.09, narrow), at.y, at.z)


static func _toe_share(at: Vector3) -> float:
	return smoothstep(-0.11, -0.17, at.z)
