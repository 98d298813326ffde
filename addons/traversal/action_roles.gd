extends RefCounted
## Tells what a game's action is for, and so whether one of the addon's may share its keys.
##
## A role is the addon's default name for an action, such as [code]move_left[/code].

## What games call the same controls, without [constant FILLER_WORDS].
const USUAL_NAMES: Dictionary[StringName, Array] = {
	&"move_left": ["left"],
	&"move_right": ["right"],
	&"move_forward": ["forward", "forwards", "up"],
	&"move_back": ["back", "backward", "backwards", "down"],
	&"look_left": ["look_left", "camera_left"],
	&"look_right": ["look_right", "camera_right"],
	&"look_up": ["look_up", "camera_up"],
	&"look_down": ["look_down", "camera_down"],
	# Godot's own ui_accept has the jump key too.
	&"jump": ["jump", "accept", "confirm"],
	&"sprint": ["sprint", "run"],
	&"crouch": ["crouch", "duck"],
	&"dash": ["dash"],
	&"grapple": ["grapple"],
	&"prone": ["prone"],
	&"lean_left": ["lean_left"],
	&"lean_right": ["lean_right"],
	&"boulder_start": ["boulder_start"],
}
const FILLER_WORDS: Array[String] = ["move", "movement", "walk", "strafe", "player", "menu", "ui"]
## These are read only on a bouldering wall, and the other roles only off it.
const ON_WALL: Array[StringName] = [
	&"boulder_leave",
	&"boulder_restart",
	&"boulder_hint",
	&"boulder_ghost",
	&"boulder_menu",
	&"boulder_left",
	&"boulder_right",
	&"boulder_up",
	&"boulder_down",
	&"boulder_left_hand",
	&"boulder_right_hand",
	&"boulder_left_foot",
	&"boulder_right_foot",
]

## The engine's metadata with each assigned role, by its action.
const _ASSIGNED := &"_traversal_roles"


## Records that a player reads `action` for `role`, whatever its name says.
static func assign(action: StringName, role: StringName) -> void:
	Engine.set_meta(_ASSIGNED, Engine.get_meta(_ASSIGNED, {}).merged({action: role}, true))


## True if `action` does the same thing as `role`, or if the two are never read at the same time.
static func may_share(role: StringName, action: StringName) -> bool:
	var other := _role_of(action)
	return other == role or (other != &"" and (other in ON_WALL) != (role in ON_WALL))


## Empty for an action that the addon has nothing like.
static func _role_of(action: StringName) -> StringName:
	var assigned: Dictionary = Engine.get_meta(_ASSIGNED, {})
	if action in assigned:
		return assigned[action]
	if action in ON_WALL:
		return action
	var words: PackedStringArray = []
	for word: String in action.to_snake_case().split("_"):
		if word not in FILLER_WORDS:
			words.append(word)
	for role: StringName in USUAL_NAMES:
		if "_".join(words) in USUAL_NAMES[role]:
			return role
	return &""
