// A Half-Life or Quake map's baked light, as the sum of up to four light styles.

uniform sampler2D atlas;     // clamp gray: One band for each style.
const int styles = 1;        // 1..4: The bands in the atlas, from the top down.
uniform float weight1 = 1.0; // 0..4: The brightness of the first style.
uniform float weight2 = 1.0; // 0..4: The brightness of the second style.
uniform float weight3 = 1.0; // 0..4: The brightness of the third style.
uniform float weight4 = 1.0; // 0..4: The brightness of the fourth style.
const float gain = 2.0;      // 0..4: What white in the atlas multiplies a texture by: 2 in Quake, 4/3 in Half-Life.
uniform float bed = 0.0;     // 0..1: The least sRGB level under water, which some compilers leave black.

// The games multiply sRGB values by `level`. This is the light that does the same to `paint`, fitted so
// that it needs no powers: to about 1 of 255 in the dark, and 3.5 at worst.
vec3 light_for(vec3 level, vec3 paint) {
    // Near black, sRGB is a straight line. This is the light for each step of level there.
    vec3 toe = clamp(inversesqrt(abs(paint) * 140.54 + 0.609), 0.0, 1.0);
    vec3 slope = 1.0424 - 0.8233 * toe + level * (0.358 - 0.4196 * toe);
    return level * max(toe, slope * level - slope + 1.0);
}

void surface(vec2 uv1, float water_depth, vec3 albedo, inout vec3 baked_light) {
    vec2 band = vec2(0.0, 1.0 / float(styles));
    // The games round the sum down to 8 bits, which loses half a step on average.
    vec3 sum = texture(atlas, uv1).rgb * weight1 - 0.5 / 255.0;
    if (styles > 1) {
        sum += texture(atlas, uv1 + band).rgb * weight2;
    }
    if (styles > 2) {
        sum += texture(atlas, uv1 + band * 2.0).rgb * weight3;
    }
    if (styles > 3) {
        sum += texture(atlas, uv1 + band * 3.0).rgb * weight4;
    }
    vec3 light = light_for(clamp(sum, 0.0, 1.0) * gain, albedo);
    if (limn_given(bed)) {
        light = max(light, min(water_depth * 4.0, 1.0) * limn_from_srgb(vec3(bed)) / max(albedo, 0.0001));
    }
    baked_light += light;
}
