@ The effects' functions, after those that read the sprite's own texture.
@if godot3 | godot4
vec4 limn_sprite_texel(vec2 uv, float level, vec2 size, bool is_srgb, sampler2D picture) {
@elif decodes
vec4 limn_sprite_texel(vec2 uv, float level, vec2 size, bool is_srgb) {
@else
vec4 limn_sprite_texel(vec2 uv, float level, vec2 size) {
@end
    if (limn_pixel_art && level <= 0.0) {
        uv = (floor(uv * size) + 0.5) / size;
    }
    @if stack.control
    vec4 texel = textureLod(picture, uv, level); // a viewport's colours are multiplied by their alpha
    return limn_linear(vec4(texel.rgb / max(texel.a, 0.001), texel.a), is_srgb);
    @elif godot3 | godot4
    return limn_linear(textureLod(picture, uv, level), is_srgb);
    @elif raylib
    return limn_linear(textureLod(texture0, uv, level), is_srgb);
    @elif three
    return textureLod(map, limn_flips_y ? vec2(uv.x, 1.0 - uv.y) : uv, level);
    @elif unity
    return limn_read_level(_MainTex, uv, level);
    @else
    return textureLod(texture0, uv, level);
    @end
}

@if calls.limn_sprite_cell
@include sprite_cell.glsl
@end
@include pixel_functions.glsl
