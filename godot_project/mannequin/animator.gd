class_name Animator
extends AnimationTree
## Picks a clip from what the body reports, and sets its playhead. Every clip is one second long.

## Metres a second over the ground.
const WALK_SPEED := 0.2
const RUN_SPEED := 3.0
const STROKE_SECONDS := 1.4
## For the states that have no clip of their own name.
const SHARED_CLIPS: Dictionary[StringName, StringName] = {
	&"boulder": &"hang",
	&"zipline": &"hang",
	&"swing": &"hang",
	&"ladder": &"cling",
	&"pole": &"cling",
	&"surface": &"cling",
	&"wall_run": &"run",
	&"wall_kick": &"run",
}

var body: TraversalBody3D

var _height_class := &"box"
var _clip := &""
var _seconds := 0.0


func _ready() -> void:
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	add_animation_library(&"", Clips.library())
	tree_root = Clips.graph()
	body.traversal_started.connect(_on_started)


func animate(delta: float) -> void:
	_seconds += delta
	var clip := _choose_clip()
	if clip != _clip:
		_clip = clip
		set(&"parameters/pick/transition_request", String(clip))
	set("parameters/%s/seek_request" % clip, _playhead())
	advance(delta)


func _choose_clip() -> StringName:
	match body.get_state():
		&"ground", &"beam":
			return _gait()
		&"air":
			return &"crouch" if body.is_crouching() else body.get_phase()
		&"mantle":
			return _height_class
		&"hang":
			return &"hang" if body.get_phase() in [&"reach", &"hold"] else body.get_phase()
	return SHARED_CLIPS.get(body.get_state(), body.get_state())


func _playhead() -> float:
	match body.get_state():
		&"ground", &"beam", &"wall_run", &"wall_kick":
			return body.get_stride() / 2
		&"swim":
			return fmod(_seconds / STROKE_SECONDS, 1)
	return body.get_progress()


func _gait() -> StringName:
	var speed := body.get_local_velocity().slide(Vector3.UP).length()
	if body.is_crouching():
		return &"sneak" if speed > WALK_SPEED else &"crouch"
	if speed > RUN_SPEED:
		return &"run"
	return &"walk" if speed > WALK_SPEED else &"idle"


func _on_started(plan: TraversalPlan) -> void:
	_height_class = plan.height_class
