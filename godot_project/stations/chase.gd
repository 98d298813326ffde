@tool
extends Family
## A course on which an NPC follows the player. Its decks are too high to climb from the ground.

## Metres up.
const HIGH := 6.5
const LOW := 4.0
const SILL := 0.7
## Metres along the course at which each obstacle begins and ends.
const LADDER := 1.0
const GAP := Vector2(6, 8)
const DROP := 12.0
const VENT := Vector2(16, 18)
const WALL_RUN := Vector2(23, 32)
const END := 37.5
## It takes in the ground, from which the ladder is the only way back.
const BOUNDS := AABB(Vector3(-4, -1, -Station.APRON), Vector3(8, 13, END + Station.APRON))
## The states and the kinds of link that the NPC has to go through, in order.
const STATES: Array[StringName] = [&"ladder", &"crawl", &"wall_run"]
const LINKS: Array[StringName] = [&"rail", &"jump", &"crawl", &"wall"]


func _init() -> void:
	title = "NPCs"
	note = "An agent finds its own way"
	colour = Palette.MOVING
	order = 170
	recipes = [_chase]


func _chase(s: Station) -> void:
	s.describe("Chase", "Ladder, gap, drop, vent and wall-run. The NPC follows.")
	s.footprint = Vector2(BOUNDS.size.x, END)
	s.abilities = {&"wall_run_enabled": true}
	s.slab(0, HIGH, LADDER, GAP.x)
	s.rail(&"ladder", [Vector3(0, 0, LADDER - 0.1), Vector3(0, HIGH, LADDER - 0.1)])
	s.slab(0, HIGH, GAP.y, DROP)
	s.paint(Palette.STRUCTURE)
	s.slab(0, LOW, DROP, VENT.x)
	s.slab(0, LOW, VENT.y, WALL_RUN.x)
	s.slab(0, LOW, WALL_RUN.y, END - 1)
	s.paint(Palette.CRAWL)
	s.pierced_wall(HIGH + 4, VENT.y - VENT.x, Rect2(-0.6, LOW + SILL, 1.2, 1.2), VENT.x)
	s.paint(Palette.WALL)
	s.block(Vector3(-2, 0, WALL_RUN.x - 1), Vector3(-1.5, LOW + 4, WALL_RUN.y + 1.5))
	if Engine.is_editor_hint():
		return
	var chase := NpcChase.new(BOUNDS)
	s.add_child(chase)
	s.trial.expect("mantle/*", "crawl/*").chaining.callv(STATES).ending(LOW, WALL_RUN.y, END)
	s.trial.play = _play.bind(chase)


func _play(pilot: Acrobat, chase: NpcChase) -> void:
	# The survey and the navigation map work in real time, which the pilot's clock does not count.
	if not chase.is_charted:
		await chase.charted
	var followed := Logbook.new(chase.npc)
	var links: Array[StringName] = []
	var failures: Array[NavigationLink3D] = []
	var note_link := _note_link.bind(chase.agent, links)
	var note_failure := func(link: NavigationLink3D) -> void: failures.append(link)
	chase.npc.before_tick.connect(note_link)
	chase.agent.link_failed.connect(note_failure)
	await _lead(pilot)
	await pilot.wait_until(chase.has_caught.bind(pilot.body))
	chase.npc.before_tick.disconnect(note_link)
	chase.agent.link_failed.disconnect(note_failure)

	var book := pilot.logbook
	var gap := chase.npc.global_position.distance_to(pilot.body.global_position)
	book.measure("NPC's gap", gap, "m").at_most(NpcChase.PERSONAL_SPACE)
	_expect_in_order(book, "NPC crossed", links, LINKS)
	_expect_in_order(book, "NPC made", followed.first_occurrences(STATES), STATES)
	book.measure("NPC failed", failures.size(), "links").at_most(0)
	book.measure("NPC cancelled", followed.cancellations.size(), "moves").at_most(0)


func _lead(pilot: Acrobat) -> void:
	pilot.steer(Vector3.MODEL_FRONT)
	await pilot.wait_out(&"mantle")
	await pilot.run_to(GAP.x - 0.2, true)
	await pilot.jump()
	await pilot.wait_until(pilot.body.is_on_floor)
	await pilot.run_to(DROP)
	await pilot.walk_to(Vector3(0, LOW, VENT.x - 0.6))
	await pilot.tap_jump()
	await pilot.walk_to(Vector3(0, LOW, VENT.y + 0.8))
	await pilot.walk_to(Vector3(-1, LOW, VENT.y + 0.8))
	await pilot.run_to(WALL_RUN.x - 0.3, true)
	await pilot.press_jump()
	await pilot.wait_out(&"wall_run")
	pilot.release_buttons()
	await pilot.walk_to(Vector3(0, LOW, END - 2))


func _note_link(_delta: float, agent: TraversalAgent3D, kinds: Array[StringName]) -> void:
	var link := agent.get_current_link()
	if link and (kinds.is_empty() or kinds[-1] != link.get_meta(&"kind")):
		kinds.append(link.get_meta(&"kind"))


func _expect_in_order(
	book: Logbook, label: String, made: Array[StringName], wanted: Array[StringName]
) -> void:
	var found := 0
	for move in made:
		found += int(found < wanted.size() and move == wanted[found])
	book.measure("%s %s, missing" % [label, " > ".join(made)], wanted.size() - found, "").at_most(0)
