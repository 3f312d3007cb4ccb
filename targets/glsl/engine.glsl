@if uses.seconds
@need input.time
float seconds = limn_time;
@end
@if uses.view_from_world
mat4 view_from_world = matView;
@end
@if picture & !uses.camera
mat4 clip_from_view = mat4(1.0);
@elif uses.clip_from_view
mat4 clip_from_view = matProjection;
@end
@if uses.screen_size
@need input.screen_size
vec2 screen_size = limn_screen_size;
@end
@if uses.is_shadow
float is_shadow = 0.0;
@end
@if uses.gamma_space
bool gamma_space = true;
@end
@if uses.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
