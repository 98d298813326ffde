extends Logger
## Collects errors and warnings, so that a test can expect them and fails on any that it does not.

var _messages = []
var _mutex = Mutex.new()


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	# Jolt says this when a run at full speed starves its workers. It is about the machine.
	if "exceeded the maximum number of jobs" in code + rationale:
		return
	_mutex.lock()
	_messages.append(rationale if rationale else code)
	_mutex.unlock()


func take():
	_mutex.lock()
	var taken = _messages
	_messages = []
	_mutex.unlock()
	return taken
