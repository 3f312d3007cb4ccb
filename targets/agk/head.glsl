@include limn:targets/common/needs.glsl
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

uniform mat4 agk_View;
uniform mat4 agk_Proj;
@if uses.seconds
uniform float agk_time;
@end
@if uses.screen_size & !picture
uniform vec2 agk_resolution;
@end
@insert parameters

@insert varyings
@if lit
varying vec3 limn_vertex_light;
@end

// The effects work in right-handed space.
const mat4 limn_flip = mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
vec3 limn_turn(vec3 v) {
    return vec3(v.xy, -v.z);
}

@include limn:targets/common/functions.glsl
