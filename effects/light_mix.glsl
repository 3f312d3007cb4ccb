// Changes how much of each kind of light a surface takes, and adds or removes colour.

uniform float ambient = 1.0;   // 0..4: Scales ambient and environment light.
uniform float diffuse_ = 1.0;  // 0..4: Scales the matte light from the sun, lamps and light maps.
uniform float specular_ = 1.0; // 0..4: Scales their highlights.
uniform float gloss = 1.0;     // 0..4: Above 1, highlights are tighter and brighter.
uniform vec4 extra_color = vec4(0.0); // -1..1: Is added to the linear albedo and to alpha.

void surface(inout vec3 albedo, inout float alpha, inout vec3 ambient_scale, inout vec3 baked_light,
             inout vec3 specularity, inout float roughness) {
    if (limn_given(ambient)) {
        ambient_scale *= ambient;
    }
    if (limn_given(diffuse_)) {
        baked_light *= diffuse_;
    }
    if (limn_given(gloss)) {
        specularity *= gloss;
        roughness = min(roughness * inversesqrt(max(gloss, 0.01)), 1.0);
    }
    if (limn_given(extra_color)) {
        albedo = max(albedo + extra_color.rgb, 0.0);
        alpha = clamp(alpha + extra_color.a, 0.0, 1.0);
    }
}

void light(inout vec3 diffuse, inout vec3 specular) {
    if (limn_given(diffuse_)) {
        diffuse *= diffuse_;
    }
    if (limn_given(specular_)) {
        specular *= specular_;
    }
}
