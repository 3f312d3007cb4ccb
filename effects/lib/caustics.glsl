// Light that has come down through waves.
//
// A wave bends a ray sideways by its slope, so the ray that enters at p lands at p + slope(p). To
// shade a point on the floor, that is run backwards: a few steps towards the ray of least time find
// the p whose light arrives. The area of surface that shines on a unit of floor is the brightness.

// One wave: its crests across the tile along u and v, its turns in a loop, and where it starts.
// The first three are whole numbers, so the pattern tiles and loops. With `sliding`, they are
// chosen so that a move by (11, 23) / 50 of the tile is the same as a fiftieth of the loop passing.
vec4 limn_caustic_wave(float index, float cells, float seed, bool sliding) {
    vec2 chance = fract(index * index * vec2(0.7549, 0.5698) + seed * 0.618);
    float angle = index * 2.39996 + chance.x * 0.3 + seed;
    float turns = index < 8.0 ? 1.0 : 2.0;
    vec2 crests = vec2(cos(angle), sin(angle)) * (cells * 0.72 * exp2(index * 0.13));
    if (sliding) {
        // Those waves are turns * (-2, 1), plus any number of (7, 1) and (-1, 7).
        vec2 rest = crests - turns * vec2(-2.0, 1.0);
        vec2 count = floor(vec2(7.0 * rest.x + rest.y, 7.0 * rest.y - rest.x) / 50.0 + 0.5);
        crests = count.x * vec2(7.0, 1.0) + count.y * vec2(-1.0, 7.0) + turns * vec2(-2.0, 1.0);
    }
    return vec4(floor(crests + 0.5), turns, chance.y);
}

// The brightness of a spot of radius `blur`, from 0 between the lines to nearly 1 where they meet.
// `cells` is how many bright rings fit across the tile, and `phase` runs from 0 to 1 over the loop.
float limn_caustic_light(vec2 uv, float blur, float phase, float cells, float seed, bool sliding) {
    // The spot's four corners, on their way back to the surface.
    vec4 floor_x = uv.x + vec4(blur, 0.0, -blur, 0.0);
    vec4 floor_y = uv.y + vec4(0.0, blur, 0.0, -blur);
    vec4 x = floor_x;
    vec4 y = floor_y;
    for (int i = 0; i < 5; i++) {
        vec4 back_x = floor_x;
        vec4 back_y = floor_y;
        for (int n = 0; n < 12; n++) {
            vec4 wave = limn_caustic_wave(float(n), cells, seed, sliding);
            vec4 slope = cos(LIMN_TAU * (wave.x * x + wave.y * y + wave.z * phase + wave.w));
            slope *= 0.2 / max(dot(wave.xy, wave.xy), 1.0);
            back_x -= slope * wave.x;
            back_y -= slope * wave.y;
        }
        x = mix(x, back_x, 0.19);
        y = mix(y, back_y, 0.19);
    }
    float gathered = abs((x.x - x.z) * (y.y - y.w) - (x.y - x.w) * (y.x - y.z)) / (4.0 * blur * blur);
    gathered *= gathered / (gathered + 1.0);
    return gathered / (gathered + 4.0);
}
