@ What every shader of the renderer starts with. limn_uniforms in uniforms.h mirrors the block.
@need renderer
@if es
@if depth_copy
#version 310 es
precision highp sampler2DMS;
@else
#version 300 es
@end
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;
@else
#version 330 core
@if gathers & calls.limn_nearest_depth
#extension GL_ARB_gpu_shader5 : require
@end
@end

layout(std140) uniform limn_frame {
    mat4 clip_from_world;
    vec4 picture[4];   // rows, to (u w, v w, view depth, w), for the camera even in a shadow pass
    vec4 sunward[3];   // rows, to x and y across the sun's rays and the depth of its maps
    vec4 cascades[3];  // the offset and scale from that xy to each map; w is a texel in metres
    vec4 eye;          // xyz; w is 1 for an orthographic camera
    vec4 right;        // xyz; w is metres a pixel, at a depth of 1
    vec4 up;           // xyz; w is metres a pixel, at any depth
    vec4 forward;      // xyz; w is -1 if depth is reversed, otherwise 1
    vec4 origin[3];    // a pixel's ray starts at [0] + u [1] + v [2]; [0].w is the lowest clip z
    vec4 ray[3];       // and goes this far for each metre of depth; [0].w is 1
    vec4 viewport;     // scale and offset from gl_FragCoord to uv
    vec4 texels;       // scale and offset from uv to a copy of the scene
    vec4 depth;        // view depth is (x d + y) / (z d + w)
    vec4 sun_direction;
    vec4 sun_color;
    vec4 ambient;      // rgb; w scales the environment
    vec4 backdrop;     // rgb, for reflections with no environment; w is the exposure
    vec4 shadow_ends;  // xyz for the cascades; w is one texel in uv
    vec4 clusters;     // slice = log2(depth + x) y + z
    vec4 cluster_size; // columns, rows, slices
    vec4 water;        // scale and offset from xz to the water map; or where the table lists volumes
    ivec4 counts;      // gusts; the first vertex light, and one past the last
    vec4 lights[8];    // position and 1 / radius^2, then colour
    vec4 gusts[64];    // position and age, then duration, radius and strength
} limn;

@if shadow_pass
const float is_shadow = 1.0;
@else
const float is_shadow = 0.0;
@end

// Does not divide by zero: a vector with no length stays so.
vec3 limn_unit(vec3 v) {
    return v * inversesqrt(dot(v, v) + 1e-30);
}

vec3 limn_encode(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    // Within a fifth of a level of the sRGB curve, without a pow().
    vec3 curve = (-0.037008 + c * (-0.944963 + c * -0.309612)) + sqrt(c) * (1.447933 + c * 0.842904);
    return mix(c * 12.92, curve, greaterThan(c, vec3(0.0031308)));
}

vec4 limn_decode(vec4 c) {
    vec3 e = c.rgb;
    vec3 curve = 0.001138 + e * (0.026555 + e * (0.569420 + e * (0.512219 + e * -0.109945)));
    return vec4(mix(e * (1.0 / 12.92), curve, greaterThan(e, vec3(0.04045))), c.a);
}
