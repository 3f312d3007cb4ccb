@if this.seconds
float seconds = fmod(_Time.y, 3600.0);
@end
@if this.view_from_world
float4x4 view_from_world = mul(limn_flip, transpose(UNITY_MATRIX_V));
@end
@if this.clip_from_view
// Unity's screen textures have y up, even where its projection has it down.
float4x4 clip_from_view = transpose(UNITY_MATRIX_P);
clip_from_view[1].y = abs(clip_from_view[1].y);
@end
@if this.screen_size
float2 screen_size = _ScaledScreenParams.xy;
@end
@if this.depth_range
#if UNITY_REVERSED_Z
float3 depth_range = float3(0.0, 1.0, 0.0);
#else
float3 depth_range = float3(UNITY_NEAR_CLIP_VALUE, 1.0, 1.0);
#endif
@end
