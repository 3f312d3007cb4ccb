@ One colour, for the background.
@include common.glsl
@insert uniforms
@insert relay_inputs
uniform vec4 limn_argument;
layout(location = 0) out vec4 limn_output;
@if visibility
layout(location = 1) out vec4 limn_shown;
@end
@include tonemap.glsl

void main() {
    @if visibility & surfaces
    limn_shown = vec4(1.0);
    @elif visibility
    limn_shown = vec4(0.0);
    @end
    limn_output = vec4(limn_tonemap(limn_argument.rgb), limn_argument.a);
    @if encode
    limn_output.rgb = limn_encode(limn_output.rgb);
    @end
}
