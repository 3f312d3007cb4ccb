@if relays
@insert relay_outputs
// The product is there so that the linker cannot undo the relay.
vec4 limn_relayed(vec4 value) {
    return value * limn.ray[0].w;
}
@end
