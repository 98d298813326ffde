@tool
class_name Water
extends Area3D
## A box of water with a rippling surface.

## The addon's default water_group.
const GROUP := &"water"
const RIPPLES := preload("water.gdshader")

var _bounds: AABB


func _init(bounds := AABB(Vector3.ZERO, Vector3.ONE)) -> void:
	_bounds = bounds
	add_to_group(GROUP)
	var shape := BoxShape3D.new()
	shape.size = bounds.size
	Shapes.add_collision(self, shape, bounds.get_center())

	var plane := PlaneMesh.new()
	plane.size = Vector2(bounds.size.x, bounds.size.z)
	var material := ShaderMaterial.new()
	material.shader = RIPPLES
	var surface := MeshInstance3D.new()
	surface.mesh = plane
	surface.material_override = material
	surface.position = bounds.get_center() + Vector3.UP * bounds.size.y / 2
	add_child(surface)


func contains(point: Vector3) -> bool:
	return _bounds.has_point(to_local(point))
