class_name NetCommand
## One tick's intent as numbers. Both sides tick from these, so both see the same rounding.

enum { YAW, MOVE_X, MOVE_Z, LOOK_X, LOOK_Y, LOOK_Z, CLIMB_X, CLIMB_Y, FIRST_BUTTON }

const BUTTONS: Array[StringName] = [
	&"wants_jump", &"wants_sprint", &"wants_crouch", &"wants_dash", &"wants_grapple"
]


static func capture(body: TraversalBody3D) -> PackedFloat32Array:
	var move := body.move_direction
	var look := body.look_direction
	var climb := body.climb_direction
	var command := PackedFloat32Array(
		[body.rotation.y, move.x, move.z, look.x, look.y, look.z, climb.x, climb.y]
	)
	for button in BUTTONS:
		command.append(float(body.get(button)))
	return command


static func is_valid(command: PackedFloat32Array) -> bool:
	return command.size() == FIRST_BUTTON + BUTTONS.size() and Array(command).all(is_finite)


## Sets the body's intent, and runs one tick.
static func run(command: PackedFloat32Array, body: TraversalBody3D) -> void:
	body.basis = Basis(Vector3.UP, command[YAW])
	body.move_direction = Vector3(command[MOVE_X], 0, command[MOVE_Z])
	body.look_direction = Vector3(command[LOOK_X], command[LOOK_Y], command[LOOK_Z])
	body.climb_direction = Vector2(command[CLIMB_X], command[CLIMB_Y])
	for index in BUTTONS.size():
		body.set(BUTTONS[index], command[FIRST_BUTTON + index] > 0)
	body.tick(1.0 / Engine.physics_ticks_per_second)
