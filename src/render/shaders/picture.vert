@include common.glsl
@insert uniforms
out vec2 v_corner;
@include relay.glsl

// One triangle over the whole viewport.
void main() {
    v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    @insert relay_writes
    @if furthest
    gl_Position = vec4(v_corner * 2.0 - 1.0, limn.forward.w < 0.0 ? limn.origin[0].w : 1.0, 1.0);
    @else
    gl_Position = vec4(v_corner * 2.0 - 1.0, 0.0, 1.0);
    @end
}
