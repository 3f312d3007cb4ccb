// What a BaseMaterial3D adds to limn's base material. It is the first effect of each stack in 3D.
// Its parameters are named as Godot's properties, which they are copied from.

const bool orm = false;                  // It is an ORMMaterial3D.
const bool triplanar = false;            // The textures are projected along three axes.
const bool has_detail = false;           // It has a detail layer.
const bool grows = false;                // Vertices move along their normals.
const int fade = 0;                      // none|alpha|pixel|object: How it fades with distance.

uniform vec2 texels = vec2(1.0);                // The albedo texture's size.
uniform vec4 region = vec4(0.0, 0.0, 1.0, 1.0); // A sprite's frame, as shares of that texture.
uniform vec3 uv1_scale = vec3(1.0);
uniform vec3 uv1_offset = vec3(0.0);
uniform vec3 uv2_scale = vec3(1.0);
uniform vec3 uv2_offset = vec3(0.0);
uniform bool uv1_world_triplanar = false;
uniform float uv1_triplanar_sharpness = 1.0;
uniform float grow_amount = 0.0;

uniform sampler2D orm_texture;           // channel roughness: Occlusion, roughness and metal.
uniform float roughness_ = 1.0;
uniform sampler2D roughness_texture;     // channel roughness: Multiplies roughness.
uniform int roughness_texture_channel = 0;
uniform float metallic_ = 0.0;
uniform sampler2D metallic_texture;      // channel metallic: Multiplies metallic.
uniform int metallic_texture_channel = 0;
uniform float metallic_specular = 0.5;

uniform bool emission_enabled = false;
uniform vec3 emission_ = vec3(0.0);      // color: Light of its own.
uniform sampler2D emission_texture;      // color black channel emission: Is added to emission, or multiplies it.
uniform float emission_energy_multiplier = 1.0;
uniform int emission_operator = 0;
uniform bool emission_on_uv2 = false;

const bool has_ao = false;               // Ambient light is dimmed.
uniform sampler2D ao_texture;            // channel occlusion: Dims ambient light.
uniform int ao_texture_channel = 0;
uniform bool ao_on_uv2 = false;

uniform sampler2D detail_albedo;         // color: A second layer.
uniform sampler2D detail_mask;           // Where it shows.
uniform sampler2D detail_normal;         // flat channel normal: Its normal map.
uniform int detail_blend_mode = 0;
uniform int detail_uv_layer = 0;

uniform float distance_fade_min_distance = 0.0;
uniform float distance_fade_max_distance = 10.0;

float channel_of(vec4 texel, int channel) {
    vec4 chosen = 1.0 - min(abs(vec4(0.0, 1.0, 2.0, 3.0) - float(channel)), 1.0);
    return dot(texel, channel == 4 ? vec4(vec3(1.0 / 3.0), 0.0) : chosen);
}

void vertex(float is_sprite, vec3 local_position, mat3 object_axes, vec2 uv1, vec3 normal, inout vec3 world_position,
            inout vec2 uv, inout vec3 tangent, inout vec3 bitangent, inout vec2 sprite_size, inout vec4 sprite_region,
            inout vec2 my_uv2, inout vec3 my_place, inout vec3 my_shares) {
    sprite_size = max(texels * region.zw, 1.0);
    if (is_sprite > 0.5) {
        sprite_region = region;
    }
    if (has_ao || has_detail || limn_given(emission_texture)) {
        my_uv2 = uv1 * uv2_scale.xy + uv2_offset.xy;
    }
    if (triplanar) {
        vec3 facing = abs(uv1_world_triplanar ? normal : normalize(normal * object_axes));
        my_place = ((uv1_world_triplanar ? world_position : local_position) * uv1_scale + uv1_offset) * vec3(1.0, -1.0, 1.0);
        my_shares = pow(facing, vec3(uv1_triplanar_sharpness));
        my_shares /= my_shares.x + my_shares.y + my_shares.z;
        vec3 along = vec3(facing.y + facing.z, 0.0, -facing.x);
        vec3 across = vec3(0.0, facing.x + facing.z, -facing.y);
        tangent = normalize(uv1_world_triplanar ? along : object_axes * along);
        bitangent = normalize(uv1_world_triplanar ? across : object_axes * across);
        uv = vec2(0.0);
    } else {
        uv = uv * uv1_scale.xy + uv1_offset.xy;
    }
    if (grows) {
        world_position += normal * (grow_amount * length(object_axes[1]));
    }
}

// On a triplanar surface, uv is only what the stack's warps have added.
vec4 lookup(vec2 uv, vec3 my_place, vec3 my_shares) {
    if (triplanar) {
        return limn_next(uv + my_place.xy) * my_shares.z + limn_next(uv + my_place.xz) * my_shares.y +
               limn_next(uv + vec2(-my_place.z, my_place.y)) * my_shares.x;
    }
    return limn_next(uv);
}

vec3 detailed(vec3 under, vec3 over) {
    if (detail_blend_mode == 0) {
        return over;
    }
    return detail_blend_mode == 3 ? under * over : under + (detail_blend_mode == 1 ? over : -over);
}

void surface(vec2 uv, vec2 my_uv2, vec3 tangent, vec3 bitangent, vec3 geometry_normal, float view_distance,
             vec3 object_position, vec3 camera_position, vec2 screen_uv, vec2 screen_size, inout vec3 albedo,
             inout float alpha, inout float coverage, inout vec3 normal, inout float roughness, inout float metallic,
             inout vec3 specularity, inout vec3 emission, inout vec3 ambient_scale) {
    if (orm) {
        vec3 all_three = texture(orm_texture, uv).rgb;
        roughness = all_three.g;
        metallic = all_three.b;
        if (has_ao) {
            ambient_scale = vec3(all_three.r);
        }
    } else {
        roughness = roughness_ * (limn_given(roughness_texture) ? channel_of(texture(roughness_texture, uv), roughness_texture_channel) : 1.0);
        metallic = metallic_ * (limn_given(metallic_texture) ? channel_of(texture(metallic_texture, uv), metallic_texture_channel) : 1.0);
        specularity = vec3(4.0 * metallic_specular * metallic_specular);
        if (has_ao) {
            ambient_scale = vec3(channel_of(texture(ao_texture, ao_on_uv2 ? my_uv2 : uv), ao_texture_channel));
        }
    }

    vec3 glow = vec3(0.0);
    if (limn_given(emission_texture)) {
        glow = texture(emission_texture, emission_on_uv2 ? my_uv2 : uv).rgb;
    }
    emission = (emission_operator == 0 ? emission_ + glow : emission_ * glow) * (emission_enabled ? emission_energy_multiplier : 0.0);

    if (has_detail) {
        vec2 at = detail_uv_layer == 1 ? my_uv2 : uv;
        vec4 over = texture(detail_albedo, at);
        float share = over.a * texture(detail_mask, uv).r;
        vec2 slope = texture(detail_normal, at).xy * 2.0 - 1.0;
        vec3 bumped = tangent * slope.x + bitangent * slope.y + geometry_normal * sqrt(max(1.0 - dot(slope, slope), 0.0));
        albedo = mix(albedo, detailed(albedo, over.rgb), share);
        normal = normalize(mix(normal, bumped, share));
    }

    if (fade != FADE_NONE) {
        float away = fade == FADE_OBJECT ? distance(object_position, camera_position) : view_distance;
        float along = clamp((away - distance_fade_min_distance) / (distance_fade_max_distance - distance_fade_min_distance), 0.0, 1.0);
        float shown = smoothstep(0.0, 1.0, along);
        if (fade == FADE_ALPHA) {
            alpha *= shown;
        } else {
            coverage *= step(fract(dot(floor(screen_uv * screen_size), vec2(0.754878, 0.56984))) * 0.998 + 0.001, shown);
        }
    }
}
