@tool
class_name Station
extends Builder
## One labelled obstacle. Its origin is on the ground, in the middle of the obstacle's front.

## Metres of mat in front of the obstacle.
const APRON := 4.0
const SIGN_SIZE := Vector2(1.8, 0.56)
const SIGN_LEAN_DEGREES := 35.0

var title := ""
var note := ""
## Metres of the row that the station takes up, across and behind its front.
var footprint := Vector2(5, 5)
## Where a visitor is put, looking ahead.
var start := Vector3(0, 0, -3)
## What the tour does here, and what has to come of it.
var trial := Trial.new()
## Takes a TraversalPlan and returns true to forbid it.
var veto: Callable
## The body's properties that have other values at this station.
var abilities: Dictionary[StringName, Variant] = {}
## The clock of a station that is run against time.
var race: Race


func describe(new_title: String, new_note: String) -> void:
	title = new_title
	note = new_note
	name = title.to_pascal_case()


## Lays the mat and puts up the sign, once the obstacle is built.
func furnish(colour: Color) -> void:
	var mat := Rect2(-footprint.x / 2, -APRON, footprint.x, APRON + footprint.y)
	marking(mat.grow(-0.15), colour.lerp(Palette.STRUCTURE, 0.62))
	var board := Signboard.new(title, note, colour, SIGN_SIZE)
	board.position = Vector3(1.45, 0.02, -1.0)
	board.rotation_degrees.x = SIGN_LEAN_DEGREES
	add_child(board)


func covers(point: Vector3) -> bool:
	var local := to_local(point)
	return absf(local.x) < footprint.x / 2 and local.z > -APRON and local.z < footprint.y


## Puts crates, platforms and clocks back where they began.
func restart() -> void:
	propagate_call(&"return_to_start")
