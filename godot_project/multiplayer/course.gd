@tool
class_name NetCourse
extends Station
## The level that both processes build. Saved states find nodes by path, so every piece is named.

## Metres along the course.
const FENCE := 6.0
const BLOCK := 9.0
const WALL := 15.0
## Where the server shoves the body, which the client cannot predict.
const PAD := AABB(Vector3(-1.5, -0.1, 0), Vector3(3, 0.3, 1))


func _ready() -> void:
	paint(Palette.GROUND)
	block(Vector3(-30, -2, -30), Vector3(30, 0, 40)).name = "Ground"
	marking(Rect2(PAD.position.x, PAD.position.z, PAD.size.x, PAD.size.z), Palette.REFUSAL)
	paint(Palette.VAULT)
	wall(1.1, 0.04, FENCE).name = "Fence"
	paint(Palette.MANTLE)
	wall(1.5, 2.5, BLOCK).name = "Block"
	paint(Palette.STRUCTURE)
	var tall := wall(5, 2.5, WALL)
	tall.name = "Wall"
	var low := Holds.add(tall, Vector3(0, 2.4, WALL))
	var high := Holds.add(tall, Vector3(0, 3.3, WALL))
	low.name = "Low"
	high.name = "High"
	low.link_to(high, Vector2(0, 1), &"move", true)
