@tool
extends Family
## A yard that walls cut in four, where an NPC follows the player.

const HALF_WIDTH := 3.0
## Metres along the yard.
const FENCE := 3.0
const BLOCK := 6.5
const TALL_FENCE := 13.0
const END := 18.0
## It starts behind the sign, which is too low for the navigation mesh to go round.
const BOUNDS := AABB(Vector3(-HALF_WIDTH, 0, 0), Vector3(2 * HALF_WIDTH, 5, END))
const MOVES: Array[String] = ["vault/box", "mantle/box", "vault/wall"]


func _init() -> void:
	title = "NPCs"
	note = "Navigation links from a survey"
	colour = Palette.MOVING
	order = 170
	recipes = [_chase]


func _chase(s: Station) -> void:
	s.describe("Chase", "Cross the walls. The NPC follows by the links that a survey found.")
	s.footprint = Vector2(2 * HALF_WIDTH + 2, END)
	_barrier(s, Palette.VAULT, 1.1, FENCE, 0.04)
	_barrier(s, Palette.MANTLE, 1.5, BLOCK, 3)
	_barrier(s, Palette.VAULT, 2.1, TALL_FENCE, 0.04)
	if Engine.is_editor_hint():
		return
	var chase := NpcChase.new(BOUNDS)
	chase.set_up(s)
	s.trial.expect.callv(MOVES).ending(0, END - 2, END)
	s.trial.play = _play.bind(chase.follower)


func _barrier(s: Station, coat: Color, height: float, front: float, thickness: float) -> void:
	s.paint(coat)
	s.block(Vector3(-HALF_WIDTH, 0, front), Vector3(HALF_WIDTH, height, front + thickness))


func _play(pilot: Pilot, follower: Follower) -> void:
	var followed := Logbook.new(follower)
	for front: float in [FENCE, BLOCK, TALL_FENCE]:
		await pilot.walk_to(Vector3(0, 0, front - 0.6))
		await pilot.tap_jump()
	await pilot.walk_to(Vector3(0, 0, END - 1))
	await pilot.wait_until(follower.has_arrived)
	var book := pilot.logbook
	var gap := follower.global_position.distance_to(pilot.body.global_position)
	book.measure("NPC's gap", gap, "m").at_most(Follower.PERSONAL_SPACE)
	var made: Array = followed.moves.map(func(move: Logbook.Move) -> String: return move.label)
	var label := "NPC made %s, which differs in" % " > ".join(made)
	book.measure(label, _differences(made), "moves").at_most(0)
	book.measure("NPC cancelled", followed.cancellations.size(), "moves").at_most(0)


func _differences(made: Array) -> int:
	var count := absi(made.size() - MOVES.size())
	for index in mini(made.size(), MOVES.size()):
		count += int(made[index] != MOVES[index])
	return count
