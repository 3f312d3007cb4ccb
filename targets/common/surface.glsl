@ A pixel's names, then its gust and surface stages.
@insert varying_reads
@if agk & pixel.tangent | agk & pixel.bitangent
@include limn:targets/agk/tangents.glsl
@end
@include frame.glsl
@if double_sided & pixel.normal
normal *= front_facing * 2.0 - 1.0;
@end
@if double_sided & pixel.tangent
tangent *= front_facing * 2.0 - 1.0;
@end
@if double_sided & pixel.bitangent
bitangent *= front_facing * 2.0 - 1.0;
@end
@if pixel.normal
normal = limn_unit(normal);
@end
@if pixel.geometry_normal
vec3 geometry_normal = normal;
@end
@if uses.ortho
bool limn_ortho = clip_from_view[3].w > 0.5;
@end
@if pixel.view_depth
float view_depth = dot(world_position - camera_position, camera_forward);
@end
@if pixel.view_distance
float view_distance = limn_ortho ? view_depth : distance(camera_position, world_position);
@end
@if pixel.view_direction
vec3 view_direction = limn_ortho ? -camera_forward : limn_unit(camera_position - world_position);
@end
@if pixel.pixel_size
float pixel_size = (limn_ortho ? 2.0 : 2.0 * view_depth) / (abs(clip_from_view[1].y) * screen_size.y);
@end
@if pixel.screen_uv
vec2 screen_uv = limn_project(world_position, view_from_world, clip_from_view).xy;
@end
@include scene_depth.glsl
@if pixel.water_depth
float water_depth = limn_water_level - world_position.y;
@end
@if pixel.sun_shadow
float sun_shadow = 1.0;
@end
@if pixel.is_sky
float is_sky = 0.0;
@end
@if stack.height & !in_light
@include limn:targets/godot/stack_height.glsl
@end
@insert pixel_locals
@if has.pixel_gust
@include limn:src/render/shaders/gust.glsl
    @insert pixel_gust_calls
}
@end
@if hosted
@include limn:targets/three/game_surface.glsl
@end
@insert surface_calls
