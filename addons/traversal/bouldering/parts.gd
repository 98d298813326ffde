extends RefCounted
## Simple shapes, each a mesh under a pivot of its own. Games' own figures may be made of them.

const SEGMENTS: int = 16


## An ellipsoid. Its pivot is not scaled, so that other parts can hang from it.
static func ball(parent: Node3D, radii: Vector3, at: Vector3, colour: Color) -> Node3D:
	var sphere := SphereMesh.new()
	sphere.radial_segments = SEGMENTS
	sphere.rings = SEGMENTS
	var pivot := _mount(parent, sphere, Transform3D.IDENTITY.scaled(radii * 2.0), colour)
	pivot.position = at
	return pivot


## A tapering cylinder from its pivot to one metre along +Y.
static func bone(parent: Node3D, from_radius: float, to_radius: float, colour: Color) -> Node3D:
	var cylinder := CylinderMesh.new()
	cylinder.bottom_radius = from_radius
	cylinder.top_radius = to_radius
	cylinder.height = 1.0
	cylinder.radial_segments = SEGMENTS
	return _mount(parent, cylinder, Transform3D(Basis.IDENTITY, Vector3.UP / 2.0), colour)


## Lays a bone between two points in world space.
static func stretch(pivot: Node3D, from: Vector3, to: Vector3) -> void:
	if not from.is_equal_approx(to):
		var turn := Basis(Quaternion(Vector3.UP, from.direction_to(to)))
		pivot.global_transform = Transform3D(turn.x, to - from, turn.z, from)


static func _mount(parent: Node3D, mesh: Mesh, pose: Transform3D, colour: Color) -> Node3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	instance.transform = pose
	var pivot := Node3D.new()
	pivot.add_child(instance)
	parent.add_child(pivot)
	return pivot
