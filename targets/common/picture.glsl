@ A pass or the end of a screen effect, given limn_corner: 0 to 1 from the first row of the target.
@ It leaves limn_result. A pass's first row is the top of the picture.
@include frame.glsl
@if has.pass
vec2 uv = limn_corner;
@else
vec2 uv = vec2(limn_corner.x, 0.5 + (0.5 - limn_corner.y) * sign(clip_from_view[1].y));
@end
@if pixel.screen_uv
vec2 screen_uv = uv;
@end
@if decodes
vec4 limn_result = limn_scene_color(uv, clip_from_view, gamma_space);
@else
vec4 limn_result = limn_scene_color(uv, clip_from_view);
@end
@if pixel.color | !has.pass
vec3 color = limn_result.rgb;
@end
@if pixel.alpha | !has.pass
float alpha = limn_result.a;
@end
@if pixel.view_direction
vec3 view_direction = limn_unit(limn_point(uv, 1.0, view_from_world, clip_from_view) - limn_point(uv, 2.0, view_from_world, clip_from_view));
@end
@include scene_depth.glsl
@insert pixel_locals
@insert picture_calls
@if !has.pass
limn_result = vec4(max(color, 0.0), clamp(alpha, 0.0, 1.0));
@end
