@tool
class_name Crate
extends Prop
## A loose wooden box with its origin in the middle of its underside.

const BATTEN_WIDTH := 0.09
## Metres that the battens stand proud, to keep them from flickering through the boards.
const BATTEN_RELIEF := 0.006
const FRICTION := 0.5


func _init(size := Vector3.ONE, kilograms := 20.0) -> void:
	mass = kilograms
	physics_material_override = PhysicsMaterial.new()
	physics_material_override.friction = FRICTION
	dress(self, size)


## Gives any body a crate's shape and look.
static func dress(body: PhysicsBody3D, size: Vector3) -> void:
	var bounds := AABB(Vector3(-size.x / 2, 0, -size.z / 2), size)
	Shapes.add_box(body, bounds, Palette.grid(Palette.CRATE))
	var dark_wood := Palette.plain(Palette.CRATE.darkened(0.3))
	var centre_lines := bounds.grow(BATTEN_RELIEF - BATTEN_WIDTH / 2)
	for edge in 12:
		var axis := edge % 3
		var from := centre_lines.position
		from[(axis + 1) % 3] += centre_lines.size[(axis + 1) % 3] * (edge & 1)
		from[(axis + 2) % 3] += centre_lines.size[(axis + 2) % 3] * (edge >> 1 & 1)
		var batten := AABB(from, Vector3.ZERO)
		batten.size[axis] = centre_lines.size[axis]
		Shapes.add_visible_box(body, batten.grow(BATTEN_WIDTH / 2), dark_wood)
