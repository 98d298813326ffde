extends RefCounted
## Finds the action for which a game already uses a key, a button or a stick's direction.

const Roles := preload("action_roles.gd")

## The metadata that marks a binding as one of the addon's defaults.
const SUPPLIED: StringName = &"_traversal_default"
const MODIFIER_MASKS: Dictionary[int, int] = {KEY_SHIFT: KEY_MASK_SHIFT, KEY_CTRL: KEY_MASK_CTRL}


## The action that keeps `wanted` from the addon's action for `role`, or an empty name.
static func find_rival(wanted: InputEvent, role: StringName) -> StringName:
	for action: StringName in InputMap.get_actions():
		if _is_built_in(action):
			continue
		for binding: InputEvent in InputMap.action_get_events(action):
			var is_taken := not binding.has_meta(SUPPLIED) and _is_fired_by(binding, wanted)
			if is_taken and not Roles.may_share(role, action):
				return action
	return &""


## A game's own action may start with ui_ too, but only Godot's have a default.
static func _is_built_in(action: StringName) -> bool:
	var setting := "input/" + action
	return action.begins_with("ui_") and ProjectSettings.property_get_revert(setting) != null


## A shortcut such as Ctrl+S is not fired by S alone, and so leaves it free.
static func _is_fired_by(binding: InputEvent, wanted: InputEvent) -> bool:
	if binding is InputEventKey and wanted is InputEventKey:
		var place: int = wanted.physical_keycode
		var modifiers: int = binding.get_modifiers_mask() & ~MODIFIER_MASKS.get(place, 0)
		return modifiers == 0 and _is_at(binding, place)
	return binding.is_match(wanted)


## A binding by letter is wherever the present keyboard layout has that letter.
static func _is_at(key: InputEventKey, place: int) -> bool:
	var has_layout := DisplayServer.keyboard_get_layout_count() > 0
	if key.keycode != KEY_NONE:
		var code := DisplayServer.keyboard_get_keycode_from_physical(place) if has_layout else place
		return key.keycode == code
	if key.physical_keycode != KEY_NONE:
		return key.physical_keycode == place
	var label := DisplayServer.keyboard_get_label_from_physical(place) if has_layout else place
	return key.key_label == label
