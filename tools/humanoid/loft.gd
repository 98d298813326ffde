extends "surface.gd"
## Makes a surface by stretching faces between rings of vertices.
##
## A ring runs anticlockwise about the direction in which its tube grows. A closed ring ends with
## its first vertex again.

## Frames for tubes that grow up (u is back, v is right) and to the right (u is up, v is back).
const UP := Transform3D(Vector3.BACK, Vector3.RIGHT, Vector3.UP, Vector3.ZERO)
const OUT := Transform3D(Vector3.UP, Vector3.BACK, Vector3.RIGHT, Vector3.ZERO)


## A unit section. A [param power] below 1 makes it squarer.
static func circle(sides: int, power: float = 1.0) -> PackedVector3Array:
	var section := PackedVector3Array()
	for side: int in sides:
		var point := Vector2.from_angle(TAU * side / sides).snappedf(0.00001)
		point = point.sign() * Vector2(pow(absf(point.x), power), pow(absf(point.y), power))
		section.append(Vector3(point.x, point.y, 0.0))
	return section


## The right half of a unit section, from the back to the front, for a tube on the seam.
static func half(sides: int, power: float = 1.0) -> PackedVector3Array:
	return circle(sides * 2, power).slice(0, sides + 1)


## Adds a ring for each row: [distance along, centre u, centre v, radius u, radius v, link], in
## metres. A seventh number darkens the ring. Returns the rings, without faces.
func rings(frame: Transform3D, section: PackedVector3Array, rows: Array) -> Array[PackedInt32Array]:
	var made: Array[PackedInt32Array] = []
	var closed := section[-1].y < 0.0
	var base := tint
	for row: Array in rows:
		var size := Basis.from_scale(Vector3(row[3], row[4], 1.0))
		var place := frame * Transform3D(size, Vector3(row[1], row[2], row[0]))
		tint = base.darkened(row[6]) if row.size() > 6 else base
		var ring := add(place * section, row[5])
		if closed:
			ring.append(ring[0])
		made.append(ring)
	tint = base
	return made


## Adds rings and the faces between them.
func tube(frame: Transform3D, section: PackedVector3Array, rows: Array) -> Array[PackedInt32Array]:
	var made := rings(frame, section, rows)
	cover(made)
	return made


## Adds the faces between rings of one size, except in a [param hole] of columns and rows.
func cover(grid: Array[PackedInt32Array], hole := Rect2i()) -> void:
	for row: int in grid.size() - 1:
		var a := grid[row]
		var b := grid[row + 1]
		for i: int in a.size() - 1:
			if not hole.has_point(Vector2i(i, row)):
				_triangles.append_array([a[i], b[i + 1], a[i + 1], a[i], b[i], b[i + 1]])


## Rounds the corners of a hole, and returns its edge as a ring from which a branch can grow.
func rim(grid: Array[PackedInt32Array], hole: Rect2i) -> PackedInt32Array:
	var ring := PackedInt32Array()
	var cell := hole.position
	for step: Vector2i in [Vector2i(1, 0), Vector2i(0, 1), Vector2i(-1, 0), Vector2i(0, -1)]:
		var corner := grid[cell.y][cell.x]
		var inner := cell + step + Vector2i(-step.y, step.x)
		points[corner] = points[corner].lerp(points[grid[inner.y][inner.x]], 0.3)
		for _i: int in hole.size.x if step.y == 0 else hole.size.y:
			ring.append(grid[cell.y][cell.x])
			cell += step
	ring.append(ring[0])
	return ring


## Adds the faces between two closed rings, which may differ in size and in where they start.
func bridge(a: PackedInt32Array, b: PackedInt32Array) -> void:
	var a_sides := a.size() - 1
	var b_sides := b.size() - 1
	var start := _least_twist(a, b)
	var i: int = 0
	var j: int = 0
	while i < a_sides or j < b_sides:
		var here := b[(start + j) % b_sides]
		if (i + 0.5) * b_sides < (j + 0.5) * a_sides:
			_triangles.append_array([a[i], here, a[i + 1]])
			i += 1
		else:
			j += 1
			_triangles.append_array([a[i], here, b[(start + j) % b_sides]])


## Adds an ellipsoid, whose poles are on the frame's z axis.
func blob(frame: Transform3D, radii: Vector3, sides: int = 8) -> void:
	var rows: Array = []
	for degrees: float in [-90.0, -40.0, 10.0, 50.0, 88.0]:
		var at := Vector2.from_angle(deg_to_rad(degrees))
		rows.append([at.y * radii.z, 0.0, 0.0, at.x * radii.x, at.x * radii.y, 0.0])
	tube(frame, circle(sides), rows)


## Adds a tube through some places, with a radius at each. It is [param flat] times as thick
## towards [param up].
func stroke(path: PackedVector3Array, radii: Array, up: Vector3, flat: float = 1.0) -> void:
	var section := circle(6)
	var grid: Array[PackedInt32Array] = []
	for i: int in path.size():
		var along := path[mini(i + 1, path.size() - 1)] - path[maxi(i - 1, 0)]
		var frame := Transform3D(Basis.looking_at(-along, up), path[i])
		grid += rings(frame, section, [[0.0, 0.0, 0.0, radii[i], radii[i] * flat, 0.0]])
	cover(grid)


func _least_twist(a: PackedInt32Array, b: PackedInt32Array) -> int:
	var sides := b.size() - 1
	var lengths := PackedFloat32Array()
	for start: int in sides:
		var length: float = 0.0
		for i: int in a.size() - 1:
			var j := (start + roundi(i * sides / (a.size() - 1.0))) % sides
			length += points[a[i]].distance_squared_to(points[b[j]])
		lengths.append(length)
	return lengths.find(Array(lengths).min())
