extends "input_case.gd"
## What the tests of weight, slopes, planets, lines and slots share.

const FLIP = Vector3(1, 1, -1)


## Clears the last level, and sets the tick rate.
func afresh(rate = 60, has_ground = true):
	get_children().map(func(child): child.free())
	if has_ground:
		ground = block(Vector3(-40, -1, -40), Vector3(40, 0, 80))
	await set_rate(rate)


func spawn_with(settings, at = Vector3.ZERO, made = TraversalBody3D.new()):
	for setting in settings:
		made[setting] = settings[setting]
	await spawn(at, made)


func note_states():
	var states = []
	body.state_changed.connect(func(_from, to): states.append(to))
	return states


func loose(mass, low, high):
	var made = RigidBody3D.new()
	made.mass = mass
	return block(low, high, made)


func ball(radius, at, solid = StaticBody3D.new()):
	solid.add_child(collider_of(SphereShape3D.new()))
	solid.get_child(0).shape.radius = radius
	solid.position = at
	add_child(solid)
	return solid


func planet(radius, at = Vector3.ZERO, reach = 3.0):
	ball(radius, at)
	var field = ball(radius * reach, at, Area3D.new())
	field.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	field.gravity_point = true
	field.gravity_point_center = Vector3.ZERO
	return field


## It falls ahead from `height` at the origin, to `foot`, over a wall that is as high as that.
func slope(degrees, height, foot = 0.0):
	var run = (height - foot) / tan(deg_to_rad(degrees))
	var shape = ConvexPolygonShape3D.new()
	var corners = []
	for right in [-30, 30]:
		for corner in [Vector2(0, -1), Vector2(0, height), Vector2(run, foot), Vector2(run, -1)]:
			corners.append(Vector3(right, corner.y, -corner.x))
	shape.points = corners
	var solid = StaticBody3D.new()
	solid.add_child(collider_of(shape))
	add_child(solid)
	return run


func rail(kind, points, parent = self):
	var made = ClimbRail3D.new()
	made.kind = kind
	made.curve = Curve3D.new()
	points.map(func(point): made.curve.add_point(point * FLIP))
	parent.add_child(made)
	return made


func aim_at(point):
	body.look_direction = body.to_global(body.get_eye_position()).direction_to(point * FLIP)


## Whether any straight part of the held line is in the level, but for its knot.
func is_line_in_level():
	var points = body.get_line_points()
	for index in range(1, points.size()):
		var to = points[index - 1].move_toward(points[index], 0.35 if index == 1 else 0.0)
		var ray = PhysicsRayQueryParameters3D.create(points[index], to, 1, [body.get_rid()])
		if get_world_3d().direct_space_state.intersect_ray(ray):
			return true
	return false
