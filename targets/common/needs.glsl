@ What the shared templates need of one another, and of the game. It prints nothing.
@ A target declares, in each main function, those of these that a this.NAME flag asks for:
@   seconds, view_from_world, clip_from_view, screen_size, is_shadow, front_facing
@   gamma_space   whether sRGB textures and the screen reach the shader undecoded
@   depth_range   clip z at depths 0 and 1, then the depth where nothing was drawn
@need gusts
@if !picture
@need pixel.albedo
@end
@if !picture & !in_light & !kit
@need pixel.emission
@end
@if !picture & !godot3 & !godot4 | blended & !in_light | blend.cutout & !in_light
@need pixel.alpha
@end
@if lit
@need pixel.normal pixel.roughness pixel.metallic pixel.specularity
@end
@if lit & !godot3 & !godot4
@need pixel.ambient_scale
@end
@if writes.reflection
@need pixel.normal pixel.view_direction calls.limn_environment
@end
@if writes.sheen & !has.light
@need loses_sheen
@end
@if has.shade | writes.reflection | writes.behind
@need shaded
@end
@if has.shade
@need pixel.transmit pixel.haze
@end
@if blend.cutout
@need pixel.alpha_cutoff
@end
@if has.vertex_gust | has.pixel_gust
@need input.gusts
@end
@if pixel.scene_depth
@need pixel.screen_uv pixel.clip_from_view pixel.depth_range calls.limn_scene_depth
@end
@if pixel.screen_uv & !picture
@need pixel.world_position pixel.view_from_world pixel.clip_from_view calls.limn_project
@end
@if pixel.pixel_size
@need pixel.view_depth pixel.screen_size uses.ortho
@end
@if pixel.geometry_normal
@need pixel.normal
@end
@if pixel.view_direction & !picture | pixel.view_distance | pixel.view_depth
@need pixel.world_position pixel.camera_position pixel.camera_forward
@end
@if pixel.view_distance
@need pixel.view_depth uses.ortho
@end
@if pixel.view_direction & !picture
@need uses.ortho
@end
@if uses.ortho
@need pixel.clip_from_view
@end
@if pixel.view_direction & picture
@need pixel.view_from_world calls.limn_ray
@end
@if pixel.water_depth
@need pixel.world_position input.water_level
@end
@if calls.limn_scene_position
@need calls.limn_scene_depth calls.limn_ray
@end
@if calls.limn_nearest_depth
@need calls.limn_scene_depth
@end
@if calls.limn_scene_depth
@need uses.camera
@end
@if calls.limn_scene_color & decodes
@need calls.limn_linear
@end
@if calls.limn_scene_color & !passes_screen
@need input.scene_texture
@end
@if calls.limn_scene_depth & !flat
@need reads_depth
@end
@if reads_depth & !passes_depth
@need input.depth_texture
@end
@if calls.limn_environment
@need input.sky_above input.sky_level input.sky_below
@end
@if calls.limn_phase | calls.limn_cycle
@need uses.seconds
@end
@if vertex.screen_size | pixel.screen_size
@need uses.screen_size
@end
@if double_sided & pixel.normal | double_sided & pixel.tangent | double_sided & pixel.bitangent
@need pixel.front_facing
@end
@if vertex.view_from_world | pixel.view_from_world
@need uses.camera
@end
