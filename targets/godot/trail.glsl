@ Makes the segments that particles.gdshader hands over into a ribbon.
@need vertex.view_from_world
// An emitter draws each of its slots with both of its meshes. A slot's INSTANCE_CUSTOM.w says
// whether it is a segment of a trail, and UV2 marks the mesh for those.
if ((INSTANCE_CUSTOM.w < -1.5) != (UV2.y == -4096.0)) {
    limn_model = mat4(vec4(0.0), vec4(0.0), vec4(0.0), limn_model[3]);
} else if (INSTANCE_CUSTOM.w < -1.5) {
    vec3 limn_middle = limn_model[3].xyz + limn_model[2].xyz * UV.y;
    vec3 limn_heading = mix(limn_model[0].xyz, limn_model[1].xyz, UV.y);
    float limn_edge = VERTEX.x;
    @include limn:targets/common/ribbon.glsl
    limn_model = limn_ribbon;
    limn_position = vec3(0.0);
    @if vertex.mesh_uv
    limn_uv.y = 0.5 + 0.5 * (INSTANCE_CUSTOM.x + UV.y) / (-1.0 - INSTANCE_CUSTOM.w);
    @end
    @if vertex.uv1
    @need vertex.mesh_uv
    limn_uv1 = limn_uv;
    @end
}
