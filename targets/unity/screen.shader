@include limn:targets/common/banner.txt
Shader "limn/${name}" {
    Properties {
        @insert properties
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        ZTest Always
        ZWrite Off

        HLSLINCLUDE
        #pragma target 3.5
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        @if any.depth
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
        #define limn_read_depth(uv) ((float4)SampleSceneDepth(uv))
        @end
        TEXTURE2D(limn_scene_texture); SAMPLER(limn_linear_clamp_sampler);
        #define limn_read_screen(uv) float4(SAMPLE_TEXTURE2D_LOD(limn_scene_texture, limn_linear_clamp_sampler, uv, 0.0).rgb, 1.0)

        CBUFFER_START(UnityPerMaterial)
            @insert parameters
        CBUFFER_END
        @insert textures

        @include reads.hlsl

        struct limn_varyings {
            float4 limn_clip : SV_POSITION;
            float2 uv : TEXCOORD0;
        };

        limn_varyings limn_vertex(uint corner : SV_VertexID) {
            limn_varyings limn_out;
            limn_out.limn_clip = GetFullScreenTriangleVertexPosition(corner);
            limn_out.uv = GetFullScreenTriangleTexCoord(corner);
            return limn_out;
        }
        ENDHLSL

        @insert passes
    }
}
