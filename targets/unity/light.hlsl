if (limn_shares_layer(limn_lamp)) {
    float3 light_direction = limn_turn(limn_lamp.direction);
    float3 light_color = limn_lamp.color * (limn_lamp.distanceAttenuation * limn_lamp.shadowAttenuation * limn_occlusion.directAmbientOcclusion);
    @include limn:src/render/shaders/light.glsl
}
