extends "hang_case.gd"
## What the tests of replays share: a level for every move, and random input to play in it.

const BUTTONS = ["wants_jump", "wants_sprint", "wants_crouch", "wants_dash", "wants_grapple"]
## What is off by default.
const ABILITIES = {
	ledge_hang_enabled = true,
	ledge_leap_enabled = true,
	wall_run_enabled = true,
	wall_jump_enabled = true,
	wall_kick_enabled = true,
	wall_min_speed = 3,
	air_jumps = 1,
	landing_roll_enabled = true,
	sprint_mantle_enabled = true,
	grip_stamina_enabled = true,
	surface_climb_enabled = true,
}


## A yard with something for every move. Its nodes are named, so that a copy has the same paths.
func build_yard():
	wall(1.3, 2, 2)
	block(Vector3(-4, 2.5, 2), Vector3(0.5, 2.6, 4))
	block(Vector3(-4, 0, -2.1), Vector3(4, 1, -2))
	pierced(Rect2(-1, 1.3, 2, 1.2), 5, 4, 2)
	block(Vector3(4, 0, -6), Vector3(5, 3, 6))
	block(Vector3(-5, 0, -6), Vector3(-4, 8, 6))
	wall(8, -7, 1)
	for step in 4:
		block(Vector3(2, 0, 0.8 + 0.3 * step), Vector3(4, 0.2 * (step + 1), 2))
	block(Vector3(-4, 0, -6), Vector3(0, 2, -3), Area3D.new()).add_to_group(&"water")
	var grips = range(8).map(func(i): return grip(Vector3(-4, 2.5 + i % 2, i / 2.0 - 1.5), 90))
	ClimbPoint3D.link_points(grips)
	for child in get_children():
		child.name = "Part%d" % child.get_index()


## Adds rails to the yard, for a body that has been given `ABILITIES`.
func add_rails():
	var rails = {
		&"ladder": [Vector3(-3.9, 0, -3.5), Vector3(-3.9, 8, -3.5)],
		&"pole": [Vector3(3, 0, 1), Vector3(3, 5, 1)],
		&"zipline": [Vector3(-3, 3.2, 1), Vector3(3, 2.6, 1)],
		&"bar": [Vector3(-3, 3, -1), Vector3(1, 3, -1)],
		&"rope": [Vector3(2, 7, 4), Vector3(2, 1.5, 4)],
		&"beam": [Vector3(-2, 0, 0), Vector3(3, 0, 0)],
		&"ledge": [Vector3(0, 2.8, -4), Vector3(4, 2.8, -4)],
	}
	for kind in rails:
		var rail = ClimbRail3D.new()
		rail.name = kind
		rail.kind = kind
		rail.curve = Curve3D.new()
		rails[kind].map(rail.curve.add_point)
		add_child(rail)


func random_inputs(rng, count):
	var inputs = []
	var input = {}
	while inputs.size() < count:
		if inputs.is_empty() or rng.randf() < 0.06:
			var heading = Vector3.FORWARD.rotated(Vector3.UP, rng.randi_range(0, 7) * PI / 4)
			input = {
				move_direction = heading * [1, 1, 1, 0, -1][rng.randi() % 5],
				look_direction = heading + Vector3.UP * rng.randf_range(-0.4, 0.8),
				climb_direction = Vector2.from_angle(rng.randi_range(0, 3) * PI / 2),
			}
			for index in BUTTONS.size():
				input[BUTTONS[index]] = rng.randf() < [0.5, 0.6, 0.2, 0.1, 0.1][index]
		inputs.append(input)
	return inputs


func play(input):
	for property in input:
		body[property] = input[property]
	body.tick(1.0 / 60)
