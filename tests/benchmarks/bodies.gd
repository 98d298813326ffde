extends "../benchmark.gd"
## What a TraversalBody3D costs, against a CharacterBody3D that only falls and slides.
## Only the answers are checked.

const DELTA = 1.0 / 60
const CROWD = 10
const SEARCHES = 10
const DIAGONAL = Vector3(0.70710678, 0, -0.70710678)


class Bare:
	extends CharacterBody3D

	var move_direction = Vector3.ZERO

	func _init():
		var collider = CollisionShape3D.new()
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.35
		collider.shape.height = 1.8
		collider.position.y = 0.9
		add_child(collider)

	func tick(delta):
		velocity = move_direction * 4.5 + Vector3.UP * (velocity.y - 9.8 * delta)
		move_and_slide()


## Bodies that are ticked by hand and do not meet, in rows of 40 from `corner`.
func crowd_of(type, count, direction, corner = Vector3(-30, 0, 30)):
	var crowd = []
	for index in count:
		var member = type.new()
		if member is TraversalBody3D:
			member.auto_tick = false
		member.collision_layer = 0
		member.position = corner + Vector3(0.8 * (index % 40), 0.005, -0.8 * floori(index / 40.0))
		add_child(member)
		member.move_direction = direction
		crowd.append(member)
	return crowd


func tick_all(_index, crowd):
	for member in crowd:
		member.tick(DELTA)


func check_speed(crowd, expected):
	for member in crowd:
		check(member.is_on_floor(), "off the floor at %s" % member.position)
		near(member.velocity.length(), expected, 0.1 * expected + 0.01, "speed")


func compare_ticks(label, direction, expected_speed, settings = {}):
	var crowds = [Bare, TraversalBody3D].map(func(type): return crowd_of(type, CROWD, direction))
	for member in crowds[1]:
		member.look_direction = direction
		settings.keys().map(func(setting): member.set(setting, settings[setting]))
	var times = await medians(crowds.map(func(crowd): return tick_all.bind(crowd)))
	check_speed(crowds[0] + crowds[1], expected_speed)
	report("tick, %s, to a bare one" % label, times[1] / CROWD, times[0] / CROWD)


## `kind` is the move that should be found, or null.
func compare_search(label, kind):
	await spawn()
	body.auto_tick = false
	var search = func(_index):
		for attempt in SEARCHES:
			# No two searches in a row are the same.
			body.position.x = 0.002 * attempt
			body.find_traversal()
	var times = await medians([tick_all.bind(crowd_of(Bare, CROWD, DIAGONAL)), search])
	var plan = body.find_traversal()
	same(plan.kind if plan else null, kind)
	report("find_traversal(), " + label, times[1] / SEARCHES, times[0] / CROWD)


## Resident kibibytes, or 0 on a system that does not say, and Godot's objects.
func memory():
	var resident = 0
	var status = FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and resident == 0 and not status.eof_reached():
		var line = status.get_line()
		if line.begins_with("VmRSS:"):
			resident = line.to_int()
	return [resident, int(Performance.get_monitor(Performance.OBJECT_COUNT))]


## Measures `job` after a shorter run of it has filled the caches.
func report_growth(label, job, count):
	await job.call(floori(count / 10.0))
	# A waiting function is an object too, so both counts are taken straight after a tick.
	await ticked
	var before = memory()
	await job.call(count)
	await ticked
	var after = memory()
	var figures = "%d to %d objects" % [before[1], after[1]]
	if before[0] > 0:
		figures += ", %d to %d KiB resident" % [before[0], after[0]]
	print("%-44s %s" % ["memory, " + label, figures])
	same(after[1], before[1], "objects")


func test_walking():
	await compare_ticks("walking", DIAGONAL, 4.5)


func test_walking_with_weight_and_other_gravity():
	var settings = {
		body_mass = 70,
		skid_enabled = true,
		area_gravity_enabled = true,
		up_follows_gravity = true,
		grapple_swing_enabled = true,
		prone_enabled = true,
	}
	await compare_ticks("walking with weight and the rest", DIAGONAL, 4.5, settings)


func test_standing():
	await compare_ticks("standing", Vector3.ZERO, 0)


func test_along_a_tall_wall():
	block(Vector3(-40, 0, -29.64), Vector3(40, 6, -25))
	await compare_ticks("along a tall wall", DIAGONAL, 4.5 * DIAGONAL.x)


func test_search_on_open_ground():
	await compare_search("open ground", null)


func test_search_at_a_plain_ledge():
	wall(1.4)
	await compare_search("plain ledge", &"mantle")


func test_search_at_a_tall_wall():
	wall(6)
	await compare_search("tall wall", null)


func test_search_at_an_off_centre_vent():
	pierced(Rect2(-0.21, 1.2, 0.82, 1.1), 6.0)
	await compare_search("off-centre vent", &"crawl")


func test_crowds():
	for count in [1, 100, 1000]:
		var crowds = [Bare, TraversalBody3D].map(func(type): return crowd_of(type, count, DIAGONAL))
		var times = await medians(crowds.map(func(crowd): return tick_all.bind(crowd)), 100)
		check_speed(crowds[0] + crowds[1], 4.5)
		report("tick, walking, each of %d" % count, times[1] / count, times[0] / count)
		for member in crowds[0] + crowds[1]:
			member.free()


func test_memory_over_a_million_ticks():
	var walker = crowd_of(TraversalBody3D, 1, Vector3.ZERO, Vector3.ZERO)[0]
	var walk_in_circles = func(ticks):
		for index in ticks:
			walker.move_direction = Vector3.FORWARD.rotated(Vector3.UP, TAU * (index % 500) / 500)
			walker.look_direction = walker.move_direction
			walker.tick(DELTA)
			if index % 1000 == 0:
				await ticked
	await report_growth("1,000,000 ticks", walk_in_circles, 1_000_000)
	check_speed([walker], 4.5)


func test_memory_over_ten_thousand_bodies():
	var make_and_free = func(count):
		for batch in floori(count / 100.0):
			var crowd = crowd_of(TraversalBody3D, 100, DIAGONAL)
			tick_all(batch, crowd)
			check(crowd.all(func(member): return member.velocity.x > 0), "they set off")
			for member in crowd:
				member.free()
			await ticked
	await report_growth("10,000 bodies made and freed", make_and_free, 10_000)
