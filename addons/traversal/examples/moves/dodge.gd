extends TraversalClipMove
## Press dash on a floor to roll, by the root motion of a clip.


func _should_start() -> bool:
	return get_body().get_state() == &"ground" and take_press(&"dash", 0.15)
