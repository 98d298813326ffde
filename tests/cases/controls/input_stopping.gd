extends "../../input_case.gd"
## A TraversalInput that is disabled, paused or removed.

const SCENES = ["player.tscn", "presets/adventure.tscn"]
const HELD = [KEY_W, KEY_SHIFT, KEY_Z, KEY_PAGEUP]

var input
## For each way to stop the node: how, and how to start it again if it can be.
var ways = {
	"disabled": [set_mode.bind(PROCESS_MODE_DISABLED), set_mode.bind(PROCESS_MODE_INHERIT)],
	"paused": [set_mode.bind(PROCESS_MODE_WHEN_PAUSED), set_mode.bind(PROCESS_MODE_INHERIT)],
	"tree paused": [pause_input_alone, func(): get_tree().paused = false],
	"removed": [func(): body.remove_child(input), func(): body.add_child(input)],
	"parked": [func(): input.reparent(self), func(): input.reparent(body)],
	"unprocessed":
	[func(): input.set_physics_process(false), func(): input.set_physics_process(true)],
	"freed": [func(): input.free()],
	"queued": [func(): input.queue_free()],
}


func set_mode(mode):
	input.process_mode = mode


func pause_input_alone():
	input.process_mode = PROCESS_MODE_PAUSABLE
	get_tree().paused = true


func spawn_holding_keys(scene = SCENES[0], keys = HELD):
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = false
	await spawn(Vector3.ZERO, load("res://addons/traversal/" + scene).instantiate())
	input = body.get_node("Input")
	input.lean_enabled = true
	input.extra_actions.assign([&"ui_page_up"])
	keys.map(key)
	await seconds(0.1)


func intent():
	return [body.move_direction, body.climb_direction, body.held_buttons]


func at_rest():
	return [Vector3.ZERO, Vector2.ZERO, PackedStringArray()]


func test_it_lets_go_however_it_stops_and_works_again():
	for scene in SCENES:
		for way in ways:
			await spawn_holding_keys(scene)
			var held = intent()
			same(held[2].size(), 2)
			ways[way][0].call()
			await seconds(0.1)
			same(intent(), at_rest(), way)
			if scene == SCENES[0]:
				same(body.get_node("Camera").lean, 0.0, way)
			if ways[way].size() > 1:
				ways[way][1].call()
				await seconds(0.1)
				same(intent(), held, way)


func test_what_a_script_sets_afterwards_stays():
	for way in ways:
		await spawn_holding_keys(SCENES[0], [KEY_W, KEY_SHIFT])
		ways[way][0].call()
		body.move_direction = Vector3.RIGHT
		body.wants_crouch = true
		body.set_button(&"ui_page_up", true)
		body.get_node("Camera").lean = 0.5
		await seconds(0.1)
		var buttons = PackedStringArray(["crouch", "ui_page_up"])
		same(intent(), [Vector3.RIGHT, Vector2.ZERO, buttons], way)
		same(body.get_node("Camera").lean, 0.5, way)
		if way == "removed":
			input.free()


func test_a_script_can_carry_on_with_the_same_intent():
	await spawn_holding_keys()
	set_mode(PROCESS_MODE_DISABLED)
	same(intent(), at_rest())
	body.move_direction = Vector3.FORWARD
	await seconds(0.1)
	input.free()
	same(body.move_direction, Vector3.FORWARD)


func test_a_cutscene_under_a_lock_goes_on():
	await spawn_holding_keys()
	input.locked = true
	body.move_direction = Vector3.FORWARD
	input.free()
	same(body.move_direction, Vector3.FORWARD)


func test_intent_that_the_game_adjusts_in_each_tick_is_released():
	for way in ["disabled", "unprocessed", "queued"]:
		await spawn_holding_keys()
		body.before_tick.connect(
			func(_delta): body.move_direction = body.move_direction.limit_length(0.5)
		)
		await seconds(0.1)
		await get_tree().process_frame
		ways[way][0].call()
		await seconds(0.1)
		same(intent(), at_rest(), way)


func test_stopping_with_the_body_changes_nothing():
	await spawn_holding_keys(SCENES[0], [KEY_W, KEY_E])
	body.process_mode = PROCESS_MODE_PAUSABLE
	input.toggle_crouch = true
	await press(KEY_C)
	await seconds(0.1)
	var held = intent()
	same(held[2], PackedStringArray(["crouch", "grapple"]))
	for stop in [
		[get_tree().set_pause.bind(true), get_tree().set_pause.bind(false)],
		[
			body.set_process_mode.bind(PROCESS_MODE_DISABLED),
			body.set_process_mode.bind(PROCESS_MODE_PAUSABLE)
		],
		[remove_child.bind(body), add_child.bind(body)],
	]:
		for step in stop:
			step.call()
			await seconds(0.1)
			same(intent(), held)


func test_a_body_that_goes_on_alone_after_a_pause_stands_still():
	await spawn_holding_keys()
	body.process_mode = PROCESS_MODE_DISABLED
	set_mode(PROCESS_MODE_DISABLED)
	body.process_mode = PROCESS_MODE_INHERIT
	await seconds(0.1)
	same(intent(), at_rest())


func test_it_drives_the_body_that_it_is_moved_to():
	for scene in SCENES:
		await spawn_holding_keys(scene)
		var other = TraversalBody3D.new()
		other.position.x = 5
		add_child(other)
		input.reparent(other)
		body.teleport(Vector3.ZERO, Vector3.LEFT)
		await seconds(0.1)
		same([intent(), other.move_direction], [at_rest(), Vector3.FORWARD])
		other.teleport(other.position, Vector3.RIGHT)
		await seconds(0.1)
		near(other.move_direction, Vector3.RIGHT, 0.001)
		input.reparent(body)
		other.free()
