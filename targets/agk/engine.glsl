@if this.seconds
float seconds = mod(agk_time, 3600.0);
@end
@if this.view_from_world
mat4 view_from_world = limn_flip * agk_View * limn_flip;
@end
@if this.clip_from_view
mat4 clip_from_view = agk_Proj * limn_flip;
clip_from_view[1].y = abs(clip_from_view[1].y);
@end
@if this.screen_size & picture
@need input.screen_size
vec2 screen_size = limn_screen_size;
@elif this.screen_size
vec2 screen_size = agk_resolution;
@end
@include limn:targets/common/opengl.glsl
