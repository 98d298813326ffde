extends TraversalBody3D  # Changed from CharacterBody3D.
## Godot's movement template, with climbing.

const SPEED: float = 5.0
const JUMP_VELOCITY: float = 4.5


func _init() -> void:  # Added.
	locomotion_enabled = false  # Added: this script does the walking.


func _physics_process(delta: float) -> void:
	if is_traversing():  # Added: the addon moves the body during a climb.
		return  # Added.
	if Input.is_action_just_pressed("ui_accept") and try_traverse():  # Added.
		return  # Added.

	if not is_on_floor():
		velocity += get_gravity() * delta

	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = JUMP_VELOCITY

	var input_dir := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var direction := (transform.basis * Vector3(input_dir.x, 0, input_dir.y)).normalized()
	look_direction = direction  # Added: climbs are looked for this way, or ahead with no input.
	if direction:
		velocity.x = direction.x * SPEED
		velocity.z = direction.z * SPEED
	else:
		velocity.x = move_toward(velocity.x, 0, SPEED)
		velocity.z = move_toward(velocity.z, 0, SPEED)

	move_and_slide()
