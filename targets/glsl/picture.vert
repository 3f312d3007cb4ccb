@include head.glsl
out vec2 fragTexCoord;

// One triangle over the whole viewport: draw three vertices, with no attributes.
void main() {
    fragTexCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(fragTexCoord * 2.0 - 1.0, 0.0, 1.0);
}
