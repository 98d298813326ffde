@tool
extends Node3D
## A rigged person, 1.8 m tall, who faces -Z.
##
## The bones are named as in [SkeletonProfileHumanoid], and rest in a T pose with the palms down.

## Its surfaces are skin, shirt, trousers, shoes, hair, and trim, whose colours are fixed.
## The scene names it too, since an export of selected scenes does not follow a preload.
const BODY_MESH: ArrayMesh = preload("body.res")

## The part of [member fade_distance] at which nothing is left to see.
const FADED: float = 0.45
## Metres. Godot may cull a shared mesh by the bounds of another figure's pose.
const CULL_MARGIN: float = 1.5

## The face, the neck, the arms and the hands.
@export var skin: Color = Color("d9a078"):
	set(value):
		skin = value
		_paint()
## The T-shirt.
@export var shirt: Color = Color("e8553e"):
	set(value):
		shirt = value
		_paint()
## The trousers.
@export var trousers: Color = Color("2f4468"):
	set(value):
		trousers = value
		_paint()
## The trainers, apart from their soles and laces.
@export var shoes: Color = Color("f5c83c"):
	set(value):
		shoes = value
		_paint()
## The hair, the brows and the irises.
@export var hair: Color = Color("3a2a22"):
	set(value):
		hair = value
		_paint()
## The body dithers out as the camera comes nearer than this. 0 turns that off.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var fade_distance: float = 0.0:
	set(value):
		fade_distance = value
		_paint()

var _materials: Array[StandardMaterial3D] = []

## The bones that move the body.
@onready var skeleton: Skeleton3D = $Skeleton


func _ready() -> void:
	# A duplicated node comes with a body.
	var body: MeshInstance3D = skeleton.get_node_or_null(^"Body")
	if body == null:
		# It has no owner, so a saved scene never embeds it.
		body = MeshInstance3D.new()
		body.name = &"Body"
		skeleton.add_child(body)
	body.mesh = BODY_MESH
	body.skin = skeleton.create_skin_from_rest_transforms()
	body.skeleton = ^".."
	body.extra_cull_margin = CULL_MARGIN
	_materials.clear()
	for surface: int in body.mesh.get_surface_count():
		_materials.append(_new_material())
		body.set_surface_override_material(surface, _materials[surface])
	_paint()


func _new_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.roughness = 0.75
	material.metallic_specular = 0.25
	# A rim shows the form where the light is mostly ambient.
	material.rim_enabled = true
	material.rim = 0.3
	material.rim_tint = 0.7
	return material


func _paint() -> void:
	# In the order of the mesh's surfaces.
	var colours: Array[Color] = [skin, shirt, trousers, shoes, hair, Color.WHITE]
	for surface: int in _materials.size():
		var material := _materials[surface]
		material.albedo_color = colours[surface]
		material.distance_fade_min_distance = fade_distance * FADED
		material.distance_fade_max_distance = fade_distance
		material.distance_fade_mode = (
			BaseMaterial3D.DISTANCE_FADE_PIXEL_DITHER
			if fade_distance > 0.0
			else BaseMaterial3D.DISTANCE_FADE_DISABLED
		)
