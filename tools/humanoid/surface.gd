extends RefCounted
## The right half of a smooth, skinned surface. The left half is its mirror image.

## Metres from x = 0 within which a vertex is on the seam between the halves.
const SEAM: float = 0.0001

var points := PackedVector3Array()
## Multiplies the material's colour at the vertices that are added next.
var tint := Color.WHITE

var _skeleton: Skeleton3D
var _chain := PackedInt32Array()
var _colours := PackedColorArray()
var _bones := PackedInt32Array()
var _weights := PackedFloat32Array()
var _triangles := PackedInt32Array()


func _init(skeleton: Skeleton3D) -> void:
	_skeleton = skeleton


## Where a bone rests.
func joint(bone: String) -> Vector3:
	return _skeleton.get_bone_global_rest(_skeleton.find_bone(bone)).origin


## Chooses the chain of bones that the next vertices follow.
func follow(bones: PackedStringArray) -> void:
	_chain.clear()
	for bone: String in bones:
		_chain.append(_skeleton.find_bone(bone))


## Adds vertices. A [param link] of 1.25 gives 3/4 to the chain's bone 1 and 1/4 to its bone 2.
func add(places: PackedVector3Array, link: float = 0.0) -> PackedInt32Array:
	var first := int(link)
	var bones := PackedInt32Array([_chain[first], _chain[ceili(link)], 0, 0])
	var weights := PackedFloat32Array([1.0 - link + first, link - first, 0.0, 0.0])
	var added := PackedInt32Array(range(points.size(), points.size() + places.size()))
	points.append_array(places)
	for _vertex: int in added:
		_colours.append(tint)
		_bones.append_array(bones)
		_weights.append_array(weights)
	return added


## Gives a bone the [param share] of each vertex, from 0 to 1, that is returned for its place.
## A vertex can be pulled twice.
func pull(bone: String, share: Callable, first: int = 0) -> void:
	var index := _skeleton.find_bone(bone)
	for vertex: int in range(first, points.size()):
		var amount: float = share.call(points[vertex])
		if amount <= 0.0:
			continue
		var at := vertex * 4
		for slot: int in 3:
			_weights[at + slot] *= 1.0 - amount
		at += 3 if _weights[at + 2] > 0.0 else 2
		_bones[at] = index
		_weights[at] = amount


## Moves each vertex from [param first] on to the place that [param move] returns for it.
func warp(move: Callable, first: int = 0) -> void:
	for vertex: int in range(first, points.size()):
		points[vertex] = move.call(points[vertex])


## Darkens a vertex by an amount from 0 to 1.
func shade(vertex: int, amount: float) -> void:
	_colours[vertex] = _colours[vertex].darkened(amount)


## Adds both halves to the mesh as one surface.
func add_to(mesh: ArrayMesh) -> void:
	var mirror := Transform3D(Basis.FLIP_X, Vector3.ZERO)
	var normals := _normals()
	var count := points.size()
	var left_triangles := _triangles.duplicate()
	left_triangles.reverse()
	for corner: int in left_triangles.size():
		left_triangles[corner] += count
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points + mirror * points
	arrays[Mesh.ARRAY_NORMAL] = normals + mirror * normals
	arrays[Mesh.ARRAY_COLOR] = _colours + _colours
	arrays[Mesh.ARRAY_BONES] = _bones + _left_bones()
	arrays[Mesh.ARRAY_WEIGHTS] = _weights + _weights
	arrays[Mesh.ARRAY_INDEX] = _triangles + left_triangles
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


func _normals() -> PackedVector3Array:
	var normals := PackedVector3Array()
	normals.resize(points.size())
	# A vertex inside a hole has no face, but still needs a direction.
	normals.fill(Vector3.UP * 1e-12)
	for corner: int in range(0, _triangles.size(), 3):
		var a := _triangles[corner]
		var b := _triangles[corner + 1]
		var c := _triangles[corner + 2]
		var normal := (points[c] - points[a]).cross(points[b] - points[a])
		normals[a] += normal
		normals[b] += normal
		normals[c] += normal
	for vertex: int in points.size():
		var normal := normals[vertex]
		if absf(points[vertex].x) < SEAM:
			normal.x = 0.0
		normals[vertex] = normal.normalized()
	return normals


func _left_bones() -> PackedInt32Array:
	var opposites := PackedInt32Array()
	for bone: int in _skeleton.get_bone_count():
		var own := _skeleton.get_bone_name(bone)
		var other := own.replace("Left", "Right") if "Left" in own else own.replace("Right", "Left")
		opposites.append(_skeleton.find_bone(other))
	var bones := _bones.duplicate()
	for slot: int in bones.size():
		bones[slot] = opposites[bones[slot]]
	return bones
