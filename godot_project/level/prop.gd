@tool
class_name Prop
extends RigidBody3D
## A loose thing that goes back to its place when its station is visited.

var start_velocity := Vector3.ZERO

@onready var _home := transform


func return_to_start() -> void:
	transform = _home
	linear_velocity = (get_parent() as Node3D).global_basis * start_velocity
	angular_velocity = Vector3.ZERO
	reset_physics_interpolation()
