@include limn:targets/common/banner.txt
@include limn:targets/common/needs.glsl
@include shader_needs.hlsl
Shader "limn/${name}" {
    Properties {
        @insert properties
        @if vertex.object_position
        [ToggleUI] limn_on_particles ("On a Particle System", Float) = 0
        @end
    }
    SubShader {
        Tags {
            "RenderPipeline" = "UniversalPipeline"
            @if blended
            "RenderType" = "Transparent" "Queue" = "Transparent"
            @elif calls.limn_scene_color | calls.limn_scene_depth
            "RenderType" = "Transparent" "Queue" = "Transparent-100" // after the opaque surfaces, whose colour and depth it reads
            @elif blend.cutout | writes.coverage
            "RenderType" = "TransparentCutout" "Queue" = "AlphaTest"
            @else
            "RenderType" = "Opaque" "Queue" = "Geometry"
            @end
            @if vertex.object_position
            "DisableBatching" = "True" // a batch is in world space, and has lost its objects' origins
            @end
        }
        @if double_sided
        Cull Off
        @end

        HLSLINCLUDE
        @include code.hlsl
        ENDHLSL

        @if has_hulls
        UsePass "Hidden/limn/${last_hull_name}/HULL"
        @end
        @if has_hull
        UsePass "Hidden/limn/${hull_name}/HULL"
        @end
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
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
            #pragma multi_compile_fragment _ _LIGHT_COOKIES
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BOX_PROJECTION
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #pragma multi_compile_fragment _ _LIGHT_LAYERS
            #if UNITY_VERSION >= 60010000
            #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
            #else
            #pragma multi_compile _ _FORWARD_PLUS
            #endif
            #if UNITY_VERSION >= 60000000
            #pragma multi_compile_fragment _ PROBE_VOLUMES_L1 PROBE_VOLUMES_L2
            #pragma target 4.5 PROBE_VOLUMES_L1
            #pragma target 4.5 PROBE_VOLUMES_L2
            #endif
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
        Pass {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ColorMask RG
            HLSLPROGRAM
            #pragma vertex limn_motion_vertex
            #pragma fragment limn_motion
            ENDHLSL
        }
        @end
    }
}
