class_name NpcChase
extends Area3D
## Sets a Follower on any player who is in its yard.

const HUMANOID := preload("res://addons/traversal/humanoid/humanoid.tscn")

## Metres, in the station's frame.
const START := Vector3(-2, 0.02, 1)

var follower := Follower.new()

var _yard: Yard


func _init(bounds := AABB()) -> void:
	var box := BoxShape3D.new()
	box.size = bounds.size
	Shapes.add_collision(self, box, bounds.get_center())
	collision_layer = 0
	_yard = Yard.new(bounds)
	follower.position = START
	# On no layer, so that it is never in the player's way.
	follower.collision_layer = 0
	body_entered.connect(_on_entered)
	body_exited.connect(_on_exited)


func set_up(station: Station) -> void:
	follower.add_child(HUMANOID.instantiate())
	for node: Node in [self, _yard, follower]:
		station.add_child(node)


func _on_entered(body: Node3D) -> void:
	if body is not TraversalBody3D:
		return
	follower.target = body
	follower.add_collision_exception_with(body)
	# Left until the first visit, so that the gym starts no slower.
	if not _yard.navigation_mesh:
		_yard.chart.call_deferred(follower)


func _on_exited(body: Node3D) -> void:
	if body == follower.target:
		follower.target = null
