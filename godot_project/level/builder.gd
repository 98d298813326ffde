@tool
class_name Builder
extends Node3D
## Makes obstacles from plain physics bodies, with no markup for climbing.
## Distances are metres along Godot's model axes: +X left, +Y up, +Z ahead.

const WIDTH := 3.0
const STAIR_RISE := 0.2
const STAIR_TREAD := 0.3

## What the pieces made from now on are covered with.
var material: Material
var rail_colour := Palette.HOLD


func paint(colour: Color) -> void:
	material = Palette.grid(colour)


func block(from: Vector3, to: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	Shapes.add_box(body, AABB(from, to - from).abs(), material)
	add_child(body)
	return body


## A block of the usual width.
func slab(bottom: float, top: float, front: float, back: float) -> StaticBody3D:
	return block(Vector3(-WIDTH / 2, bottom, front), Vector3(WIDTH / 2, top, back))


## A block of the usual width that stands on the ground.
func wall(height: float, depth := 2.5, front := 0.0) -> StaticBody3D:
	return slab(0, height, front, front + depth)


## A wall with a hole right through it.
func pierced_wall(height: float, depth: float, hole: Rect2, front := 0.0) -> void:
	var back := front + depth
	block(Vector3(-WIDTH / 2, 0, front), Vector3(hole.position.x, height, back))
	block(Vector3(hole.end.x, 0, front), Vector3(WIDTH / 2, height, back))
	block(Vector3(hole.position.x, 0, front), Vector3(hole.end.x, hole.position.y, back))
	block(Vector3(hole.position.x, hole.end.y, front), Vector3(hole.end.x, height, back))


## A convex side view of (ahead, up) points, extruded to the usual width.
func prism(profile: PackedVector2Array) -> StaticBody3D:
	var body := StaticBody3D.new()
	Shapes.add_prism(body, profile, WIDTH, material)
	add_child(body)
	return body


## A flight that rises ahead from the middle of its lowest edge.
func stairs(foot: Vector3, height: float, width := WIDTH) -> void:
	var steps := roundi(height / STAIR_RISE)
	for step in steps:
		var from := Vector3(-width / 2, 0, step * STAIR_TREAD)
		var size := Vector3(width, height * (step + 1) / steps, STAIR_TREAD)
		block(foot + from, foot + from + size)


## Stairs from the origin up to a floor that ends `back` metres ahead.
func deck(height: float, back: float) -> void:
	var front := roundi(height / STAIR_RISE) * STAIR_TREAD
	stairs(Vector3.ZERO, height)
	slab(0, height, front, back)


## A roof to slide under, `clearance` metres above a floor at `level`.
func low_bar(level: float, clearance: float, front: float, back: float) -> void:
	var top := level + clearance + 1.6
	slab(level + clearance, top, front, back)
	for side: float in [-1.0, 1.0]:
		block(Vector3(side * WIDTH / 2, 0, front), Vector3(side * (WIDTH / 2 + 0.2), top, back))


## A painted line across a floor at `level`.
func stripe(ahead: float, level := 0.0) -> void:
	var bounds := AABB(Vector3(-WIDTH / 2, level, ahead - 0.06), Vector3(WIDTH, 0.012, 0.12))
	Shapes.add_visible_box(self, bounds, Palette.plain(Palette.PAPER))


## A painted aiming mark on a face that looks back toward the start.
func bullseye(centre: Vector3, on: Node3D = self) -> void:
	for ring in 3:
		var half := Vector3(0.3 - 0.1 * ring, 0.3 - 0.1 * ring, 0.01 * (ring + 1))
		var paint_coat := Palette.plain(Palette.INK if ring == 1 else Palette.PAPER)
		Shapes.add_visible_box(on, AABB(centre - half, half * 2), paint_coat)


## `outward` is the normal of the wall that it is on.
func rail(kind: StringName, points: Array[Vector3], outward := Vector3.MODEL_REAR) -> ClimbRail3D:
	var line := ClimbRail3D.new()
	line.kind = kind
	line.curve = Curve3D.new()
	line.basis = Basis.looking_at(-outward)
	for point in points:
		line.curve.add_point(line.basis.inverse() * point)
	# A beam is drawn by the block under it.
	line.show_rail = kind != &"beam"
	line.rail_material = Palette.plain(rail_colour)
	add_child(line)
	return line


func post(foot: Vector3, height: float, thickness := 0.12) -> StaticBody3D:
	var half := Vector3(thickness, 0, thickness) / 2
	return block(foot - half, foot + half + Vector3.UP * height)


## A post under each corner of a roof of the usual width.
func legs(height: float, front: float, back: float) -> void:
	for x: float in [0.1 - WIDTH / 2, WIDTH / 2 - 0.1]:
		post(Vector3(x, 0, front + 0.1), height)
		post(Vector3(x, 0, back - 0.1), height)


## Paint on the ground, with no collision. A higher coat covers a lower one.
func marking(area: Rect2, colour: Color, coat := 1) -> void:
	var corner := Vector3(area.position.x, 0, area.position.y)
	var size := Vector3(area.size.x, 0.006 * coat, area.size.y)
	Shapes.add_visible_box(self, AABB(corner, size).abs(), Palette.grid(colour))


func crate(foot: Vector3, size: Vector3, mass: float) -> Crate:
	var body := Crate.new(size, mass)
	body.position = foot
	add_child(body)
	return body


## A block that rises `travel` metres out of the ground and sinks back, once in `period` seconds.
func lift(foot: Vector3, size: Vector3, travel: float, period: float) -> Mover:
	var body := Mover.shuttle(foot, Vector3.UP * travel, period)
	var corner := Vector3(-size.x / 2, -travel, -size.z / 2)
	Shapes.add_box(body, AABB(corner, size + Vector3.UP * travel), Palette.grid(Palette.MOVING))
	add_child(body)
	return body
