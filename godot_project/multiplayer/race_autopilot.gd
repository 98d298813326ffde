class_name RaceAutopilot
extends Node
## Plays one peer's part in the online race, and quits with 0 if it saw everyone climb to the bell.

## Seconds that the host stays after the finish, so that the clients see it and leave first.
const LINGERING := 4.0

var _players: int
var _race: OnlineRace = load(Lobby.RACE).instantiate()
var _ready_players := 0
## The states that each runner has been seen in.
var _states: Dictionary[StringName, Array] = {}
var _corrected := 0.0


func _init(players: int) -> void:
	name = "Autopilot"
	_players = players


func _ready() -> void:
	add_child(_race)
	await _until(func() -> bool: return _own_runner() != null)
	var runner := _own_runner()
	runner.get_node("Input").locked = true
	runner.sync.corrected.connect(func(metres: float) -> void: _corrected += metres)
	var agent := await _add_agent(runner)
	_report_ready.rpc_id(1)
	await _until(func() -> bool: return _race.clock > 0 and is_finite(_race.clock))
	_corrected = 0.0
	agent.target_position = Rival.FINISH
	await _until(func() -> bool: return _race.times.size() == _players and _all_at_bell())
	var has_seen := _states.values().all(func(states: Array) -> bool: return &"mantle" in states)
	print("%s: times %s, corrected by %.2f m" % [runner.title(), _race.times.values(), _corrected])
	await get_tree().create_timer(LINGERING if _race.is_host() else LINGERING / 2).timeout
	get_tree().quit(0 if has_seen and _states.size() == _players else 1)


func _physics_process(_delta: float) -> void:
	for runner: Runner in _race.runners.get_children():
		var states: Array = _states.get_or_add(runner.name, [])
		if runner.get_state() not in states:
			states.append(runner.get_state())


func _own_runner() -> Runner:
	var is_own := func(runner: Runner) -> bool: return runner.sync.is_local()
	return _race.runners.get_children().filter(is_own).pop_front()


func _all_at_bell() -> bool:
	var is_there := func(runner: Runner) -> bool: return BellTower.GOAL.has_point(runner.position)
	return _race.runners.get_children().all(is_there)


func _add_agent(runner: Runner) -> TraversalAgent3D:
	var survey := TraversalSurvey3D.new()
	survey.body = runner
	survey.position = TimeTrial.RIVALS_GROUND.get_center()
	survey.size = TimeTrial.RIVALS_GROUND.size
	survey.hide()
	add_child(survey)
	survey.start()
	await survey.finished
	await survey.create_navigation()
	var agent := TraversalAgent3D.new()
	agent.sprint = true
	agent.max_drop = Rival.MAX_DROP
	runner.add_child(agent)
	return agent


@rpc("any_peer", "call_local", "reliable")
func _report_ready() -> void:
	_ready_players += 1
	if _ready_players == _players:
		_race.start()


func _until(holds: Callable) -> void:
	while not holds.call():
		await get_tree().physics_frame
