extends "yard_case.gd"
## Random play with moves written in GDScript, which one process records and any process replays.

const MOVES = "res://addons/traversal/examples/moves/"
const REPLAYED_TICKS = 30


## Has its own button, probes, and a memory that lasts between its runs.
class WallCling:
	extends TraversalMove

	func _init():
		memory = {seconds = 0.0, normals = []}
		interrupted_by = INTERRUPT_JUMP | INTERRUPT_CLIMB

	func _should_start():
		var wall = find_wall(get_body().look_direction)
		if wall.is_empty() or not take_press(&"cling", 0.4):
			return false
		memory.normals = memory.normals.slice(-2) + [wall.normal]
		return true

	func _tick(delta):
		memory.seconds += delta
		move(Vector3.UP * (1.5 + sin(memory.seconds)) - memory.normals[-1], delta)
		return is_held(&"cling")

	func _end(_reason):
		if enabled:
			memory.seconds += 1.0


func spawn_with_moves(at):
	await spawn(at)
	body.name = "Body"
	body.auto_tick = false
	var moves = {
		Glide = load(MOVES + "glide.gd"), Pound = load(MOVES + "ground_pound.gd"), Cling = WallCling
	}
	for title in moves:
		var move = moves[title].new()
		move.name = title
		body.add_child(move)


## For each tick: its input, the state before it, and where it left the body.
func record(run):
	await spawn_with_moves(Vector3.UP * (run % 2) * 9)
	var rng = RandomNumberGenerator.new()
	rng.seed = run
	var history = []
	var clings = false
	for held in random_inputs(rng, 900):
		clings = clings != (rng.randf() < 0.04)
		var input = {held_buttons = ["cling"] if clings else []}.merged(held)
		var saved = body.save_state()
		play(input)
		history.append({input = input, saved = saved, after = outcome()})
	return history


func outcome():
	return [body.position, body.get_state(), body.get_phase(), body.is_on_floor()]


func replay(history):
	for from in range(0, history.size() - REPLAYED_TICKS, 7):
		check(body.load_state(history[from].saved))
		for tick in range(from, from + REPLAYED_TICKS):
			play(history[tick].input)
		var was = history[from + REPLAYED_TICKS - 1].after
		var label = "from %s in %s:" % [from, history[from].after[1]]
		near(body.position, was[0], 0.001, label)
		same(outcome().slice(1), was.slice(1), label)
