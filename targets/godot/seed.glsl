@ Gives limn_particle: a vertex's roll, age and seed.
float limn_own_seed = float(INSTANCE_ID) * 0.618034;
@if godot4
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
// Forward+ draws copies of a mesh as instances, and numbers them anew as they come into view.
// Only particles and a MultiMesh can have custom data.
if (INSTANCE_CUSTOM == vec4(0.0)) {
    @if mesh.flex
    // A plant stays where it is, so its place tells it from others.
    limn_own_seed = dot(MODEL_MATRIX[3].xyz, vec3(7.548777, 3.247180, 5.698403));
    @else
    limn_own_seed = 0.0;
    @end
}
#endif
@end
// An exported scene gives a seed, and says so with a w below 0. Its last digits are there too, as z may be a half float.
vec3 limn_particle = vec3(INSTANCE_CUSTOM.xy, INSTANCE_CUSTOM.w < 0.0 ? INSTANCE_CUSTOM.z + fract(-INSTANCE_CUSTOM.w) / 256.0 : limn_own_seed);
