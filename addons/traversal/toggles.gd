extends RefCounted
## Buttons that one press switches on, and the next switches off.

var _is_down: Dictionary[StringName, bool] = {}
var _is_on: Dictionary[StringName, bool] = {}
## The physics frame of the last switch, which the body may not have had a tick for yet.
var _switched_in_frame: int = -1


## Whether the body's `button` is held or, if it `toggles`, switched on.
func read(button: StringName, is_down: bool, toggles: bool) -> bool:
	var is_pressed: bool = is_down and not _is_down.get(button, false)
	_is_down[button] = is_down
	if not toggles:
		_is_on.erase(button)
		return is_down
	if is_pressed:
		_switched_in_frame = Engine.get_physics_frames()
	_is_on[button] = _is_on.get(button, false) != is_pressed
	return _is_on[button]


## Switches `button` as it was in the body's last tick, which a load may have changed.
func take_from(body: TraversalBody3D, button: StringName) -> void:
	if not (Engine.is_in_physics_frame() and Engine.get_physics_frames() == _switched_in_frame):
		_is_on[button] = body.was_held(button)
		body.set_button(button, _is_on[button])


func clear() -> void:
	_is_on.clear()
