// Water: it bends and dims what lies under it, mirrors the sky and the scene, glints, and foams at
// shores and crests. From below it is a haze, with the surface overhead.
// List it after effects that change the normal.
// material: liquid double_sided shadows=false

const int style = 0;               // realistic|stylised: Stylised water has bands of colour and drawn foam.
uniform vec3 color_ = vec3(0.008, 0.05, 0.06); // color: Deep water's colour. The shallows take its hue.
uniform float clarity = 2.5;       // 0.01..200 m: The depth at which the bed is nearly lost.
uniform float foam = 0.5;          // 0..1: How much foam there is at shores and crests.
uniform float reflection_ = 1.0;   // 0..4: Scales the reflection; 1 is real water's.
uniform float refraction = 1.0;    // 0..4: How far waves shift what lies under them.
uniform float glint = 1.0;         // 0..10: The brightness of the sun's and lamps' highlights.
uniform float chop = 1.0;          // 0..5: The steepness of the small waves, which grow with the wind.
uniform float scale = 1.0;         // 0.05..50: The size of the small waves and the foam.
uniform float speed = 1.0;         // 0..5: How fast they move.
uniform float shore = 0.2;         // 0.001..20 m: Water shallower than this foams.
uniform float froth = 0.0;         // 0..1: Foam that floats on open water.
uniform vec3 foam_color = vec3(0.8, 0.86, 0.84); // color: The foam's colour.
uniform float own_light = 0.6;     // 0..4: Lights the water where there is no sun or ambient light, as in a map.
const int steps = 6;               // 0..32: Steps in the search for reflected objects; 0 mirrors only the sky.
const int space = 0;               // world|uv: Where wavelets and foam are laid. `uv` follows a river.
uniform sampler2D wave_map;        // builtin:wind_waves: The bands of small waves that run with the wind.
uniform sampler2D wavelet_map;     // builtin:wavelets channel normal: The band that `flow` carries along.
uniform sampler2D foam_map;        // builtin:foam channel albedo: Red is foam, and green its stylised lines.
uniform sampler2D patch_map;       // Broad noise in red and green, which varies the waves from place to place.

// It bends other textures' coordinates, where 8 bits would leave steps.
vec4 generate_patch_map(vec2 uv) { // size 128x128 16-bit
    return vec4(limn_noise_tiled(uv * 5.0, vec2(5.0), 1.0), limn_noise_tiled(uv * 5.0, vec2(5.0), 2.0), 0.0, 1.0);
}

// What a metre of water takes from each colour.
vec3 extinction() {
    vec3 hue = (color_ + 0.0001) / (max(color_.r, max(color_.g, color_.b)) + 0.0001);
    return (3.4 - 2.5 * sqrt(max(hue, 0.0))) / clarity;
}

// 1 in a scene whose light is all baked into its surfaces. A bright environment counts as a light,
// unless `own_light` was set.
float is_baked(vec3 sunlight, vec3 ambient) {
    if (dot(sunlight + ambient, vec3(1.0)) > 0.0) {
        return 0.0;
    }
    return limn_given(own_light) ? 1.0 : step(limn_environment(vec3(0.0, 1.0, 0.0), 1.0).g, 0.05);
}

vec2 band(vec2 point, vec2 way, float wavelength) {
    vec4 texel = texture(wave_map, limn_along(point, way) * (1.0 / (11.0 * wavelength * scale)));
    return limn_along(limn_band_slope(texel, limn_phase(0.62 * speed / sqrt(wavelength * scale))), way * vec2(1.0, -1.0));
}

// The finest waves that a pixel `blur` metres wide can show, so that there is detail at any distance.
// Two sizes an octave apart cross-fade, and die away before they could sparkle.
vec2 finest_band(vec2 point, float blur) {
    float octave = log2(max(blur * (55.0 / scale), 1.0));
    vec2 at = limn_along(point, vec2(0.6, 0.8)) * (exp2(-floor(octave)) * (1.0 / scale));
    vec4 texel = mix(textureLod(wave_map, at, 1.0), textureLod(wave_map, at * 0.5, 1.0), fract(octave));
    return limn_band_slope(texel, limn_phase(1.7 * speed / sqrt(scale))) / (1.0 + blur * (2.5 / scale));
}

// The slope of the two longer bands. No two bands share a tile's size or direction, and broad
// `patches` bend and calm them, so that no repeat shows.
vec2 long_waves(vec2 point, vec2 patches, vec3 downwind) {
    vec2 way = normalize(downwind.xz + vec2(0.00001, 0.0));
    return band(point + patches.yx * (3.0 * scale), limn_along(way, vec2(0.96, -0.28)), 2.9) * 0.7 +
           band(point + patches * (2.5 * scale), limn_along(way, vec2(0.94, 0.34)), 0.83) * (0.9 + patches.y);
}

vec2 short_waves(vec2 point, vec2 tile, float blur) {
    vec2 slope = limn_band_slope(texture(wavelet_map, tile), limn_phase(1.17 * speed / sqrt(scale)));
    return style == STYLE_STYLISED ? 0.5 * slope : slope + 0.85 * finest_band(point, blur);
}

// How far across the picture a ray is just past the view depth `there`, given that it has reached
// `depth` at `share`. Negative if it never gets there.
float share_at(float there, float share, float depth, float start_depth) {
    float strides = share * (there * 1.01 - start_depth) / max((depth - start_depth) * (1.01 - share), 0.000001);
    return strides > 0.0 ? 1.01 * strides / (1.0 + strides) : -1.0;
}

// Looks along a ray for something in the picture. Returns where, and how sure the find is.
// Steps are even across the picture, but stop short at the depth of whatever the last one saw,
// which is where the ray meets anything upright.
vec3 march(vec3 start, vec3 ray, float start_depth) {
    vec3 stride = ray * (start_depth + 0.5);
    float before = 0.0;
    float after = 0.7 / max(float(steps), 1.0);
    float overshoot = -1.0;
    vec3 at = vec3(0.0);
    for (int i = 0; i < steps; i++) {
        at = limn_project_ray(start, stride, after);
        float there = limn_scene_depth(at.xy);
        if (there < at.z && there > start_depth * 0.97) {
            overshoot = 1.0 - there / at.z;
            break;
        }
        if (abs(at.y - 0.5) > 0.5) {
            break;
        }
        float meeting = share_at(there, after, at.z, start_depth);
        float even = after + (1.0 - after) / max(float(steps - 1 - i), 1.0);
        before = after;
        after = there > at.z && meeting > 0.0 ? clamp(meeting, mix(after, even, 0.1), even) : even;
    }
    for (int i = 0; i < 3; i++) {
        if (overshoot < 0.015) {
            break;
        }
        // From a low eye, a far thing lies in the last sliver of the way, which halving would miss.
        float share = max(0.5 * (before + after), share_at(at.z * (1.0 - overshoot), after, at.z, start_depth));
        vec3 nearer = limn_project_ray(start, stride, share);
        float there = limn_scene_depth(nearer.xy);
        if (there < nearer.z && there > start_depth * 0.97) {
            after = share;
            at = nearer;
            overshoot = 1.0 - there / at.z;
        } else {
            before = share;
        }
    }
    vec2 inside = clamp((vec2(0.53, 0.5) - abs(at.xy - 0.5)) * vec2(33.0, 12.0), 0.0, 1.0);
    return vec3(at.xy, step(0.0, overshoot) * inside.x * inside.y * clamp(1.8 - 4.0 * overshoot, 0.0, 1.0));
}

// The share of the surface under foam. `blur` is a pixel's width in metres.
float foam_cover(vec2 tile, vec2 patches, float depth, float breaking, float blur) {
    vec2 pattern = texture(foam_map, tile).rg;
    float shallow = max(1.0 - depth * (1.0 / shore), 0.0);
    if (shallow + breaking + froth <= 0.0) {
        return 0.0;
    }
    float lap = sin(LIMN_TAU * (limn_phase(0.3 * speed) - 1.6 * shallow + 3.0 * patches.x));
    if (style == STYLE_STYLISED) {
        float soft = min(0.005 + blur * (0.5 / scale), 0.5);
        float edge = shallow + 0.12 * patches.y + 0.05 * pattern.g;
        float lines = max(edge - 1.0 + 0.4 * foam, min(edge - 0.15, 0.12 * (lap - 1.0) + 0.12 * foam * edge));
        float net = pattern.g - 1.05 + 0.3 * (breaking * foam + froth * (0.6 + 0.5 * patches.y));
        // The net is gone before enough of it is in view to show a repeat.
        float shown = min(8.0 * (froth + breaking), 1.0) * clamp(1.3 - blur * (24.0 / scale), 0.0, 1.0);
        return max(smoothstep(0.0, soft, lines) * min(8.0 * foam, 1.0),
                   0.5 * smoothstep(-2.0 * soft, 3.0 * soft, net) * shown);
    }
    float wanted = foam * (shallow * (0.85 + 0.25 * lap + patches.y) + breaking * (0.3 + breaking) * (1.0 + 2.2 * patches.y));
    wanted = clamp(wanted + froth * (0.5 + 0.6 * patches.x), 0.0, 0.75);
    // Lace on top, and a thin cloud of bubbles under it.
    return min(smoothstep(0.0, 0.55, pattern.r + wanted - 0.85) * min(wanted * 5.0, 1.0) + 0.25 * wanted * wanted, 1.0);
}

// Schlick's Fresnel with a power of 4, which keeps waves readable from above.
float fresnel(float facing) {
    float squared = (1.0 - facing) * (1.0 - facing);
    return 0.03 + 0.97 * squared * squared;
}

// Like max(x, 0), but it rounds the corner, and keeps a little of what varies below it.
float soft_positive(float x, float squared_radius) {
    return 0.5 * (x + sqrt(x * x + squared_radius));
}

// The light of each colour that is left after `path` metres.
vec3 surviving(float path) {
    float bands = path * (2.5 / clarity);
    float stepped = (floor(bands) + 0.5 + smoothstep(0.93, 1.0, fract(bands))) * (clarity / 2.5);
    return exp2(extinction() * -1.4427 * (style == STYLE_STYLISED ? stepped : path));
}

// A sun gives its own glints, so its disc in the sky is held back. A sky's clouds stop at white, and
// would be mirrored as grey stains unless given some of the brightness that real ones have.
vec3 sky_light(vec3 ray, float rough, vec3 sunlight) {
    vec3 sky = limn_environment(ray, 14.0 * rough * rough);
    sky += min(sky.r, sky.b) * min(sky.r, 1.0) * clamp(6.0 * ray.y - 0.6, 0.0, 1.0) * (vec3(0.7, 0.9, 1.3) * min(sunlight.g, 1.0));
    return min(sky, sunlight.g > 0.0 ? 1.0 + sunlight.g * 0.5 : 1000.0);
}

// Where the picture shows what is straight behind the surface, and its view depth. On the smoothed
// edge of something in front, the pixel itself does not, so the furthest of its neighbours stands in.
vec3 straight_behind(vec3 here, vec2 pixel, float nearest) {
    vec3 best = here;
    if (here.z < nearest) {
        for (int i = 0; i < 4; i++) {
            vec2 at = here.xy + pixel * vec2(i < 2 ? 1.0 : -1.0, i == 0 || i == 2 ? 1.0 : -1.0);
            float there = limn_scene_depth(at);
            best = there > best.z ? vec3(at, there) : best;
        }
    }
    return best;
}

// The picture at `point`, and then its view depth, unless something in front of the surface hides it.
vec4 refracted(vec3 point, vec3 straight, vec2 pixel, float surface_depth) {
    vec2 bent = limn_project(point).xy;
    float bed = limn_nearest_depth(bent, pixel);
    bool hidden = bed < surface_depth;
    return vec4(limn_scene_color(hidden ? straight.xy : bent).rgb, hidden ? max(straight.z, surface_depth) : bed);
}

void surface(vec3 world_position, vec3 rest_position, vec2 uv, vec3 geometry_normal, float front_facing,
             vec3 view_direction, float view_distance, float view_depth, float scene_depth,
             float pixel_size, vec2 screen_uv, vec2 screen_size, vec3 camera_forward, vec3 camera_up,
             float crest, vec3 wind, vec3 wind_direction, vec3 sun_direction, vec3 sun_color,
             vec3 ambient_color, float fog_reach, inout vec3 normal, inout vec3 albedo,
             inout vec3 emission, inout vec3 specularity, inout vec3 baked_light, inout vec3 behind,
             inout float see_through, inout float my_spread, inout float my_gloss, inout vec3 my_glow) {
    bool above = front_facing > 0.5;
    float baked = is_baked(sun_color, ambient_color);
    vec3 calm = abs(geometry_normal.y) > 0.35 ? vec3(0.0, sign(geometry_normal.y), 0.0) : geometry_normal;
    float steepness = max(abs(dot(view_direction, calm)), 0.02);
    float blur = pixel_size / steepness;
    float along_ray = view_distance / max(view_depth, 0.0001);
    vec3 straight = straight_behind(vec3(screen_uv, scene_depth), 1.0 / screen_size, view_depth - blur);
    float depth = above ? max(straight.z - view_depth, 0.0) * along_ray * steepness : 10000.0;
    // The shoreline fades over a pixel or two at least, or it would be jagged from afar.
    float wet = min(depth / (0.03 + 2.0 * pixel_size), 1.0);

    // Small waves. Those too small to see still scatter highlights.
    vec2 point = limn_sheet_point(rest_position, geometry_normal);
    vec2 patches = texture(patch_map, point * (1.0 / (53.0 * scale))).rg - 0.5;
    vec2 tile = space == SPACE_UV ? uv : point * (1.0 / (3.1 * scale)) + patches;
    float rough = chop * (0.022 + 0.07 * length(wind) / (length(wind) + 6.0));
    vec2 slosh = long_waves(point, patches, wind_direction);
    vec2 slope = (slosh + short_waves(point, tile, blur) * (0.7 + 1.5 * patches.x)) * (above ? rough : -2.0 * rough);
    vec3 tilt = limn_sheet_slope(slope, geometry_normal);
    normal = normalize(normal * (1.0 + dot(normal, tilt)) - tilt);
    float unseen = rough * (0.06 + 1.2 * blur / (blur + 0.7 * scale));
    my_spread = 0.00015 + unseen * unseen;
    // Slopes gather light or spread it.
    float relief = clamp(1.0 - 1.3 * wet * dot(normal - calm, view_direction - 0.8 * camera_up), 0.5, 1.6);

    // Each pixel is shared between foam, the reflection, and light that enters. From below,
    // Fresnel is of the ray in the air, and is total where there is none.
    float covered = foam_cover(tile + slosh * (0.14 * rough), patches, depth, crest, blur) * min(wet * 2.0, 1.0);
    float facing = min(soft_positive(dot(normal, view_direction), 0.004 + 8.0 * rough * rough), 1.0);
    float mirrored = above ? min(fresnel(facing) * reflection_, 1.0) : fresnel(sqrt(max(1.77 * facing * facing - 0.77, 0.0)));
    mirrored *= wet * (1.0 - covered);
    float entering = 1.0 - covered - mirrored;

    // A reflected ray that would meet the next wave is lifted over it.
    vec3 ray = reflect(-view_direction, normal);
    float rise = dot(ray, calm);
    ray += calm * (soft_positive(rise, 0.002 + 6.0 * rough * rough) - rise + 0.5 * unseen);
    // One that turns toward the eye meets the backs of things, which the picture lacks.
    float worth = min(mirrored * 40.0 - 1.5, 3.5 * dot(ray, camera_forward) - (above ? 0.0 : 0.7));
    float found = 0.0;
    if (steps > 0 && worth > 0.0) {
        // Objects are sought with gentler waves, which keeps their reflections whole.
        vec3 find = march(world_position, mix(reflect(-view_direction, calm), ray, 0.55), view_depth);
        // A map has no environment, and fog does not dim one. There, wherever the search ended is
        // the better guess.
        float guess = max(0.5 * baked, fog_reach > 0.0 ? clamp(1.0 - fog_reach / 400.0, 0.0, 0.85) : 0.0);
        found = mirrored * min(worth, 1.0) * max(find.z * (above ? 1.0 : 0.65), guess);
        if (found > 0.0) {
            behind += limn_scene_color(find.xy).rgb * found;
        }
    }

    float murk = above ? 1.0 : 0.0;
    if (!above || depth < 4.0 * clarity) {
        // Close to the eye, a shift of the full size would reach off the picture.
        vec3 shifted = world_position + (normal - calm) * (min(min(depth, 1.5), 0.7 * view_distance) * (0.6 * refraction));
        vec4 under = refracted(shifted, straight, 1.0 / screen_size, view_depth);
        if (above) {
            // Light goes down to the bed and comes back, more steeply than the eye's ray in the air.
            vec3 clear = surviving((under.a - view_depth) * along_ray * (steepness + min(1.0, 2.5 * steepness)));
            murk = 1.0 - max(clear.r, max(clear.g, clear.b));
            under.rgb *= clear;
        } else if (under.a > 100000.0 && baked < 0.5) {
            // The whole sky is squeezed into a window overhead.
            vec3 skyward = refract(-view_direction, normal, 1.33) - 0.01 * calm;
            under.rgb = sky_light(skyward, rough, sun_color) * 1.6 +
                        sun_color * exp2(2.5 + 40.0 * min(dot(skyward, sun_direction) - 1.0, 0.0));
        }
        behind += under.rgb * (entering * (style == STYLE_STYLISED ? 1.0 : relief));
    }
    see_through = entering * (1.0 - murk) + found;

    vec3 body = albedo * color_ * (entering * murk * relief);
    if (style == STYLE_STYLISED) {
        vec3 shallows = vec3(color_.r, max(color_.g, color_.b), color_.b) * 1.8;
        body = albedo * mix(shallows, color_, murk * murk * murk) * (entering * murk * (0.94 + 0.2 * smoothstep(1.0, 1.015, relief)));
    }
    if (above) {
        emission += sky_light(ray, rough, sun_color) * (mirrored - found);
    } else {
        body = albedo * color_ * ((mirrored - found) * max(3.2 - 3.5 * facing, 0.0));
    }
    if (baked > 0.5) {
        // With no lights to glint, a pale sheen on the slopes shows where the surface is.
        emission += (0.05 * mirrored + 0.1 * smoothstep(1.05, 1.45, relief)) * wet * (vec3(0.6, 0.7, 0.8) * (own_light * glint));
        baked_light += own_light;
    }
    albedo = body + foam_color * covered;
    specularity = vec3(0.0);
    my_gloss = wet * (1.0 - covered) * front_facing * glint;
    my_glow = body * crest * ((color_ + color_.g * vec3(0.3, 1.0, 0.3)) * (4.0 / (color_.g + color_.b + 0.001)));
}

// Slopes too small to see are taken to be Gaussian. Light from behind also shines through crests.
void light(vec3 normal, vec3 view_direction, vec3 light_direction, vec3 light_color, float my_spread,
           float my_gloss, vec3 my_glow, inout vec3 diffuse, inout vec3 specular) {
    vec3 between = light_direction + view_direction;
    float lean = max(dot(between, normal), 0.0001);
    float squared = dot(between, between);
    float off_peak = max(squared - lean * lean, 0.0) / (lean * lean * my_spread);
    if (off_peak < 10.0) {
        // Narrow highlights are far brighter than white; broad ones are held down, to keep their shape.
        float brightest = min(fresnel(0.5 * sqrt(squared)) / (2.0 * my_spread + 0.004), 0.7 + 0.003 / my_spread);
        float shine = style == STYLE_STYLISED ? 1.5 * smoothstep(0.5, 0.6, exp(-off_peak)) : brightest * exp(-off_peak);
        specular += light_color * (shine * my_gloss * clamp(dot(normal, light_direction) * 20.0, 0.0, 1.0));
    }
    float against = 1.0 - 0.25 * squared;
    diffuse += light_color * my_glow * (against * against);
}

void screen(vec2 screen_uv, vec3 view_direction, vec3 camera_position, vec3 camera_forward,
            float camera_water_depth, vec3 sun_direction, vec3 sun_color, vec3 ambient_color,
            inout vec3 color) {
    vec2 sway = sin(LIMN_TAU * (screen_uv.yx * vec2(2.3, 3.1) + vec2(limn_phase(0.4 * speed), limn_phase(0.31 * speed))));
    vec2 at = screen_uv + sway * (0.0015 * refraction);
    float rise = -view_direction.y;
    float away = limn_scene_depth(at) / max(-dot(view_direction, camera_forward), 0.01);
    away = min(away, camera_water_depth / max(rise, 0.0001));

    // Shafts keep their place round the sun's rays, which the surface has bent nearer to upright.
    vec3 beam = normalize(sun_direction + vec3(0.0, 1.5, 0.0));
    vec3 across = view_direction - beam * dot(view_direction, beam);
    vec2 around = across.xz * inversesqrt(dot(across, across) + 0.02) + camera_position.xz * 0.1;
    float shafts = limn_band_slope(textureLod(wave_map, around * 0.3, 0.0), limn_phase(0.25 * speed)).x;
    float sunward = 0.5 - 0.5 * dot(view_direction, beam);
    vec3 sunlight = sun_color * max(sun_direction.y, 0.0) * (1.0 + sunward * sunward * (3.0 + 0.8 * shafts));
    vec3 daylight = sunlight + ambient_color + limn_environment(vec3(0.0, 1.0, 0.0), 1.0) + own_light * is_baked(sun_color, ambient_color);

    // The eye is used to the gloom, so the water seems clearer than it does from above.
    float sunk = max(camera_water_depth - rise * min(away, 3.0 * clarity), 0.0);
    vec3 clear = exp(extinction() * (-0.3 * away - 0.15 * sunk));
    vec3 veil = color_ * daylight * (1.4 * exp(extinction() * (-0.06 * (sunk + camera_water_depth))));
    color = limn_scene_color(at).rgb * clear + veil * (1.0 - exp(away * (-0.4 / clarity)));
}
