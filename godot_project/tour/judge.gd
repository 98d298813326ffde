class_name Judge
## Compares what happened at a station with what its trial expects.

## Metres; a moving base's node is up to a tick behind its body in the physics server.
const MAX_LANDING_ERROR := 0.1


static func misses(station: Station, logbook: Logbook, body: TraversalBody3D) -> PackedStringArray:
	return _event_misses(station.trial, logbook) + _ending_misses(station, body)


static func _event_misses(trial: Trial, logbook: Logbook) -> PackedStringArray:
	var found := PackedStringArray()
	var made: Array[String] = []
	for move in logbook.moves:
		made.append(move.label)
		if move.exit_speed < trial.min_exit_speed:
			found.append("expected an exit at %.1f m/s or more" % trial.min_exit_speed)
		if move.landing_error > MAX_LANDING_ERROR:
			found.append("finished %.2f m from the planned landing" % move.landing_error)
	if not _all_match(made, trial.moves):
		found.append("expected %s" % (", ".join(trial.moves) if trial.moves else "no move"))
	if trial.refusal and logbook.refusals != [trial.refusal]:
		found.append("expected one refusal, %s" % trial.refusal)
	var chain := logbook.first_occurrences(trial.chain)
	if chain != trial.chain:
		found.append("expected %s; got %s" % [" > ".join(trial.chain), " > ".join(chain)])
	if _names(logbook.grips) != _names(logbook.planned_grips):
		found.append(
			"expected %s; held %s" % [_names(logbook.planned_grips), _names(logbook.grips)]
		)
	for reading in logbook.readings:
		if not reading.is_good():
			found.append("expected %s" % reading.expectation())
	for reason in logbook.cancellations:
		found.append("cancelled: %s" % reason)
	return found


static func _ending_misses(station: Station, body: TraversalBody3D) -> PackedStringArray:
	var found := PackedStringArray()
	var trial := station.trial
	var frame := trial.goal_frame if trial.goal_frame else station
	var feet := frame.to_local(body.global_position)
	if not trial.goal.has_point(feet):
		found.append(
			"ended at %.2v, outside %.2v to %.2v" % [feet, trial.goal.position, trial.goal.end]
		)
	if not body.is_on_floor():
		found.append("ended off the floor")
	if body.is_crouching() != trial.ends_crouched:
		found.append("ended crouched" if body.is_crouching() else "ended standing")
	return found


static func _all_match(labels: Array[String], patterns: Array[String]) -> bool:
	if labels.size() != patterns.size():
		return false
	return range(labels.size()).all(func(i: int) -> bool: return labels[i].match(patterns[i]))


static func _names(grips: Array[ClimbPoint3D]) -> String:
	return " > ".join(
		grips.map(func(grip: Node) -> StringName: return grip.name if grip else &"ledge")
	)
