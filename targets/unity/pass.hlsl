@include limn:targets/common/picture_needs.glsl
Pass {
    Name "${pass_stem}"
    HLSLPROGRAM
    #pragma vertex limn_vertex
    #pragma fragment limn_paint
    @include limn:targets/common/functions.glsl
    @include limn:targets/common/pixel_functions.glsl
    vec4 limn_paint(limn_varyings limn_in) : SV_Target {
        @include engine.hlsl
        @if has.pass
        vec2 limn_corner = limn_upend(limn_in.uv);
        @else
        vec2 limn_corner = limn_in.uv;
        @end
        @include limn:targets/common/picture.glsl
        return limn_result;
    }
    ENDHLSL
}
