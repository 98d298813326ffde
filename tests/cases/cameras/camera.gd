extends "../../case.gd"
## The camera's motion, frame by frame. Frames come at 60 Hz whatever the tick rate is.

const CAMERA = preload("res://addons/traversal/camera.tscn")
const FRAME = 1.0 / 60

var camera
var frames = []
var states = {}


func _process(_delta):
	if is_instance_valid(camera):
		frames.append([camera.global_transform, camera.fov, body.velocity.length()])
		states[body.get_state()] = true


func spawn_with_camera(at = Vector3.ZERO):
	process_priority = 1000
	await spawn(at)
	camera = CAMERA.instantiate()
	body.add_child(camera)
	await seconds(0.2)
	frames = []


## The greatest change, from one frame to the next, in a frame's travel along `axes`.
func worst_jolt(axes = Vector3.ONE):
	var worst = 0.0
	for i in range(2, frames.size()):
		var bend = frames[i][0].origin - 2 * frames[i - 1][0].origin + frames[i - 2][0].origin
		worst = maxf(worst, (bend * axes).length())
	return worst


func run_the_course():
	body.move_direction = Vector3.FORWARD
	body.wants_sprint = true
	var cues = [
		[4, "wants_crouch", true],
		[8.5, "wants_crouch", false],
		[8.6, "wants_jump", true],
		[12, "wants_jump", false],
		[18.8, "wants_jump", true],
		[22, "wants_jump", false],
		[24, "wants_dash", true],
		[32.8, "wants_jump", true],
		[36, "wants_jump", false],
		[46, "wants_grapple", true],
	]
	for cue in cues:
		await until(func(): return ahead() > cue[0])
		body[cue[1]] = cue[2]
	await until(func(): return ahead() > 58)
	body.wants_grapple = false
	await seconds(1)


func test_nothing_jumps_on_any_transition():
	block(Vector3(-4, 1.1, 7), Vector3(4, 3, 7.5))
	wall(1, 20, 0.2)
	wall(2.2, 34, 4)
	wall(10, 66)
	var pool = block(Vector3(-4, 0, 61), Vector3(4, 3, 66), Area3D.new())
	pool.add_to_group(&"water")
	for rate in RATES:
		await set_rate(rate)
		await spawn_with_camera()
		await run_the_course()
		for i in range(6, frames.size()):
			var now = frames[i]
			var last = frames[i - 1]
			# The body's own speed, and 5 m/s for crouching and effects.
			var fastest = frames.slice(i - 5, i + 1).map(func(seen): return seen[2]).max()
			var travel = now[0].origin.distance_to(last[0].origin)
			check(
				travel < (maxf(fastest, 2) * 1.15 + 5) * FRAME,
				"%s Hz: %s m at %s" % [rate, travel, now]
			)
			var turn = Quaternion(now[0].basis).angle_to(Quaternion(last[0].basis))
			check(turn < deg_to_rad(1.5), "%s Hz: turned %s at %s" % [rate, rad_to_deg(turn), now])
			check(absf(now[1] - last[1]) < 4, "%s Hz: fov at %s" % [rate, now])
	for state in [&"slide", &"air", &"vault", &"dash", &"mantle", &"land", &"grapple", &"swim"]:
		check(states.has(state), "never in " + state)


func test_stairs_are_smooth():
	for step in 10:
		block(Vector3(-2, 0, 2 + step * 0.3), Vector3(2, 0.2 * (step + 1), 30))
	for rate in RATES:
		await set_rate(rate)
		for throttle in [0.3, 1.0]:
			await spawn_with_camera()
			camera.effects_strength = 0
			for way in [1, -1]:
				body.move_direction = Vector3.FORWARD * throttle * way
				await until(func(): return ahead() > 6 if way == 1 else ahead() < 1, 10)
			# Unsmoothed, the jolt is a whole step of 0.2 m.
			near(worst_jolt(Vector3.UP), 0, 0.05, "%s Hz at %s" % [rate, throttle])


func test_motion_is_even_at_any_tick_rate_with_interpolation_on_or_off():
	for interpolation in [true, false]:
		get_tree().physics_interpolation = interpolation
		for rate in [30, 50, 144]:
			await set_rate(rate)
			await spawn_with_camera()
			camera.effects_strength = 0
			body.move_direction = Vector3.FORWARD
			await seconds(0.5)
			frames = []
			await seconds(1)
			near(worst_jolt(), 0, 0.003, "%s Hz" % rate)


func test_the_view_turns_in_the_same_frame():
	await set_rate(30)
	await spawn_with_camera()
	for direction in [Vector3.RIGHT, Vector3(0, 0.6, 0.8), Vector3.UP, Vector3.LEFT]:
		await get_tree().process_frame
		body.look_direction = direction
		await get_tree().process_frame
		near(-camera.global_basis.z, direction, 0.001)


func test_the_near_plane_stays_out_of_a_vent_and_a_low_bar():
	pierced(Rect2(-0.36, 0.5, 0.72, 1.02), 5, 12)
	block(Vector3(-4, 1.02, 5), Vector3(4, 3, 6))
	var query = PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	query.shape.radius = 0.1
	for rate in RATES:
		await set_rate(rate)
		await spawn_with_camera()
		camera.preset_crawl = TraversalCameraPreset.new()
		camera.preset_crawl.offset = Vector3(2, 2, -2)
		query.exclude = [body.get_rid()]
		body.move_direction = Vector3.FORWARD
		body.wants_sprint = true
		var steer = func():
			body.wants_crouch = ahead() > 4.3 and ahead() < 6
			body.wants_jump = ahead() > 11
		await seconds(3.5, steer)
		check(ahead() > 13 and body.is_crouching(), "ended at %s" % body.position)
		for seen in frames:
			query.transform.origin = seen[0].origin
			same(get_world_3d().direct_space_state.intersect_shape(query), [], str(seen[0].origin))


func test_the_bob_is_lowest_on_each_footstep_and_fades_out():
	await spawn_with_camera()
	body.move_direction = Vector3.FORWARD
	await seconds(1)
	for step in 4:
		await body.footstep
		near(camera.global_position.y, 1.65 - 0.03, 0.006)
	await ticked
	body.move_direction = Vector3.ZERO
	await seconds(1.5)
	near(camera.global_position, body.position + Vector3.UP * 1.65, 0.001)
	near(worst_jolt(Vector3(1, 1, 0)), 0, 0.002)


func test_comfort_scales_every_effect_to_none():
	for strength in [0.0, 0.5, 1.0]:
		await spawn_with_camera()
		camera.fov = 90
		camera.effects_strength = strength
		camera.preset_ground = TraversalCameraPreset.new()
		for effect in ["fov", "roll", "pitch"]:
			camera.preset_ground[effect] = 10
		camera.preset_ground.offset = Vector3.DOWN * 0.2
		await seconds(1)
		near(camera.fov, 90 + 10 * strength, 0.01)
		near(camera.global_rotation_degrees, Vector3(10, 0, 10) * strength, 0.01)
		near(camera.global_position.y, 1.65 - 0.2 * strength, 0.005)


func test_a_teleport_is_a_cut():
	await set_rate(30)
	await spawn_with_camera()
	body.position.x = 20
	await seconds(0.2)
	check(frames.all(func(seen): return absf(absf(seen[0].origin.x - 10) - 10) < 0.01))


func test_a_camera_with_no_body_says_so():
	add_child(TraversalCamera3D.new())
	await seconds(0.1)
	warned(["TraversalCamera3D", "under a TraversalBody3D"])


func test_what_is_under_the_camera_is_drawn_with_it():
	get_tree().physics_interpolation = true
	await set_rate(25)
	await spawn_with_camera()
	var weapon = Node3D.new()
	camera.add_child(weapon)
	body.move_direction = Vector3.FORWARD
	for frame in 30:
		await get_tree().process_frame
		near(weapon.get_global_transform_interpolated().origin, camera.global_position, 0.001)
	get_tree().physics_interpolation = false


func test_a_zoom_that_is_eased_in_a_sprint_arrives_and_keeps_the_effect():
	for rate in RATES:
		await set_rate(rate)
		await spawn_with_camera()
		body.move_direction = Vector3.FORWARD
		body.wants_sprint = true
		await seconds(1.5)
		var effect = camera.get_drawn_fov() - 75
		check(effect > 2)
		for goal in [50.0, 75.0]:
			await seconds(1.5, func(): camera.fov = lerpf(camera.fov, goal, 10.0 / rate))
			near(camera.get_drawn_fov(), goal + effect, 0.2)
		body.clear_intent()
		await seconds(2)
		near(camera.fov, 75, 0.05)
