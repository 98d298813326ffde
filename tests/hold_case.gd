extends "rough_case.gd"
## What the tests of walls and rails share: a small scene for each move, and a way into it.

## For each: its state, its solids as corners, its rail, and what the body does.
const SCENES = {
	wall_run = {solids = [[Vector3(0.5, 0, 1), Vector3(1, 7, 19)]], sprints = true, jumps = 0.4},
	wall_kick = {solids = [[Vector3(-3, 0, 4), Vector3(3, 7, 5)]], sprints = true, jumps = 0.4},
	surface = {solids = [[Vector3(-3, 0, 0.6), Vector3(3, 7, 2)]], jumps = 0.0},
	ladder = {rail = [&"ladder", Vector3(0, 0, 0.9), Vector3(0, 7, 0.9)]},
	pole = {rail = [&"pole", Vector3(0, 7, 0.9), Vector3(0, 0, 0.9)]},
	zipline = {rail = [&"zipline", Vector3(0, 3, -1), Vector3(0, 2.4, 19)], jumps = 0.0},
	bar = {rail = [&"bar", Vector3(-2, 2.9, 2), Vector3(2, 2.9, 2)], jumps = 0.1},
	rope = {rail = [&"rope", Vector3(0, 7, 2), Vector3(0, 1, 2)], jumps = 0.1},
	ledge = {rail = [&"ledge", Vector3(-2, 2.8, 1.5), Vector3(2, 2.8, 1.5)], jumps = 0.0},
	beam = {rail = [&"beam", Vector3(0, 0, -1), Vector3(0, 0, 19)]},
}
const STATES = {bar = &"swing", rope = &"swing", ledge = &"hang"}

## What the scene is built on. It can be turned and moved.
var deck
var drift = Vector3.ZERO
var line


func _physics_process(delta):
	super(delta)
	if drift != Vector3.ZERO:
		deck.position += drift * delta


## `points` are (right, up, ahead).
func rail(kind, points, parent = self):
	line = ClimbRail3D.new()
	line.kind = kind
	line.curve = Curve3D.new()
	points.map(func(point): line.curve.add_point(point * Vector3(1, 1, -1)))
	parent.add_child(line)
	return line


func state_of(title):
	return STATES.get(title, StringName(title))


## Builds the scene of `title`, turned by `turn`, and gets it and its body up to `velocity`.
func stage(title, turn = Basis.IDENTITY, velocity = Vector3.ZERO):
	for old in [ground, deck].filter(is_instance_valid):
		old.free()
	drift = Vector3.ZERO
	deck = StaticBody3D.new() if velocity == Vector3.ZERO else AnimatableBody3D.new()
	deck.basis = turn
	deck.add_to_group(&"climbable" if title == "surface" else &"plain")
	for corners in [[Vector3(-9, -1, -9), Vector3(9, 0, 25)]] + SCENES[title].get("solids", []):
		deck.add_child(collider_of(BoxShape3D.new()))
		deck.get_child(-1).shape.size = corners[1] - corners[0]
		deck.get_child(-1).position = (corners[0] + corners[1]) / 2 * Vector3(1, 1, -1)
	add_child(deck)
	if "rail" in SCENES[title]:
		rail(SCENES[title].rail[0], SCENES[title].rail.slice(1), deck)
	var able = TraversalBody3D.new()
	able.basis = turn
	able.up_direction = turn.y
	for ability in ["wall_run", "wall_kick", "surface_climb"]:
		able.set(ability + "_enabled", true)
	await spawn((turn.y - Vector3.UP) * 0.005, able)
	var ticks = 0 if velocity == Vector3.ZERO else 2 * Engine.physics_ticks_per_second
	for tick in ticks:
		drift += velocity / ticks
		await ticked
	await seconds(0.1)


## Plays the staged scene until the body is in its move.
func enter(title):
	body.move_direction = -deck.basis.z
	body.climb_direction = UP if title != "ledge" else Vector2.ZERO
	body.wants_sprint = "sprints" in SCENES[title]
	if "jumps" in SCENES[title]:
		await seconds(SCENES[title].jumps)
		body.wants_jump = true
	await until(func(): return body.get_state() == state_of(title), 2)


## The body's place on the deck, whose pose is the server's, since the node's can be a tick ahead.
func on_deck():
	var pose = PhysicsServer3D.body_get_state(deck.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM)
	return pose.inverse() * body.position
