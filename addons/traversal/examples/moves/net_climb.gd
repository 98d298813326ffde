extends TraversalMove
## Walk into a body that is in the group `nets` to climb it. Crouch lets go.
##
## Its traits make it a ladder to the controls, the camera and the animator.

## In metres per second.
@export var speed: float = 2.0


func _init() -> void:
	state_name = &"net"
	external_velocity_enabled = false
	trait_support = &"hold"
	trait_technique = &"ladder"
	trait_camera = &"ladder"
	trait_climbs = true
	trait_crouch_lets_go = true


func _should_start() -> bool:
	var body := get_body()
	var is_asking := body.climb_direction.y > 0.5 and not is_held(&"crouch")
	return is_asking and not _find_net(body.move_direction).is_empty()


func _start() -> void:
	memory.outward = _find_net(get_body().move_direction).get("normal", Vector3.ZERO)
	held_wall_normal = memory.outward


func _tick(delta: float) -> bool:
	var body := get_body()
	var stick := body.climb_direction
	var outward: Vector3 = memory.outward
	if is_held(&"crouch") or _find_net(-outward).is_empty():
		return false
	if stick.y > 0.0 and body.find_traversal() and body.try_traverse():
		return true
	var right := body.up_direction.cross(outward)
	move((right * stick.x + body.up_direction * stick.y) * speed, delta)
	return stick.y >= 0.0 or not body.is_on_floor()


func _find_net(direction: Vector3) -> Dictionary:
	var wall := find_wall(direction, 0.1) if direction else {}
	var solid: Node = wall.get("collider")
	return wall if solid and solid.is_in_group(&"nets") else {}
