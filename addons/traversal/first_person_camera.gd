extends Camera3D
## Looks from the eyes of the parent [TraversalBody3D], along its look direction.

@onready var _body := get_parent() as TraversalBody3D


func _process(_delta: float) -> void:
	var look := _body.look_direction if _body.look_direction else -_body.global_basis.z
	global_position = _body.get_global_transform_interpolated() * _body.get_eye_position()
	global_basis = Basis.looking_at(look, _body.up_direction)
