extends "../../figure/acts.gd"
## The humanoid plays every act under the gauge.

const Gauge = preload("../../figure/gauge.gd")

## The least share of an act's main state for which each hand is planted, and each foot.
const PLANTED = {
	walk = [0, 0.35],
	run = [0, 0.08],
	crouch = [0, 0.35],
	stairs_up = [0, 0.3],
	stairs_down = [0, 0.3],
	slope = [0, 0.4],
	mantle = [0.25, 0.05],
	pull_up = [0.25, 0.05],
	catch = [0.25, 0.05],
	vault = [0.12, 0],
	crawl = [0.25, 0.05],
	hang = [0.7, 0.45],
	free_hang = [0.75, 0],
	shimmy = [0.5, 0.3],
	leap = [0.5, 0.2],
	wall_run = [0, 0.03],
	cliff = [0.6, 0.6],
	ladder = [0.45, 0.45],
	pole = [0.45, 0.45],
	bar = [0.8, 0],
	beam = [0, 0.35],
	own_move = [0.6, 0.9],
	boulder = [0.8, 0.8],
}
## The acts whose hands are on something that moves, and the metres from a wrist to its target.
const CARRIED_BY_HANDS = [&"zipline", &"rope", &"bar"]
const WRIST = 0.16


func play_all(options, titles = all().keys()):
	for title in titles:
		await stage(title, Figures.humanoid(), options)
		var gauge = Gauge.new(self)
		gauge.is_interpolated = get_tree().physics_interpolation
		await perform()
		same(gauge.faults, [], title)
		var shares = gauge.planted_shares(main_state())
		for limb in 4:
			var least = PLANTED.get(title, [0, 0])[limb >> 1]
			check(shares[limb] >= least, "%s: limb %d planted for %s" % [title, limb, shares[limb]])


func test_every_act():
	await play_all({})


func test_every_act_high_and_turned_at_30_hz():
	await set_rate(30)
	await play_all({size = 1.0, yaw = 0.65})


func test_every_act_low_and_turned_at_144_hz():
	await set_rate(144)
	await play_all({size = -1.0, yaw = 3.5})


func test_every_act_on_a_moving_deck():
	await play_all({size = 0.4, yaw = 1.7, velocity = Vector3(12, 3, -8)})


func test_a_moving_deck_with_physics_interpolation():
	get_tree().physics_interpolation = true
	await set_rate(45)
	await play_all({velocity = Vector3(-9, -2, 5)}, [&"walk", &"mantle", &"shimmy", &"ladder"])
	get_tree().physics_interpolation = false


func test_hands_stay_on_a_rail_that_carries_the_body():
	for title in CARRIED_BY_HANDS:
		await stage(title)
		animator.interpolate = false
		var gauge = Gauge.new(self)
		var gaps = []
		var measure = func():
			if time > 0.9 and body.get_hand_weight(0) == 1:
				gaps.append(gauge.joints.LeftHand.distance_to(body.get_hand_target(0).origin))
		animator.get_parent().skeleton_updated.connect(measure)
		await perform()
		check(gaps.size() > 30 and gaps.max() < WRIST, "%s: %s" % [title, gaps.max()])
