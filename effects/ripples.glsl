// Makes any surface a fluid: the wind ruffles it, and rings spread from gusts and footsteps.
// List it before `water` or `refract`, which bend light by the normal that it leaves.

uniform float ripple_wavelength = 1.0; // 0.1..10: Scales the rings' spacing, and how far they go.
uniform float wind_wavelength = 1.0;   // 0.1..10: Scales the wind's waves.
uniform float speed = 1.0;             // 0.1..10: Faster waves are longer, and rings go further.
uniform float radius = 1.0;            // 0..10: Scales how far rings go, but not how long they last.
uniform float strength = 1.0;          // 0..4: Scales every slope.
uniform float distortion = 0.05;       // 0..1: How far a slope of 1 shifts the textures, in repeats.
uniform float shading = 1.0;           // 0..4: Lightens, darkens and silvers slopes, so that they show in any light.
uniform float ripple_falloff = 50.0;   // 0.1..10000 m: No rings are drawn further from the camera.
uniform float wind_falloff = 100.0;    // 0.1..10000 m: Nor the wind's waves further than this.
uniform bool ripple_follows_fog = true; // Where there is fog, its reach replaces ripple_falloff.
uniform bool wind_follows_fog = true;   // Where there is fog, its reach replaces wind_falloff.
const bool steady_wind = true;         // Off leaves only gusts. `water` has wind waves of its own.
uniform sampler2D wave_map;            // builtin:wind_waves: A band of waves, as slopes at two times.

// A short train of rings runs out to the gust's edge, its crests overtaking it as real ones do.
// A broad gust also drags a patch of ruffled water along.
void gust(vec3 world_position, vec3 normal, vec3 gust_position, float gust_age, float gust_radius,
          float gust_strength, inout vec3 my_rings, inout float my_ruffle, inout float my_spacing) {
    vec3 away = world_position - gust_position;
    float above = max(-away.y, 0.0) / gust_radius;
    away = abs(normal.y) > 0.35 ? vec3(away.x, 0.0, away.z) : away;
    float widest = gust_radius * max(radius * ripple_wavelength * limn_peak(speed), 1.0);
    if (dot(away, away) > widest * widest) {
        return;
    }
    float apart = length(away);
    float felt = gust_strength * max(1.0 - 3.0 * above, 0.0);

    float out_by = apart / gust_radius;
    float passed = clamp(2.0 * gust_age - out_by, 0.0, 1.0);
    my_ruffle += abs(felt) * passed * (1.0 - passed) * max(1.0 - out_by * out_by, 0.0) * clamp(gust_radius - 2.0, 0.0, 4.0);

    float wavelength = 0.15 * sqrt(gust_radius) * (ripple_wavelength * limn_peak(speed));
    float front = 1.7 * gust_age / (gust_age + 0.7) * gust_radius * (radius * ripple_wavelength * limn_peak(speed));
    float crests = (front - apart) / wavelength;
    if (crests > 0.0 && crests < 2.0 + 4.0 * gust_age) {
        float train = crests / (2.0 + 4.0 * gust_age);
        float height = train * (1.0 - train) * (1.0 - train) * (1.0 - gust_age) * felt * inversesqrt(gust_radius);
        my_rings += away * (height * sin(LIMN_TAU * (crests + 3.0 * gust_age)) / (apart + 0.3 * wavelength));
        my_spacing = max(my_spacing, wavelength);
    }
}

float nearness(float away, float falloff, bool follows_fog, float fog) {
    return clamp(2.0 - away * (2.0 / (follows_fog && fog > 0.0 ? fog : falloff)), 0.0, 1.0);
}

// It picks its own mipmap for a pixel `blur` metres wide, so that it can be read in a branch.
vec2 band(vec2 point, vec2 way, float wavelength, float blur) {
    float metres = wavelength * wind_wavelength * limn_peak(speed);
    float level = log2(max(blur * (limn_texture_size(wave_map).x / (11.0 * metres)), 1.0));
    vec4 texel = textureLod(wave_map, limn_along(point, way / (11.0 * metres)), level);
    return limn_along(limn_band_slope(texel, limn_phase(0.75 * speed / sqrt(metres)), 1.0), way * vec2(1.0, -1.0));
}

vec3 wind_slope(vec3 point, vec3 facing, vec3 wind, vec3 wind_direction, float ruffle, float blur) {
    vec2 at = limn_water_point(point, facing);
    vec2 way = normalize(wind_direction.xz + vec2(0.00001, 0.0));
    float force = steady_wind ? length(wind) / (length(wind) + 3.0) : 0.0;
    vec2 slope = band(at, limn_along(way, vec2(0.96, 0.28)), 0.23, blur) * (0.22 * force + 0.11 * min(ruffle, 1.0));
    if (steady_wind) {
        slope += band(at, limn_along(way, vec2(0.96, -0.28)), 1.0, blur) * (0.2 * force);
    }
    return limn_water_slope(slope, facing);
}

// Rings fade before they are too fine for the pixels.
vec3 slope_at(vec3 point, vec3 facing, vec3 eye, float away, float pixel, vec3 wind,
              vec3 wind_direction, float fog, vec3 rings, float spacing, float ruffle) {
    float blur = pixel / (abs(dot(eye, facing)) + 0.01);
    float sharp = clamp(0.4 * spacing / max(blur, 0.000001) - 0.5, 0.0, 1.0);
    vec3 slope = rings * (sharp * nearness(away, ripple_falloff, ripple_follows_fog, fog) * (8.0 * strength));
    if (steady_wind || ruffle > 0.0) {
        slope += wind_slope(point, facing, wind, wind_direction, ruffle, blur) * (nearness(away, wind_falloff, wind_follows_fog, fog) * strength);
    }
    return slope;
}

void warp(vec3 world_position, vec3 geometry_normal, vec3 tangent, vec3 bitangent,
          vec3 view_direction, float view_distance, float pixel_size, vec3 wind, vec3 wind_direction,
          float fog_reach, vec3 my_rings, float my_spacing, float my_ruffle, inout vec2 uv) {
    if (!steady_wind && my_spacing + my_ruffle <= 0.0) {
        return;
    }
    vec3 slope = slope_at(world_position, geometry_normal, view_direction, view_distance, pixel_size,
                          wind, wind_direction, fog_reach, my_rings, my_spacing, my_ruffle);
    uv += vec2(dot(slope, tangent), -dot(slope, bitangent)) * distortion;
}

void surface(vec3 world_position, vec3 geometry_normal, vec3 view_direction, float view_distance,
             float pixel_size, vec3 wind, vec3 wind_direction, float fog_reach, vec3 my_rings,
             float my_spacing, float my_ruffle, inout vec3 normal, inout vec3 albedo) {
    if (!steady_wind && my_spacing + my_ruffle <= 0.0) {
        return;
    }
    vec3 slope = slope_at(world_position, geometry_normal, view_direction, view_distance, pixel_size,
                          wind, wind_direction, fog_reach, my_rings, my_spacing, my_ruffle);
    slope -= normal * dot(normal, slope);
    normal = normalize(normal - slope);
    // The steepest slopes catch a pale sheen, which shows on the busiest texture.
    float lit = dot(slope, vec3(-1.0, -1.2, -1.3) * shading);
    float sheen = clamp(lit * 2.0 - 0.5, 0.0, 1.0);
    albedo = mix(albedo * clamp(1.0 + lit, 0.35, 1.6), vec3(0.85, 0.92, 1.0), 0.4 * sheen * sheen);
}
