class_name Reticle
extends Control
## A broken ring that closes around the crosshair when the hook would hit.

## Pixels.
const CLOSED_RADIUS := 12.0
const OPEN_RADIUS := 20.0
const CLOSING_SECONDS := 0.1
const ARC_COUNT := 4
const COLOUR := Color("ffd08a")

var body: TraversalBody3D

var _would_hit := false
var _closed := 0.0


## Asked in the physics tick, where queries are safe.
func _physics_process(_delta: float) -> void:
	_would_hit = not body.is_traversing() and not body.find_grapple_target().is_empty()


func _process(delta: float) -> void:
	_closed = move_toward(_closed, float(_would_hit), delta / CLOSING_SECONDS)
	modulate.a = _closed
	queue_redraw()


func _draw() -> void:
	var radius := lerpf(OPEN_RADIUS, CLOSED_RADIUS, _closed)
	for arc in ARC_COUNT:
		var from := TAU * (arc + 0.2) / ARC_COUNT
		var to := TAU * (arc + 0.8) / ARC_COUNT
		draw_arc(Vector2.ZERO, radius, from, to, 8, Color(Palette.INK, 0.6), 3.5, true)
		draw_arc(Vector2.ZERO, radius, from, to, 8, COLOUR, 1.5, true)
