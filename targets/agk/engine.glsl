@if uses.seconds
float seconds = mod(agk_time, 3600.0);
@end
@if uses.view_from_world
mat4 view_from_world = limn_flip * agk_View * limn_flip;
@end
@if uses.clip_from_view
mat4 clip_from_view = agk_Proj * limn_flip;
clip_from_view[1].y = abs(clip_from_view[1].y);
@end
@if uses.screen_size
vec2 screen_size = agk_resolution;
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
