// Makes the light at hand flicker. The kit sets both parameters anew for each light.

uniform int kind = 0;     // 0..9: The tenths digit of the light's radius.
uniform float seed = 0.0; // A whole number that differs from light to light.

void light(inout vec3 diffuse, inout vec3 specular) {
    float level = limn_flicker(kind, 1.0, seed, 0.0);
    diffuse *= level;
    specular *= level;
}
