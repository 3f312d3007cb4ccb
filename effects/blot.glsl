// Drops of ink that land, spread with ragged edges, run together and slowly fade.

const int count = 9;          // 1..16: Blots on each repeat of the texture.
uniform float size = 0.09;    // 0..0.5: A large blot's radius, as a share of the texture.
uniform vec4 color_ = vec4(0.004, 0.007, 0.03, 1.0); // color: The ink, and its opacity.
uniform float seed = 0.0;     // 0..1000: Picks other places.
uniform float life = 14.0;    // 0.1..3600 s: From a blot's landing to its next.
uniform float soak = 2.5;     // 0.01..600 s: The time that a blot takes to spread.
uniform float fade = 0.2;     // 0..1: The share of its life over which a blot fades away.
uniform float stagger = 1.0;  // 0..1: 0 lands them all at time 0; 1 spaces them over the life.
uniform float ragged = 1.0;   // 0..2: Fingers, fibres and splashed droplets.
uniform sampler2D paper_map;  // builtin:paper: Tooth in red, sizing in green and alpha, fibres in blue.
uniform sampler2D spatter_map; // Red rises to each droplet's centre, highest in the largest.

vec4 generate_spatter_map(vec2 uv) { // size 512x512
    vec3 drop = limn_cells_tiled(uv * 22.0, vec2(22.0), 4.0);
    return vec4(vec3(0.5 + 0.4 * drop.z * drop.z * drop.z - drop.x), 1.0);
}

void surface(vec2 uv, vec3 rest_position, vec2 mesh_uv, inout vec3 albedo, inout vec3 emission,
             inout float roughness) {
    vec2 shape = limn_sheet_shape(rest_position, mesh_uv);
    vec4 chance = limn_hash4(vec2(seed, 99.0));
    // Sums over the blots, each weighted by its nearness: 1, freshness and strength.
    vec3 sum = vec3(0.000001, 0.0, 0.0);
    // The same sums of the way from each blot, and of that way's length.
    vec2 outward = vec2(0.0);
    float scatter = 0.0000001;
    // The square of the way to the nearest splash, in its own radii. A faint one counts as further off.
    float unsplashed = 1000.0;
    for (int i = 0; i < count; i++) {
        float n = float(i);
        vec4 own = limn_hash4(vec2(seed, n));
        // An even sequence keeps the blots apart, and the jitter hides its order.
        vec2 centre = 0.08 + 0.68 * fract(chance.xy + n * vec2(0.7549, 0.5698)) + 0.16 * own.xy;
        float lived = fract(limn_phase(1.0 / life) + stagger * n / float(count));
        float grown = 1.0 - exp2(-4.0 * lived * life / soak);
        float full = size * (i == 0 ? 1.0 : 0.35 + 0.75 * own.z) + 0.00001;
        float landed = min(lived * life * 12.0, 1.0);
        float strength = 1.0 - smoothstep(1.0 - fade - 0.0001, 1.0, lived);
        float radius = full * (0.4 + 0.6 * grown) * landed * sqrt(min(strength * 4.0, 1.0));

        vec2 away = fract(uv + (0.5 - centre)) * shape - 0.5 * shape;
        float squared = away.x * away.x + (away.y * away.y + (0.005 * size * size + 0.000000001));
        float closeness = radius * inversesqrt(squared);
        float cubed = closeness * closeness * closeness;
        float near = cubed * closeness;
        sum += near * vec3(1.0, 1.0 - grown, strength);
        outward += away * near;
        scatter += cubed * radius;
        unsplashed = min(unsplashed, squared * (1.0 / (full * full * max(landed * strength, 0.00001))));
    }
    vec2 mean = sum.yz / sum.x;
    vec2 place = limn_sheet_place(uv, shape) * (0.14 / max(size, 0.01));
    vec4 sheet = texture(paper_map, place);
    float pull = length(outward) + 0.00000001;
    float finger = textureLod(paper_map, outward * (0.17 / pull) + uv * 0.25, 1.0).a;

    // 1 at a lone blot's centre, and 0 at its edge.
    float depth = 1.0 - pow(sum.x, -0.25);
    // Fingers point away from a blot, so there are none where two blots pull different ways.
    float spike = smoothstep(0.5, 0.95, finger) * smoothstep(0.85, 0.98, pull / scatter);
    depth += ragged * ((sheet.g - 0.5) * 0.55 + spike * spike * 0.6 + (sheet.b - 0.3) * 0.09 + (sheet.r - 0.5) * 0.1);
    depth = max(depth, -2.0);
    float body = limn_crisp(depth);
    float droplets = limn_crisp(texture(spatter_map, place).r - 0.98 + min(1.7 / (unsplashed + 1.0), 0.4) * min(ragged, 1.2));

    // The pigment gathers at the rim and in clouds; a thin stain runs on ahead of it.
    float rim = exp2(-max(depth, 0.0) * 16.0);
    float cloud = smoothstep(0.25, 0.75, sheet.a + (depth - 0.4) * 0.45 + mean.x);
    float thick = (0.42 + 0.65 * cloud + 0.55 * rim) * (1.2 - 0.4 * sheet.r);
    float stain = limn_crisp(depth + (0.06 + 0.2 * sheet.a + 0.1 * sheet.b) * (1.0 - mean.x) - 0.06);
    float ink = max(max(body * thick, droplets) + stain * 0.07, 0.0) * mean.y * color_.a;

    albedo = mix(albedo * pow(max(color_.rgb, 0.001), vec3(min(ink, 1.0))), color_.rgb, smoothstep(0.3, 1.0, ink));
    emission *= max(1.0 - ink, 0.0);
    roughness = mix(roughness, 0.25, body * mean.x * color_.a);
}
