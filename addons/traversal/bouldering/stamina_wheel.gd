extends Node2D
## A ring beside the climber that empties, and turns from green to red, as the stamina drains.

## Metres from the torso, across and up the view: clear of an outstretched arm.
const BESIDE := Vector3(-1.15, 0.5, 0.0)
## Pixels.
const RADIUS: float = 24.0
const WIDTH: float = 11.0
const RIM: float = 5.0
const POINTS: int = 48
const FRESH_HUE: float = 0.36
const TRACK := Color(0.09, 0.11, 0.16, 0.8)

@onready var _climber: LimbClimber3D = $"../.."
@onready var _camera: Camera3D = $"../../Camera"


func _process(_delta: float) -> void:
	visible = _camera.current and _climber.is_climbing()
	if visible:
		var place := _climber.get_torso_transform().origin + _camera.global_basis * BESIDE
		position = _camera.unproject_position(place)
		queue_redraw()


func _draw() -> void:
	var share := _climber.stamina
	var colour := Color.from_hsv(FRESH_HUE * share, 0.75, 0.92)
	draw_circle(Vector2.ZERO, RADIUS, TRACK, false, WIDTH + RIM, true)
	draw_arc(Vector2.ZERO, RADIUS, -PI / 2.0, TAU * share - PI / 2.0, POINTS, colour, WIDTH, true)
