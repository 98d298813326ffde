class_name Boulderer
extends RefCounted
## Solves a boulder for a Pilot, by `drag` and `release` alone.
## A solution is a list of steps such as "RH c": a limb, then a hold's name. "off" lets the limb
## dangle, and "back" throws it to the left, to wind up a swing to the right.

const ClimberScript := preload("res://addons/traversal/bouldering/climber.gd")

const LIMBS: Array[String] = ["LH", "RH", "LF", "RF"]
## Metres from a hold at which the limb is released: well inside the grab radius.
const ARRIVAL := 0.1
## Seconds after which a reach is given up.
const REACH_LIMIT := 2.5
## Seconds between moves, as a quick player would take.
const PAUSE := 0.25
## Metres that a limb is pulled off its hold to let go: clear of the grab radius.
const LIFT := 0.35
## Metres to throw a limb toward, and the seconds of that half of a swing.
const WIND_UP := Vector3(2, -0.8, 0)
const WIND_UP_SECONDS := 0.85
## Metres in front of the start hold to walk to.
const STAND_OFF := 0.8

var moves := 0
var lowest_stamina := 1.0

var _pilot: Pilot
var _boulder: Boulder
var _climber: ClimberScript


func _init(pilot: Pilot, boulder: Boulder) -> void:
	_pilot = pilot
	_boulder = boulder
	_climber = boulder.get_tree().get_first_node_in_group(&"climber")


## Walks up to the start, climbs, and waits out the mantle. `label` names its readings.
func solve(label: String, solution: String) -> void:
	var start := _boulder.left_hand.position
	await _pilot.run_to(0)
	await _pilot.walk_to(Vector3(start.x, 0, minf(start.z, _boulder.foot) - STAND_OFF))
	var steps := solution.split(", ")
	var planned := steps.size() - solution.count("off") - solution.count("back")
	if _climber.offered == _boulder and _climber.play(_boulder):
		for step in steps:
			if not await _make(LIMBS.find(step.get_slice(" ", 0)), step.get_slice(" ", 1)):
				print('      "%s" failed after %d moves' % [step, _climber.move_count])
				_climber.leave()
				break
	await _pilot.settle()
	var score := moves if _climber.has_topped else 0
	_pilot.logbook.measure(label + " top in", score, "moves").near(planned, 0)


func _make(limb: int, hold_name: String) -> bool:
	var from := _climber.get_limb_position(limb)
	if hold_name == "back":
		await _pull(limb, from + _boulder.global_basis * WIND_UP, WIND_UP_SECONDS)
		return _climber.is_climbing()
	if hold_name == "off":
		await _pull(limb, from - _boulder.global_basis.z * LIFT)
		return not _climber.release(limb)
	var hold := _boulder.holds[hold_name]
	await _pull(limb, hold.global_position)
	if not _climber.release(limb) or _climber.get_hold(limb) != hold:
		return false
	moves = _climber.move_count
	var rested := 0.0
	while rested < PAUSE and _climber.is_climbing():
		rested += await _tick()
	return true


func _pull(limb: int, target: Vector3, limit := REACH_LIMIT) -> void:
	var seconds := 0.0
	while seconds < limit and _climber.drag(limb, target):
		seconds += await _tick()
		if _climber.get_limb_position(limb).distance_to(target) < ARRIVAL:
			return


func _tick() -> float:
	var delta := await _pilot.tick()
	if _climber.is_climbing():
		lowest_stamina = minf(lowest_stamina, _climber.stamina)
	return delta
