@tool
class_name Gate
extends Area3D
## An arch that notices what passes through it. Its origin is on the floor, in the middle.

const OPENING := Vector3(Builder.WIDTH, 3.4, 0.2)
const POST := 0.12
const BANNER_HEIGHT := 0.8


func _init(heading := "", note := "", colour := Palette.PAPER) -> void:
	var shape := BoxShape3D.new()
	shape.size = OPENING
	Shapes.add_collision(self, shape, Vector3.UP * OPENING.y / 2)
	var banner := Signboard.new(heading, note, colour, Vector2(OPENING.x, BANNER_HEIGHT))
	banner.position.y = OPENING.y
	add_child(banner)
	for x: float in [-OPENING.x / 2 - POST, OPENING.x / 2]:
		var size := Vector3(POST, OPENING.y + BANNER_HEIGHT * 1.05, POST)
		Shapes.add_visible_box(self, AABB(Vector3(x, 0, -POST / 4), size), Palette.plain(colour))
