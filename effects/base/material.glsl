// The surface that every material starts with: glTF's metallic-roughness model.

uniform vec4 albedo_ = vec4(1.0);        // color: The surface's colour, and its opacity.
uniform sampler2D albedo_map;            // color channel albedo: Multiplies albedo, with its alpha.
uniform float alpha_ = 1.0;              // 0..1 switch: Opacity. Setting it makes the blend alpha.
uniform sampler2D alpha_map;             // channel alpha: Its red multiplies the opacity.
uniform float alpha_cutoff_ = 0.5;       // 0..1: The opacity below which a cutout is dropped.
uniform sampler2D normal_map;            // flat channel normal: A tangent-space normal map.
uniform float normal_strength = 1.0;     // -8..8: Scales the normal map's slopes.
const int normal_y = 0;                  // up|down: The way its green points: OpenGL's or DirectX's.
const bool normal_xy = false;            // The normal map holds only x and y.
uniform float roughness_ = 0.8;          // 0..1: 0 is a mirror, 1 is matte. With a map it starts at 1.
uniform sampler2D roughness_map;         // channel roughness: Its green multiplies roughness.
uniform float metallic_ = 0.0;           // 0..1: 1 for metal. With a map it starts at 1.
uniform sampler2D metallic_map;          // channel metallic: Its blue multiplies metallic.
uniform float specular_ = 1.0;           // 0..25: A non-metal's reflection: 1 is 4%, 0 is none.
uniform vec3 specular_color = vec3(1.0); // color: Tints a non-metal's reflection.
uniform sampler2D specular_map;          // channel specular: Multiplies specular.
uniform vec3 emission_ = vec3(0.0);      // color: Light of its own. With a map it starts white.
uniform sampler2D emission_map;          // color channel emission: Multiplies emission.
uniform float emission_strength = 1.0;   // 0..10000: Multiplies emission.
uniform sampler2D occlusion_map;         // channel occlusion: Its red dims ambient light.
uniform float occlusion_strength = 1.0;  // 0..1: How much of the occlusion map applies.
uniform vec3 sheen_ = vec3(0.0);         // color: The rim light of cloth.
uniform float sheen_roughness_ = 0.5;    // 0..1: How far the sheen spreads from the rim.
uniform vec2 uv_scale = vec2(1.0);       // switch: Repeats of the textures across the mesh.
uniform vec2 uv_offset = vec2(0.0);      // switch: Is added to the scaled texture coordinates.
uniform float soft = 0.0;                // 0..100 m switch: A blended surface fades this near to geometry.
uniform vec4 region = vec4(0.0);         // 0..65536 switch: A sprite's frame in its atlas: left, top, width
                                         // and height, in texels. Setting it makes the material `2d`.

void vertex(inout vec2 uv, inout vec3 tangent, inout vec3 bitangent, inout vec2 sprite_size, inout vec4 sprite_region) {
    if (limn_given(region)) {
        sprite_region = region / sprite_size.xyxy;
        sprite_size = max(region.zw, 1.0);
    }
    if (limn_given(uv_scale) || limn_given(uv_offset)) {
        uv = uv * uv_scale + uv_offset;
    }
    if (limn_given(uv_scale) && limn_given(normal_map)) {
        tangent *= uv_scale.x < 0.0 ? -1.0 : 1.0;
        bitangent *= uv_scale.y < 0.0 ? -1.0 : 1.0;
    }
}

float within_frame(vec2 uv) {
    return step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
}

// How far inside its frame a sprite's reads must stay, and then their mipmap. From afar a read
// takes in many texels, and must keep further from its neighbours.
vec3 read_limits(vec2 mesh_uv, vec2 sprite_size, vec4 sprite_region) {
    vec2 across = dFdx(mesh_uv) * sprite_size;
    vec2 down = dFdy(mesh_uv) * sprite_size;
    float squared = max(max(dot(across, across), dot(down, down)) * 0.998, 1.0);
    float span = sqrt(squared);
    float further = sprite_region.z * sprite_region.w < 0.999 ? min(64.0 * span - 64.0, 3.0 * span) : 0.0;
    return vec3(min((0.5 + further) / sprite_size, 0.5), 0.5 * log2(squared));
}

// This is the innermost lookup. It keeps a sprite's reads within its own frame. It takes no slopes,
// so an effect may skip reads in some pixels and not in others.
vec4 lookup(vec2 uv, float is_sprite, vec4 sprite_region, vec3 my_limits) {
    if (is_sprite > 0.5) {
        vec2 kept = clamp(uv, my_limits.xy, 1.0 - my_limits.xy);
        vec4 texel = limn_next(sprite_region.xy + kept * sprite_region.zw, my_limits.z);
        return vec4(texel.rgb, texel.a * within_frame(uv));
    }
    return limn_next(uv);
}

void surface(vec2 uv, vec2 mesh_uv, float is_sprite, vec2 sprite_size, vec4 sprite_region, vec4 vertex_color,
             vec3 tangent, vec3 bitangent, float scene_depth, float view_depth, inout vec3 albedo, inout float alpha,
             inout float alpha_cutoff, inout vec3 normal, inout float roughness, inout float metallic,
             inout vec3 specularity, inout vec3 emission, inout vec3 ambient_scale, inout vec3 sheen,
             inout float sheen_roughness, inout float object_alpha, inout vec3 my_limits) {
    if (is_sprite > 0.5) {
        my_limits = read_limits(mesh_uv, sprite_size, sprite_region);
    }
    vec4 base = albedo_ * texture(albedo_map, uv) * vertex_color;
    albedo = base.rgb;
    alpha = base.a * (alpha_ * texture(alpha_map, uv).r);
    if (is_sprite > 0.5 && !limn_given(albedo_map)) {
        alpha *= within_frame(uv);
    }
    if (is_sprite > 0.5) {
        object_alpha = albedo_.a * vertex_color.a * alpha_;
    }
    alpha_cutoff = alpha_cutoff_;
    if (limn_given(soft)) {
        alpha *= clamp((scene_depth - view_depth) * (1.0 / max(soft, 0.0001)), 0.0, 1.0);
    }

    if (limn_given(normal_map)) {
        vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
        if (normal_xy) {
            bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
        }
        bump.xy *= vec2(1.0, normal_y == NORMAL_Y_UP ? 1.0 : -1.0) * normal_strength;
        bump.xy = limn_unwarp_slope(normal_map, uv, bump.xy);
        normal = normalize(tangent * bump.x + bitangent * bump.y + normal * max(bump.z, 0.001));
    }

    bool only_roughness_map = limn_given(roughness_map) && !limn_given(roughness_);
    roughness = (only_roughness_map ? 1.0 : roughness_) * texture(roughness_map, uv).g;
    if (limn_given(metallic_) || limn_given(metallic_map)) {
        metallic = (limn_given(metallic_) ? metallic_ : 1.0) * texture(metallic_map, uv).b;
    }
    if (limn_given(specular_) || limn_given(specular_color) || limn_given(specular_map)) {
        specularity = specular_ * specular_color * texture(specular_map, uv).rgb;
    }
    if (limn_given(emission_) || limn_given(emission_map)) {
        vec3 glow = (limn_given(emission_) ? emission_ : vec3(1.0)) * emission_strength;
        emission = glow * texture(emission_map, uv).rgb;
    }
    if (limn_given(occlusion_map)) {
        ambient_scale = vec3(mix(1.0, texture(occlusion_map, uv).r, occlusion_strength));
    }
    if (limn_given(sheen_)) {
        sheen = sheen_;
        sheen_roughness = sheen_roughness_;
    }
}
