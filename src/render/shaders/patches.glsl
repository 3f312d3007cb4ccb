// Trilinear reads of a grey texture that is kept as patches; render/device/software/patches.h has the layout.
// Weights and results are rounded as the driver's own filter rounds them, so the picture is the same.
float limn_patch_level(sampler2D map, ivec2 size, vec2 uv, int level) {
    ivec2 part = size >> level;
    ivec2 at = ivec2(uv * vec2(max(part, 1) << 8) + 128.5);
    vec2 weight = vec2(at & 255) * (1.0 / 256.0);
    vec4 four = texelFetch(map, (at >> 8) + ivec2(2 * (size.x - part.x + level), 0), 0) * 255.0;
    vec2 rows = floor(four.xz + (four.yw - four.xz) * weight.x + 0.501);
    return floor(rows.x + (rows.y - rows.x) * weight.y + 0.501);
}

vec2 limn_patch_wrap(vec2 uv, bvec2 repeats, bvec2 mirrors) {
    return mix(mix(clamp(uv, 0.0, 1.0), fract(uv), repeats), 1.0 - abs(mod(uv, 2.0) - 1.0), mirrors);
}

vec4 limn_patch_lod(sampler2D map, ivec3 size, bvec2 repeats, bvec2 mirrors, vec2 uv, float lod) {
    int steps = int(clamp(lod * 256.0, 0.0, float(size.z << 8)));
    uv = limn_patch_wrap(uv, repeats, mirrors);
    float fine = limn_patch_level(map, size.xy, uv, steps >> 8);
    float coarse = limn_patch_level(map, size.xy, uv, (steps >> 8) + 1);
    return vec4(vec3(floor(fine + (coarse - fine) * (float(steps & 255) * (1.0 / 256.0)) + 0.501) * (1.0 / 255.0)), 1.0);
}

vec4 limn_patch(sampler2D map, ivec3 size, bvec2 repeats, bvec2 mirrors, vec2 uv) {
    // The driver takes one level for each block of four pixels, from the edges at its first corner.
    vec2 across = dFdx(uv), down = dFdy(uv), twist = dFdy(across);
    vec2 corner = vec2(ivec2(gl_FragCoord.xy) & 1);
    across = (across - twist * corner.y) * vec2(size.xy);
    down = (down - twist * corner.x) * vec2(size.xy);
    // A float's bits are a straight-line fit of its logarithm.
    float lod = float(floatBitsToInt(max(dot(across, across), dot(down, down))) - 0x3F800000) * (0.5 / 8388608.0);
    return limn_patch_lod(map, size, repeats, mirrors, uv, lod);
}
