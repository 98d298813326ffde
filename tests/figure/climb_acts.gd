## The acts on ledges and walls. acts.gd describes their form.

const AHEAD = Vector3(0, 0, 1)
const STILL = Vector3.ZERO
## For climb_direction. Godot's own Vector2.UP points along -Y.
const UP = Vector2(0, 1)
const HANGS = {ledge_hang_enabled = true}


static func all(size):
	return _climbs(size).merged(_hangs(size)).merged(_walls(size))


static func _wall(height, distance = 0.6, depth = 3.0, half_width = 1.0):
	return [Vector3(-half_width, 0, distance), Vector3(half_width, height, distance + depth)]


static func _mantle(height, height_class, end):
	return {
		reaches = ["mantle/rise/" + height_class, "ground"],
		boxes = [_wall(height)],
		cues = {0.4: {jump = true}},
		shown = [0.42, end],
	}


static func _climbs(size):
	var sill = 1.1 + 0.2 * size
	var acts = {}
	acts.step_up = _mantle(0.7 + 0.15 * size, "step", 0.9)
	acts.mantle = _mantle(1.3 + 0.25 * size, "box", 1.05)
	acts.pull_up = _mantle(2.2 + 0.08 * size, "wall", 1.3)
	acts.catch = {
		reaches = ["mantle", "ground"],
		boxes = [_wall(2.8 + 0.2 * size)],
		cues = {0.4: {jump = true, move = AHEAD}, 1.0: {move = STILL}},
		shown = [0.45, 1.6],
	}
	acts.vault = {
		reaches = ["vault", "ground"],
		boxes = [_wall(1.0 + 0.2 * size, 3.0, 0.1)],
		cues = {0.0: {move = AHEAD}, 0.54: {jump = true}},
		shown = [0.52, 1.4],
	}
	acts.speed_vault = {
		reaches = ["vault", "ground"],
		boxes = [_wall(1.0 + 0.2 * size, 5.0, 0.5)],
		cues = {0.0: {move = AHEAD, sprint = true}, 0.6: {jump = true}},
		shown = [0.58, 1.25],
	}
	acts.crawl = {
		reaches = ["crawl", "ground/crouch"],
		boxes =
		[
			_wall(sill, 0.6, 6.0, 0.5),
			[Vector3(-0.5, sill + 1.08, 0.6), Vector3(0.5, 4, 6.6)],
			[Vector3(-1, 0, 0.6), Vector3(-0.5, 4, 6.6)],
			[Vector3(0.5, 0, 0.6), Vector3(1, 4, 6.6)],
		],
		see_through = [3],
		cues = {0.4: {jump = true, move = AHEAD}, 0.6: {jump = false}},
		shown = [0.5, 0.62, 0.74, 0.86, 1.0, 1.4, 1.6, 1.8],
	}
	return acts


static func _hangs(size):
	var top = 2.9 + 0.2 * size
	var grab = {jump = true, move = AHEAD}
	var rest = {jump = false, move = STILL}
	var acts = {}
	acts.hang = {
		reaches = ["hang/hold/braced", "mantle", "ground"],
		body = HANGS,
		boxes = [_wall(top)],
		cues = {0.3: grab, 0.8: rest, 1.6: {climb = UP}},
		shown = [0.5, 0.7, 1.5, 1.75, 1.9, 2.05, 2.2, 2.45],
	}
	acts.free_hang = {
		reaches = ["hang/hold/free"],
		body = HANGS,
		boxes = [[Vector3(-1, top - 0.3, 0.6), Vector3(1, top, 3)]],
		cues = {0.3: {jump = true, move = AHEAD * 0.2}, 0.8: rest},
		shown = [0.45, 1.9],
	}
	acts.shimmy = {
		reaches = ["hang/shimmy"],
		body = HANGS,
		boxes = [[Vector3(-5, 0, 0.6), Vector3(1, top, 3)]],
		cues = {0.3: grab, 0.8: rest, 1.2: {climb = Vector2.LEFT}},
		shown = [2.0, 2.55],
	}
	var grips = [
		Vector3(0, 2.7, 0.5), Vector3(-1.7, 2.7, 0.5), Vector3(-1.7, 4.1 + 0.2 * size, 0.5)
	]
	var sills = grips.map(func(at): return [at - Vector3(0.3, 0.08, 0), at + Vector3(0.3, 0, 0.1)])
	acts.leap = {
		reaches = ["hang/hold", "hang/leap", "hang/hold", "hang/leap", "hang/hold"],
		boxes = [[Vector3(-3, 0, 0.6), Vector3(1, 7, 2)]] + sills,
		points = grips,
		cues =
		{
			0.2: {jump = true},
			0.8: rest,
			1.2: {climb = Vector2.LEFT},
			1.3: {climb = Vector2.ZERO},
			2.2: {climb = UP},
			2.3: {climb = Vector2.ZERO},
		},
		shown = [1.28, 1.43, 1.58, 1.8, 2.28, 2.4, 2.55, 2.8],
	}
	return acts


static func _walls(size):
	var dash = {move = AHEAD, sprint = true}
	var acts = {}
	acts.wall_run = {
		reaches = ["wall_run"],
		body = {wall_run_enabled = true},
		boxes = [[Vector3(-0.8, 0, 1), Vector3(-0.5, 5, 19)]],
		cues = {0.0: dash, 0.4: {jump = true}},
		shown = [0.45, 1.7],
	}
	acts.wall_jump = {
		reaches = ["air/rise", "air/fall", "air/rise", "ground"],
		body = {wall_jump_enabled = true},
		boxes = [_wall(6, 2.4)],
		cues =
		{
			0.0: {move = AHEAD},
			0.25: {jump = true},
			0.62: {jump = false},
			0.7: {jump = true, move = STILL},
		},
		shown = [0.5, 0.62, 0.7, 0.77, 0.86, 1.0, 1.25, 1.55],
	}
	acts.wall_kick = {
		reaches = ["wall_kick", "mantle"],
		body = {wall_kick_enabled = true},
		boxes = [_wall(4 + 0.3 * size, 4.0)],
		cues = {0.0: dash, 0.4: {jump = true}, 1.4: {move = STILL}},
		shown = [0.5, 0.58, 0.66, 0.74, 0.85, 1.05, 1.3, 1.6],
	}
	acts.cliff = {
		reaches = ["surface/climb"],
		body = {surface_climb_enabled = true},
		group = &"climbable",
		boxes = [[Vector3(-4, 0, 0.6), Vector3(1, 9, 2)]],
		cues = {0.2: {jump = true, move = AHEAD}, 0.7: {move = STILL}, 1.2: {climb = UP}},
		shown = [1.1, 1.8, 1.92, 2.04, 2.16, 2.28, 2.4, 2.52],
	}
	return acts
