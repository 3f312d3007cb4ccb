@ The finished picture, for a framebuffer that takes its bytes as they are.
@include common.glsl
uniform sampler2D limn_scene;
in vec2 v_corner;
layout(location = 0) out vec4 limn_output;

void main() {
    limn_output = textureLod(limn_scene, v_corner, 0.0);
    @if scene_is_linear
    limn_output.rgb = limn_encode(limn_output.rgb);
    @end
    @if opaque_picture
    limn_output.a = 1.0;
    @end
}
