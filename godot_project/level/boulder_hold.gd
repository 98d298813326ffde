@tool
class_name BoulderHold
extends ClimbPoint3D
## A bouldering hold that can be seen: its shape tells its type, and its colour its problem.

const JUG := preload("res://addons/traversal/bouldering/holds/jug.tres")
const CRIMP := preload("res://addons/traversal/bouldering/holds/crimp.tres")
const SLOPER := preload("res://addons/traversal/bouldering/holds/sloper.tres")
const FOOTHOLD := preload("res://addons/traversal/bouldering/holds/foothold.tres")
const CRUMBLING := preload("res://addons/traversal/bouldering/holds/crumbling.tres")


func _init(type: ClimbHoldType = JUG, colour := Palette.PAPER) -> void:
	hold_type = type
	can_hang = false
	match type:
		JUG:
			_add_lump(Vector3(0.2, 0.15, 0.11), Vector3(0, -0.035, 0), colour.darkened(0.15), 9)
			_add_lump(Vector3(0.26, 0.07, 0.15), Vector3(0, 0.01, 0.005), colour, 9)
		CRIMP:
			var edge := AABB(Vector3(-0.09, -0.015, 0), Vector3(0.18, 0.03, 0.035))
			Shapes.add_visible_box(self, edge, Palette.plain(colour))
		SLOPER:
			_add_lump(Vector3(0.3, 0.26, 0.12), Vector3(0, -0.03, 0), colour, 24)
		FOOTHOLD:
			_add_lump(Vector3(0.11, 0.07, 0.11), Vector3(0, -0.02, 0), colour.darkened(0.2), 5)
		CRUMBLING:
			for piece: Vector2 in [Vector2(-0.06, 0), Vector2(0.06, 0.01), Vector2(0, -0.06)]:
				var at := Vector3(piece.x, piece.y, 0)
				_add_lump(Vector3.ONE * 0.12, at, colour.lerp(Palette.CRATE, 0.35), 4)


## Brings it back if it has crumbled.
func return_to_start() -> void:
	show()


## Writes on the wall under it, as route setters mark a start and a finish.
func tag(text: String) -> void:
	var label := Label3D.new()
	label.text = text
	label.modulate = Palette.INK
	label.outline_size = 0
	label.pixel_size = 0.0024
	label.position = Vector3(0, -0.18, 0.01)
	add_child(label)


func _add_lump(size: Vector3, at: Vector3, colour: Color, facets: int) -> void:
	var sphere := SphereMesh.new()
	sphere.radial_segments = facets
	sphere.rings = facets - 3
	var lump := MeshInstance3D.new()
	lump.mesh = sphere
	lump.material_override = Palette.plain(colour)
	lump.transform = Transform3D(Basis.from_scale(size), at)
	add_child(lump)
