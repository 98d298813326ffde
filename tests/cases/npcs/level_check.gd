extends "../../case.gd"
## check_level.gd, run as a game's CI runs it.

const SCRIPT = "addons/traversal/check_level.gd"
const ON_THE_LEDGE = Vector3(0, 1.5, -3)
const ON_THE_TOWER = Vector3(0, 8, 3)

var level = Node3D.new()
var survey = TraversalSurvey3D.new()
var start


func _ready():
	super()
	level.name = "Level"
	add_child(level)
	block(Vector3(-3, -1, -5), Vector3(3, 0, 5)).reparent(level)
	block(Vector3(-1, 0, 2), Vector3(1, 1.5, 4)).reparent(level)
	block(Vector3(-1, 0, -4), Vector3(1, 8, -2)).reparent(level)
	var player = TraversalBody3D.new()
	player.grapple_enabled = false
	level.add_child(player)
	survey.size = Vector3(6, 24, 10)
	level.add_child(survey)
	survey.body = player
	start = mark("Start", "traversal_start", Vector3.ZERO)


func mark(title, group, at):
	var marker = Marker3D.new()
	marker.name = title
	marker.position = at
	marker.add_to_group(group, true)
	level.add_child(marker)
	return marker


func run(arguments, status, phrases):
	var project = ProjectSettings.globalize_path("res://")
	var options = ["--headless", "--path", project, "--fixed-fps", "60", "-s", SCRIPT, "--"]
	var output = []
	same(OS.execute(OS.get_executable_path(), options + arguments, output, true), status, output[0])
	for phrase in phrases:
		check(output[0].match("*%s*" % phrase), "no '%s' in: %s" % [phrase, output[0]])
	check("ERROR" not in output[0], output[0])
	return output[0]


func run_on_level(status, phrases):
	for node in level.find_children("*", "", true, false):
		if node.get_parent() == level or node.get_parent() is StaticBody3D:
			node.owner = level
	var scene = PackedScene.new()
	same(scene.pack(level), OK)
	var folder = DirAccess.create_temp("level_check")
	var path = folder.get_current_dir().path_join("level.tscn")
	same(ResourceSaver.save(scene, path), OK)
	return run([path], status, phrases)


func test_a_sound_level_passes():
	mark("Exit", "must_reach", ON_THE_LEDGE)
	mark("Roof", "must_not_reach", ON_THE_TOWER)
	var output = run_on_level(
		0,
		[
			"ok    must_reach Exit at (0.0, 1.5, -3.0): reached in ?.? s",
			"ok    must_not_reach Roof at (0.0, 8.0, 3.0): no way found",
			"is not proof",
			"2 passed, 0 failed",
		]
	)
	check("mantle" not in output, "no route is printed")


func test_a_forbidden_place_fails_with_its_route():
	mark("Vault", "must_not_reach", ON_THE_LEDGE)
	var route = "walk * s  from (*mantle * s  from (* to (*"
	run_on_level(1, ["FAIL  must_not_reach Vault*reached in*" + route, "0 passed, 1 failed"])


func test_a_goal_out_of_reach_fails():
	mark("Exit", "must_reach", ON_THE_TOWER)
	mark("Key", "must_reach", ON_THE_LEDGE)
	run_on_level(1, ["FAIL  must_reach Exit*no way found", "is not proof", "1 passed, 1 failed"])


func test_a_marker_on_no_floor_fails_in_either_group():
	mark("Exit", "must_reach", Vector3(0, 6, 0))
	mark("Roof", "must_not_reach", Vector3(30, 0, 0))
	run_on_level(1, ["Exit*on no floor*Roof*on no floor", "0 passed, 2 failed"])


func test_a_start_on_no_floor_is_named():
	mark("Roof", "must_not_reach", ON_THE_TOWER)
	start.position.x = 30
	run_on_level(2, ["the start, Start*on no floor"])


func test_what_is_missing_is_named():
	run_on_level(2, ["nothing is in the group must_reach or must_not_reach"])
	var plain = Node.new()
	plain.name = "Plain"
	plain.add_to_group("must_reach", true)
	level.add_child(plain)
	run_on_level(2, ["Plain*is not a Node3D"])
	start.free()
	run_on_level(2, ["one Node3D in the group traversal_start, and has 0"])
	survey.body = null
	run_on_level(2, ["the survey has no body"])
	survey.free()
	run_on_level(2, ["one TraversalSurvey3D, and has 0"])


func test_a_survey_that_cannot_start_is_named():
	mark("Exit", "must_reach", ON_THE_LEDGE)
	survey.size = Vector3(NAN, 1, 1)
	run_on_level(2, ["the survey did not finish"])


func test_a_wrong_argument_is_named():
	run([], 2, ["name one scene"])
	run(["res://nowhere.tscn"], 2, ["res://nowhere.tscn is not a scene"])
	run(["res://case.gd"], 2, ["res://case.gd is not a scene"])
