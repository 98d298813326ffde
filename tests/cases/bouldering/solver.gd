extends "../../boulder_case.gd"
## The solver and the generator in the engine. Their rules are tested in rust/limbs.


func test_a_solution_tops_the_problem_at_any_tick_rate():
	set_ladder("crimp")
	var moves = await climber.solve(problem)
	var solution = problem.get_solution()
	same([solution.status, solution.get_moves()], [&"solved", moves])
	check(solution.grade > 1 and solution.lowest_stamina < 1 and not climber.has_pose())
	for rate in RATES:
		await set_rate(rate)
		check(await tops_with(moves), "by hand at %s" % rate)
		same(climber.move_count, solution.par)
		climber.start_problem(problem, null)
		check(climber.play_moves(moves))
		await until(func(): return not climber.is_playing_moves(), 30)
		check(is_on_top(), "by itself at %s" % rate)


func test_it_says_why_there_are_no_moves():
	set_ladder()
	problem.finish.position.y += 3
	same(await climber.solve(problem), [])
	same(problem.get_solution().status, &"no_way_up")
	problem.finish.position.y = 500
	same(await climber.solve(problem), [])
	warned(["over 100 m"])
	problem.finish = null
	same(await climber.solve(problem), [])
	warned(["no finish"])
	same(problem.get_solution().status, &"cannot_start")
	same(await climber.solve(null), [])
	warned(["null"])
	same(await climber.find_hint(), [])
	warned(["not climbing"])
	same(await climber.generate(problem, 11, 0), [])
	warned(["1 to 10"])
	for moves in [[3], [{"limb": 4, "target": Vector3.ONE}], [{"limb": 0}]]:
		check(not climber.play_moves(moves))
		warned(["limb from 0 to 3"])


func test_a_question_is_answered_whatever_is_freed_meanwhile():
	for frames in [0, 3]:
		for freed in ["climber", "problem", "hold"]:
			set_ladder("crimp", 14)
			var answers = []
			climber.solve(problem).connect(answers.append)
			await seconds(frames / 60.0)
			(problem.get_child(8) if freed == "hold" else get(freed)).free()
			await until(func(): return answers.size() == 1, 200)
			check(freed != "climber" or answers[0].is_empty())
			logged.take()
			for node in [climber, problem].filter(func(it): return is_instance_valid(it)):
				node.free()


func test_hints_alone_lead_to_the_top():
	set_ladder()
	climber.auto_tick = false
	climber.start_problem(problem, null)
	for step in 30:
		if climber.is_climbing():
			var hint = (await climber.find_hint())[0]
			await ticked
			climber.auto_tick = true
			await make(hint)
			climber.auto_tick = false
	check(is_on_top())


func test_a_short_body_takes_more_moves_than_a_tall_one():
	set_ladder()
	var pars = []
	for size in [0.8, 1.15]:
		climber.body_height = 1.75 * size
		climber.arm_length = 0.7 * size
		climber.leg_length = 0.9 * size
		check(await tops_with(await climber.solve(problem)), "at %s" % size)
		pars.append(problem.get_solution().par)
	check(pars[0] > pars[1], str(pars))


func test_it_generates_on_a_mesh_of_any_lean_and_replaces_only_its_own_holds():
	climber = LimbClimber3D.new()
	add_child(climber)
	for lean in [-0.2, 0.0, 0.4]:
		problem = BoulderProblem3D.new()
		problem.rotation.y = 7 * lean
		var rock = CSGBox3D.new()
		rock.use_collision = true
		rock.size = Vector3(5, 10, 1)
		rock.rotation.x = lean
		rock.position = -rock.basis.z / 2
		problem.add_child(rock)
		add_child(problem)
		var own = hold_at(9, 1)
		var layouts = []
		for grade in [5, 2, 5]:
			check(await tops_with(await climber.generate(problem, grade, 4)), "at %s" % lean)
			near(problem.get_solution().grade, grade, 1)
			layouts.append(problem.get_children().map(func(it): return it.position))
		check(layouts[0] == layouts[2] and layouts[0] != layouts[1] and own.is_inside_tree())
		rock.free()
		same(await climber.generate(problem, 3, 1), [])
		warned(["foot of a wall"])
		check(problem.finish.is_inside_tree())
		problem.free()


func test_the_halls_ten_problems_are_solved_from_easy_to_hard():
	ground.free()
	var hall = load(HALL).instantiate()
	hall.get_node("Climber").free()
	add_child(hall)
	climber = LimbClimber3D.new()
	add_child(climber)
	var grades = []
	for next in hall.find_children("*", "BoulderProblem3D"):
		problem = next
		var moves = await climber.solve(problem)
		check(await tops_with(moves), problem.name)
		grades.append(problem.get_solution().grade)
		var is_extra = {
			&"Marathon": func(move): return move.is_rest,
			&"Swing": func(move): return move.limb < 2 and move.hold == null,
		}
		if problem.name in is_extra:
			var plain = moves.filter(func(move): return not is_extra[problem.name].call(move))
			check(not await tops_with(plain), problem.name + " needs no rest or swing")
	check(grades.size() == 10 and grades[0] == 1 and grades[-1] >= 9, str(grades))


func test_scripts_may_use_the_climber_as_holds_are_made_and_a_paused_one_blocks_no_other():
	set_ladder()
	var answers = []
	problem.child_entered_tree.connect(func(_node): answers.append(climber.is_climbing()))
	check(await climber.generate(problem, 2, 1) and answers.size() > 4)
	for index in OS.get_processor_count():
		var paused = LimbClimber3D.new()
		add_child(paused)
		paused.solve(problem)
		await seconds(0.07)
		paused.process_mode = PROCESS_MODE_DISABLED
	answers.clear()
	climber.solve(problem).connect(answers.append)
	await until(func(): return answers, 200)
	check(answers[0])
