@if uses.seconds
float seconds = TIME;
@end
@if godot4
mat4 view_from_world = VIEW_MATRIX;
@else
mat4 view_from_world = INV_CAMERA_MATRIX;
@end
@if uses.clip_from_view
mat4 clip_from_view = PROJECTION_MATRIX;
@end
@if uses.screen_size
vec2 screen_size = VIEWPORT_SIZE;
@end
@if uses.is_shadow & godot4
float is_shadow = IN_SHADOW_PASS ? 1.0 : 0.0;
@elif uses.is_shadow
float is_shadow = 0.0;
@end
@if uses.depth_range & godot4
vec3 depth_range = vec3(CLIP_SPACE_FAR, 1.0, 0.0);
@elif uses.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
bool gamma_space = OUTPUT_IS_SRGB;
