@tool
class_name Holds
## Makes holds that can be seen and stood against, each with a ClimbPoint3D on its outer top edge.

const SIZE := Vector3(0.5, 0.1, 0.1)


## `spot` is on the wall, level with the hold's top, and `outward` is the wall's normal.
static func add(
	wall: PhysicsBody3D, spot: Vector3, outward := Vector3.MODEL_REAR, colour := Palette.HOLD
) -> ClimbPoint3D:
	var point := ClimbPoint3D.new()
	point.transform = Transform3D(Basis.looking_at(-outward), spot + outward * SIZE.z)
	var bounds := point.transform * AABB(Vector3(-SIZE.x / 2, -SIZE.y, -SIZE.z), SIZE)
	Shapes.add_box(wall, bounds, Palette.plain(colour))
	wall.add_child(point)
	return point
