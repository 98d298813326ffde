extends "../../case.gd"
## The loop of a rollback library that records properties only, as netfox does.

const REPLAYED = 12


## The manual's recipe.
class Player:
	extends TraversalBody3D

	func _ready() -> void:
		auto_tick = false

	func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
		tick(delta)


class Controls:
	extends Node

	var packed: PackedByteArray:
		get:
			return get_parent().packed_intent
		set(value):
			get_parent().packed_intent = value


func _play(rewinds):
	await spawn(Vector3.ZERO, Player.new())
	var controls = Controls.new()
	body.add_child(controls)
	var signals = []
	body.traversal_started.connect(func(plan): signals.append([plan.kind, body.is_replaying()]))
	var states = []
	var intents = []
	var path = []
	for tick in 200:
		await ticked
		body.rotation.y = 0.2 * sin(tick / 9.0)
		body.look_direction = -body.basis.z
		body.move_direction = Vector3.FORWARD
		body.wants_jump = tick % 40 > 30
		intents.append(controls.get(&"packed"))
		states.append(body.get(&"saved_state"))
		var first = maxi(0, tick - REPLAYED) if rewinds else tick
		if rewinds:
			body.set(&"saved_state", states[first])
		for again in range(first, tick + 1):
			controls.set(&"packed", intents[again])
			body._rollback_tick(1.0 / 60, again, again == tick)
		path.append(body.get_visual_transform().origin)
	return [path, signals.filter(func(it): return not it[1])]


func test_a_load_and_a_dozen_replayed_ticks_in_every_frame_change_nothing():
	wall(1.4, 2.6, 30)
	block(Vector3(-9, 1.4, 7), Vector3(9, 2.8, 30))
	var plain = await _play(false)
	var rewound = await _play(true)
	same([rewound[1], plain[1].size()], [plain[1], 2])
	for tick in plain[0].size():
		near(rewound[0][tick], plain[0][tick], 0.002, str(tick))


func test_empty_or_damaged_values_do_no_harm():
	await spawn()
	body.move_direction = Vector3.FORWARD
	body.saved_state = PackedByteArray()
	body.packed_intent = PackedByteArray([255, 255, 255])
	same(body.move_direction, Vector3.ZERO)
	var outside = TraversalBody3D.new()
	same(outside.saved_state, PackedByteArray())
	outside.packed_intent = outside.packed_intent
	outside.free()
