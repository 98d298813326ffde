extends "../../case.gd"
## The body as the user's own node.


class Subclass:
	extends TraversalBody3D
	var calls = []

	func _ready():
		calls.append("ready")

	func _physics_process(_delta):
		move_direction = Vector3.FORWARD
		wants_jump = position.y < 0.1 and is_on_wall()


## Godot's CharacterBody3D template, with climbing added.
class OwnController:
	extends TraversalBody3D
	var wants_to_climb = false

	func _init():
		locomotion_enabled = false

	func _physics_process(delta):
		if is_traversing():
			return
		if wants_to_climb and try_traverse():
			wants_to_climb = false
		velocity = Vector3(0, velocity.y - 9.8 * delta, -2)
		move_and_slide()


class Stepper:
	extends TraversalBody3D
	var is_reaching = false

	func _init():
		locomotion_enabled = false

	func _physics_process(delta):
		if is_traversing() or (is_reaching and try_catch()):
			return
		velocity = Vector3(0, velocity.y - 9.8 * delta, -3)
		move_and_step()


func test_a_subclass_with_its_own_callbacks_still_ticks():
	wall(1.2, 2, 20)
	await spawn(Vector3.ZERO, Subclass.new())
	await seconds(1.5)
	same([body.calls, heard], [["ready"], ["started", "finished"]])


func test_an_own_controller_is_moved_only_during_a_climb():
	pierced(Rect2(-0.5, 1, 1, 1.1), 5, 1, 2)
	await spawn(Vector3.ZERO, OwnController.new())
	body.wants_jump = true
	body.move_direction = Vector3.RIGHT
	await seconds(0.5)
	near(body.position, Vector3(0, 0, -0.65), 0.02)
	body.wants_to_climb = true
	await until(func(): return "finished" in heard)
	same([heard, body.is_crouching()], [["started", "finished"], true])
	await seconds(2)
	same([body.is_crouching(), body.get_state()], [false, &"ground"])


func test_intent_set_before_the_tick_acts_in_it():
	await spawn()
	body.before_tick.connect(func(_delta): body.wants_jump = true)
	await ticked
	check(body.position.y > 0.05)


func test_ticking_by_hand_plays_a_whole_move_in_one_frame():
	wall(1.2, 2, 20)
	await spawn()
	body.auto_tick = false
	body.move_direction = Vector3.FORWARD
	await seconds(0.2)
	near(ahead(), 0, 0.001)
	for tick in 100:
		body.wants_jump = tick == 50
		body.tick(0.01)
	body.move_direction = Vector3.ZERO
	for tick in 100:
		body.tick(0.01)
	same(heard, ["started", "finished"])
	near(body.position.y, 1.2, 0.02)


func test_state_changes_form_a_chain():
	wall(1.0, 0.6, 0.05)
	await spawn()
	var changes = []
	body.state_changed.connect(func(from, to): changes.append("%s>%s" % [from, to]))
	await climb()
	await tap(&"wants_jump")
	await seconds(1)
	same(changes, ["ground>vault", "vault>ground", "ground>air", "air>ground"])


func test_curves_time_the_climb():
	wall(2.0)
	var heights = []
	for points in [[], [Vector2(0, 0), Vector2(0.6, 0), Vector2(1, 1)]]:
		await spawn()
		body.climb_rise_curve = Curve.new()
		for point in points:
			body.climb_rise_curve.add_point(point)
		body.try_traverse()
		await until(func(): return body.get_progress() >= 0.5)
		heights.append(body.position.y)
	check(heights[0] > 1.5 and heights[1] < 0.5, str(heights))


func test_a_climb_leaves_no_wall_contact_behind():
	wall(1.5)
	await spawn()
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	check(body.is_on_wall())
	await climb()
	check(not body.is_on_wall())


func test_the_debugger_has_its_monitors():
	wall(1.2)
	await spawn()
	Performance.get_custom_monitor("Traversal/Tick ms per frame")  # The clock runs from here.
	var before = TraversalBody3D.get_total_queries()
	await climb()
	check(TraversalBody3D.get_total_queries() > before + 20)
	for monitor in ["Queries per frame", "Tick ms per frame"]:
		check(Performance.get_custom_monitor("Traversal/" + monitor) > 0)


func test_an_own_controller_gets_steps_landings_and_catches():
	for step in 4:
		block(Vector3(-2, 0, 1 + step * 0.3), Vector3(2, 0.2 * (step + 1), 5))
	wall(2.8, 9)
	for rate in RATES:
		await set_rate(rate)
		await spawn(Vector3.ZERO, Stepper.new())
		body.landed.connect(func(impact): heard.append(roundi(impact)))
		await until(func(): return ahead() > 4)
		near(body.position.y, 0.8, 0.02)
		await until(func(): return ahead() > 8.5)
		body.velocity.y = 5
		body.is_reaching = true
		await until(func(): return "finished" in heard)
		same(heard, [4, "started", "finished"])


func test_a_body_that_moves_itself_does_not_step_twice():
	await spawn()
	range(2).map(func(_call): body.move_and_step())
	warned(["move_and_step()", "locomotion_enabled"])
