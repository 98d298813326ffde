extends Node3D
## Draws a staged act's level. It goes under the deck.

const Gauge = preload("gauge.gd")

const FLOOR_COLOUR = Color(0.5, 0.53, 0.5)
const BOX_COLOUR = Color(0.62, 0.58, 0.5)
const GHOST_COLOUR = Color(0.62, 0.58, 0.5, 0.15)
const WATER_COLOUR = Color(0.15, 0.4, 0.7, 0.3)
const RAIL_COLOUR = Color(0.6, 0.15, 0.1)
## Metres.
const WATER_CUT = 0.8
const GRID = 0.25
const RAIL_RADIUS = 0.018

## Kept from act to act, since a shader is compiled anew when its last material goes.
static var _materials = {}

## The figure's, in world space.
var joints = {}

var _acts
var _solids = []
var _rope


func _init(acts):
	_acts = acts
	for box in acts.boxes:
		_solids.append(_add(_box_mesh(box.size), BOX_COLOUR, box.pose))
		# A roof would leave the figure in the dark.
		if "see_through" in acts.act:
			_solids[-1].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	for point in acts.points:
		_add(_box_mesh(Vector3(0.1, 0.04, 0.1)), RAIL_COLOUR, point.transform)
	if "water" in acts.act:
		# It is cut away beside the swimmer, so that the side view shows the waterline.
		var size = Vector3(20, acts.act.water[1].y, 80)
		var middle = Vector3(WATER_CUT - size.x / 2, size.y / 2, 0)
		_add(_box_mesh(size), WATER_COLOUR, Transform3D(Basis(), middle))
	if acts.rail and acts.rail.kind == &"ladder":
		_add_ladder(acts.rail.get_line_points())
	elif acts.rail and acts.rail.kind not in [&"rope", &"beam"]:
		var line = acts.rail.get_line_points()
		for index in line.size() - 1:
			_add_rod(line[index], line[index + 1])
	_rope = _add_rod(Vector3.ZERO, Vector3.UP)


## A sun and a plain sky.
static func daylight():
	var sun = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-48, 50, 0)
	sun.light_energy = 0.7
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 9
	var sky = WorldEnvironment.new()
	sky.environment = Environment.new()
	sky.environment.background_mode = Environment.BG_COLOR
	sky.environment.background_color = Color(0.72, 0.8, 0.88)
	sky.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	sky.environment.ambient_light_color = Color(0.6, 0.6, 0.63)
	sun.add_child(sky)
	return sun


static func forget_materials():
	_materials.clear()


## Draws the rope as it is now, and makes the boxes see-through that hide the body from `eye`.
func prepare(eye):
	var heights = [0.12, _acts.capsule().height / 2, _acts.capsule().height - 0.2]
	var targets = heights.map(func(height): return _acts.body.to_global(Vector3.UP * height))
	for index in _solids.size():
		var solid = _solids[index]
		var from = solid.to_local(eye)
		var hides = targets.any(
			func(at): return solid.get_aabb().intersects_segment(from, solid.to_local(at)) != null
		)
		# The floor comes before the act's own boxes.
		hides = hides or index - 1 in _acts.act.get("see_through", [])
		var colour = BOX_COLOUR if index > 0 else FLOOR_COLOUR
		solid.material_override = _material(GHOST_COLOUR if hides else colour)
	var ends = _rope_ends()
	_rope.visible = not ends.is_empty()
	if ends:
		_rope.transform = _rod_pose(ends[0], ends[1])
		_rope.force_update_transform()


func _rope_ends():
	var body = _acts.body
	if body.get_state() == &"grapple":
		var hand = joints.get(&"RightHand", body.global_position)
		return [to_local(body.get_grapple_anchor()), to_local(hand)]
	if not _acts.rail or _acts.rail.kind != &"rope":
		return []
	var line = _acts.rail.get_line_points()
	if body.get_state() != &"swing":
		return [line[0], line[-1]]
	var grip = to_local(body.get_hand_target(0).origin.lerp(body.get_hand_target(1).origin, 0.5))
	return [line[0], line[0] + line[0].direction_to(grip) * line[0].distance_to(line[-1])]


func _add_ladder(line):
	var half = Vector3.RIGHT * Gauge.LADDER_WIDTH / 2
	for side in [-half, half]:
		_add_rod(line[0] + side, line[-1] + side)
	for rung in int(line[0].distance_to(line[-1]) / _acts.rail.rung_spacing + 0.01):
		var middle = line[0].move_toward(line[-1], (rung + 1) * _acts.rail.rung_spacing)
		_add_rod(middle - half, middle + half)


func _add_rod(from, to):
	var mesh = _box_mesh(Vector3(2 * RAIL_RADIUS, 1, 2 * RAIL_RADIUS))
	return _add(mesh, RAIL_COLOUR, _rod_pose(from, to))


func _rod_pose(from, to):
	var turn = Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	return Transform3D(turn.scaled_local(Vector3(1, from.distance_to(to), 1)), (from + to) / 2)


func _box_mesh(size):
	var mesh = BoxMesh.new()
	mesh.size = size
	return mesh


func _add(mesh, colour, pose):
	var instance = MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = _material(colour)
	instance.transform = pose
	add_child(instance)
	return instance


static func _material(colour):
	if colour not in _materials:
		var tile = Image.create_empty(32, 32, false, Image.FORMAT_RGB8)
		tile.fill(Color(0.78, 0.78, 0.78))
		tile.fill_rect(Rect2i(1, 1, 30, 30), Color.WHITE)
		tile.generate_mipmaps()
		var material = StandardMaterial3D.new()
		material.albedo_color = colour
		material.albedo_texture = ImageTexture.create_from_image(tile)
		material.uv1_triplanar = true
		material.uv1_scale = Vector3.ONE / GRID
		if colour.a < 1:
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		_materials[colour] = material
	return _materials[colour]
