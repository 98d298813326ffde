extends AnimationPlayer
## Picks a clip from the body's state, and sets its playhead from the body's progress.

## Clips for states. The others, such as the air, use "leap".
const CLIPS: Dictionary[StringName, StringName] = {
	&"mantle": &"climb",
	&"crawl": &"climb",
	&"vault": &"vault",
	&"hang": &"hang",
	&"slide": &"slide",
}

## The body to follow.
@export var body: TraversalBody3D
## Seconds to fade from one clip to the next.
@export_range(0.0, 1.0, 0.01, "suffix:s") var fade_time: float = 0.12


func _process(delta: float) -> void:
	var clip := _choose_clip()
	if clip != assigned_animation:
		play(clip, fade_time, 0.0)  # At no speed: the body sets the playhead.
	var share := body.get_stride() / 2.0 if _is_on_foot() else body.get_progress()
	seek(share * current_animation_length)
	advance(delta)


func _choose_clip() -> StringName:
	if not _is_on_foot():
		return CLIPS.get(body.get_state(), &"leap")
	if body.is_crouching():
		return &"crouch"
	return &"idle" if body.get_phase() == &"idle" else &"walk"


func _is_on_foot() -> bool:
	return body.get_state() in [&"ground", &"land"]
