extends "../../input_case.gd"
## The on-screen controls, with touch events that go through Input and the window.

const Layout = preload("res://addons/traversal/touch/layout.gd")
const Screen = preload("res://addons/traversal/touch/screen.gd")
const PLAYERS = ["player", "presets/adventure"]
const SCREENS = [Vector2i(800, 360), Vector2i(360, 800), Vector2i(2048, 1536)]

var fingers
var input
var layout


func _exit_tree():
	super()
	get_window().remove_meta(Screen.SAFE_AREA)


func play(scene = "player", screen = SCREENS[0]):
	fingers = fingers if fingers else preload("../../fingers.gd").new(self)
	fingers.lift_all()
	if body:
		body.free()
	get_viewport().size = screen
	await spawn(Vector3.ZERO, load("res://addons/traversal/%s.tscn" % scene).instantiate())
	input = body.get_node("Input")
	layout = Layout.new(get_viewport())
	check(controls() == null, "there are none before a touch")
	fingers.tap(sky())
	await seconds(0.05)


func controls():
	return input.get_children(true).pop_front()


func sky():
	return layout.area.position + layout.area.size * Vector2(0.6, 0.15)


func button(action):
	return layout.button_place(controls().buttons.keys().find(action))


func push_stick(tilt, finger = 0):
	fingers.down(finger, layout.stick_rest())
	fingers.drag(finger, tilt * layout.stick_radius())


func test_three_fingers_run_look_and_jump_at_once():
	for scene in PLAYERS:
		for screen in SCREENS:
			await play(scene, screen)
			push_stick(Vector2.UP)
			await seconds(0.5)
			near(speed(), body.walk_speed, 0.05, "it walks")
			fingers.drag(0, Vector2.UP * layout.stick_radius())
			fingers.down(1, sky())
			fingers.drag(1, Vector2(0.25, -0.05) * layout.span)
			await seconds(0.6)
			near(speed(), body.sprint_speed, 0.05, "past the rim it sprints")
			near(rad_to_deg(body.rotation.y), -45.0, 0.1, "only the drag has turned it")
			fingers.tap(button(&"jump"), 2)
			await seconds(0.1)
			same(body.get_state(), &"air", "a tap between two ticks jumps")
			fingers.lift_all()
			await seconds(1.5)
			near(speed(), 0.0, 0.01, "it stops")


func test_a_slight_tilt_is_slow_and_a_held_button_climbs():
	for rate in [30, 144]:
		set_rate(rate)
		var box = wall(2.8, 1.5)
		await play()
		push_stick(Vector2.UP * 0.5, 3)
		await seconds(0.3)
		check(speed() > 1.0 and speed() < 2.5, "half a tilt gives %f m/s" % speed())
		await seconds(0.6)
		fingers.down(0, button(&"jump"))
		await until(func(): return body.position.y > 2.79)
		box.free()


func test_buttons_are_for_the_moves_that_are_on():
	await play()
	same(controls().buttons.keys(), [&"jump", &"crouch", &"dash", &"grapple"])
	var old_dash = button(&"dash")
	body.dash_enabled = false
	body.grapple_enabled = false
	await seconds(0.05)
	fingers.down(0, old_dash)
	await seconds(0.05)
	check(not body.wants_dash, "the button has gone")
	fingers.up(0)
	body.prone_enabled = true
	input.extra_actions.assign([&"ui_home"])
	await seconds(0.1)
	same(controls().buttons.keys(), [&"jump", &"crouch", &"prone", &"ui_home"])
	fingers.down(0, button(&"prone"))
	fingers.down(1, button(&"ui_home"))
	await until(func(): return body.get_state() == &"prone")
	check(&"ui_home" in body.held_buttons)


func test_controls_keep_apart_and_within_the_safe_area():
	for screen in SCREENS:
		var safe = Rect2i(Vector2i.ZERO, screen).grow_individual(-44, -30, -20, -24)
		get_window().set_meta(Screen.SAFE_AREA, safe)
		await play("player", screen)
		var discs = [[layout.stick_rest(), layout.stick_radius()]]
		for index in 7:
			discs.append([layout.button_place(index), layout.button_radius(index)])
		for disc in discs:
			var bounds = Rect2(disc[0], Vector2.ZERO).grow(disc[1])
			check(Rect2(safe).encloses(bounds), "%s is outside %s" % [bounds, safe])
			for other in discs.slice(discs.find(disc) + 1):
				check(disc[0].distance_to(other[0]) > disc[1] + other[1], "two overlap")


func test_they_let_go_and_hide_whenever_the_input_stops():
	var stops = [
		func(on): input.locked = on,
		func(on): input.touch_controls = not on,
		func(on): input.process_mode = PROCESS_MODE_DISABLED if on else PROCESS_MODE_INHERIT,
		func(on): key(KEY_F9, on),
	]
	for stop in stops:
		await play()
		push_stick(Vector2.UP * 2)
		fingers.down(1, button(&"crouch"))
		await seconds(0.1)
		check(controls().visible and body.wants_crouch)
		stop.call(true)
		await seconds(0.1)
		check(not controls().visible, "they show")
		fingers.lift_all()
		stop.call(false)
		await seconds(0.1)
		check(not body.wants_crouch and not body.move_direction, "a finger is stuck")
		push_stick(Vector2.UP)
		await seconds(0.1)
		check(controls().visible and body.move_direction, "they do not come back")


func test_the_games_own_button_keeps_its_touch():
	await play()
	var own = Button.new()
	add_child(own)
	own.position = button(&"jump") - Vector2(20, 20)
	own.size = Vector2(40, 40)
	own.toggle_mode = true
	fingers.tap(button(&"jump"))
	await seconds(0.1)
	check(own.button_pressed)
	same(body.get_state(), &"ground")
