@include limn:targets/common/banner.txt
@include limn:targets/common/needs.glsl
@include shader_needs.hlsl
Shader "Hidden/limn/${name}" {
    Properties {
        @insert properties
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }

        HLSLINCLUDE
        @include code.hlsl
        ENDHLSL

        Pass {
            Name "HULL"
            @ URP draws one pass of each mode, SRPDefaultUnlit first.
            @if has_hull
            Tags { "LightMode" = "UniversalForward" }
            @else
            Tags { "LightMode" = "SRPDefaultUnlit" }
            @end
            Cull Front
            @if blend.add
            Blend SrcAlpha One
            @elif blended
            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
            @end
            @if blended
            ZWrite Off
            @end
            HLSLPROGRAM
            #pragma vertex limn_vertex
            #pragma fragment limn_forward
            @if engine_fog
            #pragma multi_compile_fog
            @end
            ENDHLSL
        }
    }
}
