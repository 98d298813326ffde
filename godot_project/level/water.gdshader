// A translucent surface with drifting ripples, seen from above and below.
shader_type spatial;
render_mode cull_disabled, unshaded;

uniform vec3 deep : source_color = vec3(0.08, 0.5, 0.72);
uniform vec3 glint : source_color = vec3(0.78, 0.93, 1.0);

varying vec2 metres;

void vertex() {
	metres = VERTEX.xz;
}

void fragment() {
	vec2 bent = metres * 4.0 + sin(metres.yx * 2.7 + TIME) + 0.5 * sin(metres * 1.3 - TIME * 0.7);
	float wave = sin(bent.x + TIME * 0.6) + sin(bent.y * 1.3) + sin((bent.x + bent.y) * 0.7);
	float crest = 1.0 - smoothstep(0.0, 0.45, abs(wave - 0.6));
	// Water mirrors the sky at a glancing angle, and is clear from straight above.
	float glancing = pow(1.0 - abs(dot(NORMAL, VIEW)), 3.0);
	ALBEDO = mix(deep, glint, 0.22 * crest + 0.25 * glancing);
	ALPHA = 0.45 + 0.08 * crest + 0.4 * glancing;
}
