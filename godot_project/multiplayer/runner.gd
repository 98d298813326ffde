class_name Runner
extends TraversalBody3D
## A player in the online race, whose shirt tells it from the others.

@onready var sync: TraversalSync = $Sync


func _ready() -> void:
	$Figure/StandIn/Humanoid.shirt = Color.from_hsv(
		fposmod(0.6 + get_index() * 0.382, 1.0), 0.75, 0.85
	)
	$Figure/Name.text = title()


func _process(_delta: float) -> void:
	$Figure/Name.visible = not sync.is_local()


func title() -> String:
	return "Host" if _number() == 1 else "Runner %d" % _number()


## The end of its peer id, which is its name.
func _number() -> int:
	return name.to_int() % 1000
