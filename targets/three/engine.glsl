@include limn:targets/common/clock.glsl
@if this.view_from_world & picture
mat4 view_from_world = limn_view;
@elif this.view_from_world
mat4 view_from_world = viewMatrix;
@end
@if picture
mat4 clip_from_view = limn_projection;
@elif this.clip_from_view
mat4 clip_from_view = projectionMatrix;
@end
@include limn:targets/common/opengl.glsl
