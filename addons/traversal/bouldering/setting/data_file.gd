extends RefCounted
## A JSON file that names its format and version. Reading one never runs code or loads a resource.

const VERSION: int = 1
const MAX_BYTES: int = 1 << 20
## What Godot puts in place of bytes that are not UTF-8.
const UNDECODED: String = "\ufffd"

## What was wrong with the last reading or writing, as the end of a sentence, or empty.
var fault: String = ""

var _path: String
var _format: String


func _init(path: String, format: String) -> void:
	_path = path
	_format = format


## Empty when there is a [member fault].
func read() -> Dictionary:
	var file := FileAccess.open(_path, FileAccess.READ)
	var json := JSON.new()
	if file == null:
		fault = tr("cannot be opened: %s") % error_string(FileAccess.get_open_error())
	elif file.get_length() > MAX_BYTES:
		fault = tr("is over 1 MB")
	else:
		fault = _parse(file.get_as_text(), json)
	return {} if fault else json.data


## The old file stays until the new one is whole.
func write(data: Dictionary) -> void:
	var text := JSON.stringify({"format": _format, "version": VERSION}.merged(data), "\t", false)
	var bytes := text.to_utf8_buffer()
	if bytes.size() > MAX_BYTES:
		fault = tr("would be over 1 MB")
		return
	# Another run of the game may be writing the same file.
	var part := "%s.%d.part" % [_path, OS.get_process_id()]
	fault = _store(part, bytes)
	if fault.is_empty() and DirAccess.rename_absolute(part, _path) != OK:
		fault = tr("cannot be replaced")
	if fault:
		DirAccess.remove_absolute(part)


## The fault as a sentence that names the file.
func describe_fault() -> String:
	return "%s %s." % [_path.get_file(), fault] if fault else ""


func _store(path: String, bytes: PackedByteArray) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return tr("cannot be written: %s") % error_string(FileAccess.get_open_error())
	file.store_buffer(bytes)
	file.close()
	# FileAccess discards the error of a write that fails as it is flushed.
	var is_whole := FileAccess.get_file_as_bytes(path) == bytes
	return "" if is_whole else tr("cannot be written: the disk may be full")


func _parse(text: String, json: JSON) -> String:
	if UNDECODED in text:
		return tr("is damaged, or is not in UTF-8")
	if json.parse(text) != OK:
		return tr("is damaged, or is not JSON in UTF-8, at line %d") % (json.get_error_line() + 1)
	return _check_header(json.data)


func _check_header(data: Variant) -> String:
	if data is not Dictionary or str(data.get("format")) != _format:
		return tr("is not a " + _format.replace("-", " "))
	var version: Variant = data.get("version")
	if version is not float or version < VERSION:
		return tr("is damaged: it has no version")
	return tr("was saved by a newer version of the game") if version > VERSION else ""
