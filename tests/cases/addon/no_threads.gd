extends "../../chart_case.gd"
## Long work as a browser has it.

const SETTING = "traversal/use_threads"


func _exit_tree():
	ProjectSettings.set_setting(SETTING, null)


func threads():
	return DirAccess.get_directories_at("/proc/self/task").size() if OS.has_feature("linux") else 0


func open_hall():
	var hall = load("res://addons/traversal/examples/bouldering_hall.tscn").instantiate()
	hall.get_node("Climber").has_menu = false
	add_child(hall)
	return hall


func hall_answers():
	var hall = open_hall()
	var climber = hall.get_node("Climber")
	var draft = BoulderProblem3D.new()
	climber.setting_wall.add_child(draft)
	var solved = await climber.solve(hall.get_node("Arete"))
	var generated = await climber.generate(draft, 3, 7)
	hall.queue_free()
	await seconds(0.1)
	return [solved, generated].map(func(moves): return moves.map(func(it): return it.target))


func test_the_solver_and_the_generator_give_the_same_answers():
	ground.free()
	var threaded = await hall_answers()
	check(threaded[0].size() > 3 and threaded[1].size() > 3)
	ProjectSettings.set_setting(SETTING, false)
	var counts = [threads()]
	var count = func(): counts.append(threads())
	get_tree().physics_frame.connect(count)
	same(await hall_answers(), threaded)
	get_tree().physics_frame.disconnect(count)
	same(counts.max(), counts[0], "a thread was started")


func test_a_hint_comes_before_the_solves_that_were_asked_for_earlier():
	ProjectSettings.set_setting(SETTING, false)
	ground.free()
	var hall = open_hall()
	var climber = hall.get_node("Climber")
	await seconds(0.2)
	check(climber.start_problem(hall.get_node("Arete"), null))
	for count in 8:
		climber.solve(hall.get_node("Arete")).connect(func(_moves): heard.append("solved"))
	await seconds(0.1)
	check(not (await climber.find_hint()).is_empty())
	check(heard.size() < 4, str(heard))


func test_an_agent_follows_a_survey():
	ProjectSettings.set_setting(SETTING, false)
	begin()
	island(-3, 3)
	island(3, 7, 1.8)
	island(9, 13, 1.8)
	var counts = [threads()]
	var count = func(): counts.append(threads())
	get_tree().physics_frame.connect(count)
	await chart()
	get_tree().physics_frame.disconnect(count)
	same(counts.max(), counts[0], "a thread was started")
	check(await travel(at(0, 1.8, 11)))
