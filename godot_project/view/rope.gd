extends Node3D
## Draws the hook and its rope, from the right hand to the anchor.

const THROW_SECONDS := 0.08
const ROPE := Color("3a3028")
const STEEL := Color("8d96a6")
const PRONGS := 3
const SIDES := 12

@export var body: TraversalBody3D
@export var skeleton: Skeleton3D

var _thrown := 0.0
var _rope: MeshInstance3D
var _hook := Node3D.new()


func _ready() -> void:
	# Thicker at the far end, so that it still shows from across the gym.
	_rope = _add_tube(self, 0.005, 0.022, ROPE)
	add_child(_hook)
	for prong in PRONGS:
		var out := Vector3.RIGHT.rotated(Vector3.UP, TAU * prong / PRONGS)
		var bend := out * 0.12 + Vector3.DOWN * 0.1
		_stretch(_add_tube(_hook, 0.02, 0.02, STEEL), Vector3.DOWN * 0.22, bend)
		_stretch(_add_tube(_hook, 0.02, 0.008, STEEL), bend, out * 0.1)
	# The animator's pose can be read only during this signal.
	skeleton.skeleton_updated.connect(_follow_hand)


func _process(delta: float) -> void:
	visible = body.get_state() == &"grapple"
	_thrown = minf(_thrown + delta / THROW_SECONDS, 1) if visible else 0.0


func _follow_hand() -> void:
	if _thrown > 0:
		var knuckle := skeleton.get_bone_global_pose(skeleton.find_bone("RightMiddleProximal"))
		var fist := skeleton.get_global_transform_interpolated() * knuckle.origin
		var tip := fist.lerp(body.get_grapple_anchor(), _thrown)
		_stretch(_rope, fist, tip)
		_hook.transform = Transform3D(_rope.basis.orthonormalized(), tip)


## It is one metre long, for `_stretch` to place.
static func _add_tube(
	parent: Node3D, from_radius: float, to_radius: float, colour: Color
) -> MeshInstance3D:
	var cylinder := CylinderMesh.new()
	cylinder.bottom_radius = from_radius
	cylinder.top_radius = to_radius
	cylinder.height = 1
	cylinder.radial_segments = SIDES
	cylinder.rings = 0
	var tube := MeshInstance3D.new()
	tube.mesh = cylinder
	tube.material_override = Palette.plain(colour)
	tube.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	parent.add_child(tube)
	return tube


static func _stretch(tube: Node3D, from: Vector3, to: Vector3) -> void:
	var along := Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	var length := Vector3(1, from.distance_to(to), 1)
	tube.transform = Transform3D(along.scaled_local(length), (from + to) / 2)
