@tool
class_name Town
extends Site
## A walled town with three routes over its roofs to a bell tower, a boulder and a warehouse.

## Off, it has no clock and no rival, for a game that has a race of its own.
@export var has_time_trial := true

var rooftops: Rooftops
## Null in the editor, and with `has_time_trial` off.
var time_trial: TimeTrial


func _ready() -> void:
	var mason := Mason.new()
	Streets.build(mason)
	Countryside.build(mason)
	Quarters.build(mason)
	StartRoofs.build(mason)
	BellTower.build(mason)
	if has_time_trial and not Engine.is_editor_hint():
		time_trial = TimeTrial.new()
		add_child(time_trial)
	rooftops = Rooftops.new()
	for route: TownRoute in [rooftops, HighLines.new(), Backstreets.new()]:
		route.race = time_trial
		route.build(mason)
		stations.append(route)
	for sight: Station in [Garden.new(), Warehouse.new()]:
		sight.call(&"build", mason)
		stations.append(sight)
	mason.finish()
	add_child(mason)
	for station in stations:
		add_child(station)
