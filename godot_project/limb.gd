class_name Limb
## Makes and places the rounded pieces of the arms, the rope and the mannequin, with shadows off.

const SIDES := 16


static func between(
	parent: Node3D, from: Vector3, to: Vector3, radius: float, colour: Color
) -> MeshInstance3D:
	var capsule := CapsuleMesh.new()
	capsule.radius = radius
	capsule.height = from.distance_to(to) + 2 * radius
	capsule.radial_segments = SIDES
	capsule.rings = 4
	var piece := _add(parent, capsule, colour)
	piece.transform = Transform3D(_along(to - from), (from + to) / 2)
	return piece


## A tube of unit length, for `stretch` to place.
static func tube(
	parent: Node3D, from_radius: float, to_radius: float, colour: Color
) -> MeshInstance3D:
	var cylinder := CylinderMesh.new()
	cylinder.bottom_radius = from_radius
	cylinder.top_radius = to_radius
	cylinder.height = 1
	cylinder.radial_segments = SIDES
	cylinder.rings = 0
	return _add(parent, cylinder, colour)


static func stretch(piece: Node3D, from: Vector3, to: Vector3) -> void:
	var length := Vector3(1, from.distance_to(to), 1)
	piece.transform = Transform3D(_along(to - from).scaled_local(length), (from + to) / 2)


static func _along(direction: Vector3) -> Basis:
	return Basis(Quaternion(Vector3.UP, direction.normalized()))


static func _add(parent: Node3D, mesh: Mesh, colour: Color) -> MeshInstance3D:
	var material: StandardMaterial3D = Palette.plain(colour)
	# The gym's light is mostly ambient, which shows no form; a rim does.
	material.rim_enabled = true
	material.rim = 0.4
	material.roughness = 0.65
	material.disable_receive_shadows = true
	var piece := MeshInstance3D.new()
	piece.mesh = mesh
	piece.material_override = material
	piece.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	parent.add_child(piece)
	return piece
