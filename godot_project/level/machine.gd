@tool
class_name Machine
extends AnimatableBody3D
## A door or a lift. It goes to its second stop while someone is in its sensor, and then back.
## An NPC can ask for either stop.

## Seconds for which it stays at a stop that is no longer wanted.
const PATIENCE := 2.0

var sensor := Area3D.new()
var mechanism := TraversalMechanism3D.new()
## Seconds for which someone has to be in the sensor.
var delay := 0.0

var _speed: float
var _goal := 0
var _seconds_left := 0.0
var _seconds_sensed := 0.0


func _init(travel := Vector3.UP, speed := 1.0) -> void:
	_speed = speed
	sensor.collision_layer = 0
	mechanism.stops = [Transform3D.IDENTITY, Transform3D.IDENTITY.translated(travel)]
	mechanism.requested.connect(func(stop: int, _agent: Node) -> void: go_to(stop))
	add_child(mechanism)


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	var is_sensed := sensor.get_overlapping_bodies().any(_is_character)
	_seconds_sensed = _seconds_sensed + delta if is_sensed else 0.0
	if mechanism.get_current_stop() == _goal:
		_seconds_left -= delta
		if _seconds_sensed > delay:
			go_to(1)
		elif _seconds_left < 0 and not is_sensed:
			go_to(0)
	position = position.move_toward(mechanism.stops[_goal].origin, _speed * delta)


func go_to(stop: int) -> void:
	_goal = stop
	_seconds_left = PATIENCE
	_seconds_sensed = 0.0


func return_to_start() -> void:
	go_to(0)


func _is_character(body: Node3D) -> bool:
	return body is TraversalBody3D
