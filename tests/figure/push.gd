extends TraversalMove
## A move of a game's own: while sprint is held, both hands lean on the wall ahead.

## Metres from the body's axis to the wall.
const REACH = 0.5
## Seconds in which the hands get there.
const REACH_TIME = 0.25


func _init():
	name = "Push"
	state_name = &"push"


func _should_start():
	return is_held(&"sprint")


func _tick(delta):
	walk(Vector3.ZERO, delta)
	var pose = get_body().global_transform
	progress = minf(progress + delta / REACH_TIME, 1)
	held_wall_normal = pose.basis.z
	for hand in 2:
		var place = Vector3(hand * 0.5 - 0.25, 1.35, -REACH)
		set_hand_target(hand, pose.translated_local(place), progress)
	return is_held(&"sprint")
