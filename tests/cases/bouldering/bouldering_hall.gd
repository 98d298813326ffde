extends "../../hall_case.gd"
## The hall's menu, setter, hints and files, used with the mouse and the keys.


func test_the_menu_has_par_and_keeps_the_best_score_between_runs():
	await open_hall()
	var par = hall.get_node("WarmUp").get_solution().par
	check("| 1 | %d | – |" % par in words(), words())
	await push("Warm Up")
	check(climber.is_climbing() and not menu.visible and climber.get_node("Camera").current)
	await top_out()
	await open_hall()
	check("| 1 | %d | %d |" % [par, par] in words(), words())


func test_a_problem_is_set_with_undo_saved_and_climbed_in_the_next_run():
	await open_hall()
	await push("Set a problem")
	for place in [[-0.3, 2], [0.3, 2], [0, 2.6], [0, 1]]:
		await click_wall(place[0], place[1])
	await click_wall(0, 2.6, MOUSE_BUTTON_RIGHT)
	await push("Undo")
	await push("Undo")
	same(menu.setter.problem.get_child_count(), 3)
	await push("Redo")
	await push("Hands start")
	await click_wall(0.3, 2)
	await click_wall(-0.3, 2)
	await push("Finish")
	await click_wall(0, 2.6)
	await solved()
	check("par 3" in words(), words())
	var hold = menu.setter.problem.left_hand
	near(hold.position, Vector3(-0.3, 2, 0.175), 0.02)
	near(hold.basis.z, climber.setting_wall.get_node("Wall").basis.z, 0.01)
	shown("LineEdit")[-1].text = "My/first"
	await push("Save")
	await push("Climb")
	await top_out()
	check("Set a problem" in words(), "it goes back to the setter")
	await open_hall()
	await push("My_first")
	same([climber.is_climbing(), climber.problem.best_moves], [true, 3])


func test_work_that_is_not_saved_outlasts_a_look_at_another_file():
	write("problems/other.json", FileAccess.get_file_as_string(SAVED))
	await open_hall()
	await push("Set a problem")
	await push("Generate")
	await solved()
	check("Grade" in menu.setter.message, menu.setter.message)
	var draft = menu.setter.route.to_data()
	shown("LineEdit")[-1].text = "other"
	await push("Save")
	check("Another problem" in words(), words())
	await push("Menu")
	await push("other")
	await top_out()
	await push("Edit")
	await click_wall(1.5, 1)
	await push("Menu")
	await push("Set a problem")
	same(menu.setter.route.to_data(), draft)
	await push("Menu")
	await push("Edit")
	same(menu.setter.route.holds.size(), 6)


func test_a_bad_file_gets_a_message_and_changes_nothing():
	var good = FileAccess.get_file_as_string(SAVED)
	var route = Route.new()
	same(route.read(write("a.json", "\ufeff" + good.replace("\n", "\r\n"))), "")
	var before = route.to_data()
	same([before.holds.size(), before.roles.finish], [5, 4])
	for case in [
		[good.left(-20), "not JSON"],
		["", "not JSON"],
		["[1]", "is not a boulder problem"],
		[good.replace('"version": 1', '"version": 2'), "newer"],
		[good.replace('"jug"', '"res://player.gd"'), "hold 0"],
		[good.replace("2.6", "1e999"), "hold 4"],
		[good.replace('"finish": 4', '"finish": 5'), "finish"],
		[good.replace('"finish": 4', '"script": 4'), "script"],
		[good + " ".repeat(1 << 20), "1 MB"],
	]:
		var fault = route.read(write("a.json", case[0]))
		check(fault.begins_with("a.json") and case[1] in fault, "%s: %s" % [case[1], fault])
		same(route.to_data(), before)
	logged.take()


func test_scores_that_cannot_be_read_are_not_written_over():
	var text = '{"format": "boulder-score-list", "version": 2}'
	var path = write("scores.json", text)
	write("problems/torn.json", "{")
	await open_hall()
	check("newer" in words(), words())
	await push("torn")
	check("torn.json is damaged" in words() and menu.visible, words())
	await push("Warm Up")
	await top_out()
	same(FileAccess.get_file_as_string(path), text)


func test_a_hint_is_marked_as_it_is_followed_and_a_ghost_climbs_meanwhile():
	await open_hall()
	await push("Arete")
	var coach = climber.get_node("SolverCoach")
	var marks = climber.get_node("Hud/HoldMarks")
	await press(KEY_H)
	await until(func(): return coach.hint, 200)
	var hint = coach.hint
	await mouse(on_screen(climber.get_node("Figure").get_end(hint.limb)), true)
	await mouse(on_screen(hint.target), true)
	await seconds(1)
	same(marks.get_verdicts(), [{"hold": hint.hold, "reason": &""}])
	await mouse(on_screen(hint.target), false)
	same([climber.get_hold(hint.limb), coach.hint], [hint.hold, {}])
	await press(KEY_G)
	await until(func(): return coach.ghost, 200)
	await until(func(): return not coach.ghost.is_playing_moves(), 30)
	same(coach.ghost.get_hold(0), climber.problem.finish)
	await seconds(1)
	var view = climber.get_node("Camera").global_basis.z
	check(view.dot(climber.problem.finish.global_basis.z) > 0.8, "the camera went round")
	await until(func(): return coach.ghost == null)
	same([climber.move_count, climber.auto_tick, climber.problem.best_moves], [1, true, 0])
