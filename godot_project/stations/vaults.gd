@tool
extends Family
## Things too thin to stand on, which are crossed instead.


func _init() -> void:
	title = "Vaults"
	note = "Fences, railings and windows"
	colour = Palette.VAULT
	order = 20
	recipes = [_thin_fence, _railing, _sprint, _window, _tall_fence]


func _thin_fence(s: Station) -> void:
	s.describe("Thin fence", "1.1 m high and 4 cm thick: over, not onto.")
	s.wall(1.1, 0.04)
	s.trial.expect("vault/box").ending(0, 0.35, 3)


func _railing(s: Station) -> void:
	s.describe("Railing", "Two thin rails, the upper one at 1 m.")
	s.slab(0.94, 1.0, 0, 0.06)
	s.slab(0.47, 0.53, 0, 0.06)
	for x: float in [-1.55, 1.55]:
		s.post(Vector3(x, 0, 0.03), 1.05, 0.1)
	s.trial.expect("vault/box").ending(0, 0.35, 3)


func _sprint(s: Station) -> void:
	s.describe("Sprint vault", "Sprint at it and jump: you keep your speed.")
	s.footprint.y = 9
	s.start.z = -7
	s.wall(1.0, 0.5)
	s.trial.expect("vault/box").ending(0, 4, 8)
	s.trial.min_exit_speed = 6.0
	s.trial.play = func(pilot: Pilot) -> void:
		await pilot.run_to(-1.3, true)
		await pilot.tap_jump()
		await pilot.run_to(5, true)


func _window(s: Station) -> void:
	s.describe("Window", "1 m by 1.15 m: duck through and stand up beyond.")
	s.pierced_wall(3, 0.15, Rect2(-0.5, 1.0, 1.0, 1.15))
	s.trial.expect("vault/box").ending(0, 0.45, 3)


func _tall_fence(s: Station) -> void:
	s.describe("Tall fence", "2.1 m high: up, across and down.")
	s.wall(2.1, 0.04)
	s.trial.expect("vault/wall").ending(0, 0.35, 3)
