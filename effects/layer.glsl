// Lays a second texture over the albedo: moss, snow, a wet shore, or a detail texture.

uniform sampler2D map;            // color channel albedo: The texture; its alpha masks it. Moss by default.
uniform vec3 color = vec3(1.0);   // color: Multiplies the map. Given alone, it is the whole layer.
uniform vec2 scale = vec2(1.0);   // 0.001..1000: Repeats of the map for each of the material's.
const int mode = 0;               // mix|add|detail: `detail` multiplies, and mid grey changes nothing.
uniform float amount = 1.0;       // 0..1: Scales the mask.
const int mask = 0;               // map|vertex_color|height|slope: What says where the layer lies.
uniform sampler2D mask_map;       // A mask, laid once over the mesh. It multiplies any other kind.
const int component = 0;          // red|green|blue|alpha: The part of the mask or vertex colour to read.
const bool keep_tint = false;     // A vertex colour that masks goes on tinting, or masks a later layer.
uniform float from = 0.0;         // -10000..10000: There is none at this value, height in metres, or slope in degrees.
uniform float to = 1.0;           // -10000..10000: It is whole at this one, which may be the lower. 45 for a slope.
uniform float ragged = 0.0;       // 0..1: Breaks up the edge with noise.
uniform float roughness_ = 0.8;   // 0..1: The layer's roughness, if it is given.
uniform sampler2D edge_map;       // builtin:noise: The noise that makes the edge ragged.

vec4 generate_map(vec2 uv) { // size 256x256 color
    float tufts = limn_fractal_tiled(uv * 24.0, vec2(24.0), 3.0, 0.8);
    float cover = limn_fractal_tiled(uv * 3.0, vec2(3.0), 9.0, 0.62) + 0.2 * tufts;
    return vec4(mix(vec3(0.015, 0.04, 0.006), vec3(0.17, 0.26, 0.035), tufts), smoothstep(0.58, 0.68, cover));
}

float part(vec4 value) {
    return component == COMPONENT_RED ? value.r : component == COMPONENT_GREEN ? value.g : component == COMPONENT_BLUE ? value.b : value.a;
}

void vertex(inout vec4 vertex_color, inout float my_paint) {
    if (mask == MASK_VERTEX_COLOR) {
        my_paint = part(vertex_color);
        if (!keep_tint) {
            vertex_color = component == COMPONENT_ALPHA ? vec4(vertex_color.rgb, 1.0) : vec4(vec3(1.0), vertex_color.a);
        }
    }
}

void surface(vec2 uv, vec2 mesh_uv, vec3 world_position, vec3 geometry_normal, float my_paint,
             inout vec3 albedo, inout float roughness) {
    float painted = limn_given(mask_map) ? part(texture(mask_map, mesh_uv)) : 1.0;
    float value = mask == MASK_MAP ? painted : mask == MASK_VERTEX_COLOR ? my_paint : world_position.y;
    if (mask == MASK_SLOPE) {
        value = degrees(acos(clamp(geometry_normal.y, -1.0, 1.0)));
    }
    float span = (mask == MASK_SLOPE && !limn_given(to) ? 45.0 : to) - from;
    float cover = (value - from) * (1.0 / (abs(span) < 0.0001 ? 0.0001 : span));
    if (limn_given(ragged)) {
        // Further from the edge than this, no noise could change anything.
        float noise = 0.5;
        if (abs(cover - 0.5) < ragged + 0.5 / (1.0 + 3.0 * ragged)) {
            noise = texture(edge_map, uv * scale).r;
        }
        cover = 0.5 + (cover - 0.5 + (noise - 0.5) * (2.0 * ragged)) * (1.0 + 3.0 * ragged);
    }
    vec4 texel = limn_given(color) && !limn_given(map) ? vec4(1.0) : texture(map, uv * scale);
    cover = clamp(cover, 0.0, 1.0) * (mask == MASK_MAP ? 1.0 : painted) * texel.a * amount;

    // 0.2159 is the light of the stored value 128.
    vec3 paint = texel.rgb * color;
    albedo = mix(albedo, mode == MODE_MIX ? paint : mode == MODE_ADD ? albedo + paint : albedo * paint / 0.2159, cover);
    if (limn_given(roughness_)) {
        roughness = mix(roughness, roughness_, cover);
    }
}
