@include limn:targets/common/clock.glsl
@if picture
mat4 view_from_world = limn_view, clip_from_view = limn_projection;
@else
mat4 view_from_world = viewMatrix, clip_from_view = projectionMatrix;
@end
@include limn:targets/common/opengl.glsl
