extends "../../case.gd"
## The shipped model. tools/humanoid/ checks that its mesh is up to date.

const FOLDER = "res://addons/traversal/humanoid/"


func add_humanoid():
	var humanoid = load(FOLDER + "humanoid.tscn").instantiate()
	body.add_child(humanoid)
	return humanoid


func colours_of(humanoid):
	var drawn = humanoid.get_node("Skeleton/Body")
	var colour = func(surface): return drawn.get_active_material(surface).albedo_color
	return range(drawn.mesh.get_surface_count()).map(colour)


func test_each_humanoid_has_its_own_colours():
	await spawn()
	var plain = add_humanoid()
	var painted = add_humanoid()
	var defaults = [plain.skin, plain.shirt, plain.trousers, plain.shoes, plain.hair, Color.WHITE]
	painted.shirt = Color.GREEN
	same(colours_of(plain), defaults)
	same(colours_of(painted), [plain.skin, Color.GREEN] + defaults.slice(2))


func test_an_export_of_the_scene_takes_the_mesh():
	var needed = Array(ResourceLoader.get_dependencies(FOLDER + "humanoid.tscn"))
	check(needed.any(func(path): return path.ends_with("body.res")), "it needs %s" % [needed])
