extends SubViewport
## The world that the acts are played in. It draws only when it is asked for a picture.

const Scenery = preload("scenery.gd")

const CAMERA = "res://addons/traversal/camera.tscn"
const CELL = Vector2i(240, 300)
const WIDE_CELL = Vector2i(384, 216)
## For each row, degrees round from behind the body to its right, and degrees above level.
const SIDE = Vector2(90, 7)
const REAR = Vector2(25, 12)
## Metres: how far off the camera is, how much it sees, and how far off centre the figure may be.
const DISTANCE = 5.0
const FRAME_HEIGHT = 2.35
const SLACK = 0.12
## Metres of head beyond its joint.
const CROWN = 0.25
## Pixels.
const HEADING = 22
const OVERVIEW_SIDE = 2000

var _acts
var _is_first_person
var _camera
var _scenery
## For each moment, its caption and a picture for each row.
var _columns = []


func _init(is_first_person):
	_is_first_person = is_first_person
	own_world_3d = true
	size = WIDE_CELL if is_first_person else CELL
	render_target_update_mode = UPDATE_DISABLED
	add_child(Scenery.daylight())


func _exit_tree():
	Scenery.forget_materials()


## Begins a sheet of a staged act. `pitch` tilts a first-person view, in degrees.
func begin(acts, pitch):
	_acts = acts
	_columns = []
	_scenery = Scenery.new(acts)
	acts.deck.add_child(_scenery)
	if _is_first_person:
		_camera = load(CAMERA).instantiate()
		_camera.added_rotation = Vector3(deg_to_rad(pitch), 0, 0)
	else:
		_camera = Camera3D.new()
		_camera.fov = rad_to_deg(2 * atan(FRAME_HEIGHT / 2 / DISTANCE))
	acts.body.add_child(_camera)
	_camera.make_current()


## Takes this moment from each side. `joints` are the gauge's, to keep in view.
func shoot(caption, joints):
	_scenery.joints = joints
	var pictures = []
	if _is_first_person:
		pictures.append(_take())
	else:
		for view in [SIDE, Vector2(REAR.x, _acts.act.get("rear_pitch", REAR.y))]:
			_aim(view, joints)
			pictures.append(_take())
	_columns.append({caption = caption, pictures = pictures})


## The moments since begin(), side by side.
func sheet(heading):
	var page = SubViewport.new()
	page.disable_3d = true
	page.size = size * Vector2i(_columns.size(), _columns[0].pictures.size()) + Vector2i(0, HEADING)
	for column in _columns.size():
		for row in _columns[column].pictures.size():
			var cell = TextureRect.new()
			cell.texture = ImageTexture.create_from_image(_columns[column].pictures[row])
			cell.position = Vector2i(column, row) * size + Vector2i(0, HEADING)
			cell.add_child(_label(_columns[column].caption, 12))
			cell.add_child(ReferenceRect.new())
			cell.get_child(-1).editor_only = false
			cell.get_child(-1).border_color = Color.BLACK
			cell.get_child(-1).size = size
			page.add_child(cell)
	page.add_child(_label(heading, 16))
	add_child(page)
	# Controls draw themselves at the end of a frame.
	await get_tree().create_timer(0).timeout
	var image = _render(page)
	page.free()
	return image


## Sheets one above another, shrunk to fit OVERVIEW_SIDE.
static func overview(sheets):
	var each = sheets[0].get_size()
	var image = Image.create_empty(each.x, each.y * sheets.size(), false, sheets[0].get_format())
	for index in sheets.size():
		image.blit_rect(sheets[index], Rect2i(Vector2i.ZERO, each), Vector2i(0, each.y * index))
	var shrink = minf(float(OVERVIEW_SIDE) / maxi(image.get_width(), image.get_height()), 1)
	image.resize(int(image.get_width() * shrink), int(image.get_height() * shrink))
	return image


## It follows the capsule while it can, so that the figure's own rise and fall show.
func _aim(view, joints):
	var middle = _acts.body.to_global(Vector3.UP * 0.95)
	if joints:
		var bounds = AABB(joints.Head + joints.Hips.direction_to(joints.Head) * CROWN, Vector3.ZERO)
		for joint in joints:
			bounds = bounds.expand(joints[joint])
		middle = bounds.get_center().move_toward(middle, SLACK)
	var turn = Basis.from_euler(Vector3(deg_to_rad(-view.y), deg_to_rad(view.x), 0))
	# A figure that turns on the spot is seen from one place, so that the turn shows.
	var is_walking = _acts.body.get_state() == &"ground" and _acts.speed() > 0.5
	turn = (_acts.body if is_walking else _acts.deck).global_basis * turn
	_camera.global_transform = Transform3D(turn, middle + turn.z * DISTANCE)


func _take():
	_camera.force_update_transform()
	_scenery.prepare(_camera.global_position)
	return _render(self)


func _render(viewport):
	viewport.render_target_update_mode = UPDATE_ONCE
	RenderingServer.force_draw(false)
	return viewport.get_texture().get_image()


func _label(text, font_size):
	var label = Label.new()
	label.text = text
	label.position.x = 4
	label.add_theme_font_size_override(&"font_size", font_size)
	label.add_theme_constant_override(&"outline_size", 4)
	label.add_theme_color_override(&"font_outline_color", Color.BLACK)
	return label
