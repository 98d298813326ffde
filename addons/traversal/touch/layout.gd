extends RefCounted
## Where the stick and the buttons are. Lengths are shares of the screen's span.

const Screen := preload("screen.gd")

const STICK_RADIUS: float = 0.12
## From the corner to the middle of the resting stick, and of the first button.
const STICK_INSET: float = 0.22
const BUTTON_INSET: float = 0.16
const FIRST_RADIUS: float = 0.105
const BUTTON_RADIUS: float = 0.075
## The other buttons stand on quarter circles round the first.
const FIRST_RING: float = 0.23
const RING_GAP: float = 0.18

var area: Rect2
var span: float


func _init(viewport: Viewport) -> void:
	area = Screen.safe_area(viewport)
	span = Screen.span(viewport)


func stick_radius() -> float:
	return STICK_RADIUS * span


func stick_rest() -> Vector2:
	return Vector2(area.position.x, area.end.y) + Vector2(1.0, -1.0) * STICK_INSET * span


## The stick comes to a thumb anywhere in the lower left.
func is_for_stick(at: Vector2) -> bool:
	return at.x < area.get_center().x and at.y > area.end.y - maxf(0.6 * area.size.y, 0.5 * span)


func button_radius(index: int) -> float:
	return (FIRST_RADIUS if index == 0 else BUTTON_RADIUS) * span


func button_place(index: int) -> Vector2:
	var first := area.end - Vector2.ONE * BUTTON_INSET * span
	if index == 0:
		return first
	var ring: int = 0
	var seat := index - 1
	while seat >= ring + 3:
		seat -= ring + 3
		ring += 1
	# An outer ring fills from the top, away from the stick.
	var share := seat / (ring + 2.0)
	var way := Vector2.LEFT.rotated(PI / 2.0 * (share if ring == 0 else 1.0 - share))
	return first + way * (FIRST_RING + ring * RING_GAP) * span
