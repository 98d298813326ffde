extends RefCounted
## Remembers the intent that a player's input gave a body, to take it back when the input stops.

const AT_REST: Dictionary[StringName, Variant] = {
	&"move_direction": Vector3.ZERO,
	&"climb_direction": Vector2.ZERO,
	&"wants_jump": false,
	&"wants_sprint": false,
	&"wants_crouch": false,
	&"wants_dash": false,
	&"wants_grapple": false,
}

var _values: Dictionary[StringName, Variant] = {}


func is_empty() -> bool:
	return _values.is_empty()


func note(body: TraversalBody3D) -> void:
	for property: StringName in AT_REST:
		_values[property] = body.get(property)


## Leaves alone each value that a script has changed since [method note].
func take_back(body: TraversalBody3D) -> void:
	for property: StringName in _values:
		if body.get(property) == _values[property]:
			body.set(property, AT_REST[property])
	forget()


func forget() -> void:
	_values.clear()
