extends "../../replay_case.gd"
## Saved states with script moves in them.


func record_runs():
	build_yard()
	var histories = []
	for run in 10:
		histories.append(await record(run))
	return histories


func test_random_play_replays_here_and_in_a_second_process():
	var histories = await record_runs()
	var seen = {}
	for history in histories:
		replay(history)
		history.map(func(tick): seen[tick.after[1]] = true)
	for state in [&"glide", &"ground_pound", &"cling", &"mantle", &"swim", &"dash"]:
		check(seen.has(state), "never in " + state)

	var file = FileAccess.create_temp(FileAccess.WRITE_READ)
	file.store_var(histories)
	file.flush()
	var arguments = ["--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "600"]
	arguments += ["--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "replayer.gd", "--", file.get_path_absolute()]
	var output = []
	same(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	check("3750 checks, and the faults []" in output[0] and "ERROR" not in output[0], output[0])


func test_mutated_bytes_with_a_good_checksum_do_no_harm():
	var samples = {}
	for history in await record_runs():
		for tick in range(1, history.size()):
			samples[history[tick - 1].after[1]] = history[tick].saved
	body.get_node("Glide").memory = {a = [^"a/b:c", "text", PackedVector2Array([Vector2.ONE])]}
	samples.memory = body.save_state()
	var rng = RandomNumberGenerator.new()
	rng.seed = 1
	var tally = {true: 0, false: 0}
	# A script may well trip over a memory that has lost a key, so these only hold theirs.
	for move in body.get_children():
		move.enabled = false
	await ticked
	var objects = Performance.get_monitor(Performance.OBJECT_COUNT)
	for trial in 6000:
		var bytes = samples.values()[trial % samples.size()].slice(0, -4)
		var at = rng.randi_range(4, bytes.size() - 4)
		if trial % 3:
			bytes[at] = rng.randi() % 256
		else:
			bytes.encode_float(at, [-2e38, 9e8, 9e5, -9e3, NAN, 0.0, 2.0][rng.randi() % 7])
		tally[body.load_state(with_checksum(bytes))] += 1
		range(3).map(func(_tick): play({held_buttons = ["jump", "grapple"]}))
		check(body.position.is_finite() and body.load_state(samples.ground), bytes.hex_encode())
	same(logged.take().filter(func(it): return not it.begins_with("TraversalBody3D")), [])
	check(tally[true] > 1000 and tally[false] > 1000, str(tally))
	check(Performance.get_monitor(Performance.OBJECT_COUNT) <= objects + 2, "objects were made")


## A gzip stream ends with the CRC-32 of its content, and then its length.
func with_checksum(bytes):
	return bytes + bytes.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
