@tool
class_name Garden
extends Station
## A lawn by the town wall, with a boulder to climb limb by limb.

## In the town, as (left, ahead).
const LAWN := Rect2(20, 4, 12, 34)
const PLACE := Vector3(25.5, 0, 24)

var _boulder := Boulder.new(Tints.ACCENT, 6, MeshBatch.material_of(Tints.ROCK))


func _init() -> void:
	describe("Town: boulder", "Walk up to the holds, and climb limb by limb.")
	position = PLACE
	footprint = Vector2(LAWN.size.x, 9)
	_set_problem()
	trial.play = func(pilot: Pilot) -> void: await Boulderer.new(pilot, _boulder).climb()
	trial.expect("mantle/*").ending(Boulder.HEIGHT, _boulder.lip, Boulder.DEPTH)


func build(m: Mason) -> void:
	m.trim(
		Vector3(LAWN.position.x, 0, LAWN.position.y),
		Vector3(LAWN.end.x, 0.02, LAWN.end.y),
		Tints.GRASS
	)
	m.draw(MeshBatch.Form.CYLINDER, PLACE + Vector3.BACK * 1.5, Vector3(9.5, 0.06, 9), Tints.CREAM)
	# Rocks round the sides and the back hide the panel's straight edges.
	for side: float in [-1, 1]:
		_add_rock(m, Vector3(side * 2.7, 1.7, 3.1), Vector3(2.6, 5.6, 4.4))
		_add_rock(m, Vector3(side * 3.5, 0.5, 2.2), Vector3(2.2, 2.6, 2.4))
		_add_rock(m, Vector3(side * 1.4, 1.5, 5), Vector3(4.2, 5.8, 3))
	_add_rock(m, Vector3(0.5, 0.4, 7), Vector3(3.4, 3.4, 3))
	for foot: Vector3 in [
		Vector3(22, 0, 35), Vector3(29.5, 0, 34), Vector3(21, 0, 19.5), Vector3(31, 0, 19)
	]:
		Props.tree(m, foot, m.random.randf_range(6, 7.5))
	Props.planter(m, Vector3(20.3, 0, 12), Vector3(20.3, 0, 18))
	m.signpost(PLACE + Vector3(2.9, 0, -0.8), "Boulder", "Get both hands to the top hold")


func _add_rock(m: Mason, centre: Vector3, size: Vector3) -> void:
	m.hull(
		MeshBatch.Form.BALL,
		PLACE + centre,
		size,
		Tints.ROCK,
		Basis(Vector3.UP, m.random.randf_range(-0.3, 0.3))
	)


func _set_problem() -> void:
	var b := _boulder
	b.name = "GardenRock"
	b.bolt(Boulder.JUG, {"a": Vector2(-0.5, 1.9), "b": Vector2(0.1, 1.95), "c": Vector2(0.35, 2.4)})
	b.bolt(Boulder.CRIMP, {"d": Vector2(-0.25, 2.7), "f": Vector2(-0.1, 3.4)})
	b.bolt(Boulder.JUG, {"e": Vector2(0.45, 3.05), "top": Vector2(0.3, 3.88)})
	b.bolt(Boulder.FOOTHOLD, {"1": Vector2(-0.5, 0.55), "2": Vector2(0.1, 0.5)})
	b.bolt(Boulder.FOOTHOLD, {"3": Vector2(-0.3, 1.2), "4": Vector2(0.4, 1.25)})
	b.bolt(Boulder.FOOTHOLD, {"5": Vector2(0, 2.2)})
	b.set_route(["a", "b", "1", "2"], "top")
	add_child(b)
