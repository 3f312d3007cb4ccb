@ The frame's names for a vertex stage, and what move.glsl finds a pixel's size from.
@if vertex.pixel_size
@need vertex.camera_position vertex.camera_forward vertex.screen_size vertex.clip_from_view
@end
@include frame.glsl
@if vertex.pixel_size
vec3 limn_eye = camera_position;
vec4 limn_pixel_growth = vec4(camera_forward * abs(clip_from_view[2].w), clip_from_view[3].w) * (2.0 / (abs(clip_from_view[1].y) * screen_size.y));
@end
