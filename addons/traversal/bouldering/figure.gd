extends Node3D
## Draws the parent [LimbClimber3D] as the humanoid.
##
## A child model that has a [TraversalAnimator3D] is drawn in its place.

const HUMANOID := preload("../humanoid/humanoid.tscn")

const LIMB_COUNT: int = 4
## Metres that each hand and foot is picked up to its own side, to tell apart two on one hold.
const SIDE_STEP: float = 0.04
## Metres from the torso's middle to the model's origin.
const FEET := Vector3(0.0, -1.2, 0.0)

## The face, the neck, the arms and the hands.
@export var skin: Color = Color("d9a078")
## The T-shirt.
@export var shirt: Color = Color("e8553e")
## The trousers.
@export var trousers: Color = Color("2f4468")
## The shoes.
@export var shoes: Color = Color("f5c83c")
## The hair, the brows and the irises.
@export var hair: Color = Color("3a2a22")

## The parent's, where it has one.
var model_scene: PackedScene

@onready var _climber: LimbClimber3D = get_parent()


func _ready() -> void:
	hide()
	if model_scene:
		_add_model()
	if not find_children("*", "TraversalAnimator3D", true, false).is_empty():
		return
	var humanoid: Node3D = HUMANOID.instantiate()
	for colour: StringName in [&"skin", &"shirt", &"trousers", &"shoes", &"hair"]:
		humanoid.set(colour, get(colour))
	add_child(humanoid)


func _physics_process(_delta: float) -> void:
	var appearing := _climber.has_pose() and not visible
	visible = _climber.has_pose()
	if visible:
		# A mesh whose bones are far from its node can be culled while in view.
		global_position = _climber.get_torso_transform() * FEET
	if appearing:
		reset_physics_interpolation()


## Where a hand or foot is marked and picked up.
func get_end(limb: int) -> Vector3:
	var right := _climber.get_torso_transform().basis.x
	var side := -1.0 if limb % 2 == 0 else 1.0
	return _climber.get_limb_position(limb) + right * side * SIDE_STEP


func _add_model() -> void:
	var model := model_scene.instantiate()
	var skeletons := model.find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		push_warning("%s has no Skeleton3D, so it is not used." % model_scene.resource_path)
		model.free()
		return
	if model.find_children("*", "TraversalAnimator3D", true, false).is_empty():
		skeletons[0].add_child(TraversalAnimator3D.new())
	add_child(model)
