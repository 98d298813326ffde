@tool
class_name Palette
## The gym's colours, and the materials made from them.

const MANTLE := Color("f09a3e")
const CRAWL := Color("3fb8a8")
const VAULT := Color("4f97e8")
const REFUSAL := Color("e0605c")
const MOVING := Color("a383e6")
const WALK := Color("7fbf5a")
const JUMP := Color("e8c547")
const SLIDE := Color("e87fb0")
const DASH := Color("6f7fe8")
const HOOK := Color("f0784a")
const SWIM := Color("58c4e0")
const WALL := Color("d9694f")
const RAIL := Color("5aa9b8")
const CLIFF := Color("8fa663")
const RACE := Color("46c98b")
const HOLD := Color("f2b632")
const CRATE := Color("d4a868")
const BRICK := Color("b98a78")
const STRUCTURE := Color("c9ccd2")
const GROUND := Color("aeb0ae")
const PATH := Color("6c7686")
const INK := Color("283040")
const PAPER := Color("f6f4ee")
const GLASS := Color(0.7, 0.9, 1.0, 0.3)

const GRID := preload("grid.gdshader")


static func grid(colour: Color) -> Material:
	var material := ShaderMaterial.new()
	material.shader = GRID
	material.set_shader_parameter(&"colour", colour)
	return material


static func plain(colour: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	if colour.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.roughness = 0.1
	return material
