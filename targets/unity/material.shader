@include limn:targets/common/banner.txt
@include limn:targets/common/needs.glsl
@need pixel.normal pixel.world_position
Shader "limn/${name}" {
    Properties {
        @insert properties
    }
    SubShader {
        @if blended
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Transparent" "Queue" = "Transparent" }
        @elif calls.limn_scene_color | calls.limn_scene_depth
        // After the opaque surfaces, whose colour and depth it reads.
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Transparent" "Queue" = "Transparent-100" }
        @elif blend.cutout | writes.coverage
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        @else
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "Queue" = "Geometry" }
        @end
        @if double_sided
        Cull Off
        @end

        HLSLINCLUDE
        @include code.hlsl
        ENDHLSL

        Pass {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            @if blend.add
            Blend SrcAlpha One
            ZWrite Off
            @elif blended
            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
            ZWrite Off
            @elif shell
            ZWrite Off
            @end
            HLSLPROGRAM
            #pragma vertex limn_vertex
            #pragma fragment limn_forward
            @if lit
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _FORWARD_PLUS _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
            #pragma multi_compile_fragment _ _LIGHT_COOKIES
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
            @end
            @if engine_fog
            #pragma multi_compile_fog
            @end
            ENDHLSL
        }
        @if casts_shadows
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma vertex limn_shadow_vertex
            #pragma fragment limn_shadow
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            ENDHLSL
        }
        @end
        @if !blended & !calls.limn_scene_color & !calls.limn_scene_depth
        Pass {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma vertex limn_vertex
            #pragma fragment limn_depth
            ENDHLSL
        }
        Pass {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex limn_vertex
            #pragma fragment limn_normals
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            ENDHLSL
        }
        @end
    }
}
