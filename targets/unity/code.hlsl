#pragma target 3.5
#pragma multi_compile_instancing
@if lit
#pragma instancing_options renderinglayer
@end
@if blended | calls.limn_scene_color | calls.limn_scene_depth
#define _SURFACE_TYPE_TRANSPARENT // the screen's shadows are those of what lies behind it
@end
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
@if calls.limn_scene_color
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#define limn_read_screen(uv) float4(SampleSceneColor(uv), 1.0)
@end
@if calls.limn_scene_depth
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#define limn_read_depth(uv) ((float4)SampleSceneDepth(uv))
@end

CBUFFER_START(UnityPerMaterial)
    @insert parameters
    @if vertex.object_position
    float limn_on_particles;
    @end
CBUFFER_END
@insert textures
float3 _LightDirection;
float3 _LightPosition;

@include reads.hlsl
@if lit

@include lights.hlsl
@end

struct limn_attributes {
    float4 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float4 uv : TEXCOORD0;  // a particle's second set is in zw
    float4 uv1 : TEXCOORD1; // a particle's centre and size
    @if vertex.age | vertex.object_seed
    float2 particle : TEXCOORD2; // age from 0 to 1, and seed
    @end
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct limn_varyings {
    float4 limn_clip : SV_POSITION;
    @insert varyings
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

@include limn:targets/common/functions.glsl
@insert vertex_functions
@include limn:targets/common/pixel_functions.glsl
@include move.hlsl

// Every pass runs this; the compiler drops the lighting from those that ignore the colour.
float4 limn_paint(limn_varyings limn_in, bool limn_front, float is_shadow, out float3 limn_world_normal) {
    UNITY_SETUP_INSTANCE_ID(limn_in);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(limn_in);
    @shader pixel
    @include engine.hlsl
    @if pixel.front_facing
    float front_facing = limn_front ? 1.0 : 0.0;
    @end
    @include limn:targets/common/surface.glsl
    @include limn:targets/common/cut.glsl
    limn_world_normal = limn_turn(normal);

    @if lit
    @need pixel.baked_light
    @include limn:targets/common/before_lights.glsl
    InputData inputData = (InputData)0; // the light loop reads it by this name
    inputData.positionWS = limn_turn(world_position);
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(limn_in.limn_clip);
    float3 limn_gloss = lerp(limn_f0, max(limn_f0, limn_f90 * (1.0 - roughness)), pow(1.0 - min(limn_nv, 1.0), 5.0));
    float3 limn_probes = limn_probe_light(inputData.positionWS, limn_world_normal, limn_turn(view_direction), limn_in.limn_clip.xy);
    AmbientOcclusionFactor limn_occlusion = GetScreenSpaceAmbientOcclusion(inputData.normalizedScreenSpaceUV);
    float3 limn_around = limn_matte * (1.0 - limn_gloss) * limn_probes +
                       limn_gloss * GlossyEnvironmentReflection(limn_turn(reflect(-view_direction, normal)), inputData.positionWS,
                                                                roughness, 1.0, inputData.normalizedScreenSpaceUV);
    float3 lit_color = emission + limn_matte * baked_light + limn_around * ambient_scale * limn_occlusion.indirectAmbientOcclusion;
    {
        Light limn_lamp = limn_main_light(inputData.positionWS, inputData.normalizedScreenSpaceUV);
        @if pixel.light_distance
        float light_distance = 0.0;
        @end
        @include light.hlsl
    }
    #if defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    // The clusters leave out further suns.
    for (uint limn_sun = 0u; limn_sun < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); limn_sun++) {
        Light limn_lamp = GetAdditionalLight(limn_sun, inputData.positionWS, (float4)1.0);
        @if pixel.light_distance
        float light_distance = 0.0;
        @end
        @include light.hlsl
    }
    #endif
    #if defined(_ADDITIONAL_LIGHTS) || defined(_ADDITIONAL_LIGHTS_VERTEX) || defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    uint limn_count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(limn_count)
        Light limn_lamp = GetAdditionalLight(lightIndex, inputData.positionWS, (float4)1.0);
        @if pixel.light_distance
        float light_distance = rsqrt(max(limn_lamp.distanceAttenuation, 0.0001));
        @end
        @include light.hlsl
    LIGHT_LOOP_END
    #endif
    @else
    float3 lit_color = albedo + emission;
    @end
    @include limn:targets/common/shade.glsl
    float3 limn_final = lit_color * limn_kept + limn_added;
    @if engine_fog
    float limn_fog = ComputeFogFactor(TransformWorldToHClip(limn_turn(world_position)).z);
    @if blend.add
    limn_final = MixFogColor(limn_final, (float3)0.0, limn_fog);
    @else
    limn_final = MixFog(limn_final, limn_fog);
    @end
    @end
    return float4(limn_final, alpha);
}

limn_varyings limn_vertex(limn_attributes limn_in) {
    float3 world, normal;
    return limn_move(limn_in, 0.0, false, world, normal);
}

float4 limn_forward(limn_varyings limn_in, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal;
    return limn_paint(limn_in, front, 0.0, normal);
}
@if casts_shadows

limn_varyings limn_shadow_vertex(limn_attributes limn_in) {
    float3 world, normal;
    limn_varyings moved = limn_move(limn_in, 1.0, false, world, normal);
    #ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toward_light = normalize(_LightPosition - world);
    #else
    float3 toward_light = _LightDirection;
    #endif
    moved.limn_clip = TransformWorldToHClip(ApplyShadowBias(world, normal, toward_light));
    #if UNITY_REVERSED_Z
    moved.limn_clip.z = min(moved.limn_clip.z, UNITY_NEAR_CLIP_VALUE * moved.limn_clip.w);
    #else
    moved.limn_clip.z = max(moved.limn_clip.z, UNITY_NEAR_CLIP_VALUE * moved.limn_clip.w);
    #endif
    return moved;
}

float4 limn_shadow(limn_varyings limn_in, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal;
    limn_paint(limn_in, front, 1.0, normal);
    return 0.0;
}
@end
@if !blended & !calls.limn_scene_color & !calls.limn_scene_depth

float limn_depth(limn_varyings limn_in, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal;
    limn_paint(limn_in, front, 0.0, normal);
    return limn_in.limn_clip.z;
}

float4 limn_normals(limn_varyings limn_in, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal;
    limn_paint(limn_in, front, 0.0, normal);
    #ifdef _GBUFFER_NORMALS_OCT
    normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
    #endif
    return float4(normal, 0.0);
}

struct limn_moving {
    float4 now : LIMN_NOW; // without the camera's jitter
    float4 before : LIMN_BEFORE;
    limn_varyings surface;
};

limn_moving limn_motion_vertex(limn_attributes limn_in, float3 old_position : TEXCOORD4) {
    float3 world, normal;
    limn_moving moving;
    moving.surface = limn_move(limn_in, 0.0, false, world, normal);
    moving.now = mul(_NonJitteredViewProjMatrix, float4(world, 1.0));
    if (unity_MotionVectorsParams.x == 1.0) {
        limn_in.position.xyz = old_position; // a skin's
    }
    limn_move(limn_in, 0.0, true, world, normal);
    moving.before = mul(_PrevViewProjMatrix, float4(world, 1.0));
    #if UNITY_VERSION < 60000000 && UNITY_REVERSED_Z
    moving.surface.limn_clip.z -= unity_MotionVectorsParams.z * moving.surface.limn_clip.w;
    #elif UNITY_VERSION < 60000000
    moving.surface.limn_clip.z += unity_MotionVectorsParams.z * moving.surface.limn_clip.w;
    #endif
    return moving;
}

// How far the point has moved since the last frame, in screens.
float4 limn_motion(limn_moving moving, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal;
    limn_paint(moving.surface, front, 0.0, normal);
    float2 moved = 0.5 * (moving.now.xy / moving.now.w - moving.before.xy / moving.before.w);
    #if UNITY_UV_STARTS_AT_TOP
    moved.y = -moved.y;
    #endif
    return float4(unity_MotionVectorsParams.y == 0.0 ? (float2)0.0 : moved, 0.0, 0.0);
}
@end
