class_name Follower
extends TraversalBody3D
## Follows a node along a NavigationAgent3D's path, and climbs where the path takes a link.

## Metres from the target at which it stops.
const PERSONAL_SPACE := 1.5
## Metres that the target moves before the path is found again.
const REPATH_DISTANCE := 0.5

## Null to stand still.
var target: Node3D

var _agent := NavigationAgent3D.new()
var _crossing: LinkCrossing
var _needs_path := true

@onready var _start := transform


func _ready() -> void:
	# A baked mesh floats up to two cells above the floor, and the agent measures in 3D.
	_agent.path_height_offset = 0.35
	_agent.path_desired_distance = 0.4
	_agent.link_reached.connect(_on_link_reached)
	add_child(_agent)
	before_tick.connect(_think)


func return_to_start() -> void:
	cancel_traversal()
	transform = _start
	velocity = Vector3.ZERO
	reset_physics_interpolation()
	_crossing = null
	_needs_path = true


func has_arrived() -> bool:
	return (
		target != null
		and _crossing == null
		and is_on_floor()
		and global_position.distance_to(target.global_position) < PERSONAL_SPACE
	)


func _think(delta: float) -> void:
	move_direction = Vector3.ZERO
	wants_jump = false
	if _crossing:
		if not _crossing.steer(self, delta):
			_crossing = null
			_needs_path = true
	elif target and not has_arrived():
		_follow_path()


func _follow_path() -> void:
	var goal := target.global_position
	if (
		is_on_floor()
		and (_needs_path or goal.distance_to(_agent.target_position) > REPATH_DISTANCE)
	):
		_agent.target_position = goal
		_needs_path = false
	var next := _agent.get_next_path_position()
	if _agent.is_navigation_finished():
		# The links may not have reached the map yet.
		_needs_path = true
	elif not _crossing:
		move_direction = (next - global_position).slide(Vector3.UP).normalized()
		look_direction = move_direction


func _on_link_reached(details: Dictionary) -> void:
	if not _crossing:
		_crossing = LinkCrossing.new(details.owner)
