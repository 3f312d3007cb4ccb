@ A stack's GLSL for a sprite, in the sections that glue/limn-shader.js puts into one of three.js's own shaders.
@include limn:targets/common/sprite_needs.glsl
// == shared
@insert parameters
uniform bool limn_flips_y;
flat varying vec4 limn_corners;
flat varying vec2 limn_spot;
varying vec2 limn_on_quad;

@include limn:targets/common/functions.glsl
@insert vertex_functions

// == vertex_head
uniform sampler2D map;
uniform vec2 limn_quad; // its size, before it is scaled

// == vertex
// The rest of three.js's shader then sees a quad that has grown.
limn_corners = vec4((mapTransform * vec3(0.0, 0.0, 1.0)).xy, (mapTransform * vec3(1.0, 1.0, 1.0)).xy);
limn_corners.yw = limn_flips_y ? 1.0 - limn_corners.yw : limn_corners.yw;
limn_spot = modelMatrix[3].xy / (length(modelMatrix[1].xyz) * limn_quad.y);
limn_on_quad = uv;
@if grows
vec3 limn_grown = position;
{
    @include limn:targets/common/sprite_opengl.glsl
    vec2 atlas_size = vec2(textureSize(map, 0));
    @include limn:targets/common/sprite_frame.glsl
    @include limn:targets/common/sprite_room.glsl
    vec2 limn_growth = (2.0 * limn_on_quad - 1.0) * limn_room / limn_frame.zw;
    limn_on_quad += limn_growth;
    limn_grown.xy += limn_growth * limn_quad;
}
#define position limn_grown
#define uv limn_on_quad
@end

// == pixel_head
@include limn:targets/common/sprite_functions.glsl

// == surface
{
    @include limn:targets/common/sprite_opengl.glsl
    vec2 atlas_size = vec2(textureSize(map, 0));
    @include limn:targets/common/sprite_frame.glsl
    vec2 limn_on_screen = gl_FragCoord.xy / limn_screen;
    float limn_y_up = 1.0;
    @include limn:targets/common/sprite_pixel.glsl
    diffuseColor *= vec4(lit_color, alpha);
}
