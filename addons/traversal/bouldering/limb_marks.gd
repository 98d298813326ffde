extends Node2D
## Rings the limb that the mouse would pick up, and joins each dragged limb to its target.

const MousePlayScript := preload("mouse_play.gd")

## Pixels.
const RING_RADIUS: float = 24.0
const DOT_RADIUS: float = 4.0
const LINE_WIDTH: float = 2.0
const COLOUR := Color(1.0, 1.0, 1.0, 0.9)
const OUTLINE := Color(0.09, 0.11, 0.16, 0.5)

@onready var _figure: Node3D = $"../../Figure"
@onready var _camera: Camera3D = $"../../Camera"
@onready var _mouse: Node = $"../../Mouse"
@onready var _gamepad: Node = $"../../Gamepad"


func _process(_delta: float) -> void:
	visible = _camera.current
	queue_redraw()


func _draw() -> void:
	for limb: int in _gamepad.targets:
		_draw_pull(limb, _camera.unproject_position(_gamepad.targets[limb]))
	var hovered: int = _mouse.find_limb_under_pointer()
	if _mouse.dragged != MousePlayScript.NO_LIMB:
		_draw_pull(_mouse.dragged, _mouse.pointer)
	elif hovered != MousePlayScript.NO_LIMB:
		_draw_ring(_on_screen(hovered))


func _draw_pull(limb: int, target: Vector2) -> void:
	var end := _on_screen(limb)
	_draw_ring(end)
	if end.distance_to(target) > RING_RADIUS:
		draw_line(end.move_toward(target, RING_RADIUS), target, COLOUR, LINE_WIDTH, true)
		draw_circle(target, DOT_RADIUS, COLOUR, true, -1.0, true)


func _draw_ring(centre: Vector2) -> void:
	draw_circle(centre, RING_RADIUS, OUTLINE, false, LINE_WIDTH * 2.0, true)
	draw_circle(centre, RING_RADIUS, COLOUR, false, LINE_WIDTH, true)


func _on_screen(limb: int) -> Vector2:
	return _camera.unproject_position(_figure.get_end(limb))
