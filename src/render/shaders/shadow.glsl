uniform sampler2DArrayShadow limn_shadows;
float limn_sunlight(vec3 point, vec3 normal, float depth) {
    vec2 past = step(${limn.shadow_ends}.xy, vec2(depth));
    vec4 cascade = past.y > 0.0 ? ${limn.cascades[2]} : past.x > 0.0 ? ${limn.cascades[1]} : ${limn.cascades[0]};
    // Normal offset bias: toward the sun's side, and larger at grazing angles.
    float lean = dot(normal, ${limn.sun_direction}.xyz);
    point += (normal * (lean < 0.0 ? -2.0 : 2.0) * sqrt(max(1.0 - lean * lean, 0.0)) + ${limn.sun_direction}.xyz * 1.5) * cascade.w;
    vec3 seen = vec4(point, 1.0) * mat3x4(${limn.sunward[0]}, ${limn.sunward[1]}, ${limn.sunward[2]});
    vec4 at = vec4((seen.xy + cascade.xy) * cascade.z, past.x + past.y, min(seen.z, 1.0));
    float fade = clamp((depth / ${limn.shadow_ends}.z - 0.85) / 0.15, 0.0, 1.0);
    if (at.xy != clamp(at.xy, 0.0, 1.0) || fade == 1.0) return 1.0;
    // Four filtered taps, placed and weighted to make a tent three texels wide.
    vec2 texel = at.xy / ${limn.shadow_ends}.w + 0.5, within = fract(texel), corner = floor(texel) - 0.5;
    vec2 low = 3.0 - 2.0 * within, high = 1.0 + 2.0 * within;
    vec2 from = (corner + (2.0 - within) / low - 1.0) * ${limn.shadow_ends}.w;
    vec2 to = (corner + within / high + 1.0) * ${limn.shadow_ends}.w;
    float light = low.y * (low.x * texture(limn_shadows, vec4(from, at.zw)) + high.x * texture(limn_shadows, vec4(to.x, from.y, at.zw))) +
                  high.y * (low.x * texture(limn_shadows, vec4(from.x, to.y, at.zw)) + high.x * texture(limn_shadows, vec4(to, at.zw)));
    return mix(light / 16.0, 1.0, fade);
}
