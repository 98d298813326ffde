extends RefCounted
## The shapes of the bare arm and the hand. Rows are as in the loft's rings().

const Loft := preload("loft.gd")

const ARM: Array = [
	[0.31, 1.46, 0.0, 0.045, 0.048, 0.0, 0.15],
	[0.365, 1.46, -0.001, 0.045, 0.05, 0.0],
	[0.41, 1.46, 0.0, 0.041, 0.045, 0.0],
	[0.447, 1.46, 0.003, 0.038, 0.039, 0.08],
	[0.47, 1.46, 0.005, 0.038, 0.039, 0.3],
	[0.49, 1.46, 0.005, 0.038, 0.04, 0.7],
	[0.513, 1.46, 0.003, 0.04, 0.042, 0.92],
	[0.555, 1.46, 0.0, 0.04, 0.044, 1.0],
	[0.61, 1.46, 0.0, 0.034, 0.039, 1.0],
	[0.67, 1.46, 0.0, 0.026, 0.032, 1.02],
	[0.715, 1.46, 0.0, 0.021, 0.028, 1.12],
	[0.74, 1.46, 0.0, 0.02, 0.028, 1.4],
]
const PALM: Array = [
	[0.755, 1.459, 0.0, 0.019, 0.029, 1.7],
	[0.768, 1.457, 0.0, 0.02, 0.034, 1.95],
	[0.79, 1.457, 0.0, 0.019, 0.041, 2.0],
	[0.813, 1.458, 0.0, 0.016, 0.044, 2.0],
	[0.829, 1.459, 0.0, 0.0145, 0.0445, 2.0],
	[0.841, 1.46, 0.0, 0.0135, 0.044, 2.0],
]
## The palm's half thickness from its middle to its edge, at each half finger.
const PALM_ARCH: Array[float] = [1.0, 0.99, 0.93, 0.83, 0.56]
const THUMB_HOLE := Rect2i(13, 1, 4, 2)
const FINGERS: Array[String] = ["RightIndex", "RightMiddle", "RightRing", "RightLittle"]
const FINGER_RADII: Array[float] = [0.0102, 0.0104, 0.0099, 0.009]
const THUMB_RADIUS: float = 0.012
## How much darker the skin is between the fingers.
const CREASE: float = 0.2


static func build(loft: Loft) -> void:
	loft.follow(["RightUpperArm", "RightLowerArm", "RightHand"])
	var arm := loft.tube(Loft.OUT, Loft.circle(14), ARM)
	var palm := loft.rings(Loft.OUT, _palm_section(), PALM)
	loft.cover(palm, THUMB_HOLE)
	loft.bridge(arm[-1], palm[0])
	loft.warp(_curve_knuckles, palm[0][0])
	loft.pull("RightThumbMetacarpal", _thumb_share, palm[0][0])
	_build_thumb(loft, loft.rim(palm, THUMB_HOLE))
	_build_fingers(loft, palm[-1])


# Vertex 0 is on the back of the hand, 5 by the little finger, and 15 by the thumb.
static func _palm_section() -> PackedVector3Array:
	var section := PackedVector3Array()
	for side: float in [1.0, -1.0]:
		for step: int in [0, 1, 2, 3, 4, 5, 4, 3, 2, 1]:
			var arch := PALM_ARCH[step] if step < 5 else 0.0
			var up := 1.0 if section.size() % 10 < 5 else -1.0
			section.append(Vector3(arch * up, minf(step * 0.23, 1.0), 0.0) * side)
	return section


static func _curve_knuckles(at: Vector3) -> Vector3:
	return at + Vector3.LEFT * pow(at.z + 0.012, 2.0) * 4.0 * smoothstep(0.79, 0.84, at.x)


static func _thumb_share(at: Vector3) -> float:
	return 0.6 * smoothstep(0.036, 0.008, at.distance_to(Vector3(0.785, 1.444, -0.034)))


static func _build_thumb(loft: Loft, root: PackedInt32Array) -> void:
	loft.follow(["RightThumbMetacarpal", "RightThumbProximal", "RightThumbDistal"])
	var base := loft.joint("RightThumbProximal")
	var bone := loft.joint("RightThumbDistal") - base
	var rows: Array = [
		[-0.003, 0.0, 0.0, 0.016, 0.0145, 0.4], [0.01, 0.0, 0.0, 0.0135, 0.013, 0.95]
	]
	rows += _knuckle(bone.length(), THUMB_RADIUS, 1.0)
	rows += _tip(bone.length() + 0.029, THUMB_RADIUS * 0.95, 2.0)
	loft.bridge(
		root, loft.tube(Transform3D(Basis.looking_at(-bone), base), Loft.circle(8), rows)[0]
	)


static func _build_fingers(loft: Loft, palm: PackedInt32Array) -> void:
	var webs := PackedInt32Array([palm[15]])
	loft.follow(["RightHand"])
	for gap: int in 3:
		var top := loft.points[palm[(18 + gap * 2) % 20]]
		webs.append_array(loft.add([Vector3(top.x + 0.009, 1.457, top.z)]))
	webs.append(palm[5])
	for i: int in FINGERS.size():
		var bones: Array[String] = ["RightHand"]
		for part: String in ["Proximal", "Intermediate", "Distal"]:
			bones.append(FINGERS[i] + part)
		loft.follow(bones)
		var base := loft.joint(bones[1])
		var middle := loft.joint(bones[2]).x - base.x
		var last := loft.joint(bones[3]).x - base.x
		var radius := FINGER_RADII[i]
		var rows: Array = [[0.016, 0.0, 0.0, radius * 1.15, radius, 0.85]]
		rows += _knuckle(middle, radius * 0.97, 1.0) + _knuckle(last, radius * 0.88, 2.0)
		rows += _tip(last + radius * 2.3, radius * 0.84, 3.0)
		var finger := loft.tube(Loft.OUT.translated(base), Loft.circle(8), rows)
		var root := PackedInt32Array([webs[i]])
		for step: int in 3:
			root.append(palm[(16 + i * 2 + step) % 20])
		root.append(webs[i + 1])
		for step: int in 3:
			root.append(palm[12 - i * 2 + step])
		root.append(webs[i])
		loft.bridge(root, finger[0])
		_shade_sides(loft, finger)
		loft.shade(webs[i], CREASE if i > 0 else 0.0)
		# The knuckle stands proud of the back of the hand.
		loft.points[root[2]] += Vector3.UP * 0.0015


# Ambient light alone would not tell the fingers apart.
static func _shade_sides(loft: Loft, finger: Array[PackedInt32Array]) -> void:
	for ring: PackedInt32Array in finger.slice(0, -2):
		loft.shade(ring[2], CREASE)
		loft.shade(ring[6], CREASE)


static func _knuckle(at: float, radius: float, link: float) -> Array:
	return [
		[at - 0.007, 0.0, 0.0, radius, radius, link + 0.06],
		[at, 0.0, 0.0, radius * 1.04, radius * 1.02, link + 0.5, 0.03],
		[at + 0.007, 0.0, 0.0, radius * 0.96, radius * 0.97, link + 0.94],
	]


static func _tip(at: float, radius: float, link: float) -> Array:
	return [
		[at - radius * 0.8, 0.0, 0.0, radius * 0.92, radius * 0.96, link],
		[at - radius * 0.22, 0.0, 0.0, radius * 0.58, radius * 0.64, link],
		[at, 0.0, 0.0, 0.0, 0.0, link],
	]
