extends Node
## Press near a hand or foot, drag it, and let go over a hold.

const FigureScript := preload("figure.gd")

const NO_LIMB: int = -1

## How near to a hand or foot a press has to be to pick it up.
@export_range(0.05, 1.0, 0.01, "suffix:m") var pick_radius: float = 0.3

## The limb that is being dragged.
var dragged: int = NO_LIMB
## In the viewport's pixels.
var pointer: Vector2 = Vector2.ZERO

@onready var _climber: LimbClimber3D = get_parent()
@onready var _figure: Node3D = $"../Figure"
@onready var _camera: Camera3D = $"../Camera"


func _ready() -> void:
	_climber.attempt_started.connect(_pick_up.bind(NO_LIMB).unbind(1))


func _physics_process(_delta: float) -> void:
	if not _climber.is_climbing():
		_pick_up(NO_LIMB)
	elif dragged != NO_LIMB:
		_climber.drag(dragged, _camera.find_wall_point(pointer, dragged))


func _input(event: InputEvent) -> void:
	# Not left to _unhandled_input, where a drag that ends over a Control would never end.
	if event is InputEventMouse:
		pointer = event.position
	if _is_left_button(event) and event.is_released() and dragged != NO_LIMB:
		_climber.release(dragged)
		_pick_up(NO_LIMB)


func _unhandled_input(event: InputEvent) -> void:
	if _is_left_button(event) and event.is_pressed() and dragged == NO_LIMB:
		_pick_up(find_limb_under_pointer())


## The limb that a press would pick up, or [constant NO_LIMB].
func find_limb_under_pointer() -> int:
	if not _climber.is_playing() or not _climber.is_climbing():
		return NO_LIMB
	var from := _camera.project_ray_origin(pointer)
	var way := _camera.project_ray_normal(pointer)
	var nearest := NO_LIMB
	var least := pick_radius
	for limb: int in FigureScript.LIMB_COUNT:
		var miss: float = (_figure.get_end(limb) - from).slide(way).length()
		if miss < least:
			nearest = limb
			least = miss
	return nearest


func _pick_up(limb: int) -> void:
	dragged = limb
	_camera.is_held_still = limb != NO_LIMB


static func _is_left_button(event: InputEvent) -> bool:
	return event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
