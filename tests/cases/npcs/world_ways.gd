extends "../../way_case.gd"
## Slots, swings and skids, for surveys and agents.


func test_a_slot_is_crawled_through_by_a_body_that_can_lie_down():
	var build = func(size):
		island(-3, 12)
		slab(Vector3(-7, 0.6 + 0.04 * size, 4), Vector3(7, 15, 6))
		return at(0.5, 0, 10)
	await sweep(&"prone", &"prone", {prone_enabled = true}, build)
	body.teleport(Vector3.ZERO)
	body.prone_enabled = false
	check(not await travel(at(0.5, 0, 10), 4) and "unreachable" in heard)


func test_a_gap_is_swung_over():
	var build = func(size):
		slab(Vector3(-3, 10, 7), Vector3(3, 11, 14))
		return across(12 + size, -1)
	await sweep(
		&"grapple", &"grapple", {grapple_enabled = true, grapple_swing_enabled = true}, build
	)


func test_a_tower_is_reeled_up_to():
	var build = func(size):
		island(-3, 6)
		return across(2, 7 + size)
	await sweep(
		&"grapple", &"grapple", {grapple_enabled = true, grapple_swing_enabled = true}, build
	)


func test_a_steep_slope_is_skidded_down():
	var build = func(size):
		var ramp = slab(Vector3(-2, -1, 0), Vector3(2, 0, 12))
		var tilt = Transform3D(Basis(Vector3.RIGHT, deg_to_rad(-55 - 3 * size)), Vector3(0, 0, -4))
		ramp.transform = tilt * ramp.transform
		island(-3, 4)
		island(8, 18, -8)
		return at(0, -8, 15)
	await sweep(
		&"drop",
		&"skid",
		{skid_enabled = true, jump_enabled = false, sprint_enabled = false, walk_speed = 2},
		build
	)
