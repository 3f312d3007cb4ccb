@ One colour, for the background.
@include common.glsl
uniform vec4 limn_mesh;
layout(location = 0) out vec4 limn_output;

void main() {
    limn_output = limn_mesh;
}
