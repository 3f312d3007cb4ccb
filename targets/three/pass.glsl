@include limn:targets/common/picture_needs.glsl
uniform mat4 limn_view, limn_projection;
@insert parameters
varying vec2 limn_corner;

@include limn:targets/common/functions.glsl
@include limn:targets/common/pixel_functions.glsl
void main() {
    @shader pixel
    @include engine.glsl
    @include limn:targets/common/picture.glsl
    gl_FragColor = limn_result;
    @if !has.pass
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    @end
}
