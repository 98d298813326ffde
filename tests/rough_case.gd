extends "hang_case.gd"
## What the tests of awkward ground and ledges share: pieces as boxes and as triangle meshes.

var pieces = []


## Each tick rate with each form.
func variants():
	var all = []
	for rate in RATES:
		all += [[rate, false], [rate, true]]
	return all


func clear():
	pieces.map(func(old): old.free())
	pieces = []


## A box that is turned about `pivot`, which is (right, up, ahead) like its corners.
func piece(low, high, is_mesh, turn = Basis.IDENTITY, pivot = Vector3.ZERO):
	var solid = block(low, high)
	if is_mesh:
		var mesh = BoxMesh.new()
		mesh.size = high - low
		solid.get_child(0).shape = mesh.create_trimesh_shape()
	var about = Transform3D(Basis.IDENTITY, pivot * Vector3(1, 1, -1))
	solid.transform = about * Transform3D(turn) * about.inverse() * solid.transform
	pieces.append(solid)
	return solid
