@if relays
@insert relay_outputs
// The multiplication stops the linker from turning this flat input back into a uniform.
vec4 limn_relayed(vec4 value) {
    return value * limn.ray[0].w;
}
@end
