extends Camera3D
## Looks at the parent [TraversalBody3D] from +Z, and shows more of the way that it faces.

## Metres from the body's plane to the camera.
@export_range(2.0, 40.0, 0.1, "or_greater", "suffix:m") var distance: float = 12.0
## Metres that the middle of the view is ahead of the body.
@export_range(0.0, 8.0, 0.1, "or_greater", "suffix:m") var lead: float = 1.5
## Metres that the body may rise or fall before the view follows, so that a jump does not move it.
@export_range(0.0, 4.0, 0.1, "or_greater", "suffix:m") var slack: float = 1.2
## Seconds to get nine tenths of the way to a new lead or a new floor.
@export_range(0.01, 3.0, 0.01, "suffix:s") var follow_time: float = 0.9

var _ahead: float = 0.0
var _height: float = 0.0

@onready var _body: TraversalBody3D = get_parent()


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	top_level = true
	process_priority = 100
	_body.teleport_finished.connect(_cut.unbind(1))
	_body.state_loaded.connect(_follow_load)
	_cut()


func _process(delta: float) -> void:
	var feet := _body.get_visual_transform().origin
	var share := 1.0 - pow(0.1, delta / follow_time)
	_ahead = lerpf(_ahead, signf(_body.look_direction.x) * lead, share)
	if _body.get_support() != &"air" or is_inf(delta):
		_height = lerpf(_height, feet.y, share)
	_height = clampf(_height, feet.y - slack, feet.y + slack)
	var middle := Vector3(feet.x + _ahead, _height + _body.standing_height, feet.z)
	global_transform = Transform3D(Basis.IDENTITY, middle + Vector3.BACK * distance)


func _cut() -> void:
	if is_inside_tree():
		_process(INF)


## In a running game the next frame follows it.
func _follow_load() -> void:
	if not can_process():
		_cut()
