extends RefCounted
## A player's problem, as data. Places are in the setting wall's own space.

const DataFile := preload("data_file.gd")

const FORMAT: String = "boulder-problem"
const TYPES: Dictionary[String, ClimbHoldType] = {
	"jug": preload("../holds/jug.tres"),
	"crimp": preload("../holds/crimp.tres"),
	"sloper": preload("../holds/sloper.tres"),
	"foothold": preload("../holds/foothold.tres"),
	"crumbling": preload("../holds/crumbling.tres"),
}
const ROLES: Array[String] = ["left_hand", "right_hand", "left_foot", "right_foot", "finish"]
const MAX_HOLDS: int = 250
## Metres from the wall's origin.
const MAX_DISTANCE: float = 100.0
## Metres that places are rounded to, so that a problem is the same before and after saving.
const PRECISION: float = 0.001

## Each has a `type`, and a `position` and a `normal` of three numbers.
var holds: Array = []
## For each of [constant ROLES] that is filled, the index of its hold.
var roles: Dictionary = {}


func add(type: String, position: Vector3, normal: Vector3) -> void:
	holds.append({"type": type, "position": _numbers(position), "normal": _numbers(normal)})


func remove(index: int) -> void:
	holds.remove_at(index)
	for role: String in roles.keys():
		if roles[role] == index:
			roles.erase(role)
		elif roles[role] > index:
			roles[role] -= 1


## Makes a hold a start for the "hand" or "foot" pair, or stops it being one.
func toggle_start(pair: String, index: int) -> void:
	var chosen: Array[int] = []
	for role: String in ["left_" + pair, "right_" + pair]:
		if role in roles and roles[role] not in chosen:
			chosen.append(roles[role])
		roles.erase(role)
	if index in chosen:
		chosen.erase(index)
	else:
		chosen.assign(chosen.slice(-1) + [index])
	chosen.sort_custom(func(a: int, b: int) -> bool: return place_of(a).x < place_of(b).x)
	if chosen:
		roles["left_" + pair] = chosen[0]
		roles["right_" + pair] = chosen[-1]


func place_of(index: int) -> Vector3:
	return _vector(holds[index].position)


func pose_of(index: int) -> Transform3D:
	var out := _vector(holds[index].normal).normalized()
	var is_level := out.cross(Vector3.UP).length() < PRECISION
	var up := Vector3.BACK if is_level else Vector3.UP
	return Transform3D(Basis.looking_at(-out, up), place_of(index))


func to_data() -> Dictionary:
	return {"holds": holds, "roles": roles}.duplicate(true)


## Becomes `data`, and gives nothing. If that is not a problem, it stays as it is and says why.
func take_data(data: Dictionary) -> String:
	if data.get("holds") is not Array or data.get("roles") is not Dictionary:
		return tr("it has no holds or no roles")
	if data.holds.size() > MAX_HOLDS:
		return tr("it has over %d holds") % MAX_HOLDS
	for index: int in data.holds.size():
		if not _is_hold(data.holds[index]):
			return tr("hold %d needs a known type, a position and a normal") % index
	var indices: Dictionary = {}
	for role: Variant in data.roles:
		var index: Variant = data.roles[role]
		if role not in ROLES or not _is_index(index, data.holds.size()):
			return tr("the role %s is unknown, or names no hold") % [role]
		indices[role] = int(index)
	holds = []
	for hold: Dictionary in data.holds:
		add(hold.type, _vector(hold.position), _vector(hold.normal))
	roles = indices
	return ""


## Gives what is wrong with the file, or nothing.
func read(path: String) -> String:
	var file := DataFile.new(path, FORMAT)
	var data := file.read()
	var fault := "" if file.fault else take_data(data)
	if fault:
		file.fault = tr("is damaged: %s") % fault
	return file.describe_fault()


## Gives what went wrong, or nothing.
func write(path: String) -> String:
	var file := DataFile.new(path, FORMAT)
	if holds.all(_is_hold):
		file.write(to_data())
	else:
		# It could not be read again.
		file.fault = tr("cannot be written: a hold is too far from the wall's origin")
	return file.describe_fault()


static func _is_hold(hold: Variant) -> bool:
	if hold is not Dictionary or str(hold.get("type")) not in TYPES:
		return false
	var has_vectors := _is_vector(hold.get("position")) and _is_vector(hold.get("normal"))
	return has_vectors and _vector(hold.normal).length() > 10.0 * PRECISION


static func _is_vector(value: Variant) -> bool:
	var is_near := func(it: Variant) -> bool: return it is float and absf(it) <= MAX_DISTANCE
	return value is Array and value.size() == 3 and value.all(is_near)


static func _is_index(value: Variant, count: int) -> bool:
	return (value is float or value is int) and value == int(value) and int(value) in range(count)


static func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func _numbers(vector: Vector3) -> Array:
	return [0, 1, 2].map(func(axis: int) -> float: return snappedf(vector[axis], PRECISION) + 0.0)
