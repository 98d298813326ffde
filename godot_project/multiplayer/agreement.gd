extends Node
## Tests that the client and the server agree, and quits with 1 if they do not.
## The first lap is predicted alone. On the second, the client rewinds at every snapshot.

## Millimetres.
const TOLERANCE := 1.0
const SMALLEST_SHOVE := 50.0
## Milliseconds since the engine started. Only this watchdog reads the clock to judge.
const DEADLINE := 55_000

var _passed := 0
var _failed := 0
var _frame_end := 0
var _is_over := false
var _runner: NetRunner

@onready var _client: NetClient = $Client
@onready var _ledger := NetLedger.new(_client)


func _ready() -> void:
	print("Agreement on %s" % ProjectSettings.get_setting("physics/3d/physics_engine"))
	$World/Player/Input.process_mode = Node.PROCESS_MODE_DISABLED
	_runner = NetRunner.new(_client, $World/Course)
	await _runner.cross_pad()
	await _runner.lap()
	await _runner.walk_back()
	var second_lap := _client.tick
	_check("the shove causes the only rewind", _ledger.rewinds == 1, _ledger.rewinds)
	_client.always_rewind = true
	await _runner.lap()
	await _runner.catch_up()
	_judge(second_lap)
	_is_over = true
	_client.wire.close.call_deferred()


func _physics_process(delta: float) -> void:
	# --fixed-fps runs flat out, but the server keeps real time.
	OS.delay_usec(maxi(0, _frame_end - Time.get_ticks_usec()))
	_frame_end = Time.get_ticks_usec() + roundi(delta * 1e6)
	if not _client.server.is_running() or Time.get_ticks_msec() > DEADLINE:
		_finish()


func _judge(second_lap: int) -> void:
	var moves := NetLedger.MOVES + NetLedger.MOVES
	_check("the client makes each move", _ledger.client_moves == moves, _ledger.client_moves)
	_check("the server makes each move", _ledger.server_moves == moves, _ledger.server_moves)
	var stale := _ledger.last_stale_tick
	_check_agreement("before the shove", 0, _ledger.shove_tick)
	var miss := _ledger.worst_error(_ledger.shove_tick, stale)
	var ticks := stale - _ledger.shove_tick
	_check("the shove is mispredicted", miss > SMALLEST_SHOVE, "%.0f mm, %d ticks" % [miss, ticks])
	_check_agreement("once corrected", stale, second_lap)
	_check_agreement("through %d rewinds" % _ledger.rewinds, second_lap, _ledger.errors.size())


func _check_agreement(when: String, from: int, to: int) -> void:
	var worst := _ledger.worst_error(from, to)
	_check("they agree " + when, worst <= TOLERANCE, "%.4f mm over %d ticks" % [worst, to - from])


func _check(claim: String, holds: bool, evidence: Variant) -> void:
	print("%-4s  %-34s  %s" % ["ok" if holds else "MISS", claim, evidence])
	if holds:
		_passed += 1
	else:
		_failed += 1


func _finish() -> void:
	set_physics_process(false)
	if not _is_over:
		_runner.give_up()
	var code := _client.server.exit_code()
	_check("the run ends", not _runner.is_out_of_time(), "tick %d" % _client.tick)
	_check("the server quits cleanly", code == 0, "exit code %d" % code)
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed > 0 else 0)
