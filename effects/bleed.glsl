// Wets the picture: its colours creep along the paper's fibres, pool where they stop, and dry paler.
// channels: albedo

uniform float spread = 0.035; // 0..0.25: How far the colour creeps, as a share of the texture.
uniform float fade = 0.35;    // 0..1: How much paler it dries.
uniform float pooling = 0.7;  // 0..2: The darkness of the line where the water stopped.
uniform float rate = 0.08;    // 0..4 Hz: Wettings a second; 0 holds one moment.
uniform float start = 0.35;   // 0..1: The moment at time 0: 0 is freshly wet, and 0.85 is dry.
uniform float paper = 0.6;    // 0..1: How much the paper's colour and tooth show.
uniform vec3 paper_color = vec3(0.93, 0.89, 0.8); // color: The bare paper.
const bool keep_alpha = true; // Off, colour creeps out into transparent parts.
uniform sampler2D paper_map;  // builtin:paper: Tooth in red, sizing in green and alpha, fibres in blue.

float moment() {
    return fract(start + limn_phase(rate));
}

// Water soaks in as the root of time.
float soaked() {
    return sqrt(min(moment() / 0.6, 1.0));
}

// Falls to nothing as one wetting gives way to the next.
float presence() {
    return 1.0 - smoothstep(0.85, 1.0, moment());
}

// The light that paint lets through, which is never none.
vec3 passed(vec4 paint) {
    return clamp(paint.rgb * (0.99 * paint.a) + (1.0 - 0.99 * paint.a), 0.0, 1.0);
}

vec4 lookup(vec2 uv, vec3 rest_position, vec2 mesh_uv) {
    vec2 shape = limn_sheet_shape(rest_position, mesh_uv);
    vec4 sheet = texture(paper_map, limn_sheet_place(uv, shape));
    // The colour goes furthest along fibres, and where the sizing is thin.
    float soak = spread * soaked() * (0.85 + 0.3 * sheet.b + 0.25 * (sheet.r - 0.5));
    vec2 arm = vec2(cos(sheet.a * 5.0), sin(sheet.a * 5.0)) * (soak * (0.2 + 1.3 * smoothstep(0.2, 0.8, sheet.g)));
    vec2 along = arm * shape.yx;
    vec2 across = vec2(-arm.y, arm.x) * shape.yx;

    vec4 here = limn_next(uv);
    vec4 wet = limn_next(uv + (vec2(sheet.b - 0.25, sheet.r - 0.5) * 0.3 + (sheet.ga - 0.5) * 0.6) * soak * shape.yx);
    here.rgb = mix(here.rgb, wet.rgb, 0.85 * wet.a * presence());
    vec3 own = passed(here);
    vec3 darkest = own;
    vec3 layered = vec3(1.0);
    float cover = here.a;
    for (int i = 0; i < 6; i++) {
        vec4 paint = limn_next(uv + along * limn_spoke(i, 0.0).x + across * limn_spoke(i, 0.0).y);
        vec3 darker = min(passed(paint), own);
        darkest = min(darkest, darker);
        layered *= darker;
        cover = max(cover, paint.a);
    }
    // The pigment that the reads have over this point's, in halvings of the light.
    vec3 most = log2(own) - log2(darkest);
    vec3 mean = max(log2(own) - log2(layered) / 6.0, 0.0);
    // Where only one read finds the colour, this is as far as it has come.
    float front = 1.0 - smoothstep(0.17, 0.3, dot(mean, vec3(1.0)) / max(dot(most, vec3(1.0)), 0.0001));
    vec3 crept = (mean * (0.25 + 0.5 * sheet.a) + most * (0.02 + 0.3 * pooling * front)) * presence();

    vec3 filtered = exp2(-crept);
    if (keep_alpha) {
        return vec4(here.rgb * filtered, here.a);
    }
    float stain = (1.0 - min(filtered.r, min(filtered.g, filtered.b))) * cover * (1.0 - here.a);
    vec3 mixed = here.rgb * filtered * here.a + max(filtered * (1.0 - here.a) - (1.0 - here.a - stain), 0.0);
    return vec4(mixed / max(here.a + stain, 0.0001), here.a + stain);
}

void surface(vec2 uv, vec3 rest_position, vec2 mesh_uv, inout vec3 albedo) {
    vec4 sheet = texture(paper_map, limn_sheet_place(uv, limn_sheet_shape(rest_position, mesh_uv)));
    float dried = fade * smoothstep(0.1, 0.85, moment()) * presence();
    float settled = (1.0 - dried * (0.45 + 0.6 * sheet.a)) * (1.0 + paper * (0.5 - sheet.r) * 0.45);
    // Puddles widen too, and push the pigment ahead of them into a tide line.
    float inside = sheet.g + sheet.b * 0.025 + sheet.r * 0.03 - 0.8 + 0.3 * soaked();
    float tide = exp2(-max(inside, 0.0) * 45.0);
    settled *= 1.0 + limn_crisp(inside) * (tide * 0.65 - 0.3) * (pooling * min(spread * 30.0, 1.0) * presence());
    albedo = pow(max(albedo, 0.002), vec3(max(settled, 0.01)));
    albedo *= mix(vec3(1.0), paper_color * (0.94 + 0.12 * sheet.r), paper);
}
