// Repaints the picture in transparent washes on rough paper.

uniform float bleeding = 0.6;       // 0..1: How much of the picture is painted wet into wet.
uniform float edge_darkening = 0.7; // 0..2: Pigment that gathers where a wash ends.
uniform float granulation = 0.6;    // 0..2: Pigment that settles unevenly. It stays on the scene's surfaces.
uniform float wobble = 0.6;         // 0..2: How far edges stray from the true ones.
uniform float paper = 0.6;          // 0..2: The paper's relief, and the specks that a brush skips.
uniform vec3 paper_color = vec3(0.95, 0.92, 0.85); // color: The bare paper.
uniform float simplify = 0.6;       // 0..1: How much detail is merged into flat washes.
uniform float washes = 5.0;         // 2..16: The layers of paint that make the darkest tone.
uniform float dilution = 0.45;      // 0..1: Water in the paint: more is paler.
uniform float border = 0.0;         // 0..0.3: A ragged margin of bare paper, as a share of the height.
uniform sampler2D paper_map;        // builtin:paper: Tooth in red, sizing in green and alpha, fibres in blue.

const float PAPER_REPEATS = 1.6;             // down the picture
const vec3 DEEPEST = vec3(0.08, 0.09, 0.13); // no wash is quite black

// Adds a neighbour to a wash, if it is near enough in colour to be brushed in with it.
vec4 merge(vec4 sum, vec4 own, vec4 other) {
    vec3 apart = other.rgb - own.rgb;
    float near = (0.02 + 0.2 * simplify) * (0.25 + own.g);
    float likeness = 1.0 / (1.0 + dot(apart, apart) * (1.0 / (near * near)));
    return sum + vec4(other.rgb, 1.0) * (likeness * likeness * other.a);
}

vec4 finish(vec4 sum, vec4 own) {
    return vec4((sum.rgb + own.rgb * 0.15) / (sum.a + 0.15), own.a);
}

// What fog or smoke hides is painted as the sky is.
bool shows_nothing(vec2 uv) {
    return limn_is_background(limn_scene_depth(uv)) || limn_scene_visibility(uv) < 0.06;
}

// Where a pixel's grain is anchored: its point in the scene, and then the heights of the picture
// that a metre spans there.
vec4 anchor(vec2 uv, vec3 up, vec3 toward_eye) {
    vec3 point = limn_scene_position(uv);
    float depth = limn_scene_depth(uv);
    float nudge = max(abs(depth), 0.001) * 0.05;
    float heights = abs(limn_project(point + up * nudge).y - uv.y) / nudge;
    // The sky has only a direction, and under an orthographic camera not even that.
    vec3 sky = length(dFdx(toward_eye)) > 0.0 ? -toward_eye : cross(up, toward_eye) * (1.5 * uv.x) + up * uv.y;
    return shows_nothing(uv) ? vec4(sky, 1.0) : vec4(point, max(heights, 0.000001));
}

// How much the surface faces along each axis, in all about 1 when seen square on and more at a slant.
// A pass's own neighbours may share a pixel of depth, so the picture's are read.
vec3 facing_at(vec2 uv, float heights, vec3 toward_eye, vec2 size) {
    vec2 pixel = (floor(uv * size + 0.25) + 0.5) / size;
    vec3 point = limn_scene_position(pixel);
    vec3 right = limn_scene_position(pixel + vec2(1.0 / size.x, 0.0)) - point;
    vec3 down = limn_scene_position(pixel + vec2(0.0, 1.0 / size.y)) - point;
    return abs(shows_nothing(uv) ? toward_eye : cross(right, down) * (heights * heights * (size.y * size.y)));
}

// The paper, about `repeats` times to a unit of `place`. So that it holds still, it is drawn at
// the nearest two doublings.
vec4 steady_grain(vec2 place, float repeats) {
    float doublings = log2(repeats) + 0.02;
    float next = fract(doublings);
    vec2 at = place * exp2(floor(doublings));
    vec4 grain = mix(texture(paper_map, at), texture(paper_map, at * 2.0 + 0.37), next) - 0.5;
    return grain * inversesqrt(1.0 - 2.0 * next * (1.0 - next));
}

// Broad unevenness. On the paper: how wet it is (x) and its sizing (z). On the scene: how much
// pigment lies there (y) and where washes end (w).
vec4 pass_flow(vec2 uv, vec3 camera_up, vec3 view_direction, vec2 screen_size) { // size 270 rows
    vec4 at = anchor(uv, camera_up, view_direction);
    vec3 facing = facing_at(uv, at.w, view_direction, screen_size);
    vec3 shares = facing * facing / max(dot(facing, facing), 0.000001) + 0.001;
    shares = normalize(shares * shares);
    vec4 flow = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        vec2 place = i == 0 ? at.zy : i == 1 ? at.xz : at.xy;
        float share = i == 0 ? shares.x : i == 1 ? shares.y : shares.z;
        flow.yw += steady_grain(place * 0.7, at.w).ga * share;
    }
    flow.zx = texture(paper_map, limn_on_page(uv, screen_size) * 0.4 + 0.3).ga - 0.5;
    return flow;
}

// The same, with the pigment's fine grain added to y and w. That is coarser on a surface seen at a
// slant, or it would blur away.
vec4 pass_grain(vec2 uv, vec3 camera_up, vec3 view_direction, vec2 screen_size) { // size 540 rows
    vec4 at = anchor(uv, camera_up, view_direction);
    vec3 facing = facing_at(uv, at.w, view_direction, screen_size);
    // The planes' claims are uneven, so that rounding does not choose on a slope of 45 degrees.
    vec2 place = facing.y * 1.3 > max(facing.x, facing.z) ? at.xz : facing.x > facing.z * 1.1 ? at.zy : at.xy;
    float slant = clamp(length(facing), 1.0, 6.0);
    float grain = steady_grain(place * 1.2, at.w * inversesqrt(slant)).r;
    return texture(pass_flow, uv) + grain * vec4(0.0, -0.77, 0.0, 0.15 * paper);
}

// Straight colour, on a scale that is even to the eye.
vec4 pass_sketch(vec2 uv, vec2 screen_size) { // size 432 rows
    // Edges stray with the paper: noise that followed the scene would tear at every silhouette.
    vec2 stray = (texture(paper_map, limn_on_page(uv, screen_size) * 0.45).ga - 0.5) * (0.02 * wobble);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        vec4 seen = limn_scene_color(uv + limn_span(stray + limn_spoke(i * 2, 0.25) * 0.0012, screen_size));
        sum += vec4(clamp(seen.rgb, 0.0, 1.0), seen.a);
    }
    return vec4(pow(sum.rgb / max(sum.a, 0.0001), vec3(0.4)), sum.a / 3.0);
}

vec4 pass_fine(vec2 uv, vec2 screen_size) { // size 432 rows
    vec4 own = texture(pass_sketch, uv);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum = merge(sum, own, texture(pass_sketch, uv + limn_span(limn_spoke(i, 0.0), screen_size) * 0.004));
    }
    return finish(sum, own);
}

vec4 pass_broad(vec2 uv, vec2 screen_size) { // size 432 rows
    vec4 own = texture(pass_fine, uv);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum = merge(sum, own, texture(pass_fine, uv + limn_span(limn_spoke(i, 0.5), screen_size) * (0.004 + 0.012 * simplify)));
    }
    return finish(sum, own);
}

// The colours around a point, with no regard for edges.
vec4 pass_around(vec2 uv, vec2 screen_size) { // size 144 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 12; i++) {
        vec2 away = i < 6 ? limn_spoke(i, 0.0) * 0.004 : limn_spoke(i, 0.5) * 0.009;
        vec4 other = texture(pass_broad, uv + limn_span(away, screen_size));
        sum += vec4(other.rgb, 1.0) * (other.a + 0.0001);
    }
    return sum / sum.a;
}

float wetness(vec4 flow) {
    return smoothstep(0.0, 0.2, flow.x + (bleeding * 0.45 - 0.29)) * min(bleeding * 4.0, 1.0);
}

// The paint, with dark rims where its washes end. Alpha is how much darker its surroundings are.
vec4 pass_paint(vec2 uv, vec2 screen_size) { // size 432 rows
    // Merging squares edges off into steps, which these two reads round again.
    vec2 aside = limn_span(vec2(0.0011), screen_size);
    vec4 own = (texture(pass_broad, uv + aside) + texture(pass_broad, uv - aside)) * 0.5;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum = merge(sum, own, texture(pass_broad, uv + limn_span(limn_spoke(i, 0.25), screen_size) * 0.005));
    }
    vec3 wash = finish(sum, own).rgb;
    vec4 flow = texture(pass_flow, uv);
    float wet = wetness(flow);
    vec3 contrast = texture(pass_around, uv).rgb - wash;
    float rim = smoothstep(0.0, 0.07, max(contrast.r, max(contrast.g, contrast.b))) * (1.0 - wet);

    // In wet places the darker colour runs out into the lighter, in feathers.
    if (wet > 0.0) {
        vec4 sheet = textureLod(paper_map, limn_on_page(uv, screen_size) * PAPER_REPEATS, 0.0) - 0.5;
        vec2 run = (vec2(flow.z, flow.x - 0.1) * 0.05 + sheet.ag * 0.03) * (1.3 + sheet.b * 0.3);
        vec3 crept = textureLod(pass_around, uv + limn_span(run, screen_size), 0.0).rgb;
        wash = mix(wash, mix(crept, min(crept, wash), 0.7), wet * 0.8);
    }
    vec3 paint = pow(mix(DEEPEST, vec3(1.0), wash), vec3(1.0 + rim * (edge_darkening * 0.7)));
    return vec4(paint, -min(contrast.r, min(contrast.g, contrast.b)));
}

// Turns a smooth tone into layers that each end at a crisp edge, darker just inside it.
float layered(float tone, float rows) {
    float level = tone * washes;
    vec2 slope = vec2(dFdx(level), dFdy(level));
    float inside = fract(level) * inversesqrt(dot(slope, slope) + 0.0000000001);
    float rim = exp2(inside * (-330.0 / rows));
    return (floor(level) - 0.5 + min(inside, 1.0) * (1.0 + rim * (edge_darkening * 0.55))) * (1.0 / washes);
}

// Scales the paint toward the picture's ragged border, where it pools and then ends.
float inside_border(vec2 uv, vec4 sheet, vec2 size) {
    vec2 margin = limn_on_page(0.5 - abs(uv - 0.5), size);
    float within = min(margin.x, margin.y) - border * (1.0 + sheet.g * 0.5 + sheet.r * 0.25);
    return limn_crisp(within) * (1.0 + edge_darkening * 0.5 * exp2(-max(within, 0.0) * 250.0));
}

void screen(vec2 uv, vec2 screen_size, float alpha, inout vec3 color) {
    vec4 sheet = texture(paper_map, limn_on_page(uv, screen_size) * PAPER_REPEATS) - 0.5;
    vec4 flow = texture(pass_grain, uv);
    vec4 paint = texture(pass_paint, uv + (sheet.ga + sheet.r * 0.5) * limn_span(vec2(0.004 * wobble), screen_size));
    float wet = wetness(flow);

    float tone = dot(1.0 - paint.rgb, vec3(0.3, 0.5, 0.2) / (1.0 - DEEPEST));
    float laid = max(layered(max(tone + flow.w * 0.15 + 0.02, 0.0), screen_size.y), 0.0);
    float layers = mix(1.0, (laid + 0.03) / (tone + 0.03), clamp(0.2 + tone * 1.5, 0.0, 1.0) * (1.0 - wet * 0.8));
    float amount = layers * (1.0 + granulation * (1.1 - tone * 0.6) * (flow.y * 1.1 - sheet.r * (0.5 * paper)));

    // Neighbouring washes are kept from touching by slivers of bare paper.
    float sliver = clamp(paint.a * (0.25 - flow.z * 3.0 + sheet.r * 0.8) * 80.0 - 4.1, 0.0, 1.0) * (1.0 - wet);
    // A brush skips the paper's peaks where it carries little water.
    float skip = clamp((sheet.r - flow.x * 0.5 - tone * 0.12) * 20.0 - 7.3, 0.0, 1.0);
    amount *= 1.0 - max(skip, sliver) * (0.9 * min(paper, 1.0));
    if (border > 0.0) {
        amount *= inside_border(uv, sheet, screen_size);
    }

    vec3 through = pow(paint.rgb, vec3(max(amount, 0.0) * (2.6 - 1.56 * dilution)));
    float relief = (dFdx(sheet.r) + dFdy(sheet.r) * sign(dFdy(uv.y))) * min(screen_size.y * 0.001, 2.0);
    color = paper_color * through * (1.0 + relief * 0.2 * paper) * alpha;
}
