@ One colour, for the background.
@include common.glsl
@insert uniforms
@insert relay_inputs
uniform vec4 limn_argument;
layout(location = 0) out vec4 limn_output;
@include tonemap.glsl

void main() {
    limn_output = vec4(limn_tonemap(limn_argument.rgb), limn_argument.a);
    @if encode
    limn_output.rgb = limn_encode(limn_output.rgb);
    @end
}
