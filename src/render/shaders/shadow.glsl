uniform sampler2DArrayShadow limn_shadows;
float limn_sunlight(vec3 point, vec3 normal, float depth) {
    vec2 past = step(limn.shadow_ends.xy, vec2(depth));
    vec3 pick = vec3(1.0 - past.x, past.x - past.y, past.y);
    // Step off the surface, on the sun's side of it, further the more it slopes away.
    float lean = dot(normal, limn.sun_direction.xyz);
    point += (normal * (lean < 0.0 ? -2.0 : 2.0) * sqrt(max(1.0 - lean * lean, 0.0)) + limn.sun_direction.xyz * 1.5) * dot(pick, limn.shadow_texel.xyz);
    vec4 at = vec4(point, 1.0);
    at = past.y > 0.0 ? limn.shadow_from_world[2] * at : past.x > 0.0 ? limn.shadow_from_world[1] * at : limn.shadow_from_world[0] * at;
    at = vec4(at.xy, past.x + past.y, min(at.z, 1.0));
    // Four filtered taps, placed and weighted to make a tent three texels wide.
    vec2 texel = at.xy / limn.shadow_ends.w + 0.5, within = fract(texel), corner = floor(texel) - 0.5;
    vec2 low = 3.0 - 2.0 * within, high = 1.0 + 2.0 * within;
    vec2 from = (corner + (2.0 - within) / low - 1.0) * limn.shadow_ends.w;
    vec2 to = (corner + within / high + 1.0) * limn.shadow_ends.w;
    float light = low.y * (low.x * texture(limn_shadows, vec4(from, at.zw)) + high.x * texture(limn_shadows, vec4(to.x, from.y, at.zw))) +
                  high.y * (low.x * texture(limn_shadows, vec4(from.x, to.y, at.zw)) + high.x * texture(limn_shadows, vec4(to, at.zw)));
    float fade = clamp((depth / limn.shadow_ends.z - 0.85) / 0.15, 0.0, 1.0);
    return at.xy == clamp(at.xy, 0.0, 1.0) ? mix(light / 16.0, 1.0, fade) : 1.0;
}
