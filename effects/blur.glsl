// Puts a texture or the picture out of focus.

uniform float radius = 4.0; // 0..64: In pixels or texels. Unset, it suits the picture: 3 at 48 rows, 13 at 1080.
uniform float amount = 1.0; // 0..4: Scales the radius. At 0 the picture is as it was.

const float GOLDEN_ANGLE = 2.399963;
const int READS = 4;      // along each arm
const float POOLED = 9.0; // pixels of radius

float radius_in(float height) {
    return (limn_given(radius) ? radius : 0.4 * sqrt(height)) * amount;
}

void vertex(vec2 sprite_size, inout vec2 margin) {
    margin += radius_in(sprite_size.y);
}

// One of the points along a spiral arm. Four such arms, a quarter turn apart, cover a disc.
vec2 on_arm(int index) {
    float angle = 0.25 * GOLDEN_ANGLE * float(index);
    return vec2(cos(angle), sin(angle)) * pow((float(index) + 0.5) / float(READS), 0.62);
}

// The sum over the 2x2 pixels that a GPU shades together. `odd` is 0 or 1 by column and by row.
vec4 with_neighbours(vec4 own, vec2 odd) {
    vec2 toward = vec2(dFdx(odd.x), dFdy(odd.y)) * (1.0 - 2.0 * odd);
    vec4 pair = 2.0 * own + dFdx(own) * toward.x;
    return 2.0 * pair + dFdy(pair) * toward.y;
}

// A mesh reads a coarse mipmap a few times. A sprite cannot, since that would hold its neighbours.
vec4 lookup(vec2 uv, vec2 mesh_uv, vec2 sprite_size, float is_sprite, vec2 screen_uv, vec2 screen_size) {
    vec2 reach = radius_in(sprite_size.y) / sprite_size;
    vec4 sum = vec4(0.0);
    if (is_sprite < 0.5) {
        float level = limn_mipmap_for(uv, sprite_size, 0.6 * radius_in(sprite_size.y));
        for (int i = 0; i < 5; i++) {
            sum += limn_weighted(limn_next(uv + vec2(cos(1.256637 * float(i)), sin(1.256637 * float(i))) * 0.55 * reach, level));
        }
        return limn_unweighted(sum, 5.0);
    }
    // Where the blur is many pixels wide, each of four pixels reads one arm and they pool them.
    // That needs a GPU that gives each row of pixels its own slope.
    vec2 block = floor(screen_uv * (0.5 * screen_size));
    vec2 odd = step(0.5, screen_uv * (0.5 * screen_size) - block);
    bool pools = abs(dFdy(dFdx(odd.x * odd.y))) > 0.5 && reach.y > POOLED * fwidth(mesh_uv.y);
    // Reads that are far apart would show as ghosts, so there each block turns them its own way.
    float turn = radius_in(sprite_size.y) > 6.0 ? dot(block, 0.25 * LIMN_TAU * vec2(0.7548777, 0.5698403)) : 0.0;
    vec2 way = limn_along(odd - 0.5, sqrt(2.0) * vec2(cos(turn), sin(turn)));
    for (int arm = 0; arm < 4; arm++) {
        for (int i = 0; i < READS; i++) {
            sum += limn_weighted(limn_next(uv + limn_along(on_arm(i), way) * reach));
        }
        if (pools) break;
        way = vec2(-way.y, way.x);
    }
    vec4 pooled = with_neighbours(pools ? sum : 0.25 * sum, odd);
    return limn_unweighted(pools ? pooled : sum, 4.0 * float(READS));
}

// One of six reads in a ring. Three rings of growing size, one after another, come close to a bell curve.
vec2 in_ring(vec2 uv, int index, float turn, float share, vec2 size) {
    return uv + limn_spoke(index, turn) * (share * radius_in(size.y)) / size;
}

vec4 pass_small(vec2 uv, vec2 screen_size) { // size 1/4
    vec2 arm = vec2(1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        sum += limn_scene_color(uv + arm / screen_size);
        arm = vec2(-arm.y, arm.x);
    }
    return sum / 4.0;
}

vec4 pass_near(vec2 uv, vec2 screen_size) { // size 1/4
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_small, in_ring(uv, i, 0.0, 0.16, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_middle(vec2 uv, vec2 screen_size) { // size 1/4
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_near, in_ring(uv, i, 0.5, 0.35, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_far(vec2 uv, vec2 screen_size) { // size 1/4
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_middle, in_ring(uv, i, 0.25, 0.52, screen_size));
    }
    return sum / 6.0;
}

// The passes alone blur by about 6 pixels, so a smaller radius fades toward the sharp picture.
void screen(vec2 uv, vec2 screen_size, inout vec3 color, inout float alpha) {
    vec4 blurred = mix(vec4(color, alpha), texture(pass_far, uv), min(radius_in(screen_size.y) / 5.0, 1.0));
    color = blurred.rgb;
    alpha = blurred.a;
}
