@ A pixel's first sample of depth, and its nearest. The argument is the count of samples, then -1 if
@ depth is reversed and otherwise 1.
@include common.glsl
uniform sampler2DMS limn_depth;
uniform vec4 limn_argument;
layout(location = 0) out vec4 limn_output;

float sample_at(int index) {
    return texelFetch(limn_depth, ivec2(gl_FragCoord.xy), min(index, int(limn_argument.x) - 1)).r;
}

void main() {
    float way = limn_argument.y;
    // The usual four are read outside the loop, so that they overlap.
    vec4 four = way * vec4(sample_at(0), sample_at(1), sample_at(2), sample_at(3));
    float nearest = min(min(four.x, four.y), min(four.z, four.w));
    for (int i = 4; i < int(limn_argument.x); i++)
        nearest = min(nearest, way * sample_at(i));
    limn_output = way * vec4(four.x, nearest, 0.0, 0.0);
}
