@include limn:targets/common/picture_needs.glsl
Pass {
    Name "${pass_stem}"
    HLSLPROGRAM
    #pragma vertex limn_vertex
    #pragma fragment limn_paint
    @include limn:targets/common/functions.glsl
    @include limn:targets/common/pixel_functions.glsl
    float4 limn_paint(limn_varyings limn_in) : SV_Target {
        @shader pixel
        @include engine.hlsl
        @if has.pass
        float2 limn_corner = limn_upend(limn_in.uv);
        @else
        float2 limn_corner = limn_in.uv;
        @end
        @include limn:targets/common/picture.glsl
        return limn_result;
    }
    ENDHLSL
}
