extends "../../hall_case.gd"
## The hall and its setter, with nothing but touches.

var fingers


func click(at, _button = MOUSE_BUTTON_LEFT):
	fingers = fingers if fingers else preload("../../fingers.gd").new(self)
	fingers.down(0, at)
	await seconds(0.05)
	fingers.up(0)
	await seconds(0.1)


func push_hud(text):
	var buttons = climber.get_node("Hud").find_children("*", "Button", true, false)
	var found = buttons.filter(func(it): return it.is_visible_in_tree() and it.text == text)
	check(get_viewport().get_visible_rect().encloses(found[0].get_global_rect()), text)
	await click(found[0].get_global_rect().get_center())


func test_a_problem_is_chosen_climbed_restarted_and_left():
	for screen in [Vector2i(1280, 720), Vector2i(720, 1500)]:
		await open_hall()
		get_viewport().size = screen
		await seconds(0.1)
		await click(shown("Button")[0].get_global_rect().get_center())
		check(climber.is_playing())
		var move = (await climber.solve(climber.problem))[0]
		var from = on_screen(climber.get_limb_position(move.limb))
		fingers.down(0, from)
		await seconds(0.05)
		fingers.drag(0, on_screen(move.hold.global_position) - from)
		await seconds(1.0)
		fingers.up(0)
		await seconds(0.1)
		same(climber.get_hold(move.limb), move.hold)
		await push_hud("Restart")
		same(climber.move_count, 0)
		await push_hud("Menu")
		check(menu.visible)


func test_holds_are_placed_and_removed():
	for screen in [Vector2i(1280, 720), Vector2i(720, 1500)]:
		await open_hall()
		get_viewport().size = screen
		await seconds(0.1)
		await push("Set a problem")
		for corner in [Vector2(-2, 0.3), Vector2(2, 0.3), Vector2(-2, 3.8), Vector2(2, 3.8)]:
			await click_wall(corner.x, corner.y)
		same(menu.setter.route.holds.size(), 4, "the whole wall is in reach at %s" % screen)
		await push("Remove")
		await click_wall(2, 0.3)
		same(menu.setter.route.holds.size(), 3)
