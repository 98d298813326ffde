extends "../case.gd"
## Plays short named scenes, each of which takes a body and its figure through one move.
##
## An act is a dictionary. Its places and directions are (right, up, ahead).
## - reaches: how the labels begin that it must show, in order. The first names its state.
## - shown: the seconds that its pictures are spread over. The act ends soon after the last.
## - cyclic: it repeats steadily from its start, so one cycle is enough to show.
## - cues: the intent that changes at each time, as _obey() takes it.
## - boxes: each has two corners, and may have a slope in degrees about its near top edge.
## - see_through: the indices of the boxes that are never drawn solid.
## - rear_pitch: degrees above level to look from behind, if the usual view is blocked.
## - rail, points, holds, water, crate, group: the rest of the level.
## - start, body, animator, own_move: the body's place, two sets of properties, and a move's script.

const GroundActs = preload("ground_acts.gd")
const ClimbActs = preload("climb_acts.gd")
const HoldActs = preload("hold_acts.gd")
const Figures = preload("figures.gd")

const FLIP = Vector3(1, 1, -1)
const FLOOR = [Vector3(-14, -1, -14), Vector3(14, 0, 40)]
## Seconds that an act goes on after its last picture.
const TAIL = 0.3
## Seconds in which the deck gets up to speed.
const RUN_UP = 2.0

var act
## What the level is built on. It can be turned and moved.
var deck
var drift = Vector3.ZERO
## The solids, each as a `pose` on the deck and a `size`.
var boxes = []
var rail
var points = []
var climber
var animator
## Seconds since the act began.
var time = 0.0
## Each label that the body has shown, with the time at which it began.
var seen = []

var _problem
var _steering = {}


## Every act by its title. `size` runs from -1 to 1, over the heights that give the same move.
static func all(size = 0.0):
	return GroundActs.all(size).merged(ClimbActs.all(size)).merged(HoldActs.all(size))


func _physics_process(delta):
	super(delta)
	if drift != Vector3.ZERO:
		deck.position += drift * delta


## Builds an act in place of the last one, and puts `figure` under its body. The options are `yaw`
## in radians, the deck's `velocity` in world space, and `size` as for all().
func stage(title, figure = Figures.humanoid(), options = {}):
	for old in [climber, body, deck, ground].filter(is_instance_valid):
		old.free()
	act = all(options.get("size", 0.0))[title]
	# Water does not carry a swimmer along, and a limb climber comes off holds that move fast.
	var is_fixed = "water" in act or "holds" in act or "crate" in act
	var velocity = Vector3.ZERO if is_fixed else options.get("velocity", Vector3.ZERO)
	drift = Vector3.ZERO
	time = 0.0
	seen = []
	_steering = {move = Vector3.ZERO, turn = 0.0, heading = 0.0, pitch = 0.0}
	deck = StaticBody3D.new() if velocity == Vector3.ZERO else AnimatableBody3D.new()
	deck.rotation.y = options.get("yaw", 0.0)
	_build()
	add_child(deck)
	await spawn(deck.basis * (act.get("start", Vector3.ZERO) * FLIP), _cast(figure))
	var ticks = 0 if velocity == Vector3.ZERO else roundi(RUN_UP * Engine.physics_ticks_per_second)
	for tick in ticks:
		drift += velocity / ticks
		await ticked
	await seconds(0.2)


## Plays the staged act to its end, and checks that it did what it is for.
func perform(each_tick = func(): pass):
	var delta = 1.0 / Engine.physics_ticks_per_second
	var cues = act.get("cues", {})
	var due = cues.keys()
	while time < act.shown[-1] + TAIL:
		while due and due[0] < time + delta / 2:
			_obey(cues[due.pop_front()])
		_steer(delta)
		await ticked
		time += delta
		if seen.is_empty() or seen[-1][0] != label():
			seen.append([label(), snappedf(time, 0.01)])
		each_tick.call()
	var missing = act.reaches.duplicate()
	for entry in seen:
		if missing and entry[0].begins_with(missing[0]):
			missing.pop_front()
	check(missing.is_empty(), "never reached %s in %s" % [missing, seen])


## The state that the act is about.
func main_state():
	return StringName(act.reaches[0].get_slice("/", 0))


## What the body is doing, such as "air/rise", "mantle/rise/box" or "hang/hold/braced".
func label():
	var words = [body.get_state(), body.get_phase()]
	if words[0] == words[1]:
		words.pop_back()
	if words[0] == &"mantle":
		words.append(body.get_plan().height_class)
	elif words[0] == &"hang":
		words.append("braced" if body.is_braced() else "free")
	return "/".join(words.filter(func(word): return not word.is_empty()))


func _build():
	deck.add_to_group(act.get("group", &"plain"))
	boxes = ([FLOOR] + act.get("boxes", [])).map(_box)
	for box in boxes:
		deck.add_child(_collider_for(box))
	if "water" in act:
		var water = Area3D.new()
		water.add_to_group(&"water")
		water.add_child(_collider_for(_box(act.water)))
		deck.add_child(water)
	if "crate" in act:
		var crate = RigidBody3D.new()
		crate.mass = 20
		crate.add_child(_collider_for(_box(act.crate)))
		crate.add_child(MeshInstance3D.new())
		crate.get_child(1).transform = crate.get_child(0).transform
		crate.get_child(1).mesh = BoxMesh.new()
		crate.get_child(1).mesh.size = act.crate[1] - act.crate[0]
		deck.add_child(crate)
	rail = null
	if "rail" in act:
		rail = ClimbRail3D.new()
		rail.kind = act.rail[0]
		rail.curve = Curve3D.new()
		act.rail.slice(1).map(func(point): rail.curve.add_point(point * FLIP))
		deck.add_child(rail)
	points = act.get("points", act.get("holds", [])).map(_point)
	for index in act.get("points", []).size() - 1:
		var way = act.points[index + 1] - act.points[index]
		points[index].link_to(points[index + 1], Vector2(way.x, way.y).normalized(), &"jump", true)
	if "holds" in act:
		_set_problem()


func _box(corners):
	var size = corners[1] - corners[0]
	var slope = Basis(Vector3.RIGHT, deg_to_rad(corners[2] if corners.size() > 2 else 0.0))
	var to_edge = Vector3(0, size.y, size.z) / 2
	var middle = (corners[0] + corners[1]) / 2 * FLIP
	return {pose = Transform3D(slope, middle + to_edge - slope * to_edge), size = size}


func _collider_for(box):
	var collider = collider_of(BoxShape3D.new())
	collider.shape.size = box.size
	collider.transform = box.pose
	return collider


func _point(at):
	var point = ClimbPoint3D.new()
	point.position = at * FLIP
	point.can_hang = "points" in act
	deck.add_child(point)
	return point


## The first four holds are the start, in the order of the limbs, and the last is the finish.
func _set_problem():
	_problem = BoulderProblem3D.new()
	for limb in 4:
		_problem[["left_hand", "right_hand", "left_foot", "right_foot"][limb]] = points[limb]
	_problem.finish = points[-1]
	deck.add_child(_problem)
	climber = LimbClimber3D.new()
	add_child(climber)


func _cast(figure):
	var actor = TraversalBody3D.new()
	actor.basis = deck.basis
	for setting in act.get("body", {}):
		actor[setting] = act.body[setting]
	if "own_move" in act:
		actor.add_child(act.own_move.new())
	animator = Figures.animator_of(figure) if figure else null
	if animator:
		for setting in act.get("animator", {}):
			animator[setting] = act.animator[setting]
	if figure:
		actor.add_child(figure)
	return actor


## A cue holds until another changes it. `move` is relative to the `heading`, which `turn` changes
## each second. Those and `pitch` are in degrees. `drag` is a limb and the index of its next hold.
func _obey(cue):
	for key in cue:
		match String(key):
			"knock":
				body.knock_down(deck.basis * (cue[key] * FLIP))
			"aim":
				body.set_button(&"traversal_aim", cue[key])
			"prone":
				body.set_button(&"prone", cue[key])
			"move", "turn", "heading", "pitch":
				_steering[key] = cue[key]
			"climb":
				body.climb_direction = cue.climb
			"boulder":
				check(climber.start_problem(_problem, body), "start_problem()")
			"drag":
				_steering.drag = cue.drag
			"release":
				check(climber.release(_steering.drag[0]), "the drag %s missed" % [_steering.drag])
				_steering.erase(&"drag")
			_:
				body["wants_" + key] = cue[key]


## Turns the body with the view, as TraversalInput does.
func _steer(delta):
	_steering.heading += _steering.turn * delta
	var facing = deck.basis.rotated(Vector3.UP, deg_to_rad(_steering.heading))
	body.basis = facing
	body.move_direction = facing * (_steering.move * FLIP)
	body.look_direction = (
		facing * Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(_steering.pitch))
	)
	if "drag" in _steering:
		climber.drag(_steering.drag[0], points[_steering.drag[1]].global_position)
