extends Node3D
## What every test has: checks, a floor, level pieces and a body whose signals are recorded.
## The body starts at the origin and looks along -Z, which the pieces call "ahead".

signal ticked

const RATES = [30, 60, 144]

var faults = []
var checks = 0
var logged
var body: TraversalBody3D
## The body's signals in order, as "started", "cancelled:base_lost" and so on.
var heard = []
var ground


func _ready():
	process_physics_priority = 1000
	ground = block(Vector3(-40, -1, -40), Vector3(40, 0, 80))


func _physics_process(_delta):
	ticked.emit()


func check(condition, what = ""):
	checks += 1
	if not condition:
		var callers = get_stack().filter(func(frame): return "cases/" in frame.source)
		faults.append("%s (line %s)" % [what, callers[0].line if callers else "?"])


func same(value, expected, what = ""):
	check(value == expected, "%s %s is not %s" % [what, value, expected])


func near(value, expected, tolerance, what = ""):
	var error = (value - expected).length() if value is Vector3 else absf(value - expected)
	check(error <= tolerance, "%s %s is not within %s of %s" % [what, value, tolerance, expected])


## Expects exactly one message since the last call, with each of `words` in it.
func warned(words):
	var messages = logged.take()
	var matches = messages.size() == 1 and words.all(func(word): return word in messages[0])
	check(matches, "%s is not one message about %s" % [messages, words])


## A box between two corners, given as (right, up, ahead).
func block(low, high, solid = StaticBody3D.new()):
	var shape = BoxShape3D.new()
	shape.size = high - low
	solid.add_child(collider_of(shape))
	solid.position = (low + high) / 2 * Vector3(1, 1, -1)
	add_child(solid)
	return solid


func wall(height, distance = 0.6, depth = 4.0, solid = StaticBody3D.new()):
	return block(Vector3(-4, 0, distance), Vector3(4, height, distance + depth), solid)


## A wall with a rectangular hole through it.
func pierced(hole, top = 5.0, distance = 0.6, depth = 4.0):
	var back = distance + depth
	block(Vector3(-4, 0, distance), Vector3(hole.position.x, top, back))
	block(Vector3(hole.end.x, 0, distance), Vector3(4, top, back))
	block(Vector3(hole.position.x, hole.end.y, distance), Vector3(hole.end.x, top, back))
	if hole.position.y > 0:
		block(Vector3(hole.position.x, 0, distance), Vector3(hole.end.x, hole.position.y, back))


func collider_of(shape):
	var collider = CollisionShape3D.new()
	collider.shape = shape
	return collider


## Adds a body in place of the last one, and lets it settle.
func spawn(at = Vector3.ZERO, new_body = TraversalBody3D.new()):
	if is_instance_valid(body):
		body.free()
	body = new_body
	body.position = at + Vector3.UP * 0.005
	add_child(body)
	await seconds(0.1)
	heard = []
	body.traversal_started.connect(func(_plan): heard.append("started"))
	body.traversal_finished.connect(func(_plan): heard.append("finished"))
	body.traversal_cancelled.connect(func(_plan, why): heard.append("cancelled:" + why))
	body.traversal_refused.connect(func(why): heard.append("refused:" + why))
	body.jumped.connect(func(): heard.append("jumped"))


## Calls `each_tick` after every tick for that long.
func seconds(duration, each_tick = func(): pass):
	for tick in roundi(duration * Engine.physics_ticks_per_second):
		await ticked
		each_tick.call()


func until(condition, limit = 5.0):
	for tick in roundi(limit * Engine.physics_ticks_per_second):
		if condition.call():
			return
		await ticked
	check(false, "still waiting after %s s" % limit)


func climb():
	check(body.try_traverse(), "try_traverse() %s" % [heard])
	await until(func(): return not body.is_traversing())


func tap(button):
	body.set(button, true)
	await ticked
	body.set(button, false)


func set_rate(rate):
	Engine.physics_ticks_per_second = rate
	await ticked
	await ticked


func ahead():
	return -body.position.z


func speed():
	return body.velocity.slide(Vector3.UP).length()


## The collider that the body has in the physics server.
func capsule():
	return body.shape_owner_get_shape(body.get_shape_owners()[0], 0)


## Whether the body is more than `depth` into the level.
func is_inside(depth = 0.02):
	var query = PhysicsShapeQueryParameters3D.new()
	query.shape = CapsuleShape3D.new()
	query.shape.radius = capsule().radius - depth
	query.shape.height = capsule().height - 2 * depth
	# With physics on its own thread, this waits until the shape has its size.
	PhysicsServer3D.shape_get_data(query.shape.get_rid())
	var offset = body.shape_owner_get_transform(body.get_shape_owners()[0])
	query.transform = body.global_transform * offset
	query.exclude = [body.get_rid()]
	return not get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


## The run fails on an error in its output, unless that is between these two marks. The test still
## has to take the messages.
func expect_script_errors(expected):
	printerr("Expecting errors" if expected else "No longer expecting errors")
