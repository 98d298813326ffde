extends "../benchmark.gd"
## move_and_slide() against the least that a slide over body_test_motion() has to do.

const STEP = Vector3(3, 0, -3) / 60

var _asked = PhysicsTestMotionParameters3D.new()
var _answer = PhysicsTestMotionResult3D.new()


func _engines(walker):
	walker.velocity = STEP * 60 + Vector3.DOWN * 9.8 / 60
	walker.move_and_slide()


## One test for each contact, and one for the floor.
func _own(walker):
	var pose = walker.global_transform
	_asked.motion = STEP
	for contact in 4:
		_asked.from = pose
		var is_stopped = PhysicsServer3D.body_test_motion(walker.get_rid(), _asked, _answer)
		pose.origin += _answer.get_travel()
		if not is_stopped:
			break
		_asked.motion = _answer.get_remainder().slide(_answer.get_collision_normal())
	_asked.from = pose
	_asked.motion = Vector3.DOWN * walker.floor_snap_length
	PhysicsServer3D.body_test_motion(walker.get_rid(), _asked, _answer)
	walker.global_position = pose.origin + _answer.get_travel()


## Only move_and_slide() sets is_on_wall(), get_slide_collision() and the like.
func _own_with_getters(walker):
	_own(walker)
	var place = walker.global_position
	walker.velocity = STEP + Vector3.DOWN * 9.8 / 60
	walker.move_and_slide()
	walker.global_position = place


func test_an_own_slide_against_the_engines():
	for has_wall in [false, true]:
		if has_wall:
			block(Vector3(-40, 0, 0.51), Vector3(40, 6, 2))
		var jobs = []
		var walkers = []
		for slide in [_engines, _own, _own_with_getters]:
			var crowd = range(10).map(_walker)
			jobs.append(func(_index): crowd.map(slide))
			walkers += crowd
		var times = await medians(jobs)
		check(walkers.all(func(walker): return walker.position.x > -25), "they all get on")
		var where = "along a wall" if has_wall else "in the open"
		report("own slide, " + where, times[1] / 10, times[0] / 10)
		report("own slide with the getters, " + where, times[2] / 10, times[0] / 10)
		walkers.map(func(walker): walker.free())


func _walker(index):
	var walker = CharacterBody3D.new()
	walker.collision_layer = 0
	walker.add_child(collider_of(CapsuleShape3D.new()))
	walker.position = Vector3(-35 + index * 0.1, 1.001, 0)
	add_child(walker)
	return walker
