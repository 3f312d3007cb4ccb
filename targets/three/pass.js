@include limn:targets/common/picture_needs.glsl
{
  size: ${pass_size},
  sampler: '${pass_sampler}',
  code: /* glsl */ `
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
}`,
},
