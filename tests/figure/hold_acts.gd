## The acts on rails, on the hook and on holds. acts.gd describes their form.

const Push = preload("push.gd")

const AHEAD = Vector3(0, 0, 1)
const STILL = Vector3.ZERO
## For climb_direction. Godot's own Vector2.UP points along -Y.
const UP = Vector2(0, 1)


static func all(size):
	return _rails(size).merged(_others(size))


static func _rails(size):
	var top = 4.2 + 0.4 * size
	var bar = 2.9 + 0.1 * size
	var acts = {}
	acts.ladder = {
		reaches = ["ladder/climb", "mantle", "ground"],
		rail = [&"ladder", Vector3(0, 0, 0.9), Vector3(0, top, 0.9)],
		boxes = [[Vector3(-1, 0, 1.05), Vector3(1, top, 4)]],
		cues = {0.3: {move = AHEAD, climb = UP}, 1.0: {move = STILL}},
		shown = [0.42, 0.5, 0.9, 1.02, 1.14, 1.26, 2.2, 2.55],
	}
	acts.pole = {
		reaches = ["pole/climb", "pole/slide"],
		rail = [&"pole", Vector3(0, 8, 0.9), Vector3(0, 0, 0.9)],
		cues =
		{
			0.3: {move = AHEAD, climb = UP},
			2.0: {move = STILL, climb = Vector2.ZERO},
			2.5: {crouch = true},
		},
		shown = [0.5, 1.3, 1.42, 1.54, 1.66, 1.78, 2.4, 2.8],
	}
	acts.zipline = {
		reaches = ["zipline"],
		rail = [&"zipline", Vector3(0, 3, -1), Vector3(0, 2.4, 19)],
		cues = {0.3: {jump = true}},
		shown = [0.4, 2.0],
	}
	acts.bar = {
		reaches = ["swing"],
		rail = [&"bar", Vector3(-1, bar, 2), Vector3(1, bar, 2)],
		cues = {0.0: {move = AHEAD}, 0.1: {jump = true}, 0.7: {move = STILL}},
		shown = [0.35, 2.3],
	}
	acts.rope = {
		reaches = ["swing", "swing/climb"],
		rail = [&"rope", Vector3(0, 6, 2), Vector3(0, 1, 2)],
		cues = {0.0: {move = AHEAD}, 0.1: {jump = true}, 0.7: {move = STILL}, 2.5: {climb = UP}},
		shown = [0.3, 0.4, 0.9, 1.4, 1.9, 2.9, 3.1, 3.3],
	}
	acts.beam = {
		reaches = ["beam/idle", "beam/walk"],
		rail = [&"beam", Vector3(0, 1, -1), Vector3(0, 1, 12)],
		boxes = [[Vector3(-0.06, 0.85, -1), Vector3(0.06, 1, 12)]],
		start = Vector3.UP,
		cues = {0.0: {move = AHEAD * 0.5}, 0.3: {move = STILL}, 1.0: {move = AHEAD * 0.5}},
		shown = [0.9, 1.8, 1.95, 2.1, 2.25, 2.4, 2.55, 2.7],
	}
	return acts


static func _others(size):
	var acts = {}
	acts.grapple = {
		reaches = ["grapple"],
		boxes = [[Vector3(-2, 0, 14), Vector3(2, 14, 15)]],
		cues = {0.0: {pitch = 30 + 8 * size}, 0.4: {grapple = true}},
		shown = [0.42, 1.4],
	}
	acts.line = {
		reaches = ["grapple/swing"],
		body = {grapple_swing_enabled = true, show_line = true},
		start = Vector3(0, 6, 0),
		boxes = [[Vector3(-2, 0, -2), Vector3(2, 6, 0.5)], [Vector3(-2, 11, 3), Vector3(2, 12, 9)]],
		cues = {0.0: {pitch = 35 + 4 * size}, 0.2: {grapple = true, move = AHEAD}},
		shown = [0.4, 2.6],
	}
	acts.own_move = {
		reaches = ["push", "ground"],
		own_move = Push,
		boxes = [[Vector3(-1, 0, Push.REACH), Vector3(1, 2, 1.5)]],
		cues = {0.4: {sprint = true}, 1.4: {sprint = false}},
		shown = [0.4, 1.8],
	}
	var holds = [Vector2(-0.3, 2), Vector2(0.3, 2), Vector2(-0.3, 0.7), Vector2(0.3, 0.7)]
	holds += [Vector2(0.35, 2.5), Vector2(-0.25, 1.15), Vector2(-0.25, 2.7), Vector2(0.3, 1.3)]
	holds += [Vector2(0, 4)]
	var cues = {0.2: {boulder = true}}
	for move in 4:
		cues[1.0 + move] = {drag = [[1, 2, 0, 3][move], 4 + move]}
		cues[1.85 + move] = {release = true}
	acts.boulder = {
		reaches = ["boulder"],
		boxes = [[Vector3(-1.2, 0, 0.66), Vector3(1.2, 5, 2)]],
		holds = holds.map(func(at): return Vector3(at.x, at.y, 0.6)),
		cues = cues,
		shown = [0.9, 1.2, 1.95, 2.2, 2.95, 3.3, 3.95, 4.95],
	}
	return acts
