extends RefCounted
## Measures a viewport for fingers, in the units of its canvas.

## The most inches that controls are laid out for. On a larger screen they grow no further.
const HAND_SPAN: float = 4.0

## Gives the part of the display that no notch or rounded corner covers, in its pixels.
static var display_safe_area: Callable = (
	DisplayServer.get_display_safe_area if OS.has_feature("mobile") else Callable()
)


static func safe_area(viewport: Viewport) -> Rect2:
	var whole := viewport.get_visible_rect()
	if not display_safe_area.is_valid():
		return whole
	var area := Rect2(display_safe_area.call() as Rect2i)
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
		return absf(event.axis_value) > 0.5
	return event.is_pressed() and (event is InputEventKey or event is InputEventJoypadButton)


static func _to_window(viewport: Viewport) -> Transform2D:
	var is_placed := viewport is Window or viewport.get_parent() is SubViewportContainer
	return viewport.get_screen_transform() if is_placed else Transform2D.IDENTITY
