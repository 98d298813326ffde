extends RefCounted
## What lies between an orbit's pivot and its camera, and in the camera's own way.

## Metres from the line of sight to each side of it. A prop under twice this wide is thin.
const HALF_WIDTH: float = 0.25
const CORNERS: Array[Vector2] = [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, -1), Vector2(1, 1)]
## Metres between the places that are tried for a camera that has run into something.
const STEP: float = 0.05

var _boom: SpringArm3D
var _ray := PhysicsRayQueryParameters3D.new()
var _lens := PhysicsShapeQueryParameters3D.new()


func _init(boom: SpringArm3D, body: TraversalBody3D) -> void:
	_boom = boom
	_ray.hit_from_inside = true
	_ray.exclude = [body.get_rid()]
	_lens.exclude = [body.get_rid()]


## Whether something wide is in front of a camera that is `length` metres along the boom.
func is_hidden(length: float) -> bool:
	return _count_blocked(1.0, length) == CORNERS.size()


## The furthest that a camera at `from` can go along the boom, up to `length`, without passing into
## anything wide. The first `room` metres are known to be free.
func reachable(from: Vector3, room: float, length: float) -> float:
	if _count_blocked(0.0, length + HALF_WIDTH) == 0:
		return length
	_lens.shape = _boom.shape
	_lens.collision_mask = _boom.collision_mask
	while length > room:
		var place := _boom.to_global(Vector3.BACK * length)
		_lens.transform.origin = place
		if not _is_blocked(from, place) and _space().intersect_shape(_lens, 1).is_empty():
			return length
		length -= STEP
	return room


## Of the rays to the corners round the camera. They start `spread` times as far apart.
func _count_blocked(spread: float, length: float) -> int:
	var count := 0
	for corner: Vector2 in CORNERS:
		var aside := Vector3(corner.x, corner.y, 0.0) * HALF_WIDTH
		var end := _boom.to_global(aside + Vector3.BACK * length)
		count += int(_is_blocked(_boom.to_global(aside * spread), end))
	return count


func _is_blocked(from: Vector3, to: Vector3) -> bool:
	_ray.collision_mask = _boom.collision_mask
	_ray.from = from
	_ray.to = to
	return not _space().intersect_ray(_ray).is_empty()


func _space() -> PhysicsDirectSpaceState3D:
	return _boom.get_world_3d().direct_space_state
