class_name Yard
extends NavigationRegion3D
## Bakes a navigation mesh of its parent's obstacles, and links its islands from a survey.

## Metres, in whole cells of the default navigation map.
const AGENT_RADIUS := 0.5
const AGENT_HEIGHT := 1.75

var _bounds: AABB


## The bottom of `bounds` is the floor.
func _init(bounds := AABB()) -> void:
	_bounds = bounds


## Maps the yard for `body`. The links arrive when the survey has finished.
func chart(body: TraversalBody3D) -> void:
	_bake()
	var survey := TraversalSurvey3D.new()
	survey.body = body
	survey.position = _bounds.get_center()
	# A little deeper, so that the floor is inside the box.
	survey.size = _bounds.size + Vector3.UP
	survey.hide()
	survey.finished.connect(_link.bind(survey))
	add_child(survey)
	survey.start()


func _bake() -> void:
	var mesh := NavigationMesh.new()
	mesh.agent_radius = AGENT_RADIUS
	mesh.agent_height = AGENT_HEIGHT
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, get_parent())
	# The gym's ground is no part of the station, and would lead round the walls.
	var ground := PlaneMesh.new()
	ground.size = Vector2(_bounds.size.x, _bounds.size.z)
	ground.center_offset = _bounds.get_center() + Vector3.DOWN * _bounds.size.y / 2
	source.add_faces(ground.get_faces(), global_transform)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	navigation_mesh = mesh


func _link(survey: TraversalSurvey3D) -> void:
	survey.create_navigation_links()
	for link: NavigationLink3D in survey.find_children("*", "NavigationLink3D", false, false):
		if link.get_meta(&"kind") == &"mantle":
			_add_drop(link)


## A survey finds only the ways up and over. The way down is a mantle backwards.
func _add_drop(mantle: NavigationLink3D) -> void:
	var drop := NavigationLink3D.new()
	drop.bidirectional = false
	drop.start_position = to_local(mantle.get_global_end_position())
	drop.end_position = to_local(mantle.get_global_start_position())
	drop.set_meta(&"kind", &"drop")
	add_child(drop)
