extends "../../case.gd"
## TraversalSurvey3D.

var survey: TraversalSurvey3D


func set_up(size):
	await spawn(Vector3(30, 0, 0))
	survey = TraversalSurvey3D.new()
	survey.body = body
	survey.size = size
	add_child(survey)


func test_it_finds_each_move_and_near_miss_and_links_the_moves():
	var heights = {-12: 1.2, -6: 3.0, 0: 3.45, 6: 5.0}
	for right in heights:
		block(Vector3(right - 1, 0, 1), Vector3(right + 1, heights[right], 3))
	block(Vector3(11, 0, 1), Vector3(13, 1, 1.05))
	await set_up(Vector3(30, 14, 12))
	check(survey.start())
	await survey.finished
	var found = {}
	for finding in survey.get_findings():
		var right = roundi(finding.edge.x / 6) * 6
		found["%s %s%s %s" % [right, finding.kind, finding.reason, finding.needs_jump]] = true
	var expected = ["-12 mantle false", "-6 mantle true", "0 too_high true", "12 vault false"]
	same(found.size(), expected.size(), str(found.keys()))
	check(found.has_all(expected), str(found.keys()))
	var moves = survey.get_findings().filter(func(finding): return finding.kind)
	for again in 2:
		same(survey.create_navigation_links(), moves.size())
		await seconds(0.1)
	same(survey.get_child_count(), moves.size())
	near(survey.get_child(0).get_global_end_position(), moves[0].landing, 0.001)


func test_it_shows_progress_and_can_be_cancelled():
	await set_up(Vector3(400, 10, 400))
	survey.finished.connect(heard.append.bind("finished"))
	survey.start()
	await seconds(0.05)
	survey.cancel()
	var progress = survey.get_progress()
	await seconds(0.05)
	check(progress > 0 and progress < 1 and survey.get_progress() == progress)
	same([heard, survey.is_running()], [[], false])


func test_a_survey_that_cannot_run_says_why():
	await set_up(Vector3(1e5, 10, 1e5))
	check(not survey.start())
	warned(["spacing", "columns"])
	body.free()
	check(not survey.body and not survey.start())
	warned(["body is empty"])


func test_links_outlive_a_survey_that_has_no_findings():
	wall(1.2)
	await set_up(Vector3(6, 6, 6))
	survey.start()
	await survey.finished
	var count = survey.create_navigation_links()
	var reopened = survey.duplicate()
	reopened.results = null
	add_child(reopened)
	for cancelled in [false, true]:
		if cancelled:
			reopened.start()
			reopened.cancel()
		same(reopened.create_navigation_links(), 0)
		warned(["Survey first"])
	await seconds(0.1)
	check(count > 0 and reopened.get_child_count() == count)
