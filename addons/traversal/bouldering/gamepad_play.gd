extends Node
## Hold a limb's button, steer the limb with the stick, and let the button go over a hold.

const Actions := preload("actions.gd")

## Metres that a target may lead its limb: enough for the hardest pull, and quick to bring back.
const LEASH: float = 0.25

## How fast a limb is steered at the stick's full tilt.
@export_range(0.2, 6.0, 0.1, "suffix:m/s") var reach_speed: float = 1.8

## Where each lifted limb is being pulled to, in world space.
var targets: Dictionary[int, Vector3] = {}

@onready var _climber: LimbClimber3D = get_parent()
@onready var _camera: Camera3D = $"../Camera"


func _ready() -> void:
	_climber.attempt_started.connect(func(_problem: BoulderProblem3D) -> void: targets.clear())


func _physics_process(delta: float) -> void:
	if not _climber.is_playing() or not _climber.is_climbing():
		targets.clear()
		return
	var stick := Input.get_vector(Actions.LEFT, Actions.RIGHT, Actions.DOWN, Actions.UP)
	var travel := _camera.global_basis * Vector3(stick.x, stick.y, 0.0) * reach_speed * delta
	for limb: int in Actions.LIMBS.size():
		if Input.is_action_just_pressed(Actions.LIMBS[limb]):
			targets[limb] = _climber.get_limb_position(limb)
		if limb not in targets:
			continue
		if Input.is_action_pressed(Actions.LIMBS[limb]):
			_steer(limb, travel)
		else:
			targets.erase(limb)
			_climber.release(limb)


func _steer(limb: int, travel: Vector3) -> void:
	var end := _climber.get_limb_position(limb)
	var wanted := end + (targets[limb] + travel - end).limit_length(LEASH)
	targets[limb] = _camera.find_wall_point(_camera.unproject_position(wanted), limb)
	_climber.drag(limb, targets[limb])
