@if this.seconds & godot4 & liquid & writes.world_position
float seconds = limn_clock < 0.0 ? TIME : limn_clock;
@elif this.seconds
float seconds = TIME;
@end
@if this.view_from_world & godot4
mat4 view_from_world = VIEW_MATRIX;
@elif this.view_from_world
mat4 view_from_world = INV_CAMERA_MATRIX;
@end
@if this.clip_from_view
mat4 clip_from_view = PROJECTION_MATRIX;
@end
@if this.screen_size
vec2 screen_size = VIEWPORT_SIZE;
@end
@if this.is_shadow & godot3 | this.is_shadow & in_light
float is_shadow = 0.0;
@end
@if this.depth_range & godot4
vec3 depth_range = vec3(CLIP_SPACE_FAR, 1.0, 0.0);
@elif this.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
@if this.gamma_space
bool gamma_space = OUTPUT_IS_SRGB;
@end
