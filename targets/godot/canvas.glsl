@include limn:targets/common/banner.txt
@include limn:targets/common/picture_needs.glsl
shader_type canvas_item;
render_mode unshaded, blend_disabled;

@insert parameters

@include limn:targets/common/functions.glsl
@include limn:targets/common/pixel_functions.glsl
void fragment() {
    @if uses.seconds
    float seconds = TIME;
    @end
    @if uses.screen_size
    vec2 screen_size = 1.0 / SCREEN_PIXEL_SIZE;
    @end
    bool gamma_space = true;
    @if godot4
    mat4 clip_from_view = mat4(-1.0);
    @else
    mat4 clip_from_view = mat4(1.0);
    @end
    vec2 limn_corner = SCREEN_UV;
    @include limn:targets/common/picture.glsl
    COLOR = limn_result;
}
