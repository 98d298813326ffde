extends RefCounted
## Puts the humanoid's shapes together as one mesh.

const Arm := preload("arm.gd")
const Clothes := preload("clothes.gd")
const Head := preload("head.gd")
const Loft := preload("loft.gd")
const Shoe := preload("shoe.gd")


## The surfaces are skin, shirt, trousers, shoes, hair, and trim, whose colours are fixed.
static func build(skeleton: Skeleton3D) -> ArrayMesh:
	var skin := Loft.new(skeleton)
	var shirt := Loft.new(skeleton)
	var trousers := Loft.new(skeleton)
	var shoes := Loft.new(skeleton)
	var hair := Loft.new(skeleton)
	var trim := Loft.new(skeleton)
	Arm.build(skin)
	Head.build(skin, hair, trim)
	Clothes.build_shirt(shirt)
	Clothes.build_trousers(trousers)
	Shoe.build(shoes, trim)
	var mesh := ArrayMesh.new()
	for loft: Loft in [skin, shirt, trousers, shoes, hair, trim]:
		loft.add_to(mesh)
	return mesh
