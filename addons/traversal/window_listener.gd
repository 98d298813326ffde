extends Node
## Hears a window's input on behalf of a node in a SubViewport.
##
## A pane gets mouse events only while the pointer is over it, and a captured pointer stays at the
## window's centre.

signal heard(event: InputEvent)
signal heard_unhandled(event: InputEvent)

var _window: Window


func _init(window: Window) -> void:
	_window = window
	process_mode = PROCESS_MODE_ALWAYS
	# A window takes no children while it is adding a scene.
	_join_window.call_deferred()


func _input(event: InputEvent) -> void:
	heard.emit(event)


func _unhandled_input(event: InputEvent) -> void:
	heard_unhandled.emit(event)


func _join_window() -> void:
	if not is_queued_for_deletion():
		# At the front it hears each event last, so the game can take one first.
		_window.add_child(self, false, INTERNAL_MODE_FRONT)
