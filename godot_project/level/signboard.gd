@tool
class_name Signboard
extends StaticBody3D
## A board with a heading and a note, read from its -Z side. Its origin is on its lower edge.

const THICKNESS := 0.06
## Label pixels in the board's height; the font sizes are in the same unit.
const PIXELS_HIGH := 256.0
const HEADING_SIZE := 76
const NOTE_SIZE := 46
## Metres beyond which the lettering is too small to be worth drawing, for a board 1 m high.
const READING_DISTANCE := 70.0


func _init(heading := "", note := "", colour := Palette.PAPER, size := Vector2.ONE) -> void:
	var board := AABB(Vector3(-size.x / 2, 0, 0), Vector3(size.x, size.y, THICKNESS))
	Shapes.add_box(self, board, Palette.plain(Palette.INK))
	var stripe := AABB(board.position + Vector3.UP * size.y, board.size * Vector3(1, 0.05, 1))
	Shapes.add_visible_box(self, stripe, Palette.plain(colour))
	_write(heading, HEADING_SIZE, colour.lightened(0.3), size, 0.78)
	_write(note, NOTE_SIZE, Palette.PAPER, size, 0.32)


func _write(text: String, font_size: int, colour: Color, size: Vector2, level: float) -> void:
	var label := Label3D.new()
	label.text = text
	label.font_size = font_size
	label.modulate = colour
	label.outline_size = 0
	label.line_spacing = -8
	label.pixel_size = size.y / PIXELS_HIGH
	label.width = 0.94 * size.x / label.pixel_size
	label.autowrap_mode = TextServer.AUTOWRAP_WORD
	label.double_sided = false
	label.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
	label.visibility_range_end = READING_DISTANCE * size.y
	label.position = Vector3(0, size.y * level, -0.01)
	label.rotation.y = PI
	add_child(label)
