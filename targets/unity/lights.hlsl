// The light that URP's keywords choose.
float3 limn_probe_light(float3 place, float3 normal, float3 to_eye, float2 pixel) {
    #if defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2)
    return SampleProbeVolumePixel((half3)0.0, GetAbsolutePositionWS(place), normal, to_eye, pixel);
    #else
    return SampleSH(normal);
    #endif
}

Light limn_main_light(float3 place, float2 on_screen) {
    #if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    float4 in_shadows = float4(on_screen, 0.0, 1.0);
    #else
    float4 in_shadows = TransformWorldToShadowCoord(place);
    #endif
    return GetMainLight(in_shadows, place, (float4)1.0);
}

bool limn_shares_layer(Light lamp) {
    #ifdef _LIGHT_LAYERS
    return IsMatchingLightLayer(lamp.layerMask, GetMeshRenderingLayer());
    #else
    return true;
    #endif
}
