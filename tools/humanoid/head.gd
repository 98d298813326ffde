extends RefCounted
## The shapes of the neck, the head, the face and the hair. Rows are as in the loft's rings().

const Loft := preload("loft.gd")

const NECK: Array = [
	[1.49, 0.008, 0.0, 0.06, 0.066, 0.0],
	[1.53, 0.01, 0.0, 0.054, 0.055, 0.6],
	[1.565, 0.009, 0.0, 0.05, 0.049, 1.1, 0.06],
	[1.595, 0.012, 0.0, 0.055, 0.052, 1.7, 0.06],
	[1.635, 0.016, 0.0, 0.067, 0.058, 2.0, 0.03],
]
const SKULL: Array = [
	[1.558, -0.055, 0.0, 0.0, 0.0, 0.0, 0.1],
	[1.56, -0.055, 0.0, 0.029, 0.025, 0.0, 0.05],
	[1.572, -0.042, 0.0, 0.051, 0.044, 0.0],
	[1.592, -0.028, 0.0, 0.068, 0.06, 0.0],
	[1.617, -0.013, 0.0, 0.086, 0.07, 0.0],
	[1.645, -0.005, 0.0, 0.094, 0.076, 0.0],
	[1.67, 0.0, 0.0, 0.096, 0.078, 0.0],
	[1.7, 0.0, 0.0, 0.098, 0.079, 0.0],
	[1.73, 0.001, 0.0, 0.093, 0.076, 0.0],
	[1.755, 0.003, 0.0, 0.078, 0.063, 0.0],
	[1.773, 0.004, 0.0, 0.049, 0.04, 0.0],
	[1.781, 0.005, 0.0, 0.0, 0.0, 0.0],
]
const NOSE: Array = [
	[1.627, -0.097, 0.0, 0.0, 0.0, 0.0, 0.25],
	[1.63, -0.098, 0.0, 0.012, 0.013, 0.0, 0.12],
	[1.638, -0.098, 0.0, 0.019, 0.016, 0.0],
	[1.65, -0.095, 0.0, 0.017, 0.012, 0.0],
	[1.668, -0.091, 0.0, 0.012, 0.009, 0.0],
	[1.69, -0.088, 0.0, 0.008, 0.009, 0.0],
]
## The height at which the hair starts, at even angles from the nape to the forehead.
const HAIRLINE: Array[float] = [
	1.61, 1.611, 1.616, 1.63, 1.655, 1.688, 1.692, 1.665, 1.705, 1.728, 1.733, 1.731, 1.729
]
## For each ring of hair, the part of the way to the crown and the metres that it stands off.
const HAIR_RINGS: Array[Vector2] = [
	Vector2(0.0, -0.002),
	Vector2(0.02, 0.005),
	Vector2(0.25, 0.008),
	Vector2(0.5, 0.011),
	Vector2(0.72, 0.013),
	Vector2(0.9, 0.014),
	Vector2(1.0, 0.014),
]
## Where each lock of hair is thickest.
const LOCKS: Array[Vector3] = [
	Vector3(0.0, 1.766, -0.08),
	Vector3(0.031, 1.762, -0.072),
	Vector3(0.054, 1.752, -0.048),
	Vector3(0.018, 1.779, -0.034),
	Vector3(0.042, 1.769, -0.002),
]
const EYE := Vector2(0.033, 1.67)
const MIDDLE := Vector3(0.0, 1.68, 0.0)


static func build(skin: Loft, hair: Loft, trim: Loft) -> void:
	skin.follow(["UpperChest", "Neck", "Head"])
	skin.tube(Loft.UP, Loft.half(7), NECK)
	for loft: Loft in [skin, hair, trim]:
		loft.follow(["Head"])
	skin.tube(Loft.UP, Loft.half(12), SKULL)
	skin.tube(Loft.UP, Loft.half(5), NOSE)
	_build_ear(skin)
	_build_hair(hair)
	_build_eye(hair, trim)
	skin.tint = Color(0.62, 0.42, 0.42)
	var smile := _on_face([Vector2(0.0, 1.605), Vector2(0.01, 1.6055), Vector2(0.02, 1.609)])
	smile += _on_face([Vector2(0.027, 1.614)])
	skin.stroke(smile, [0.0027, 0.0026, 0.002, 0.0006], Vector3.FORWARD, 0.7)


static func _build_ear(skin: Loft) -> void:
	var frame := Transform3D(
		Basis.from_euler(Vector3(0.0, 1.95, 0.0)), Vector3(0.079, 1.661, 0.008)
	)
	var rows: Array = [
		[-0.008, 0.0, 0.0, 0.008, 0.016, 0.0],
		[0.003, 0.0, 0.0, 0.016, 0.025, 0.0],
		[0.008, 0.0, 0.0, 0.012, 0.021, 0.0],
		[0.004, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3],
	]
	skin.tube(frame, Loft.circle(10), rows)


static func _build_eye(hair: Loft, trim: Loft) -> void:
	var eye := Transform3D(Basis(Vector3.UP, PI - 0.48), _on_face([EYE])[0])
	trim.blob(eye, Vector3(0.0155, 0.0105, 0.003), 12)
	hair.blob(eye.translated_local(Vector3(0.001, 0.001, 0.002)), Vector3(0.008, 0.0088, 0.002), 10)
	trim.blob(eye.translated_local(Vector3(0.0, 0.004, 0.0036)), Vector3(0.002, 0.002, 0.001), 5)
	var lid := PackedVector3Array()
	for degrees: float in [0.0, 40.0, 90.0, 140.0, 185.0]:
		var at := Vector2.from_angle(deg_to_rad(degrees))
		lid.append(eye * Vector3(at.x * 0.016, at.y * 0.0102, 0.0015))
	hair.stroke(lid, [0.0005, 0.0014, 0.0018, 0.0018, 0.0006], Vector3.FORWARD)
	var brow := _on_face([Vector2(0.014, 1.693), Vector2(0.018, 1.694), Vector2(0.033, 1.698)])
	brow += _on_face([Vector2(0.046, 1.697), Vector2(0.056, 1.691)])
	hair.stroke(brow, [0.0, 0.004, 0.0043, 0.0035, 0.0], Vector3.FORWARD, 0.6)


static func _build_hair(hair: Loft) -> void:
	var grid: Array[PackedInt32Array] = []
	for ring: Vector2 in HAIR_RINGS:
		var places := PackedVector3Array()
		for i: int in HAIRLINE.size():
			var height := lerpf(HAIRLINE[i], SKULL[-1][0], ring.x)
			var skull := _skull_at(height)
			var around := Vector2.from_angle(PI * i / (HAIRLINE.size() - 1))
			var place := Vector3(skull.x * around.y, height, skull.y + skull.z * around.x)
			places.append(place + MIDDLE.direction_to(place) * ring.y)
		grid.append(hair.add(places))
	hair.cover(grid)
	for lock: Vector3 in LOCKS:
		var out := MIDDLE.direction_to(lock)
		var sweep := Vector3(0.0, 0.35, 1.0).slide(out).normalized()
		var path := PackedVector3Array([lock - sweep * 0.032 - out * 0.01, lock - sweep * 0.018])
		path += PackedVector3Array([lock + out * 0.004, lock + sweep * 0.022 + out * 0.003])
		path.append(lock + sweep * 0.046)
		hair.stroke(path, [0.004, 0.02, 0.025, 0.017, 0.0], out, 0.65)


# The skull's half width, the z of its centre, and its half depth.
static func _skull_at(height: float) -> Vector3:
	var above: int = 1
	while above < SKULL.size() - 1 and SKULL[above][0] < height:
		above += 1
	var a: Array = SKULL[above - 1]
	var b: Array = SKULL[above]
	return Vector3(a[4], a[1], a[3]).lerp(
		Vector3(b[4], b[1], b[3]), inverse_lerp(a[0], b[0], height)
	)


static func _on_face(places: PackedVector2Array) -> PackedVector3Array:
	var found := PackedVector3Array()
	for at: Vector2 in places:
		var skull := _skull_at(at.y)
		found.append(Vector3(at.x, at.y, skull.y - skull.z * sqrt(1.0 - pow(at.x / skull.x, 2.0))))
	return found
