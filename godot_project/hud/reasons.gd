class_name Reasons
## The addon's reasons for refusing a move, in plain words.

const EXPLANATIONS: Dictionary[StringName, String] = {
	&"no_obstacle": "Nothing to climb is within reach.",
	&"too_high": "A wall with no way up or in.",
	&"too_steep": "The top is too steep to stand on.",
	&"walkable": "No climb is needed: walk up it.",
	&"no_headroom": "Too little room overhead, even crouched.",
	&"no_room": "The opening is too narrow for the body.",
	&"path_blocked": "Something is in the way.",
	&"no_landing": "There is nowhere safe to land.",
	&"not_climbable": "The designer excluded this surface.",
	&"vetoed": "A script forbade this move.",
	&"same_wall": "Touch something else before using this wall again.",
	&"no_hold": "There is nothing to hold that way.",
	&"exhausted": "The grip is too tired: rest on a floor.",
	&"disabled": "This move is switched off.",
	&"busy": "Another move is still playing.",
	&"not_in_tree": "The body is not in the scene.",
	&"bad_setup": "The body is set up wrongly: see the log.",
}


static func explain(reason: StringName) -> String:
	return EXPLANATIONS.get(reason, "")
