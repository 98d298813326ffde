extends "hang_case.gd"
## What the benchmarks share: jobs timed in turn, so that a busy machine slows them all alike.

const ROUNDS = 300


## The median microseconds of each of `jobs`, one call of each in every tick.
func medians(jobs, rounds = ROUNDS):
	var samples = jobs.map(func(_job): return [])
	for index in rounds:
		await ticked
		for job in jobs.size():
			var began = Time.get_ticks_usec()
			jobs[job].call(index)
			samples[job].append(Time.get_ticks_usec() - began)
	for times in samples:
		times.sort()
	return samples.map(func(times): return float(times[rounds >> 1]))


func report(label, micros, baseline):
	print("%-44s %5.2f x (%.0f us against %.0f us)" % [label, micros / baseline, micros, baseline])
