extends RefCounted
## Makes placeholder sounds, so that the examples need no audio files.

## Samples in a second.
const RATE: int = 22050
## Seconds of fading in, without which a sound starts with a click.
const ATTACK: float = 0.003


## A tone of `hertz` that dies away over `seconds`. `noise` is the share of it that is a scuff.
static func thud(seconds: float, hertz: float, noise: float) -> AudioStreamWAV:
	var count := int(seconds * RATE)
	var data := PackedByteArray()
	data.resize(count * 2)
	var random := RandomNumberGenerator.new()
	var scuff := 0.0
	for index: int in count:
		var time := float(index) / RATE
		scuff = lerpf(scuff, random.randf_range(-1.0, 1.0), 0.3)  # Takes the hiss off.
		var loudness := minf(time / ATTACK, 1.0) * pow(1.0 - time / seconds, 3.0)
		var sample := lerpf(sin(TAU * hertz * time), scuff, noise) * loudness
		data.encode_s16(index * 2, int(sample * 32767.0))
	var sound := AudioStreamWAV.new()
	sound.format = AudioStreamWAV.FORMAT_16_BITS
	sound.mix_rate = RATE
	sound.data = data
	return sound
