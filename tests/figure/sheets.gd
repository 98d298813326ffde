extends SceneTree
## Plays the acts, and writes a contact sheet of each. Headless, it only gauges them.
## Run it with --fixed-fps 60. Its arguments are NAME=VALUE:
##
## out: the folder. model: a glTF file in place of the humanoid. only: words of titles, with commas.
## first_person: 1 for the player's view, which pitch tilts by that many degrees.
## bare: 1 hides the meshes that are not skinned, such as a cape or a shield.
## clip: a clip of the model, to show in place of the acts.
## hz, yaw (degrees), size (-1 to 1) and velocity (x,y,z) vary the acts. trace: 1 lists states.

const Acts = preload("acts.gd")
const Figures = preload("figures.gd")
const Gauge = preload("gauge.gd")
const Studio = preload("studio.gd")

const COLUMNS = 8
const SHEETS_IN_OVERVIEW = 4
const FAULTS_SHOWN = 2
const FPS = 60.0
## Frames: the shortest cycle that is looked for, and how many are compared.
const MIN_CYCLE = 15
const COMPARED = 20

var _arguments = {}
var _is_drawing = DisplayServer.get_name() != "headless"
var _studio
var _acts = Acts.new()
var _sheets = []
var _tally = {true: 0, false: 0}


func _initialize():
	for argument in OS.get_cmdline_user_args():
		_arguments[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)
	Engine.physics_ticks_per_second = int(_arguments.get("hz", 60))
	RenderingServer.render_loop_enabled = false
	RenderingServer.viewport_set_active(root.get_viewport_rid(), false)
	RenderingServer.directional_shadow_atlas_set_size(1024, true)
	_studio = Studio.new(_is_on("first_person"))
	_studio.add_child(_acts)
	root.add_child(_studio)
	await physics_frame
	await _run()
	print("%d passed, %d failed" % [_tally[true], _tally[false]])
	quit(0 if _tally[false] == 0 and _tally[true] > 0 else 1)


func _run():
	var path = _arguments.get("model", Figures.HUMANOID)
	var scene = (
		Figures.pack(path, "clip" not in _arguments) if "model" in _arguments else load(path)
	)
	if not scene:
		_fail("%s has no skinned figure" % path)
	elif "clip" in _arguments:
		await _show_clip(scene.instantiate(), _arguments.clip)
	else:
		var words = Array(_arguments.get("only", "").split(",", false))
		for title in Acts.all():
			if words.is_empty() or words.any(func(word): return word in String(title)):
				await _play(scene.instantiate(), title)
		if _tally[true] + _tally[false] == 0:
			_fail("no act has that in its title. There are: " + ", ".join(Acts.all().keys()))
		for first in range(0, _sheets.size(), SHEETS_IN_OVERVIEW):
			var overview = Studio.overview(_sheets.slice(first, first + SHEETS_IN_OVERVIEW))
			_save(overview, "overview_%02d" % (first / SHEETS_IN_OVERVIEW + 1))


func _play(figure, title):
	Figures.animator_of(figure).first_person = _is_on("first_person")
	# The level is drawn as the last tick left it. Only the player's camera is a tick behind.
	Figures.animator_of(figure).interpolate = _is_on("first_person")
	for mesh in Figures.of_type(figure, "MeshInstance3D") if _is_on("bare") else []:
		mesh.visible = mesh.skin != null
	var velocity = _arguments.get("velocity", "0,0,0").split_floats(",")
	var options = {
		yaw = deg_to_rad(float(_arguments.get("yaw", 0))),
		size = float(_arguments.get("size", 0)),
		velocity = Vector3(velocity[0], velocity[1], velocity[2]),
	}
	_acts.faults.clear()
	await _acts.stage(title, figure, options)
	var gauge = Gauge.new(_acts)
	if _is_drawing:
		_film(gauge)
	await _acts.perform()
	var state = _acts.main_state()
	var shares = gauge.planted_shares(state).map(func(share): return roundi(100 * share))
	var line = "%-14s %-9s" % [title, state] + " hands %3d%% %3d%% feet %3d%% %3d%%" % shares
	if gauge.faults:
		line += " | %d: %s" % [gauge.faults.size(), "; ".join(gauge.faults.slice(0, FAULTS_SHOWN))]
	print(line)
	if _is_on("trace"):
		print("    ", ", ".join(_acts.seen.map(func(entry): return "%s %s" % entry)))
	if _acts.faults:
		_fail("%s: %s" % [title, _acts.faults[0]])
	else:
		_tally[true] += 1
	if _is_drawing:
		_sheets.append(await _studio.sheet(title))
		_save(_sheets[-1], title)


## Runs beside the act. A timer fires at the end of a frame, when the skeleton has been posed.
func _film(gauge):
	_studio.begin(_acts, float(_arguments.get("pitch", 0)))
	var shown = _acts.act.shown
	var poses = []
	while _acts.time < shown[0] - 0.5 / FPS:
		await create_timer(0).timeout
		poses.append(gauge.on_deck)
	if "cyclic" in _acts.act:
		var cycle = _cycle_of(poses, shown[-1] - shown[0])
		shown = [shown[0], shown[0] + cycle * (COLUMNS - 1) / COLUMNS]
	for column in COLUMNS:
		var along = column * (shown.size() - 1.0) / (COLUMNS - 1)
		var moment = lerpf(shown[floori(along)], shown[ceili(along)], fmod(along, 1))
		while _acts.time < moment - 0.5 / FPS:
			await create_timer(0).timeout
		_studio.shoot("%.2f %s" % [_acts.time, _acts.label()], gauge.joints)


## The seconds after which the feet repeat. The cadence is the animator's, so it has to be measured.
func _cycle_of(poses, longest):
	var spans = poses.slice(COMPARED).map(func(pose): return pose.LeftFoot - pose.RightFoot)
	var errors = []
	for lag in mini(int(longest * FPS), spans.size() - COMPARED):
		errors.append(0.0)
		for back in range(1, COMPARED + 1):
			errors[lag] += spans[-back].distance_to(spans[-back - lag])
	for lag in range(MIN_CYCLE, errors.size() - 1):
		if errors[lag] < errors.max() / 4 and errors[lag] <= errors[lag + 1]:
			return lag / FPS
	return longest


func _show_clip(figure, clip):
	await _acts.stage("idle", figure)
	var players = Figures.of_type(figure, "AnimationPlayer")
	var clips = players[0].get_animation_list() if players else PackedStringArray()
	if clip not in clips or not _is_drawing:
		_fail("a clip needs a display, and one of these names: " + ", ".join(clips))
		return
	_studio.begin(_acts, 0)
	players[0].play(clip, 0, 0)
	for column in COLUMNS:
		var moment = players[0].get_animation(clip).length * column / COLUMNS
		players[0].seek(moment, true)
		await create_timer(0).timeout
		_studio.shoot("%.2f" % moment, {})
	_save(await _studio.sheet(clip), "clip_" + clip.validate_filename())
	_tally[true] += 1


func _save(image, title):
	var folder = _arguments.get("out", "user://sheets")
	DirAccess.make_dir_recursive_absolute(folder)
	var file = ("first_person_%s.png" if _is_on("first_person") else "%s.png") % title
	if image.save_png(folder.path_join(file)) != OK:
		_fail("%s could not be written" % file)


func _is_on(argument):
	return _arguments.get(argument, "0") != "0"


func _fail(why):
	print("FAIL ", why)
	_tally[false] += 1
