## The acts on foot, in the air and in water. acts.gd describes their form.

const AHEAD = Vector3(0, 0, 1)
const STILL = Vector3.ZERO
## 1.4 m/s, as a share of the body's walk_speed.
const STROLL = AHEAD * 1.4 / 4.5
const POOL = [Vector3(-14, 0, -14), Vector3(14, 6, 40)]
const AFLOAT = Vector3(0, 4.65, 0)


static func all(size):
	return _gaits().merged(_terrain(size)).merged(_flights(size)).merged(_swims()).merged(
		_falls(size)
	)


static func _gait(label, cue):
	return {reaches = [label], cues = {0.0: cue}, shown = [2.6, 4.2], cyclic = true}


static func _gaits():
	var acts = {}
	acts.idle = {
		reaches = ["ground/idle"],
		cues = {1.0: {turn = 180.0}, 2.0: {turn = 0.0}},
		shown = [0.6, 2.7]
	}
	acts.walk = _gait("ground/walk", {move = STROLL})
	acts.run = _gait("ground/walk", {move = AHEAD})
	acts.sprint = _gait("ground/sprint", {move = AHEAD, sprint = true})
	acts.start_and_stop = {
		reaches = ["ground/idle", "ground/walk", "ground/idle"],
		cues = {0.4: {move = AHEAD}, 1.4: {move = STILL}},
		shown = [0.4, 0.5, 0.62, 0.8, 1.4, 1.52, 1.7, 2.2],
	}
	acts.turn = {
		reaches = ["ground/walk"],
		cues = {0.0: {move = AHEAD}, 0.8: {turn = 100.0}},
		shown = [0.8, 2.0],
	}
	acts.reversal = {
		reaches = ["ground/walk"],
		cues = {0.0: {move = AHEAD}, 1.0: {heading = 180.0}},
		shown = [1.0, 1.6],
	}
	acts.push_crate = {
		reaches = ["ground/walk"],
		crate = [Vector3(-0.6, 0, 1.5), Vector3(0.6, 1.3, 2.7)],
		cues = {0.0: {move = STROLL}},
		shown = [0.7, 2.4],
	}
	acts.aim = {
		reaches = ["ground/walk"],
		cues = {0.0: {aim = true, move = Vector3(0.3, 0, 0), pitch = 45.0}, 1.2: {pitch = -40.0}},
		shown = [0.6, 2.0],
	}
	acts.strafe = _gait("ground/walk", {move = Vector3(0.6, 0, 0)})
	acts.strafe.animator = {strafe = true}
	acts.crouch = {
		reaches = ["ground/crouch"],
		cues = {0.3: {crouch = true}, 1.2: {move = AHEAD}},
		shown = [0.42, 1.1, 2.0, 2.13, 2.26, 2.39, 2.52, 2.65],
	}
	return acts


static func _terrain(size):
	var rise = 0.18 + 0.05 * size
	var up = []
	var down = []
	for step in 14:
		up.append([Vector3(-1, step * rise, 1 + step * 0.3), Vector3(1, (step + 1) * rise, 8)])
		down.append([Vector3(-1, step * rise, -1), Vector3(1, (step + 1) * rise, 4.9 - step * 0.3)])
	var slope = 22 + 8 * size
	var acts = {}
	acts.stairs_up = {
		reaches = ["ground/walk"], boxes = up, cues = {0.0: {move = STROLL}}, shown = [1.8, 2.7]
	}
	acts.stairs_down = acts.stairs_up.merged({boxes = down, start = Vector3.UP * 14 * rise}, true)
	acts.stairs_down.rear_pitch = 42
	acts.slope = {
		reaches = ["ground/idle", "ground/walk"],
		boxes = [[Vector3(-1.5, -1, -2), Vector3(1.5, 0, 8), slope]],
		start = Vector3.UP * (2 * tan(deg_to_rad(slope)) + 0.06),
		cues = {0.0: {heading = 90.0}, 1.3: {heading = 0.0, move = STROLL}},
		shown = [0.9, 1.25, 2.2, 2.36, 2.52, 2.68, 2.84, 3.0],
	}
	return acts


static func _flights(size):
	var drop = 3.0 + 0.7 * size
	var acts = {}
	acts.jump = {
		reaches = ["air/rise", "air/fall", "ground"],
		cues = {0.4: {jump = true}},
		shown = [0.4, 1.35]
	}
	acts.running_jump = {
		reaches = ["air/rise", "air/fall", "ground"],
		cues = {0.0: {move = AHEAD}, 0.8: {jump = true}},
		shown = [0.78, 1.65],
	}
	acts.hard_landing = {
		reaches = ["land", "ground"],
		boxes = [[Vector3(-1, 0, -1), Vector3(1, drop, 1)]],
		start = Vector3.UP * drop,
		cues = {0.2: {move = AHEAD}, 1.4: {move = STILL}},
		shown = [0.9, 1.7],
	}
	acts.roll = (
		acts
		. hard_landing
		. merged(
			{
				reaches = ["roll", "ground"],
				body = {landing_roll_enabled = true},
				cues = {0.2: {move = AHEAD}},
				shown = [1.0, 1.75],
			},
			true
		)
	)
	acts.slide = {
		reaches = ["slide", "ground"],
		boxes = [[Vector3(-1, 1.15 + 0.1 * size, 7), Vector3(1, 1.6, 7.5)]],
		cues = {0.0: {move = AHEAD, sprint = true}, 0.7: {crouch = true}, 1.6: {crouch = false}},
		shown = [0.7, 1.85],
	}
	acts.prone = {
		reaches = ["prone/idle", "prone/walk", "ground"],
		body = {prone_enabled = true},
		boxes = [[Vector3(-1, 0.6 + 0.04 * size, 1.2), Vector3(1, 1.2, 1.9)]],
		cues = {0.1: {prone = true}, 0.9: {move = AHEAD}, 4.0: {prone = false}},
		shown = [0.2, 4.4],
	}
	acts.prone_at_wall = {
		reaches = ["prone/idle", "prone/walk"],
		body = {prone_enabled = true},
		boxes = [[Vector3(-3, 0, -1), Vector3(3, 2, -0.5)]],
		cues = {0.1: {prone = true}, 1.2: {move = AHEAD}},
		shown = [0.4, 2.4],
	}
	acts.skid = {
		reaches = ["skid", "ground"],
		body = {skid_enabled = true},
		start = Vector3(0, 8, -0.3),
		cues = {0.0: {move = AHEAD * 0.3}, 0.6: {move = Vector3.ZERO}},
		boxes =
		[
			[Vector3(-2, 7, 0), Vector3(2, 8, 11), -52 - 4 * size],
			[Vector3(-2, 0, -2), Vector3(2, 8, 0)]
		],
		shown = [0.5, 2.6],
	}
	acts.dash = {reaches = ["dash", "ground"], cues = {0.4: {dash = true}}, shown = [0.4, 0.95]}
	return acts


static func _falls(size):
	var acts = {}
	for way in [["front", AHEAD], ["back", -AHEAD]]:
		acts["down_on_" + way[0]] = {
			reaches = ["down", "down/rise", "ground"],
			cues = {0.3: {knock = way[1] * (3.5 + size) + Vector3.UP * 1.5}},
			shown = [0.3, 0.45, 0.6, 0.75, 0.95, 1.3, 2.0, 4.2],
		}
		var rise = {shown = [2.35, 3.9]}
		acts["rise_from_" + way[0]] = acts["down_on_" + way[0]].merged(rise, true)
		acts["rise_from_" + way[0]].reaches = ["down", "down/rise"]
	acts.down_at_wall = acts.down_on_front.merged(
		{boxes = [[Vector3(-2, 0, 1.1), Vector3(2, 3, 1.5)]]}
	)
	return acts


static func _swims():
	var acts = {}
	acts.swim = {
		reaches = ["swim/surface"],
		water = POOL,
		start = AFLOAT,
		cues = {1.4: {move = AHEAD}},
		shown = [0.8, 1.3, 2.3, 2.5, 2.7, 2.9, 3.1, 3.3],
	}
	acts.dive = {
		reaches = ["swim/dive"],
		water = POOL,
		start = AFLOAT,
		cues = {0.3: {move = AHEAD, pitch = -45.0}, 1.5: {pitch = 0.0}},
		shown = [0.5, 2.6],
	}
	return acts
