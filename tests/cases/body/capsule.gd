extends "../../case.gd"
## The body's own capsule, and one that it adopts.


func test_a_centred_capsule_is_adopted_and_its_resource_left_alone():
	pierced(Rect2(-0.6, 1, 1.2, 1.2))
	var shared = CapsuleShape3D.new()
	var adopter = TraversalBody3D.new()
	adopter.add_child(collider_of(shared))
	await spawn(Vector3.UP, adopter)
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
	await spawn(Vector3.UP, adopting())
	body.wants_crouch = true
	await seconds(0.1)
	await spawn(Vector3.UP, body.duplicate())
	body.wants_crouch = false
	await seconds(0.1)
	same([body.standing_height, capsule().height], [2.0, 2.0])
	near(body.position.y, 1.0, 0.02)


func test_a_script_may_resize_an_adopted_capsule():
	var child = collider_of(CapsuleShape3D.new())
	var adopter = TraversalBody3D.new()
	adopter.add_child(child)
	await spawn(Vector3.UP, adopter)
	child.shape.height = 1.5
	child.position.y = -0.25
	await seconds(0.5)
	same([body.standing_height, capsule().height, child.position.y], [1.5, 1.5, -0.25])
	near(body.to_global(body.get_eye_position()).y, 1.35, 0.02)


func adopting():
	var adopter = TraversalBody3D.new()
	adopter.add_child(collider_of(CapsuleShape3D.new()))
	return adopter


func test_an_edited_copy_of_the_adopted_shape_is_adopted_in_turn():
	await spawn(Vector3.UP, adopting())
	await tap("wants_crouch")
	await seconds(0.1)
	var copy = capsule().duplicate()
	copy.height = 1.4
	body.get_child(0).shape = copy
	await ticked
	near(body.standing_height, 1.4, 0.001)


func test_a_script_may_crouch_lower_than_the_body_would():
	await spawn(Vector3.UP, adopting())
	body.locomotion_enabled = false
	body.crouch_height = 1.2
	for height in [1.0, 2.0]:
		capsule().height = height
		await seconds(0.1)
		same([capsule().height, body.standing_height], [height, 2.0])
