@tool
extends RefCounted
## Puts the humanoid's shapes together as one mesh.

const Arm := preload("arm.gd")
const Clothes := preload("clothes.gd")
const Head := preload("head.gd")
const LoftScript := preload("loft.gd")
const Shoe := preload("shoe.gd")

# Weak, so that the mesh is freed with its last user.
static var _shared: WeakRef = weakref(null)


## The surfaces are skin, shirt, trousers, shoes, hair, and trim, whose colours are fixed.
static func shared_mesh(skeleton: Skeleton3D) -> ArrayMesh:
	var mesh: ArrayMesh = _shared.get_ref()
	if mesh == null:
		mesh = _build(skeleton)
		_shared = weakref(mesh)
	return mesh


static func _build(skeleton: Skeleton3D) -> ArrayMesh:
	var skin := LoftScript.new(skeleton)
	var shirt := LoftScript.new(skeleton)
	var trousers := LoftScript.new(skeleton)
	var shoes := LoftScript.new(skeleton)
	var hair := LoftScript.new(skeleton)
	var trim := LoftScript.new(skeleton)
	Arm.build(skin)
	Head.build(skin, hair, trim)
	Clothes.build_shirt(shirt)
	Clothes.build_trousers(trousers)
	Shoe.build(shoes, trim)
	var mesh := ArrayMesh.new()
	for loft: RefCounted in [skin, shirt, trousers, shoes, hair, trim]:
		loft.add_to(mesh)
	return mesh
