// A metre grid in the mesh's own space, so that it rides along on whatever moves.
shader_type spatial;

uniform vec3 colour : source_color = vec3(0.8);

varying vec3 point;
varying vec3 facing;

// How much of this pixel the lines cover. Lines thinner than a pixel fade instead of flickering.
float lines(vec2 metres, float spacing, float width) {
	vec2 pixel = max(fwidth(metres), vec2(1e-5));
	vec2 gap = abs(fract(metres / spacing + 0.5) - 0.5) * spacing;
	vec2 drawn = max(vec2(width), pixel);
	vec2 cover = clamp((drawn * 0.5 - gap) / pixel + 0.5, 0.0, 1.0) * width / drawn;
	cover = mix(cover, vec2(width / spacing), smoothstep(0.25, 0.5, pixel / spacing));
	return max(cover.x, cover.y);
}

void vertex() {
	point = VERTEX;
	facing = NORMAL;
}

void fragment() {
	vec3 axis = abs(facing);
	vec2 metres = axis.y > 0.7 ? point.xz : (axis.x > axis.z ? point.zy : point.xy);
	// Keeps a face that ends on a whole metre from flickering between two squares.
	metres += 0.001;
	float chequer = mod(floor(metres.x) + floor(metres.y), 2.0);
	float ink = max(0.3 * lines(metres, 1.0, 0.025), 0.12 * lines(metres, 0.25, 0.01));
	// Walls are darker than tops, so that edges show in the shade too.
	float shade = mix(0.9, 1.0, axis.y) - 0.03 * chequer;
	ALBEDO = colour * shade * (1.0 - ink);
	ROUGHNESS = 0.9;
	SPECULAR = 0.15;
}
