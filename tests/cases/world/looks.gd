extends "../../world_case.gd"
## Rails, ropes and lines that are drawn.
## With no screen Godot keeps no transforms, so Rust tests the shapes.


func tubes_of(node):
	var looks = node.get_children(true).filter(func(child): return child is MultiMeshInstance3D)
	return looks[0] if looks else null


func drawn():
	for frame in 2:
		await get_tree().process_frame


func test_a_ladder_has_a_tube_for_each_rung_and_the_games_material():
	var ladder = rail(&"ladder", [Vector3.ZERO, Vector3(0, 3, 0)])
	same(tubes_of(ladder), null)
	ladder.show_rail = true
	ladder.rail_material = StandardMaterial3D.new()
	for spacing in [0.3, 0.5]:
		ladder.rung_spacing = spacing
		await drawn()
		same(tubes_of(ladder).multimesh.instance_count, 2 + roundi(3 / spacing))
	same(tubes_of(ladder).material_override, ladder.rail_material)
	var copy = ladder.duplicate()
	add_child(copy)
	same(copy.get_children(true).size(), 1)
	ladder.show_rail = false
	await drawn()
	same(tubes_of(ladder).multimesh.instance_count, 0)


func test_a_drawn_rope_outlives_its_holder_and_its_curve():
	var rope = rail(&"rope", [Vector3(0, 8, 0.5), Vector3(0, 1, 0.5)])
	rope.show_rail = true
	await spawn_with({wants_jump = true}, Vector3.UP)
	await seconds(0.5)
	same(body.get_state(), &"swing")
	body.free()
	await seconds(0.5)
	check(tubes_of(rope).multimesh.instance_count > 20)
	rope.curve.clear_points()
	await drawn()
	same(tubes_of(rope).multimesh.instance_count, 0)


func test_the_hooks_line_is_drawn_only_while_it_holds():
	wall(20, 20)
	for swings in [false, true]:
		await spawn_with({show_line = true, grapple_swing_enabled = swings})
		body.wants_grapple = true
		await seconds(0.2)
		check(tubes_of(body).multimesh.instance_count > 0)
		near(body.get_line_points()[0], body.get_grapple_anchor(), 0.001)
		body.wants_grapple = false
		await seconds(0.1)
		same(tubes_of(body).multimesh.instance_count, 0)


func test_a_child_can_have_its_parent_drawn_while_it_gets_ready():
	var parents = {show_line = TraversalBody3D.new(), show_rail = ClimbRail3D.new()}
	for property in parents:
		var child = Node.new()
		child.ready.connect(parents[property].set.bind(property, true))
		parents[property].add_child(child)
		add_child(parents[property])
		check(tubes_of(parents[property]) != null, property)


func test_a_grip_is_drawn_in_the_games_material():
	var point = grip(Vector3(0, 2, 1))
	point.show_hold = true
	point.hold_material = StandardMaterial3D.new()
	same(point.get_child(0, true).material_override, point.hold_material)
