extends TraversalBody3D
## Walks round a list of waypoints, and climbs whatever is in the way.

signal waypoint_reached(index: int)

## The places to visit, in order and over again.
@export var waypoints: Array[Node3D] = []
## How near the feet have to come to a waypoint.
@export_range(0.1, 3.0, 0.1, "suffix:m") var arrival_distance: float = 0.5

var _next: int = 0


func _ready() -> void:
	before_tick.connect(_steer)


func _steer(_delta: float) -> void:
	if waypoints.is_empty():
		return
	var way := waypoints[_next].global_position - global_position
	if way.length() < arrival_distance:
		waypoint_reached.emit(_next)
		_next = (_next + 1) % waypoints.size()

	move_direction = way.slide(up_direction).normalized()
	look_direction = move_direction
	if is_on_wall() and not is_traversing():
		try_traverse()
