extends AnimationPlayer
## Adds two clips to the animator's poses: a dash for the whole figure, and a wave for its top half.

## The body to follow.
@export var body: TraversalBody3D
## Its [member TraversalAnimator3D.clip_states] are the states that have a clip of their name here.
@export var animator: TraversalAnimator3D
## Seconds in which the upper body goes over to the wave, or back.
@export_range(0.01, 1.0, 0.01, "suffix:s") var fade_time: float = 0.25


func _ready() -> void:
	body.traversal_finished.connect(func(_plan: TraversalPlan) -> void: play(&"wave"))


func _process(delta: float) -> void:
	if body.get_state() in animator.clip_states:
		play(body.get_state(), 0.0, 0.0)  # At no speed: the body sets the playhead.
		seek(body.get_progress() * current_animation_length, true)
	var wanted := 0.0 if current_animation == &"wave" else 1.0
	var influence := move_toward(animator.upper_body_influence, wanted, delta / fade_time)
	animator.upper_body_influence = influence
