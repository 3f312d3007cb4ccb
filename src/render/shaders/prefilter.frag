@ Blurs an environment as a rough surface sees it. A roughness over 1 stands for diffuse light.
@include common.glsl
@include octahedron.glsl
uniform sampler2D limn_scene;
uniform vec4 limn_argument; // roughness, and the number of samples
in vec2 v_corner;
layout(location = 0) out vec4 limn_output;

void main() {
    vec3 normal = limn_from_octahedron(v_corner);
    vec3 x = normalize(cross(abs(normal.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 frame = mat3(x, cross(normal, x), normal);
    float a2 = max(pow(limn_argument.x, 4.0), 1e-12), count = limn_argument.y;
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; i++) {
        // The cosine of each sample's angle, its density, and its weight.
        float share = i / count;
        float half2 = (1.0 - share) / ((1.0 - share) + a2 * share), spread = (1.0 - half2) + half2 * a2;
        vec3 tap = vec3(2.0 * half2 - 1.0, a2 / (12.566 * spread * spread), max(2.0 * half2 - 1.0, 0.0));
        if (limn_argument.x > 1.0)
            tap = vec3(sqrt(1.0 - share), sqrt(1.0 - share) / 3.1416, 1.0);
        float turn = i * 2.399963; // the golden angle
        vec3 way = frame * vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1.0 - tap.x * tap.x, 0.0)), tap.x);
        // Read the mipmap whose texels are as far apart as the samples.
        float level = clamp(0.5 * log2(512.0 * 512.0 / (12.566 * count * tap.y)) + 0.5, 0.0, 5.0);
        sum += vec4(textureLod(limn_scene, limn_to_octahedron(way), level).rgb, 1.0) * tap.z;
    }
    limn_output = sum / sum.a;
}
