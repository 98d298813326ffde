class_name NetServerProcess
extends Node
## Runs server.tscn in a second, headless process, which does not outlive this node.

var port := NetWire.find_free_port()

var _id := -1


func _enter_tree() -> void:
	var arguments := PackedStringArray(["--headless", "--no-header"])
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
	arguments.append_array(["res://multiplayer/server.tscn", "--", str(port)])
	_id = OS.create_process(OS.get_executable_path(), arguments)


func _exit_tree() -> void:
	if is_running():
		OS.kill(_id)


func is_running() -> bool:
	return _id > 0 and OS.is_process_running(_id)


## -1 until it has quit.
func exit_code() -> int:
	return OS.get_process_exit_code(_id) if _id > 0 else -1
