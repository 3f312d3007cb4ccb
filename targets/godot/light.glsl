@ It is composed apart from spatial.glsl, with the flag in_light, and inserted there.
@if lit & has.light
@need pixel.world_position
@end
@if lit & has.light & in_light
@need pixel.view_from_world

// The surface is worked out again for the effects' own values. The compiler drops the rest of it.
void light() {
    @shader pixel
    @include engine.glsl
    @if pixel.front_facing
    float front_facing = 1.0;
    @end
    @include limn:targets/common/surface.glsl
    @if godot4 & writes.metallic & !writes.sheen & !stack
    albedo = limn_albedo;
    @else
    albedo = ALBEDO;
    @end
    roughness = ROUGHNESS;
    normal = (vec4(NORMAL, 0.0) * view_from_world).xyz;
    @include limn:targets/common/before_lights.glsl
    vec3 light_direction = (vec4(LIGHT, 0.0) * view_from_world).xyz;
    vec3 light_color = LIGHT_COLOR * ATTENUATION / 3.14159;
    @if pixel.light_distance & godot4
    float light_distance = LIGHT_IS_DIRECTIONAL ? 0.0 : 1.0;
    @elif pixel.light_distance
    float light_distance = 1.0;
    @end
    vec3 lit_color = vec3(0.0);
    @include limn:src/render/shaders/light.glsl
    SPECULAR_LIGHT += lit_color; // which, unlike diffuse light, Godot adds as it is
}
@elif godot4 & lit & writes.metallic & !writes.sheen & !stack & in_light

// Godot's renderers light a rough metal differently from one another. This is limn's way, in view space.
void light() {
    @shader pixel
    vec3 albedo = limn_albedo, specularity = limn_specularity, normal = NORMAL, view_direction = VIEW;
    float roughness = ROUGHNESS, metallic = METALLIC;
    @include limn:targets/common/before_lights.glsl
    vec3 light_direction = LIGHT, light_color = LIGHT_COLOR * ATTENUATION / 3.14159;
    vec3 lit_color = vec3(0.0);
    @include limn:src/render/shaders/light.glsl
    SPECULAR_LIGHT += diffuse + specular * SPECULAR_AMOUNT;
}
@end
