extends ColorRect
## Tints the picture while the camera is in water.


func _process(_delta: float) -> void:
	var eye := get_viewport().get_camera_3d().global_position
	var pools := get_tree().get_nodes_in_group(Water.GROUP)
	visible = pools.any(func(water: Water) -> bool: return water.contains(eye))
