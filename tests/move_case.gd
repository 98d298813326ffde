extends "hang_case.gd"
## What the tests of script moves share.


## Does what its callables say, and notes each call.
class Scripted:
	extends TraversalMove
	var calls = []
	var asked = func(): return false
	var each_tick = func(delta): move(Vector3.FORWARD, delta)
	var at_start = func(): pass
	var at_end = func(): pass
	var goes_on = true

	func _should_start():
		return asked.call()

	func _start():
		calls.append("start")
		at_start.call()

	func _resume():
		calls.append("resume")

	func _tick(delta):
		each_tick.call(delta)
		return goes_on

	func _end(reason):
		calls.append("end:" + reason)
		at_end.call()


func add_move(title = "Fly", move = Scripted.new()):
	move.name = title
	body.add_child(move)
	return move


## A body in a move, 5 m up.
func flying():
	await spawn(Vector3.UP * 5)
	var move = add_move()
	check(move.start(), "start()")
	await ticked
	return move
