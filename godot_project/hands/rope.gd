extends Node3D
## Draws the hook and its rope, from the right hand to the anchor.

const THROW_SECONDS := 0.08
const ROPE := Color("3a3028")
const STEEL := Color("8d96a6")
const PRONGS := 3

@export var body: TraversalBody3D
@export var hands: Hands
@export var mannequin: Mannequin

var _thrown := 0.0
## Thicker at the far end, so that it still shows from across the gym.
var _rope := Limb.tube(self, 0.005, 0.022, ROPE)
var _hook := Node3D.new()


func _ready() -> void:
	add_child(_hook)
	for prong in PRONGS:
		var out := Vector3.RIGHT.rotated(Vector3.UP, TAU * prong / PRONGS)
		var bend := out * 0.12 + Vector3.DOWN * 0.1
		Limb.between(_hook, Vector3.DOWN * 0.22, bend, 0.02, STEEL)
		Limb.between(_hook, bend, out * 0.1, 0.016, STEEL)


func _process(delta: float) -> void:
	visible = body.get_state() == &"grapple"
	_thrown = minf(_thrown + delta / THROW_SECONDS, 1) if visible else 0.0
	if visible:
		var fist := mannequin.rope_end() if mannequin.visible else hands.rope_end()
		var tip := fist.lerp(body.get_grapple_anchor(), _thrown)
		Limb.stretch(_rope, fist, tip)
		_hook.transform = Transform3D(_rope.basis.orthonormalized(), tip)
