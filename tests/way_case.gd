extends "chart_case.gd"
## Tries one kind of way at three headings, sizes and tick rates.

const TURNS = {60: 0.0, 30: 33.0, 144: 200.0}


## `build` gets a size from -1 to 1, and gives the goal. The route has to have `kind`, and the body
## to pass through `state`.
func sweep(kind, state, changed, build, start = Vector3.ZERO):
	for rate in TURNS:
		await set_rate(rate)
		begin(TURNS[rate], changed)
		var goal = build.call(TURNS.keys().find(rate) - 1.0)
		await chart(start)
		var kinds = kinds_between(body.position, goal)
		check(kind in kinds, "%d Hz: %s" % [rate, kinds])
		if kinds:
			check(await travel(goal), "%d Hz: lost at %s" % [rate, level.to_local(body.position)])
			check(state in states, "%d Hz: %s" % [rate, states.keys()])
			check("link_failed" not in heard, "%d Hz: a link failed" % rate)


## Two islands, of which the second is `height` up and `gap` away.
func across(gap, height):
	island(-3, 4)
	island(4 + gap, 9 + gap, height)
	return at(0.5, height, 7 + gap)
