extends "../../input_case.gd"
## Runs the manual's recipes.

const PLAYER = preload("res://addons/traversal/player.tscn")

var player: TraversalBody3D
var input: TraversalInput
var checkpoint: Node3D
var health: float = 100.0
var held_box: RigidBody3D


func enter(at = Vector3.ZERO):
	await spawn(at, PLAYER.instantiate())
	player = body
	input = body.get_node("Input")


func zone(low, high):
	return block(low, high, Area3D.new())


func save_game(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_var({"body": player.save_state(), "pitch": input.pitch})


func load_game(path: String) -> void:
	var saved: Dictionary = FileAccess.open(path, FileAccess.READ).get_var()
	if player.load_state(saved.body):
		input.pitch = saved.pitch


func test_saving_a_game():
	wall(2).name = "Ledge"
	await enter()
	input.face(Vector3(0.3, 0.5, -1))
	body.try_traverse()
	await seconds(0.2)
	var look = body.look_direction
	var file = FileAccess.create_temp(FileAccess.WRITE)
	save_game(file.get_path_absolute())
	await enter(Vector3(9, 0, 9))
	get_tree().paused = true
	load_game(file.get_path_absolute())
	near(-body.get_node("Camera").global_basis.z, look, 0.001)
	get_tree().paused = false
	await seconds(1)
	same(heard, ["started", "finished"])


func respawn() -> void:
	player.teleport(checkpoint.global_position, -checkpoint.global_basis.z)


func test_checkpoints():
	await enter()
	checkpoint = Marker3D.new()
	add_child(checkpoint)
	checkpoint.position.x = 9
	checkpoint.rotation.y = 1
	var press = block(Vector3(-2, 2, -2), Vector3(2, 3, 2), AnimatableBody3D.new())
	player.crushed.connect(func(_by: Node) -> void: respawn())
	await seconds(1.5, func(): press.position.y -= 0.02)
	near(body.position, checkpoint.position, 0.01)
	near(body.get_node("Camera").global_rotation.y, 1, 0.001)


func play_cutscene() -> void:
	input.locked = true
	player.move_direction = Vector3.FORWARD * 0.5
	await get_tree().create_timer(2.0).timeout
	input.locked = false


func test_cutscenes():
	await enter()
	key(KEY_D)
	await play_cutscene()
	near(body.position, Vector3.FORWARD * 4.5, 0.15)
	await seconds(0.5)
	check(body.position.x > 1)


func explode(at: Vector3) -> void:
	var away := at.direction_to(player.global_position)
	player.apply_impulse(away * 8.0 + Vector3.UP * 4.0)


func test_knock_back():
	wall(2)
	await enter()
	body.try_traverse()
	await seconds(0.2)
	explode(Vector3(0, 0, -3))
	await seconds(1)
	same(heard, ["started", "cancelled:pushed"])
	check(body.position.z > 3)


func _on_pad_body_entered(other: Node3D) -> void:
	if other == player:
		player.apply_impulse(Vector3.UP * (12.0 - player.velocity.y))


func test_jump_pads():
	for height in [0.0, 5.0]:
		await enter(Vector3.UP * height)
		var pad = zone(Vector3(-1, 0, -1), Vector3(1, 0.3, 1))
		pad.body_entered.connect(_on_pad_body_entered)
		await until(func(): return body.velocity.y > 5)
		await until(func(): return body.velocity.y < 0)
		near(body.position.y, 4.75, 0.15)
		pad.free()


func _on_tick_started(_delta: float) -> void:
	var surface := player.get_floor_collider()
	if surface:
		player.speed_scale = 0.4 if surface.is_in_group(&"mud") else 1.0
		player.traction = 0.1 if surface.is_in_group(&"ice") else 1.0


func test_mud_and_ice():
	ground.add_to_group(&"mud")
	await enter()
	player.tick_started.connect(_on_tick_started)
	key(KEY_W)
	await seconds(0.5)
	near(speed(), 1.8, 0.01)
	ground.remove_from_group(&"mud")
	await seconds(0.5)
	ground.add_to_group(&"ice")
	let_go()
	await seconds(0.5)
	near(speed(), 2.25, 0.2)


func hurt(impact_speed: float) -> void:
	health -= maxf(impact_speed - 15.0, 0.0) * 5.0


func test_fall_damage():
	wall(5)
	for case in [[false, false, 33.3], [true, false, 30.0], [true, true, 31.0]]:
		await enter(Vector3.UP * 25)
		health = 100.0
		player.landed.connect(hurt)
		player.fall_caught.connect(hurt)
		input.locked = true
		body.ledge_hang_enabled = case[1]
		await until(func(): return body.position.y < (3.5 if case[1] else 6.0))
		body.wants_jump = case[0]
		body.move_direction = Vector3.FORWARD * 0.3 * float(case[0])
		await until(func(): return body.get_state() != &"air")
		body.clear_intent()
		await seconds(1)
		near(health, 100 - (case[2] - 15) * 5, 5)


func pick_up(box: RigidBody3D) -> void:
	held_box = box
	player.add_collision_exception_with(box)
	player.speed_scale = 0.7


func put_down() -> void:
	player.remove_collision_exception_with(held_box)
	player.speed_scale = 1.0
	held_box = null


func _physics_process(delta: float) -> void:
	if held_box:
		var hands := player.to_global(Vector3(0, 1.1, -0.9))
		held_box.linear_velocity = (hands - held_box.global_position) * 0.3 / delta
	super(delta)


func test_carrying_a_box():
	await enter()
	var box = block(Vector3(-0.4, 0, 0.5), Vector3(0.4, 0.8, 1.3), RigidBody3D.new())
	pick_up(box)
	[KEY_W, KEY_SPACE].map(key)
	await seconds(1.5)
	same(heard, ["jumped"])
	near(speed(), 4.5 * 0.7, 0.01)
	let_go()
	await seconds(0.5)
	near(box.position, body.position + Vector3(0, 1.1, -0.9), 0.05)
	put_down()
	await seconds(1)
	check(body.try_traverse(), "a box that has been put down is climbed")


func add_player(screen: SubViewport, device: int) -> TraversalBody3D:
	var newcomer: TraversalBody3D = PLAYER.instantiate()
	newcomer.get_node("Input").device = device
	screen.add_child(newcomer)
	return newcomer


func test_split_screen():
	var players = []
	for device in [TraversalInput.DEVICE_KEYBOARD_AND_MOUSE, 0]:
		var container = SubViewportContainer.new()
		var screen = SubViewport.new()
		container.add_child(screen)
		add_child(container)
		players.append(add_player(screen, device))
		players[-1].position.x = 3 * device
	key(KEY_W)
	stick(JOY_AXIS_RIGHT_X, 1)
	await seconds(0.45)
	stick(JOY_AXIS_RIGHT_X, 0)
	await seconds(0.1)
	near(players[0].velocity, Vector3.FORWARD * 4.5, 0.01)
	near(players[1].velocity - players[1].basis.z, Vector3.RIGHT, 0.07)
	for each in players:
		same(each.get_viewport().get_camera_3d(), each.get_node("Camera"))
