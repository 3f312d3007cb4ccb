@include limn:targets/common/banner.txt
@include limn:targets/common/sprite_needs.glsl
@if godot4
@need input.pixels_per_metre
@else
@need measures
@end
@if blend.add | calls.limn_scene_color | stack.unshaded
@need own_light
@end
shader_type canvas_item;
@if blend.add
render_mode unshaded, blend_add;
@elif own_light
render_mode unshaded;
@end

@insert parameters
@if godot4
// Leave this as it is: Godot makes it darker where it draws in linear light.
uniform vec3 limn_grey : source_color = vec3(0.5);
@if grows
// ${name}.gd sets these two. The first has the texels of the largest frame, then the most pixels in a texel.
uniform vec3 limn_largest = vec3(64.0, 64.0, 1.0);
// How far a flipped sprite's corner has to go to be back on its own side; -1 if each origin is inside its sprite.
uniform vec2 limn_crossing = vec2(64.0);
@end
@else
// ${name}.gd sets these two: a point inside the sprite; and the texels of the largest frame, then the most pixels in a texel.
uniform vec2 limn_inside = vec2(0.5, 0.5);
uniform vec3 limn_largest = vec3(64.0, 64.0, 1.0);
// Its place in the world, in its own heights with y up. Sprites at one place move in step.
uniform vec2 limn_spot;
@end

// A vertex knows only its own corner. Each gives its share of these, and a pixel works out the whole.
varying vec2 limn_corner;
varying vec4 limn_uv_shares;
@if grows
varying vec4 limn_place_shares;
varying vec2 limn_grown;
@end
varying vec4 limn_tint;
@if godot4
varying flat vec2 limn_node;
@else
varying flat float limn_y_up; // which way the screen's rows go
@end
@if godot4 & grows & !own_light
varying float limn_has_normals;
@end

@include limn:targets/common/functions.glsl
@insert vertex_functions
@include limn:targets/common/sprite_functions.glsl
// A value at the quad's first corner and at its last, from its shares. Slopes stand in where a share is near 0.
vec4 limn_ends(vec4 shares, vec2 corner) {
    vec4 weight = vec4(1.0 - corner, corner);
    vec4 across = dFdx(weight);
    vec4 down = dFdy(weight);
    return (shares * weight + dFdx(shares) * across + dFdy(shares) * down) / (weight * weight + across * across + down * down);
}

void vertex() {
    @if godot4
    int limn_id = VERTEX_ID % 6;
    vec2 limn_end = vec2(float(limn_id == 2 || limn_id == 3 || limn_id == 5), float(limn_id == 1 || limn_id == 2 || limn_id == 5));
    limn_node = MODEL_MATRIX[3].xy;
    @else
    vec2 limn_end = step(limn_inside, VERTEX);
    limn_y_up = -sign(PROJECTION_MATRIX[1].y);
    @end
    limn_corner = limn_end;
    limn_uv_shares = UV.xyxy * vec4(1.0 - limn_end, limn_end);
    limn_tint = COLOR;
    @if grows
    limn_place_shares = VERTEX.xyxy * vec4(1.0 - limn_end, limn_end);

    // A corner does not know its frame, so the quad grows by enough for the largest, and pixels trim it.
    @include sprite_engine.glsl
    vec2 limn_way = limn_end * 2.0 - 1.0;
    vec4 limn_frame = vec4(vec2(0.0), limn_largest.xy);
    @include limn:targets/common/sprite_room.glsl
    @if godot4
    limn_way = mix(sign(VERTEX), limn_way, step(0.0, limn_crossing));
    VERTEX += limn_way * ceil(limn_room * limn_largest.z + max(limn_crossing, 0.0)) * sign(limn_room);
    @else
    VERTEX += limn_way * ceil(limn_room * limn_largest.z);
    @end
    limn_grown = VERTEX;
    @end
}

void fragment() {
    @include sprite_engine.glsl
    vec4 limn_corners = limn_ends(limn_uv_shares, limn_corner);
    @include limn:targets/common/sprite_frame.glsl
    @if grows
    vec4 limn_quad = limn_ends(limn_place_shares, limn_corner);
    vec2 limn_on_quad = (limn_grown - limn_quad.xy) / (limn_quad.zw - limn_quad.xy);
    @else
    vec2 limn_on_quad = limn_corner;
    @end
    @if uses.camera | uses.screen_size
    vec2 limn_screen = 1.0 / SCREEN_PIXEL_SIZE;
    @end
    vec2 limn_on_screen = FRAGCOORD.xy * SCREEN_PIXEL_SIZE;
    @if godot4
    float limn_y_up = -1.0;
    vec2 limn_spot = limn_node * vec2(1.0, -1.0) / (limn_pixels_per_metre * limn_sprite_height);
    @end
    @include limn:targets/common/sprite_pixel.glsl

    @if blend.add
    lit_color *= alpha;
    alpha = 1.0;
    @end
    COLOR = vec4(gamma_space ? limn_srgb(min(lit_color, 1.0)) : lit_color, alpha) * limn_tint;
    @if godot4 & grows & !own_light

    // Godot has read the normal map as if the quad had not grown.
    vec2 limn_slope = textureLod(NORMAL_TEXTURE, (limn_frame.xy + clamp(limn_uv * limn_frame.zw, vec2(0.5), limn_frame.zw - 0.5)) / atlas_size, 0.0).xy;
    limn_slope = (limn_slope * 2.0 - 1.0) * vec2(1.0, -1.0) * sign(limn_quad.zw - limn_quad.xy);
    NORMAL = vec3(limn_slope, sqrt(max(1.0 - dot(limn_slope, limn_slope), 0.0)));
    limn_has_normals = textureSize(NORMAL_TEXTURE, 0).x > 4 ? 1.0 : 0.0;
    @end
}
@if godot4 & grows & !own_light

void light() {
    float facing = mix(1.0, max(dot(NORMAL, LIGHT_DIRECTION), 0.0), limn_has_normals);
    LIGHT = vec4(LIGHT_COLOR.rgb * COLOR.rgb * (LIGHT_IS_DIRECTIONAL ? facing : facing * LIGHT_ENERGY), LIGHT_COLOR.a);
}
@end
