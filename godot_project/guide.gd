class_name Guide
extends Node
## Takes the player to stations, and brings them back when they fall out of the world.

## Metres of altitude below which the player has fallen off the level.
const WORLD_BOTTOM := -20.0
## Metres above the floor to arrive at: enough never to start inside it, and too little to fall.
const ARRIVAL_CLEARANCE := 0.002

@export var body: TraversalBody3D
@export var level: Site

## The station that the player last stood at, or null before the first.
var station: Station

var _equipped_for: Station
## What the properties that that station has changed were before.
var _usual: Dictionary[StringName, Variant] = {}

@onready var _entrance := body.global_transform


func _physics_process(_delta: float) -> void:
	var underfoot := level.station_at(body.global_position)
	if underfoot:
		station = underfoot
	if underfoot != _equipped_for:
		_equip(underfoot)
	if body.global_position.y < WORLD_BOTTOM:
		respawn()


func visit(destination: Station) -> void:
	station = destination
	station.restart()
	_teleport(station.to_global(station.start), station.global_basis.z)


## Visits the station `offset` places on from the current one.
func skip(offset: int) -> void:
	var index := level.stations.find(station) + offset if station else mini(offset, 0)
	visit(level.stations[posmod(index, level.stations.size())])


func respawn() -> void:
	if station:
		visit(station)
	else:
		return_to_entrance()


func return_to_entrance() -> void:
	if station:
		station.restart()
	station = null
	_teleport(_entrance.origin, -_entrance.basis.z)


func _equip(destination: Station) -> void:
	for property in _usual:
		body.set(property, _usual[property])
	_usual.clear()
	_equipped_for = destination
	for property: StringName in destination.abilities if destination else {}:
		_usual[property] = body.get(property)
		body.set(property, destination.abilities[property])


func _teleport(feet: Vector3, facing: Vector3) -> void:
	body.cancel_traversal()
	body.global_position = feet + Vector3.UP * ARRIVAL_CLEARANCE
	body.velocity = Vector3.ZERO
	body.up_direction = Vector3.UP
	body.global_basis = Basis.looking_at(facing)
	body.reset_physics_interpolation()
	body.get_node(^"Input").face(facing)
