extends "acts.gd"
## A test of the humanoid on the stage of an act.

const Gauge = preload("gauge.gd")

var gauge


func begin(title, options = {}):
	await stage(title, Figures.humanoid(), options)
	gauge = Gauge.new(self)
	await frames(2)


## A timer fires at the end of a frame, when the skeleton has been posed.
func frames(count, each_frame = func(): pass):
	for frame in count:
		await get_tree().create_timer(0, true, false, true).timeout
		each_frame.call()


func turn_right_and_stop():
	body.move_direction = Vector3.RIGHT
	await seconds(0.6)
	body.move_direction = Vector3.ZERO
	await seconds(0.8)
