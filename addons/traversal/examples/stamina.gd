extends ProgressBar
## Stamina that climbs spend and rest restores. The bar's own value holds it.

## The body that spends it.
@export var body: TraversalBody3D
## What a vault costs, out of the bar's 100 points.
@export_range(0.0, 100.0, 1.0, "suffix:points") var vault_cost: float = 25.0
## What any other climb costs.
@export_range(0.0, 100.0, 1.0, "suffix:points") var climb_cost: float = 45.0
## How fast it comes back on the ground.
@export_range(0.0, 100.0, 0.1, "suffix:points/s") var recovery: float = 6.0


func _ready() -> void:
	# A veto is asked about moves that never start, so it only looks. Starting one pays.
	body.traversal_veto = func(plan: TraversalPlan) -> bool: return _cost(plan) > value
	body.traversal_started.connect(func(plan: TraversalPlan) -> void: value -= _cost(plan))
	body.traversal_refused.connect(_on_refused)


func _physics_process(delta: float) -> void:
	if body.get_state() == &"ground":
		value += recovery * delta


func _cost(plan: TraversalPlan) -> float:
	return vault_cost if plan.kind == &"vault" else climb_cost


func _on_refused(reason: StringName) -> void:
	if reason == &"vetoed":
		create_tween().tween_property(self, ^"modulate", Color.WHITE, 0.6).from(Color.RED)
