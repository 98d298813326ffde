extends "../case.gd"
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


func test_a_centred_capsule_is_adopted_and_its_resource_left_alone():
	pierced(Rect2(-0.6, 1, 1.2, 1.2))
	var shared = CapsuleShape3D.new()
	var adopting = TraversalBody3D.new()
	adopting.add_child(collider_of(shared))
	await spawn(Vector3.UP, adopting)
	same([body.radius, body.standing_height, body.get_shape_owners().size()], [0.5, 2.0, 1])
	near(body.get_eye_position(), Vector3.UP * 0.85, 0.001)
	await climb()
	near(body.position.y, 2.0, 0.02)
	same([capsule().height, shared.height, is_inside()], [1.0, 2.0, false])


func test_a_capsule_may_be_added_and_removed_later():
	await spawn(Vector3.UP * 2)
	var child = collider_of(CapsuleShape3D.new())
	body.add_child(child)
	await seconds(1)
	same(body.get_shape_owners().size(), 1)
	near(body.position.y, 1.0, 0.02)
	child.free()
	await seconds(1)
	near(body.position.y, 0.0, 0.02)


func test_a_duplicate_has_one_capsule_of_its_own():
	await spawn()
	body.wants_crouch = true
	await ticked
	await spawn(Vector3.ZERO, body.duplicate())
	same([body.get_shape_owners().size(), body.get_child_count()], [1, 0])
	near(capsule().height, 1.8, 0.001)


func test_a_change_of_size_applies_from_the_next_tick():
	await spawn()
	body.radius = 0.25
	body.standing_height = 1.5
	await ticked
	same([capsule().radius, capsule().height], [0.25, 1.5])


func test_a_body_spawned_in_a_vent_starts_crouched():
	pierced(Rect2(-0.5, 1, 1, 1.1))
	await spawn(Vector3(0, 1, -2))
	check(body.is_crouching())
	near(body.position, Vector3(0, 1, -2), 0.01)


func test_a_child_that_gets_its_shape_late_or_is_swapped_in_is_adopted():
	var late = TraversalBody3D.new()
	var first = collider_of(null)
	var second = collider_of(CapsuleShape3D.new())
	second.shape.height = 1.5
	second.disabled = true
	[first, second].map(late.add_child)
	await spawn(Vector3.UP, late)
	first.shape = CapsuleShape3D.new()
	await ticked
	same(body.standing_height, 2.0)
	body.wants_crouch = true
	for height in [1.5, 2.0]:
		await ticked
		first.disabled = not first.disabled
		second.disabled = not first.disabled
		await ticked
		same(body.standing_height, height)


func test_a_copy_of_a_crouched_body_stands_as_tall():
	var original = TraversalBody3D.new()
	original.add_child(collider_of(CapsuleShape3D.new()))
	await spawn(Vector3.UP, original)
	body.wants_crouch = true
	await seconds(0.1)
	await spawn(Vector3.UP, body.duplicate())
	body.wants_crouch = false
	await seconds(0.1)
	same([body.standing_height, capsule().height], [2.0, 2.0])
	near(body.position.y, 1.0, 0.02)


func test_a_script_may_resize_an_adopted_capsule():
	var child = collider_of(CapsuleShape3D.new())
	var adopting = TraversalBody3D.new()
	adopting.add_child(child)
	await spawn(Vector3.UP, adopting)
	child.shape.height = 1.5
	child.position.y = -0.25
	await seconds(0.5)
	same([body.standing_height, capsule().height, child.position.y], [1.5, 1.5, -0.25])
	near(body.to_global(body.get_eye_position()).y, 1.35, 0.02)


func test_a_climb_leaves_no_wall_contact_behind():
	wall(1.5)
	await spawn()
	body.move_direction = Vector3.FORWARD
	await seconds(0.5)
	check(body.is_on_wall())
	await climb()
	check(not body.is_on_wall())
