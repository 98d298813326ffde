@tool
extends Family
## A tall wall laid out with ClimbPoint3D nodes, and the smaller cases of hanging.

const HEIGHT := 8.8
const HALF_WIDTH := 2.5
const DEPTH := 7.0
## The front's holds that are linked from their positions, as (left, up).
const FRONT: Dictionary[String, Vector2] = {
	"Start": Vector2(0, 2.4),
	"Fork": Vector2(0, 3.3),
	"Ladder1": Vector2(-1, 3.7),
	"Ladder2": Vector2(-1.7, 4.5),
	"Ladder3": Vector2(-1.7, 5.5),
	"Ladder4": Vector2(-1, 6.3),
	"Leap1": Vector2(1.7, 4),
	"Leap2": Vector2(1.7, 5.4),
	"Join": Vector2(0, 6.7),
	"Traverse": Vector2(1, 6.9),
	"Corner": Vector2(2, 6.9),
}
## The left side's fixed holds, as (ahead, up).
const SIDE: Dictionary[String, Vector2] = {
	"Round": Vector2(0.5, 6.9),
	"Dock": Vector2(6.4, 6.9),
	"Last": Vector2(6.4, 7.85),
	"Top": Vector2(6.4, HEIGHT),
}
## The links that are made one by one: from, to, direction, kind, and whether two-way.
const LINKS: Array[Array] = [
	["Join", "Drop", Vector2(0, -1), &"jump", false],
	["Drop", "Fork", Vector2(0, -1), &"move", true],
	["Corner", "Round", Vector2(-1, 0), &"move", true],
	["Round", "Shuttle1", Vector2(-1, 0), &"jump", true],
	["Shuttle1", "Shuttle2", Vector2(-1, 0), &"move", true],
	["Shuttle2", "Dock", Vector2(-1, 0), &"jump", true],
	["Dock", "Last", Vector2(0, 1), &"move", true],
	["Last", "Top", Vector2(0, 1), &"move", true],
]
## Up one branch, down the drop, up the other, and round the corner.
const WAYPOINTS: Array[String] = ["Ladder2", "Join", "Drop", "Leap1", "Leap2", "Round"]
const SHUTTLE_SECONDS := 6.0


func _init() -> void:
	title = "Hanging"
	note = "Hold jump to catch a hold, then steer"
	colour = Palette.HOLD
	order = 65
	recipes = [_tower, _lowering, _blocked_link, _unmarked_ledge]


func _tower(s: Station) -> void:
	s.describe("Tower", "Two ways up, then left round the corner. Red is a one-way drop.")
	s.footprint = Vector2(11, DEPTH + 1)
	var holds := _build_tower(s)
	s.ready.connect(_link_tower.bind(holds))
	s.trial.expect("mantle/*").ending(HEIGHT, 5.9, 6.9)
	s.trial.goal.position.x += 1
	s.trial.play = func(pilot: Pilot) -> void:
		var climber := Climber.new(pilot)
		await pilot.walk_to(s.trial.mark)
		await climber.catch_grip(holds["Start"])
		for waypoint in WAYPOINTS:
			await climber.climb_to(holds[waypoint])
		await pilot.look(Vector3.MODEL_RIGHT)
		await climber.climb_to(holds["Shuttle1"])
		# A whole trip, so that the hands are measured at the shuttle's every speed.
		await pilot.wait(SHUTTLE_SECONDS)
		await climber.climb_to(holds["Top"])
		await climber.mount()


func _build_tower(s: Station) -> Dictionary[String, ClimbPoint3D]:
	s.paint(Palette.STRUCTURE)
	var tower := s.block(Vector3(-HALF_WIDTH, 0, 0), Vector3(HALF_WIDTH, HEIGHT, DEPTH))
	var holds: Dictionary[String, ClimbPoint3D] = {}
	for hold in FRONT:
		holds[hold] = Holds.add(tower, Vector3(FRONT[hold].x, FRONT[hold].y, 0))
	for hold in SIDE:
		var spot := Vector3(HALF_WIDTH, SIDE[hold].y, SIDE[hold].x)
		holds[hold] = Holds.add(tower, spot, Vector3.MODEL_LEFT)
	holds["Drop"] = Holds.add(tower, Vector3(0, 4.4, 0), Vector3.MODEL_REAR, Palette.REFUSAL)
	var shuttle := Mover.shuttle(Vector3(HALF_WIDTH, 6.9, 1.9), Vector3(0, 0, 2.3), SHUTTLE_SECONDS)
	var panel := AABB(Vector3(0, -2, -0.5), Vector3(0.05, 2.4, 1.8))
	Shapes.add_box(shuttle, panel, Palette.grid(Palette.MOVING))
	holds["Shuttle1"] = Holds.add(shuttle, Vector3(0.05, 0, 0), Vector3.MODEL_LEFT)
	holds["Shuttle2"] = Holds.add(shuttle, Vector3(0.05, 0, 0.8), Vector3.MODEL_LEFT)
	s.add_child(shuttle)
	holds["Top"].can_mount = true
	for hold in holds:
		holds[hold].name = hold
	return holds


func _link_tower(holds: Dictionary[String, ClimbPoint3D]) -> void:
	var front: Array[ClimbPoint3D] = []
	for hold in FRONT:
		front.append(holds[hold])
	ClimbPoint3D.link_points(front)
	for link in LINKS:
		holds[link[0]].link_to(holds[link[1]], link[2], link[3], link[4])


func _lowering(s: Station) -> void:
	s.describe("Lowering", "Back off the top with crouch held. Crouch again to let go.")
	s.footprint = Vector2(6, 6.5)
	s.start = Vector3(0, 3, 1.2)
	s.paint(Palette.STRUCTURE)
	var hold := Holds.add(s.wall(3, 5.7), Vector3(0, 3, 0))
	hold.can_mount = true
	s.stairs(Vector3(-2.1, 0, 0), 3, 1.2)
	s.block(Vector3(-2.7, 0, 4.5), Vector3(-1.5, 3, 5.7))
	s.trial.ending(0, -1, 0)
	s.trial.play = func(pilot: Pilot) -> void:
		var climber := Climber.new(pilot)
		pilot.body.wants_crouch = true
		pilot.steer(Vector3.MODEL_REAR)
		await climber.wait_for_grip(hold)
		await pilot.wait(0.4)
		await climber.let_go()


func _blocked_link(s: Station) -> void:
	s.describe("Blocked link", "The holds are linked, but the fin is in the way of the leap.")
	s.paint(Palette.STRUCTURE)
	var wall := s.wall(5, 1)
	var near := Holds.add(wall, Vector3(-1, 2.6, 0))
	var far := Holds.add(wall, Vector3(1, 2.6, 0))
	s.ready.connect(func() -> void: near.link_to(far, Vector2(-1, 0), &"jump", true))
	s.paint(Palette.REFUSAL)
	s.block(Vector3(-0.1, 0, -1.2), Vector3(0.1, 5, 0))
	s.trial.expect_refusal(&"path_blocked", Vector3(-1, 0, -0.5))
	s.trial.play = func(pilot: Pilot) -> void:
		var climber := Climber.new(pilot)
		await pilot.walk_to(Vector3(-1, 0, -2))
		await pilot.walk_to(s.trial.mark)
		await climber.catch_grip(near)
		await climber.nudge(near.get_direction_to(far))
		await pilot.wait(0.5)
		await climber.let_go()


func _unmarked_ledge(s: Station) -> void:
	s.describe("Unmarked ledge", "ledge_hang_enabled is on here. Jump, shimmy round, climb out.")
	s.footprint.x = 6
	s.abilities = {&"ledge_hang_enabled": true}
	s.wall(3, 3)
	s.trial.expect("mantle/*").chaining(&"hang", &"mantle").ending(3, 1, 2.5)
	s.trial.play = func(pilot: Pilot) -> void:
		var climber := Climber.new(pilot)
		await pilot.walk_to(s.trial.mark)
		await climber.catch_grip(null)
		pilot.body.climb_direction = Vector2(-1, 0)
		await pilot.wait_until(func() -> bool: return pilot.feet().z > 1.2)
		pilot.body.climb_direction = Vector2.ZERO
		await climber.wait_for_grip(null)
		await climber.mount()
