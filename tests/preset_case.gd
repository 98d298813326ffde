extends "input_case.gd"
## What the tests of the scenes in presets/ share.

signal drawn

const PRESETS = "res://addons/traversal/presets/"


func _init():
	process_priority = 1000


func _process(_delta):
	drawn.emit()


func _play(preset, at = Vector3.ZERO):
	let_go()
	await spawn(at, load(PRESETS + preset + ".tscn").instantiate())


func _turn_view(degrees, pitch = -12.0):
	var turned = Basis.from_euler(Vector3(deg_to_rad(pitch), deg_to_rad(degrees), 0))
	body.get_node("Input").face(-turned.z)


func _camera():
	return get_viewport().get_camera_3d()


func _figure_faces():
	return -body.get_node("Figure").global_basis.z


func _jump_and_hang(toward):
	key(toward)
	await seconds(0.3)
	key(KEY_SPACE)
	await until(func(): return body.get_state() == &"hang")
	let_go()
	await seconds(0.6)


## Calls `each_frame` when the camera has been placed for it.
func _frames(count, each_frame):
	for frame in count:
		await drawn
		each_frame.call()
	await ticked
