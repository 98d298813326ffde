extends "../../hang_case.gd"
## Runs the manual's samples that are not taken from an example or the gym.


func test_getting_started():
	wall(1.2)
	await spawn(Vector3.ZERO, load("res://addons/traversal/player.tscn").instantiate())
	body.name = "Player"
	_ready_of_a_level()
	await climb()
	same([body.climb_max_height, heard], [3.0, ["started", "finished"]])


func _ready_of_a_level():
	var player: TraversalBody3D = $Player
	player.climb_max_height = 3.0
	player.traversal_started.connect(func(plan: TraversalPlan) -> void: print(plan.kind))
	player.traversal_refused.connect(func(reason: StringName) -> void: print("No: ", reason))


func test_a_veto():
	wall(1.2)
	await spawn()
	body.traversal_veto = func(plan: TraversalPlan) -> bool: return plan.height > 1.0
	body.try_traverse()
	same(heard, ["refused:vetoed"])


func test_links():
	var tower = Node3D.new()
	tower.name = "Tower"
	add_child(tower)
	var a = grip(Vector3(0, 2.2, 0.6))
	var b = grip(Vector3(1, 2.2, 0.6), 0, tower)
	var summit = grip(Vector3(1, 3.2, 0.6), 0, tower)
	a.link_to(b, Vector2.RIGHT, &"move", true)
	ClimbPoint3D.link_points($Tower.get_children())
	await catch()
	for link in 2:
		var route := body.get_climb_point().find_route_to(summit)
		if route.size() > 1:
			body.climb_direction = route[0].get_direction_to(route[1])
		await go(body.climb_direction)
	hangs_from(summit)


func test_bouldering():
	var climber = LimbClimber3D.new()
	var problem = BoulderProblem3D.new()
	[climber, problem].map(add_child)
	problem.left_hand = grip(Vector3(-0.3, 2, 0.6))
	problem.right_hand = grip(Vector3(0.3, 2, 0.6))
	problem.left_foot = grip(Vector3(-0.3, 0.7, 0.6))
	problem.finish = grip(Vector3(0, 4, 0.6))
	var hold = grip(Vector3(0.3, 2.3, 0.6))
	climber.start_problem(problem, null)  # Or pass a TraversalBody3D to take over.
	climber.drag(1, hold.global_position)
	await get_tree().create_timer(1.0).timeout
	climber.release(1)
	same(climber.get_hold(1), hold)
	problem.finish = hold
	var moves: Array = await climber.solve(problem)
	print(problem.get_solution().summary)
	climber.start_problem(problem, null)
	climber.play_moves(moves)
	await until(func(): return problem.best_moves > 0)
	same(problem.best_moves, moves.size())


func test_a_survey():
	wall(1.2)
	await spawn()
	var survey = TraversalSurvey3D.new()
	survey.body = body
	survey.size = Vector3(0.5, 4, 1)
	add_child(survey)
	survey.start()
	await survey.finished
	for finding: Dictionary in survey.get_findings():
		print(finding.kind, finding.reason, " at ", finding.edge)
	survey.create_navigation_links()
	check(survey.get_child_count() > 0)
