@ How a pixel shader reads textures.
#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#endif
#if defined(GL_ES) && defined(GL_EXT_shader_texture_lod)
#extension GL_EXT_shader_texture_lod : enable
#define limn_read_level(map, at, level) texture2DLodEXT(map, at, level)
#elif defined(GL_ARB_shader_texture_lod)
#extension GL_ARB_shader_texture_lod : enable
#define limn_read_level(map, at, level) texture2DLod(map, at, level)
#else
#define limn_read_level(map, at, level) texture2D(map, at, -16.0)
#endif
#define limn_read(map, at) texture2D(map, at)
@if calls.limn_scene_color
#define limn_read_screen(at) vec4(texture2D(limn_scene_texture, vec2(0.0, 1.0) + (at) * vec2(1.0, -1.0)).rgb, 1.0)
@end
@if calls.limn_scene_depth
#define limn_read_depth(at) texture2D(limn_depth_texture, vec2(0.0, 1.0) + (at) * vec2(1.0, -1.0))
@end
