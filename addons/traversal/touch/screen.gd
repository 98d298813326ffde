extends RefCounted
## Measures a viewport for fingers, in the units of its canvas.

## The most inches that controls are laid out for. On a larger screen they grow no further.
const HAND_SPAN: float = 4.0
## A stick that is tilted less than this may only be drifting.
const DELIBERATE_TILT: float = 0.5

## A window's metadata with a Rect2i of the display's pixels, to try a phone's notch on a desktop.
const SAFE_AREA := &"traversal_safe_area"


static func safe_area(viewport: Viewport) -> Rect2:
	var whole := viewport.get_visible_rect()
	var own := DisplayServer.get_display_safe_area() if OS.has_feature("mobile") else Rect2i()
	var area := Rect2(viewport.get_window().get_meta(SAFE_AREA, own) as Rect2i)
	area.position -= Vector2(DisplayServer.window_get_position())
	area = whole.intersection(_to_window(viewport).affine_inverse() * area)
	return area if area.has_area() else whole


## The length that the sizes of controls are shares of. On a phone it is the shorter side.
static func span(viewport: Viewport) -> float:
	var size := safe_area(viewport).size
	var inch := DisplayServer.screen_get_dpi() / _to_window(viewport).get_scale().x
	return minf(minf(size.x, size.y), HAND_SPAN * inch)


## Whether `event` shows that the player has turned to the keyboard or a gamepad.
static func is_from_keys(event: InputEvent) -> bool:
	if event is InputEventJoypadMotion:
		return absf(event.axis_value) > DELIBERATE_TILT
	return event.is_pressed() and (event is InputEventKey or event is InputEventJoypadButton)


static func _to_window(viewport: Viewport) -> Transform2D:
	var is_placed := viewport is Window or viewport.get_parent() is SubViewportContainer
	return viewport.get_screen_transform() if is_placed else Transform2D.IDENTITY
