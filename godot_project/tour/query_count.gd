class_name QueryCount
extends RefCounted
## Counts the queries of searches from in front of every station, at several angles.

## Well under the 1,500 at which a search gives up, so that no station comes near that.
const MAX_QUERIES := 800
## Metres across and in front of a station's obstacle.
const ACROSS: Array[float] = [-0.6, -0.3, 0.0, 0.3, 0.6]
const IN_FRONT: Array[float] = [0.4, 0.6, 0.9]
## Degrees off square, and above the horizon.
const VIEWS: Array[Vector2] = [Vector2(0, 0), Vector2(-35, 0), Vector2(35, 0), Vector2(0, 60)]


static func report(body: TraversalBody3D, guide: Guide, stations: Array[Station]) -> void:
	var counts: Array[int] = []
	for station in stations:
		guide.visit(station)
		for tick in 10:
			await body.get_tree().physics_frame
		var mark := station.trial.mark
		for across in ACROSS:
			for in_front in IN_FRONT:
				body.global_position = station.to_global(Vector3(across, mark.y, -in_front))
				for view in VIEWS:
					counts.append(_count(body, station, view))
	counts.sort()
	var figures := [counts.size(), counts[counts.size() >> 1], counts[-1]]
	print("queries in %d searches of the gym: median %d, worst %d" % figures)
	var within := counts[-1] <= MAX_QUERIES
	print("%d passed, %d failed" % [int(within), int(not within)])
	body.get_tree().quit(0 if within else 1)


static func _count(body: TraversalBody3D, station: Station, view: Vector2) -> int:
	var turn := Basis.from_euler(Vector3(-deg_to_rad(view.y), deg_to_rad(view.x), 0))
	body.look_direction = station.global_basis * turn.z
	var before := TraversalBody3D.get_total_queries()
	body.find_traversal()
	return TraversalBody3D.get_total_queries() - before
