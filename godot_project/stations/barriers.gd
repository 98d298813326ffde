@tool
extends Family
## Places to stand that the body cannot get to, and has to refuse.


func _init() -> void:
	title = "No way in"
	note = "Press F to ask why not"
	colour = Palette.REFUSAL
	order = 70
	recipes = [
		_low_slot, _narrow_slit, _slatted_roof, _grating, _bars, _glass, _ceiling, _hidden_floor
	]


func _low_slot(s: Station) -> void:
	s.describe("Low slot", "0.7 m high. A crouch needs 1 m.")
	s.pierced_wall(3.6, 2.5, Rect2(-1.2, 1.2, 2.4, 0.7))
	s.trial.expect_refusal(&"no_headroom")


func _narrow_slit(s: Station) -> void:
	s.describe("Narrow slit", "0.5 m wide. The body needs 0.7 m.")
	s.pierced_wall(3.8, 2.5, Rect2(-0.25, 1.2, 0.5, 2.2))
	s.trial.expect_refusal(&"no_room")


func _slatted_roof(s: Station) -> void:
	s.describe("Slatted roof", "Stand under it: 0.3 m gaps are not hatches.")
	for slat in 9:
		s.slab(2.0, 2.1, slat * 0.5, slat * 0.5 + 0.2)
	s.legs(2.0, 0, 4.2)
	s.trial.expect_refusal(&"no_headroom", Vector3(0, 0, 1.85)).looking(60)


func _grating(s: Station) -> void:
	s.describe("Grating", "Crossbars are not ledges.")
	_build_bars(s)
	for bar in range(1, 9):
		s.slab(bar * 0.45 - 0.05, bar * 0.45, 0, 0.05)
	# Facing a gap. Facing an upright, the answer is the one for bars alone.
	s.trial.expect_refusal(&"no_room", Vector3(0.145, 0, -0.6))


func _bars(s: Station) -> void:
	s.describe("Bars", "A ledge in plain sight, and no way through to it.")
	_build_bars(s)
	s.trial.expect_refusal(&"too_high")


func _glass(s: Station) -> void:
	s.describe("Behind glass", "The ledge is within reach, but the pane is in the way.")
	s.wall(1.2, 2.5, 0.15)
	s.slab(3.6, 3.7, -0.04, 0.06)
	for x: float in [-1.55, 1.55]:
		s.post(Vector3(x, 0, 0.01), 3.7, 0.1)
	s.material = Palette.plain(Palette.GLASS)
	s.wall(3.6, 0.02)
	s.trial.expect_refusal(&"too_high")


func _ceiling(s: Station) -> void:
	s.describe("Above a ceiling", "From under the roof, the ledge cannot be reached.")
	s.wall(2.1, 2, 2)
	s.paint(Palette.STRUCTURE)
	s.slab(1.9, 1.95, 0, 2)
	s.legs(1.9, 0, 2)
	s.trial.expect_refusal(&"no_headroom", Vector3(0, 0, 1.5)).looking(60)


func _hidden_floor(s: Station) -> void:
	s.describe("Hidden floor", "A 1.2 m box is buried in this block.")
	s.block(Vector3(-1.8, 0, 0.05), Vector3(1.8, 1.2, 2.45))
	s.wall(3.6)
	s.trial.expect_refusal(&"too_high")


func _build_bars(builder: Builder) -> void:
	for bar in range(-5, 6):
		builder.post(Vector3(bar * 0.29, 0, 0.025), 3.7, 0.06)
	builder.wall(1.2, 2.5, 0.15)
