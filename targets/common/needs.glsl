@ What the shared templates need of one another, and of the game. It prints nothing.
@ A target declares, in each main function, those of these that a uses.NAME flag asks for:
@   seconds, view_from_world, clip_from_view, screen_size, is_shadow, front_facing
@   gamma_space   whether sRGB textures and the screen reach the shader undecoded
@   depth_range   clip z at depths 0 and 1, then the depth where nothing was drawn
@if !picture
@need pixel.albedo pixel.alpha pixel.emission
@end
@if lit
@need pixel.normal pixel.roughness pixel.metallic pixel.specularity pixel.ambient_scale
@end
@if writes.reflection
@need pixel.normal pixel.view_direction calls.limn_environment
@end
@if writes.sheen & !has.light
@need loses_sheen
@end
@if writes.normal | derives_normal | writes.tangent
@need vertex_turns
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
@need pixel.screen_uv calls.limn_scene_depth
@end
@if pixel.screen_uv & !picture
@need pixel.world_position calls.limn_project
@end
@if pixel.pixel_size
@need pixel.view_depth pixel.screen_size
@end
@if pixel.geometry_normal
@need pixel.normal
@end
@if pixel.view_direction & !picture | pixel.view_distance | pixel.view_depth
@need pixel.world_position pixel.camera_position pixel.camera_forward uses.clip_from_view uses.view
@end
@if pixel.view_direction & picture
@need uses.view_from_world uses.clip_from_view calls.limn_ray
@end
@if pixel.water_depth
@need pixel.world_position input.water_level
@end
@if vertex.camera_water_depth | pixel.camera_water_depth
@need pixel.camera_position input.water_level
@end
@if vertex.player_position | pixel.player_position
@need pixel.camera_position input.player
@end
@if calls.limn_scene_position
@need calls.limn_scene_depth calls.limn_ray uses.view_from_world
@end
@if calls.limn_scene_depth
@need uses.clip_from_view uses.depth_range uses.camera
@end
@if calls.limn_scene_color
@need uses.clip_from_view
@end
@if calls.limn_scene_color & decodes | calls.limn_texel
@need calls.limn_linear
@end
@if calls.limn_scene_color & !passes_screen
@need input.scene_texture
@end
@if calls.limn_scene_depth & !passes_screen
@need input.depth_texture
@end
@if calls.limn_project
@need uses.view_from_world uses.clip_from_view
@end
@if calls.limn_environment
@need input.sky_above input.sky_level input.sky_below
@end
@if calls.limn_phase | calls.limn_cycle
@need uses.seconds
@end
@if calls.limn_linear
@need uses.gamma_space
@end
@if vertex.screen_size | pixel.screen_size
@need uses.screen_size
@end
@if vertex.is_shadow | pixel.is_shadow
@need uses.is_shadow
@end
@if pixel.front_facing | double_sided
@need uses.front_facing
@end
@if billboard
@need vertex.camera_right vertex.camera_up vertex.camera_forward
@end
@if uses.view_from_world
@need uses.camera
@end
