extends "case.gd"
## What the tests of hanging share.

## Godot's own Vector2.UP points along -Y.
const UP = Vector2(0, 1)


## `at` is (right, up, ahead). The grip faces back along -ahead, turned left by `degrees`.
func grip(at, degrees = 0.0, parent = self):
	var point = ClimbPoint3D.new()
	parent.add_child(point)
	point.global_position = at * Vector3(1, 1, -1)
	point.rotation_degrees.y = degrees
	return point


func catch(from = Vector3.ZERO, new_body = TraversalBody3D.new()):
	await spawn(from, new_body)
	body.wants_jump = true
	await until(func(): return body.get_phase() == &"hold")
	body.wants_jump = false
	body.grip_released.connect(func(_point, why): heard.append("released:" + why))
	heard.clear()


## Taps a direction, and waits until the body is at rest again.
func go(direction):
	body.climb_direction = direction
	await ticked
	body.climb_direction = Vector2.ZERO
	while body.get_phase() in [&"shimmy", &"leap"] or body.is_traversing():
		await ticked
		check(not is_inside(), "inside at %s" % body.position)


func hangs_from(point):
	same(body.get_climb_point(), point)
	near(body.global_position, point.to_global(Vector3(0, -1.9, 0.37)), 0.03)
	near(body.global_basis.z, point.global_basis.z, 0.01)
