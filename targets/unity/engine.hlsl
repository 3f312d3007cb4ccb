@if uses.seconds
float seconds = fmod(_Time.y, 3600.0);
@end
mat4 view_from_world = mul(limn_flip, transpose(UNITY_MATRIX_V));
@if uses.clip_from_view
// Unity's screen textures have y up, even where its projection has it down.
mat4 clip_from_view = transpose(UNITY_MATRIX_P);
clip_from_view[1].y = abs(clip_from_view[1].y);
@end
@if uses.screen_size
vec2 screen_size = _ScaledScreenParams.xy;
@end
@if uses.depth_range
#if UNITY_REVERSED_Z
vec3 depth_range = vec3(0.0, 1.0, 0.0);
#else
vec3 depth_range = vec3(UNITY_NEAR_CLIP_VALUE, 1.0, 1.0);
#endif
@end
