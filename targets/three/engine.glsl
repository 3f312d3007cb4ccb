@if uses.seconds
@need input.time
float seconds = limn_time;
@end
@if picture
mat4 view_from_world = limn_view, clip_from_view = limn_projection;
@else
mat4 view_from_world = viewMatrix, clip_from_view = projectionMatrix;
@end
@if uses.screen_size
@need input.screen_size
vec2 screen_size = limn_screen_size;
@end
@if uses.is_shadow
float is_shadow = LIMN_IS_SHADOW;
@end
@if uses.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
