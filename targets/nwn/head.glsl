@include limn:targets/common/needs.glsl
#define LIGHTING 1
#define FOG 1
#define KEYHOLING 1
#define NORMAL_MAP 1
@if blend.cutout | writes.coverage
#define FORCE_ALLOW_DISCARD 1
@end
#include "inc_standard"
#include "inc_uniforms"
@if calls.limn_scene_color | calls.limn_scene_depth
#include "inc_framebuffer"
@end

@include game.glsl
