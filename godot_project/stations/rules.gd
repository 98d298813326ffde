@tool
extends Family
## The three ways for a designer to exclude something that could be climbed.

## Layer 2, which the gym's player collides with but leaves out of its climb_mask.
const UNCLIMBABLE_LAYER := 0b10


func _init() -> void:
	title = "Rules"
	note = "Climbable, but excluded on purpose"
	colour = Palette.REFUSAL
	order = 80
	recipes = [_mask, _group, _veto]


func _mask(s: Station) -> void:
	s.describe("Layer mask", "Its physics layer is not in the body's climb_mask.")
	s.wall(1.3).collision_layer = UNCLIMBABLE_LAYER
	s.trial.expect_refusal(&"not_climbable")


func _group(s: Station) -> void:
	s.describe("No-climb group", "This box is in the no_climb group.")
	s.wall(1.3).add_to_group(&"no_climb")
	s.trial.expect_refusal(&"not_climbable")


func _veto(s: Station) -> void:
	s.describe("Script veto", "A script forbids climbs over 1 m here. Try from the step.")
	var guarded := s.wall(1.5)
	s.veto = func(plan: TraversalPlan) -> bool: return plan.collider == guarded and plan.height > 1
	s.paint(Palette.MANTLE)
	s.block(Vector3(-2.3, 0, 0), Vector3(-1.5, 0.7, 2.5))
	s.trial.expect_refusal(&"vetoed")
