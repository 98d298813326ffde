extends Camera3D
## Faces the wall from behind the climber, and finds the place on it that is under a pointer.

## Metres above the torso's middle to look at: the next holds are mostly overhead.
const LOOK_ABOVE: float = 0.3
## Metres that the camera keeps from whatever is behind the climber.
const CLEARANCE: float = 0.25
## Metres from a limb's depth beyond which a surface is the background and not the wall.
const WALL_DEPTH: float = 1.0
const RAY_LENGTH: float = 50.0
## Metres from the torso within which holds turn the camera, so that it looks round an edge.
const NOTICE: float = 1.9

## How far it stands from the climber, where there is room.
@export_range(1.0, 10.0, 0.1, "suffix:m") var distance: float = 4.0
## How far it stands to the right, which shows the wall's lean.
@export_range(-45.0, 45.0, 1.0, "suffix:°") var side_angle: float = 14.0
## Seconds in which it makes up two thirds of the way to the climber.
@export_range(0.01, 2.0, 0.01, "suffix:s") var follow_time: float = 0.5

## Set while the mouse drags, or the wall would slide under the pointer.
var is_held_still: bool = false
## Whom it follows in place of its parent, or null.
var guest: LimbClimber3D

var _focus: Vector3
var _holds: Array[Node] = []

@onready var _climber: LimbClimber3D = get_parent()


func _ready() -> void:
	_climber.attempt_started.connect(_on_attempt_started)
	# A viewport with no camera adopts the first that it is given.
	clear_current()
	get_viewport().size_changed.connect(_fit_screen)
	_fit_screen()


func _physics_process(delta: float) -> void:
	if not _climber.is_playing() or not _climber.has_pose():
		return
	if not is_held_still:
		var share := 1.0 - exp(-delta / follow_time)
		_focus = _focus.lerp(_wanted_focus(), share)
		global_basis = global_basis.orthonormalized().slerp(_wanted_basis(), share)
	var hit := _cast(_focus, global_basis.z * (distance + CLEARANCE))
	var room := _focus.distance_to(hit.position) - CLEARANCE if hit else distance
	global_position = _focus + global_basis.z * room


## The wall under `pointer`, or where there is none, the point as deep as `limb`.
## It queries the physics space, so call it in the physics tick.
func find_wall_point(pointer: Vector2, limb: int) -> Vector3:
	var from := project_ray_origin(pointer)
	var way := project_ray_normal(pointer)
	var plane := Plane(_climber.get_torso_transform().basis.z, _climber.get_limb_position(limb))
	var hit := _cast(from, way * RAY_LENGTH)
	if hit and absf(plane.distance_to(hit.position)) < WALL_DEPTH:
		return hit.position
	var crossing: Variant = plane.intersects_ray(from, way)
	return crossing if crossing != null else from + way * distance


## Shows a wall that is `height` metres high. `foot` is at its middle, with +Z pointing out.
func overlook(foot: Transform3D, height: float) -> void:
	var away := (height / 2.0 + CLEARANCE * 4.0) / tan(deg_to_rad(fov / 2.0))
	global_transform = foot.orthonormalized().translated_local(Vector3(0.0, height / 2.0, away))
	reset_physics_interpolation()


## The field of view is across the shorter side, so that an upright phone shows the whole reach.
func _fit_screen() -> void:
	if is_inside_tree():
		var is_upright := get_viewport().get_visible_rect().size.aspect() < 1.0
		keep_aspect = KEEP_WIDTH if is_upright else KEEP_HEIGHT


func _on_attempt_started(problem: BoulderProblem3D) -> void:
	_holds = problem.find_children("*", "ClimbPoint3D", true, false)
	_focus = _wanted_focus()
	global_transform = Transform3D(_wanted_basis(), _focus + _wanted_basis().z * distance)
	reset_physics_interpolation()


func _torso() -> Transform3D:
	return (guest if is_instance_valid(guest) else _climber).get_torso_transform()


func _wanted_focus() -> Vector3:
	return _torso().origin + _climber.global_basis.y * LOOK_ABOVE


func _wanted_basis() -> Basis:
	var up := _climber.global_basis.y.normalized()
	var torso := _torso()
	# Each way that a near hold faces counts once, by the nearest hold that faces it.
	var sides: Dictionary[int, Vector3] = {0: torso.basis.z}
	for hold: Variant in _holds if _climber.turns_with_wall else []:
		if is_instance_valid(hold) and hold.is_inside_tree():
			var out: Vector3 = hold.global_basis.z.normalized().slide(up)
			var nearness: float = 1.0 - hold.global_position.distance_to(torso.origin) / NOTICE
			var side := roundi(torso.basis.z.signed_angle_to(out, up))
			var pull := out * clampf(3.0 * nearness, 0.0, 1.0)
			if pull.length() > sides.get(side, Vector3.ZERO).length() and absi(side) in [1, 2]:
				sides[side] = pull
	var outward := Vector3.ZERO
	for pull: Vector3 in sides.values():
		outward += pull
	return Basis.looking_at(-outward.rotated(up, deg_to_rad(side_angle)), up)


func _cast(from: Vector3, span: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, from + span, _climber.collision_mask)
	if is_instance_valid(_climber.body):
		query.exclude = [_climber.body.get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(query)
