@if this.seconds
float seconds = float(worldtimerTimeOfDay % 1440000) / 1000.0;
@end
@if this.view_from_world
mat4 view_from_world = m_view * transpose(mat4(limn_y_up));
@end
@if this.clip_from_view
mat4 clip_from_view = m_proj;
@end
@if this.screen_size
vec2 screen_size = screenParams;
@end
@include limn:targets/common/opengl.glsl
