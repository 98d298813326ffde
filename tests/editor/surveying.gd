@tool
extends RefCounted
## A survey's two buttons, in the editor's own physics.


static func run(editor):
	var scene = await editor.open("res://editor/wall.tscn")
	var before = editor.saved(scene)
	var survey = TraversalSurvey3D.new()
	survey.body = scene.get_node("Body")
	survey.size = Vector3(8, 10, 16)
	survey.position.x = 20
	scene.add_child(survey)
	survey.owner = scene
	for at in [Vector3(0, -0.5, 5), Vector3(0, 1, -2)]:
		var collider = CollisionShape3D.new()
		collider.shape = BoxShape3D.new()
		collider.shape.size = Vector3(4, 1, 4)
		var solid = StaticBody3D.new()
		solid.position = at
		solid.add_child(collider)
		survey.add_child(solid)
	await editor.frames(10)
	survey.start_button.call()
	await survey.finished
	var route = survey.find_route(Vector3(20, 0, 6), Vector3(20, 1.5, -2))
	editor.check(route.any(func(leg): return leg.kind == &"mantle"), "no leap in %s" % [route])
	survey.navigation_button.call()
	await survey.navigation_ready
	var kinds = editor.saved(scene).filter(func(value): return value[1] == &"metadata/kind")
	editor.check(kinds.size() > 2, "the navigation is not saved with the scene")
	var stored = editor.saved(scene).filter(func(value): return value[1] == &"results")
	editor.check(stored.size() == 1, "the results are not saved with the scene")
	await editor.frames(1)
	editor.check(not survey.is_out_of_date(), "fresh results are out of date")
	editor.check(not await is_warned_of(editor, survey), "fresh results have a warning")
	survey.get_child(1).position.y += 0.5
	editor.check(await is_warned_of(editor, survey), "a moved collider brings no warning")
	survey.start_button.call()
	await editor.frames(1)
	survey.free()
	editor.check(editor.saved(scene) == before, "the survey left something in the scene")


## Whether the scene dock has a warning on it, once it has had the time to look.
static func is_warned_of(editor, survey):
	var began = Time.get_ticks_msec()
	while Time.get_ticks_msec() < began + 4000:
		await editor.frames(1)
	var tips = []
	for dock in survey.get_tree().root.find_children("*", "SceneTreeEditor", true, false):
		var item = dock.find_children("*", "Tree", true, false)[0].get_root()
		while item:
			for button in item.get_button_count(0):
				tips.append(item.get_button_tooltip_text(0, button))
			item = item.get_next_in_tree()
	return tips.any(func(tip): return "since the survey" in tip.replace("\n", " "))
