@tool
@abstract class_name Family
extends Builder
## A row of related stations. Every script in res://stations/ is one, and gets a row of its own.

## Metres of path along the front of the row.
const PATH_WIDTH := 4.0
const SIGN_SIZE := Vector2(3.6, 1.2)
const SIGN_HEIGHT := 2.6

var title := ""
var note := ""
var colour := Palette.STRUCTURE
## Rows with lower numbers are nearer to the entrance.
var order := 0
## One function for each station, which takes an empty Station and builds it.
var recipes: Array[Callable] = []

var stations: Array[Station] = []
## Metres from the first station's near side to the last one's far side.
var length := 0.0
## Metres that the longest station reaches behind the row's front.
var depth := 0.0


## Builds the row outward from the origin: to the left if `side` is 1, to the right if it is -1.
func build(side: float) -> void:
	name = title.to_pascal_case()
	for recipe in recipes:
		var station := Station.new()
		station.paint(colour)
		recipe.call(station)
		station.furnish(colour)
		station.position.x = side * (length + station.footprint.x / 2)
		length += station.footprint.x
		depth = maxf(depth, station.footprint.y)
		stations.append(station)
		add_child(station)
	marking(Rect2(0, -Station.APRON, side * length, -PATH_WIDTH), Palette.PATH)
	marking(Rect2(0, -Station.APRON - 0.2, side * length, -0.15), colour, 2)
	_put_up_signpost(side)


func _put_up_signpost(side: float) -> void:
	var heading := ("‹  %s" if side > 0 else "%s  ›") % title
	var board := Signboard.new(heading, note, colour, SIGN_SIZE)
	board.position = Vector3(-side * SIGN_SIZE.x / 2, SIGN_HEIGHT, -Station.APRON)
	add_child(board)
	material = Palette.plain(Palette.INK)
	post(Vector3(side * 0.06, 0, -Station.APRON + 0.03), SIGN_HEIGHT + SIGN_SIZE.y * 1.05)
