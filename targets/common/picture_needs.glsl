@need own.uv own.alpha pixel.clip_from_view calls.limn_scene_color
@if decodes
@need pixel.gamma_space
@end
@include needs.glsl
