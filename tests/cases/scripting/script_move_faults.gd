extends "../../move_case.gd"
## A script move that goes wrong gets one message, and the body falls free.


func falls():
	await seconds(1.2)
	same(body.get_state(), &"ground")


func from_source(source):
	var script = GDScript.new()
	script.source_code = "extends TraversalMove\nvar nothing\n" + source
	script.reload()
	return script.new()


func test_a_script_error_switches_it_off_until_it_is_enabled():
	var starts = "func _should_start() -> bool: return true\n"
	var ticks = "func _tick(_delta: float) -> bool: return true\n"
	var sources = {
		_should_start = "func _should_start() -> bool: return nothing.here\n",
		_start = starts + ticks + "func _start() -> void: nothing.here()\n",
		_tick = starts + "func _tick(_delta: float) -> bool: return nothing.here\n",
	}
	for method in sources:
		await spawn(Vector3.UP * 5)
		var move = add_move("Broken", from_source(sources[method]))
		for attempt in 2:
			expect_script_errors(true)
			await falls()
			expect_script_errors(false)
			var messages = logged.take()
			same(messages.size(), 2, str(messages))
			check('"Broken": %s() has had a script error' % method in messages[-1], str(messages))
			same([move.enabled, move.is_running()], [false, false])
			move.enabled = true


func test_an_error_in_another_script_is_not_the_moves():
	await spawn(Vector3.UP * 9)
	var listener = from_source("func hear(): nothing.here()")
	body.traversal_veto = func(_plan): return listener.hear()
	wall(9.5)
	var climber = add_move("Climber", preload("../../fixtures/searching_move.gd").new())
	expect_script_errors(true)
	climber.start()
	await ticked
	expect_script_errors(false)
	warned(["here"])
	same(climber.enabled, true)
	climber.fails = true
	body.traversal_veto = Callable()
	expect_script_errors(true)
	await seconds(0.1)
	expect_script_errors(false)
	same([climber.enabled, logged.take().size()], [false, 2])
	listener.free()


func test_a_tick_has_to_answer():
	var bodies = {"true to go on": "return nothing", "await": "await get_tree().process_frame"}
	for words in bodies:
		await spawn(Vector3.UP * 5)
		var source = "func _tick(_delta):\n\t%s\n\treturn true" % bodies[words]
		add_move("Silent", from_source(source)).start()
		await falls()
		warned(["Silent", words])


func test_a_freed_or_removed_move_ends_once():
	for way in ["free", "queue_free", "remove", "remove_in_tick"]:
		var move = await flying()
		var calls = move.calls
		var effect = Node3D.new()
		body.add_child(effect)
		move.at_end = func(): effect.free()
		match way:
			"free":
				move.free()
			"queue_free":
				move.queue_free()
			"remove":
				body.remove_child(move)
			"remove_in_tick":
				move.each_tick = func(_delta): body.remove_child(move)
		await falls()
		warned(["Fly", "freed or removed"])
		same(calls, ["start", "end:not_in_tree"])
		if is_instance_valid(move):
			move.free()


func test_a_body_that_is_freed_ends_its_move_in_silence():
	var calls = (await flying()).calls
	body.free()
	same(calls, ["start", "end:not_in_tree"])


func test_its_script_may_do_anything_to_the_body():
	var deeds = [
		func(): body.tick(0.1),
		func(): body.queue_free(),
		func(): remove_child(body),
		func(): body.move_and_slide(),
		func(): body.try_grab(),
		func(): body.get_child(0).start(),
		func(): body.radius = 0.2,
	]
	for deed in deeds:
		var move = await flying()
		var calls = move.calls
		move.each_tick = func(delta):
			deed.call()
			move.move(Vector3.FORWARD, delta)
		move.at_end = func():
			if body.is_inside_tree():
				deed.call()
		await seconds(0.1)
		if is_instance_valid(body):
			move.enabled = false
		await seconds(0.1)
		same(calls.size(), 2, str(calls))


func test_moves_that_start_each_other_for_ever_do_not_hang():
	var first = await flying()
	var second = add_move("Second")
	first.at_end = first.start
	second.at_end = second.start
	second.start()
	check(first.calls.size() in range(3, 100))
	first.enabled = false
	second.enabled = false


func test_memory_that_is_not_plain_is_named():
	var loop = []
	loop.append(loop)
	var nodes: Array[Node] = []
	var cases = [
		[self, "Object"],
		[[1, {deep = falls}], "[bad][1][deep]"],
		[nodes, "Object"],
		[loop, "holds itself"],
		[range(5000), "4096"],
	]
	for case in cases:
		var move = await flying()
		move.memory.bad = case[0]
		await falls()
		warned(["Fly", "memory[bad]", case[1]])
		same(move.calls, ["start", "end:script_error"])
	loop.clear()


func test_a_state_without_its_move_or_its_memory_loads_as_a_fall():
	var move = await flying()
	var whole = body.save_state()
	move.memory.bad = self
	var partial = body.save_state()
	warned(["memory[bad]"])
	for saved in [whole, partial]:
		await spawn()
		add_move("Renamed" if saved == whole else "Fly")
		check(body.load_state(saved))
		warned(['"Fly"', "falls"])
		same(body.get_state(), &"air")


func test_too_much_memory_is_not_saved():
	var move = await flying()
	move.memory.text = "a".repeat(70000)
	check(body.save_state().is_empty())
	warned(["save_state()", "65536", "memory"])


func test_misuse_is_named_once():
	var move = await flying()
	for attempt in 3:
		move.move(Vector3.UP, 0.1)
	warned(["only inside"])
	move.each_tick = func(delta): move.move(Vector3.UP * NAN, delta)
	await falls()
	warned(["NaN", "switched off"])
	move = await flying()
	same([move.sweep(Vector3.INF), move.fits(Vector3.ONE * 1e20)], [{}, false])
	warned(["probe"])
	move = await flying()
	move.set_hand_target(2, Transform3D())
	warned(["0 for the left"])


func test_a_move_with_no_body_says_so():
	var move = TraversalMove.new()
	add_child(move)
	warned(["TraversalBody3D's child"])
	same([move.start(), move.fits(Vector3.ZERO), move.is_held(&"jump")], [false, false, false])
