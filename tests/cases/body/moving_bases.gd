extends "../../case.gd"
## Climbs that start from, or end on, something that moves.

var mover
var drift = Vector3.ZERO


func _physics_process(delta):
	super(delta)
	if mover:
		mover.position += drift * delta


## A deck with a wall on it, and the body standing on the deck as it goes at `velocity`.
func ride(velocity, height):
	if mover:
		mover.free()
	mover = block(Vector3(-3, 0.5, -6), Vector3(3, 1, 6), AnimatableBody3D.new())
	var ledge = collider_of(BoxShape3D.new())
	ledge.shape.size = Vector3(6, height, 3)
	ledge.position = Vector3(0, 0.25 + height / 2, -2.1)
	mover.add_child(ledge)
	drift = Vector3.ZERO
	await spawn(Vector3.UP)
	for tick in 30:
		drift += velocity / 30
		await ticked
	await seconds(0.1)


func test_a_cancelled_body_keeps_the_speed_of_its_base():
	for along in [8, -8]:
		await ride(Vector3.FORWARD * along, 2)
		var start = mover.to_local(body.position)
		body.try_traverse()
		await seconds(0.3)
		body.cancel_traversal()
		await seconds(1)
		near(mover.to_local(body.position), start, 0.4)


func test_standing_still_on_a_train_is_not_moving_at_its_wall():
	await ride(Vector3.FORWARD * 8, 2.8)
	body.wants_jump = true
	await seconds(1)
	check("started" not in heard)


func test_a_fast_lift_is_left_for_a_fixed_ledge():
	wall(6)
	mover = block(Vector3(-1, 0, -1), Vector3(1, 0.2, 0.5), AnimatableBody3D.new())
	await spawn(Vector3.UP * 0.2)
	drift = Vector3.UP * 3
	await until(func(): return body.position.y > 4.9)
	await climb()
	same(heard, ["started", "finished"])


func test_a_resting_body_notices_its_floor_moving_or_vanishing():
	for change in ["move", "free", "disable", "intrude"]:
		var deck = block(Vector3(-2, 2, -2), Vector3(2, 3, 2), AnimatableBody3D.new())
		var ram = block(Vector3(-2, 3.1, -2), Vector3(-1, 6, 2), AnimatableBody3D.new())
		await spawn(Vector3.UP * 3)
		await seconds(0.5)
		var mover = {move = deck, intrude = ram}.get(change)
		if change == "free":
			deck.queue_free()
		deck.get_child(0).disabled = change == "disable"
		var slide = func():
			if mover:
				mover.position.x += 0.02
			check(not is_inside(0.03), change)
		await seconds(1, slide)
		var end = {move = Vector3(1.2, 3, 0), intrude = Vector3(0.55, 3, 0)}.get(
			change, Vector3.ZERO
		)
		near(body.position, end, 0.05, change)
		ram.free()
		if change != "free":
			deck.free()
