@tool
class_name Warehouse
extends Station
## A yard with a sliding door, and a lift to its roof. An NPC follows the player through and up.

const PLACE := Vector3(26.5, 0, 8)
## In metres.
const HALF_WIDTH := 3.6
const DEPTH := 9.0
const ROOF := 5.6
const WALL := 0.4
const DOORWAY := Vector2(1.8, 2.6)
const DECK := AABB(Vector3(-1.3, 0, 3.35), Vector3(2.6, 0.1, 2.6))
## Metres ahead of the house at the back of the yard.
const HOUSE := 6.0
const BOUNDS := AABB(Vector3(-5, -1, -APRON), Vector3(10, 10, DEPTH + APRON + 2))
## No player collides with this layer, and the door's sensor sees it.
const NPC_LAYER := 2

var _door := Machine.new(Vector3.MODEL_LEFT * DOORWAY.x, 3.0)
var _lift := Machine.new(Vector3.UP * (ROOF - DECK.end.y), 2.2)


func _init() -> void:
	describe("Town: warehouse", "Go through the door and up the lift. The NPC follows.")
	position = PLACE
	footprint = Vector2(BOUNDS.size.x, DEPTH)
	_add_door()
	_add_lift()
	if Engine.is_editor_hint():
		return
	var chase := NpcChase.new(BOUNDS)
	chase.npc.collision_layer = NPC_LAYER
	add_child(chase)
	trial.ending(ROOF, HOUSE, DEPTH)
	trial.play = _play.bind(chase)


func build(m: Mason) -> void:
	var plot := Rect2(PLACE.x - HALF_WIDTH, PLACE.z + HOUSE, 2 * HALF_WIDTH, DEPTH - HOUSE)
	Houses.flat(m, plot, ROOF, Tints.SIENNA, [Vector3.MODEL_REAR])
	for side: float in [-1, 1]:
		var corner := PLACE + Vector3.RIGHT * side * HALF_WIDTH
		m.solid(corner, corner + Vector3(-side * WALL, ROOF - 1.2, HOUSE), Tints.STONE)
		var jamb := PLACE + Vector3(side * DOORWAY.x / 2, 0, WALL)
		m.solid(jamb, corner + Vector3(-side * WALL, ROOF - 1.2, 0), Tints.STONE)
	var lintel := PLACE + Vector3(-DOORWAY.x / 2, DOORWAY.y, 0)
	m.solid(lintel, PLACE + Vector3(DOORWAY.x / 2, ROOF - 1.2, WALL), Tints.STONE)
	m.signpost(PLACE + Vector3(2.2, 0, -0.8), "Warehouse", "The NPC follows you up the lift")


func _add_door() -> void:
	var leaf := AABB(Vector3(-DOORWAY.x / 2, 0, 0.15), Vector3(DOORWAY.x, DOORWAY.y, 0.1))
	Shapes.add_box(_door, leaf, Palette.plain(Tints.WOOD))
	_shape_sensor(_door, leaf.grow(1.2))
	_door.sensor.collision_mask |= NPC_LAYER
	add_child(_door.sensor)
	add_child(_door)


func _add_lift() -> void:
	Shapes.add_box(
		_lift, DECK.expand(DECK.position + Vector3.DOWN * ROOF), Palette.grid(Tints.WOOD)
	)
	_shape_sensor(_lift, DECK.grow(-0.04).expand(DECK.get_center() + Vector3.UP))
	_lift.delay = 1.0
	_lift.add_child(_lift.sensor)
	add_child(_lift)


func _shape_sensor(machine: Machine, bounds: AABB) -> void:
	var box := BoxShape3D.new()
	box.size = bounds.size
	Shapes.add_collision(machine.sensor, box, bounds.get_center())


func _play(pilot: Acrobat, chase: NpcChase) -> void:
	if not chase.is_charted:
		await chase.charted
	var followed := Logbook.new(chase.npc)
	var calls := TownRoute.tally(_lift.mechanism.requested)
	await pilot.walk_to(DECK.get_center())
	await pilot.wait_until(func() -> bool: return _lift.mechanism.get_current_stop() == 1)
	await pilot.walk_to(Vector3(0, ROOF, DEPTH - 0.8))
	await pilot.wait_until(chase.has_caught.bind(pilot.body))

	var book := pilot.logbook
	book.measure("NPC's height", chase.npc.position.y, "m").at_least(ROOF - 0.1)
	book.measure("NPC called the lift", calls.call(), "times").at_least(1)
	book.measure("NPC climbed", followed.moves.size(), "times").at_most(0)
