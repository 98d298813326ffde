extends PanelContainer
## A panel down the left of the screen, or along the bottom of an upright one, within the safe area.

const Screen := preload("../../touch/screen.gd")

## The share of an upright screen that it covers, and its height there before it is scaled.
const UPRIGHT_SHARE: float = 0.5
const UPRIGHT_HEIGHT: float = 600.0
## For fingers it is scaled up by as much as this, if there is room.
const FINGER_SCALE: float = 1.3


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	minimum_size_changed.connect(_fit, CONNECT_DEFERRED)
	_fit()


func _fit() -> void:
	if not is_inside_tree():
		return
	var area := Screen.safe_area(get_viewport())
	var least := get_combined_minimum_size()
	var factor := FINGER_SCALE if DisplayServer.is_touchscreen_available() else 1.0
	var is_upright := area.size.y > area.size.x
	if is_upright:
		area = area.grow_side(SIDE_TOP, (UPRIGHT_SHARE - 1.0) * area.size.y)
		factor = minf(area.size.y / UPRIGHT_HEIGHT, area.size.x / least.x)
	factor = minf(factor, area.size.y / least.y)
	scale = Vector2.ONE * factor
	position = area.position
	size = Vector2(area.size.x / factor if is_upright else least.x, area.size.y / factor)
