extends "../../hall_case.gd"
## Scores and players' problems, when a write fails or something else changes their files.

const Scores = preload("res://addons/traversal/bouldering/setting/scores.gd")
const NEWER = '{"format": "boulder-score-list", "version": 2}'


func read(file):
	return FileAccess.get_file_as_string(folder.get_current_dir().path_join(file))


func write_scores(best):
	var data = {"format": "boulder-score-list", "version": 1, "best": best}
	return write("scores.json", JSON.stringify(data))


func stored_scores():
	return JSON.parse_string(read("scores.json")).best


## The problem that 0.2 saved, with another type for its first hold.
func write_problem(title, first_type = "jug"):
	var text = FileAccess.get_file_as_string(SAVED).replace('"jug"', '"%s"' % first_type)
	write("problems/%s.json" % title, text)
	return text


func save_as(title):
	shown("LineEdit")[-1].text = title
	await push("Save")


## Runs fixtures/saver.gd in a Godot that can write files of only so many blocks.
func save_with_limit(blocks):
	var godot = [OS.get_executable_path(), "--headless", "-s", "res://fixtures/saver.gd"]
	godot += ["--path", ProjectSettings.globalize_path("res://"), "--", folder.get_current_dir()]
	var script = "trap '' XFSZ\nulimit -f %d\nexec '%s'\n" % [blocks, "' '".join(godot)]
	var output = []
	OS.execute("sh", [write("limited.sh", script)], output, true)
	return output[0]


func test_a_write_that_fails_or_falls_short_leaves_the_old_files_and_says_so():
	write_scores({"old": 5})
	var problem_text = write_problem("mine")
	var scores_text = read("scores.json")
	# Windows has no such limit.
	for blocks in [] if OS.has_feature("windows") else [0, 1]:
		var said = save_with_limit(blocks)
		for phrase in ["scores.json cannot be written", "mine.json cannot be written", "Best: 7"]:
			check(phrase in said, said)
	same([read("scores.json"), read("problems/mine.json")], [scores_text, problem_text])
	same(DirAccess.get_files_at(folder.get_current_dir().path_join("problems")).size(), 1)


func test_a_score_that_was_not_written_is_announced_and_outlasts_the_scene():
	folder.make_dir("scores.json")
	await open_hall()
	await push("Warm Up")
	climber.play_moves(await climber.solve(climber.problem))
	await until(func(): return climber.has_topped, 30)
	await seconds(0.1)
	var moves = climber.move_count
	check("scores.json cannot be" in climber.get_node("Hud/Prompt").text, "the player is told")
	await open_hall()
	check("| %d | %d |" % [moves, moves] in words() and "not saved" in words(), words())
	folder.remove("scores.json")
	menu.open()
	same(stored_scores().values(), [float(moves)])
	check("not saved" not in words(), words())


func test_two_climbers_keep_each_others_scores():
	var path = write_scores({"shared": 9})
	var first = Scores.new(path)
	var second = Scores.new(path)
	first.record("shared", 4)
	first.record("first", 5)
	second.record("shared", 6)
	second.record("second", 7)
	same(stored_scores(), {"shared": 4.0, "first": 5.0, "second": 7.0})


func test_scores_that_are_replaced_during_play_are_added_to():
	await open_hall()
	await push("Warm Up")
	await top_out()
	write_scores({"restored": 3})
	await push("Warm Up")
	same([stored_scores(), climber.problem.best_moves], [{"restored": 3.0}, 0])
	write_scores({"synced": 4})
	await top_out()
	same([stored_scores().size(), stored_scores().get("synced")], [2, 4.0])


func test_scores_that_become_unreadable_are_left_alone_until_they_are_mended():
	var fraction = '{"format": "boulder-score-list", "version": 1, "best": {"a": 2.5}}'
	for text in [NEWER, "{", "", fraction]:
		var scores = Scores.new(write_scores({"old": 5}))
		write("scores.json", text)
		scores.record("new", 6)
		same([read("scores.json"), scores.get_best("new")], [text, 6])
		check("not saved" in scores.fault, scores.fault)
		write_scores({"other": 2})
		scores.record("next", 7)
		same([stored_scores(), scores.fault], [{"other": 2.0, "new": 6.0, "next": 7.0}, ""])


func test_scores_in_another_encoding_are_not_misread():
	var path = write_scores({"Ar?te": 5})
	var bytes = FileAccess.get_file_as_bytes(path)
	bytes[bytes.find("?".unicode_at(0))] = 0xEA
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	var scores = Scores.new(path)
	scores.record("new", 6)
	check("UTF-8" in scores.fault, scores.fault)
	same(FileAccess.get_file_as_bytes(path), bytes)
	logged.take()


func test_the_scores_that_0_2_saved_are_shown_and_kept():
	write("scores.json", FileAccess.get_file_as_string("res://fixtures/v0_2/scores.json"))
	var before = stored_scores()
	write_problem("mine")
	await open_hall()
	await push("mine")
	same(climber.problem.best_moves, 22)
	Scores.new(folder.get_current_dir().path_join("scores.json")).record("new", 3)
	same(stored_scores(), before.merged({"new": 3.0}))


func test_a_problem_that_is_replaced_while_it_is_edited_is_not_written_over():
	write_problem("mine")
	await open_hall()
	await push("Edit")
	await click_wall(1.5, 1)
	for text in [write_problem("mine", "crimp"), NEWER, "{"]:
		write("problems/mine.json", text)
		await push("Save")
		await solved()
		check("mine.json has changed" in words(), words())
		same(read("problems/mine.json"), text)
	var replacement = write_problem("mine", "sloper")
	# The changes are put aside, and taken up again.
	for button in ["Menu", "Set a problem", "Menu", "Edit", "Save"]:
		await push(button)
	same(read("problems/mine.json"), replacement)
	await save_as("copy")
	same(JSON.parse_string(read("problems/copy.json")).holds.size(), 6)


func test_a_problem_that_is_replaced_while_it_is_shown_is_read_again():
	write_problem("mine")
	await open_hall()
	await push("Edit")
	await push("Menu")
	write_problem("mine", "crimp")
	await push("Edit")
	same(menu.setter.route.holds[0].type, "crimp")


func test_two_names_for_one_file_do_not_share_it():
	await open_hall()
	await push("Set a problem")
	await save_as("a/b")
	await click_wall(0, 2)
	await push("Save")
	var first = read("problems/a_b.json")
	same(JSON.parse_string(first).holds.size(), 1)
	await click_wall(1, 2)
	await save_as("a:b")
	check("Another problem" in words(), words())
	same(read("problems/a_b.json"), first)


func test_a_shared_problem_is_saved_under_a_name_that_could_not_be_typed():
	var title = "100% {0} %s " + "long".repeat(10)
	write_problem(title)
	await open_hall()
	await push("Edit")
	await click_wall(1.5, 1)
	await push("Save")
	check("Saved as %s.json" % title in words(), words())
	same(JSON.parse_string(read("problems/%s.json" % title)).holds.size(), 6)


func test_a_problem_that_could_not_be_read_again_is_not_written():
	var text = write_problem("mine")
	var route = Route.new()
	route.add("jug", Vector3(0, 200, 0), Vector3.BACK)
	check("too far" in route.write(folder.get_current_dir().path_join("problems/mine.json")))
	same(read("problems/mine.json"), text)


func test_the_addons_words_are_translated_and_a_players_are_not():
	var words_of_game = Translation.new()
	words_of_game.locale = TranslationServer.get_locale()
	for phrase in ["Roof", "Edit", "Warm Up", "Saved as %s", "%s: restart"]:
		words_of_game.add_message(phrase, "<%s>" % phrase)
	TranslationServer.add_translation(words_of_game)
	write_problem("Roof")
	await open_hall()
	var seen = func(type): return shown(type).map(func(it): return it.atr(it.text))
	check(["Roof", "<Edit>", "<Warm Up>"].all(seen.call("Button").has), str(seen.call("Button")))
	await push("Edit")
	await solved()
	await push("Save")
	check("<Saved as Roof.json>" in seen.call("Label"), words())
	await push("Climb")
	check("<R: restart>" in climber.get_node("Hud/Help").text)
	TranslationServer.remove_translation(words_of_game)
