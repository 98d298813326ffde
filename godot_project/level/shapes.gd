@tool
class_name Shapes
## Gives a body a collision shape and the mesh that shows it.


static func add_box(body: PhysicsBody3D, bounds: AABB, material: Material) -> void:
	var shape := BoxShape3D.new()
	shape.size = bounds.size
	add_collision(body, shape, bounds.get_center())
	add_visible_box(body, bounds, material)


static func add_visible_box(parent: Node3D, bounds: AABB, material: Material) -> void:
	var box := BoxMesh.new()
	box.size = bounds.size
	_add_mesh(parent, _shifted(box, bounds.get_center()), material)


## An upright cylinder that stands on the body's origin.
static func add_cylinder(
	body: PhysicsBody3D, radius: float, height: float, material: Material
) -> void:
	var shape := CylinderShape3D.new()
	shape.radius = radius
	shape.height = height
	var cylinder := CylinderMesh.new()
	cylinder.top_radius = radius
	cylinder.bottom_radius = radius
	cylinder.height = height
	add_collision(body, shape, Vector3.UP * height / 2)
	_add_mesh(body, _shifted(cylinder, Vector3.UP * height / 2), material)


static func add_ball(body: PhysicsBody3D, radius: float, material: Material) -> void:
	var shape := SphereShape3D.new()
	shape.radius = radius
	var sphere := SphereMesh.new()
	sphere.radius = radius
	sphere.height = 2 * radius
	add_collision(body, shape, Vector3.ZERO)
	_add_mesh(body, sphere, material)


## Extrudes a convex side view, given as (ahead, up) points: up the front, then over the top.
static func add_prism(
	body: PhysicsBody3D, profile: PackedVector2Array, width: float, material: Material
) -> void:
	var left := PackedVector3Array()
	var right := PackedVector3Array()
	for point in profile:
		left.append(Vector3(width / 2, point.y, point.x))
		right.append(Vector3(-width / 2, point.y, point.x))
	var shape := ConvexPolygonShape3D.new()
	shape.points = left + right
	add_collision(body, shape, Vector3.ZERO)

	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for i in profile.size():
		surface.add_triangle_fan([left[i - 1], left[i], right[i], right[i - 1]])
	surface.add_triangle_fan(right)
	left.reverse()
	surface.add_triangle_fan(left)
	surface.generate_normals()
	_add_mesh(body, surface.commit(), material)


static func add_collision(body: CollisionObject3D, shape: Shape3D, centre: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = centre
	body.add_child(collision)


## Moves the vertices instead of the node, so that the grid lines of neighbouring pieces meet.
static func _shifted(mesh: Mesh, offset: Vector3) -> Mesh:
	var surface := SurfaceTool.new()
	surface.append_from(mesh, 0, Transform3D(Basis.IDENTITY, offset))
	return surface.commit()


static func _add_mesh(parent: Node3D, mesh: Mesh, material: Material) -> void:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	parent.add_child(instance)
