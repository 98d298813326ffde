extends RefCounted
## Borrows the view, the mouse and a body's input, and remembers how to give them back.

const BodyInput := preload("../traversal_input.gd")

var _camera: Camera3D
var _previous_camera: Camera3D
var _mouse_mode: Input.MouseMode = Input.mouse_mode
var _body: TraversalBody3D
var _body_was_visible: bool
var _input: Node
var _input_mode: Node.ProcessMode


## `body` may be null.
func _init(camera: Camera3D, body: TraversalBody3D, toward_wall: Vector3) -> void:
	_camera = camera
	_previous_camera = camera.get_viewport().get_camera_3d()
	camera.make_current()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	if body:
		_take(body, toward_wall)


func give_back() -> void:
	Input.mouse_mode = _mouse_mode
	_camera.clear_current(false)
	if is_instance_valid(_previous_camera) and _previous_camera.is_inside_tree():
		_previous_camera.make_current()
	if is_instance_valid(_body):
		_body.visible = _body_was_visible
	if is_instance_valid(_input):
		_input.process_mode = _input_mode


func _take(body: TraversalBody3D, toward_wall: Vector3) -> void:
	_body = body
	_body_was_visible = body.visible
	# The figure stands in for the body's own model or hands.
	body.hide()
	for child: Node in body.get_children():
		if is_instance_of(child, BodyInput):
			_input = child
	if _input == null:
		return
	_input_mode = _input.process_mode
	_input.process_mode = Node.PROCESS_MODE_DISABLED
	_input.face(toward_wall)
	# A paused input would leave the intent as it last was.
	body.clear_intent()
