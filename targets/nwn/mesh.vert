@include limn:targets/common/banner.txt

#define SHADER_TYPE 1
@include head.glsl
@insert vertex_functions
void main() {
    // The game skins and projects in one call, so the effects start from its results.
    ApplyStandardShader();
    @shader vertex
    @include engine.glsl
    mat4 limn_model = mat4(limn_y_up) * m_view_inv * m_mv * transpose(mat4(limn_y_up));
    mat4 limn_mesh_from_view = mat4(limn_y_up) * inverse(m_mv);
    vec3 limn_position = (limn_mesh_from_view * vec4(vPosView, 1.0)).xyz;
    @if vertex.local_position
    vec3 limn_unposed = limn_y_up * vPos.xyz;
    @end
    @if uses.normal
    vec3 limn_normal = limn_unit(mat3(limn_mesh_from_view) * vVertexNormal);
    @end
    @if uses.tangent
    vec4 limn_tangent = vec4(limn_unit(mat3(limn_mesh_from_view) * vVertexTangent), fTextureHandedness < 0.0 ? -1.0 : 1.0);
    @end
    @if vertex.mesh_uv | vertex.uv1
    vec2 limn_uv = vec2(vVertexTexCoords.x, 1.0 - vVertexTexCoords.y), limn_uv1 = limn_uv;
    @end
    @if vertex.vertex_color
    vec4 limn_vertex_color = materialFrontDiffuse;
    @end
    @if billboard | vertex.age | vertex.object_seed
    vec3 limn_particle = vec3(0.0, 0.3, dot(limn_model[3].xyz, vec3(0.618, 0.414, 0.732)));
    @end
    @include limn:targets/common/vertex.glsl
    @need vertex.view_from_world
    vPosView = (view_from_world * vec4(world_position, 1.0)).xyz;
    gl_Position = m_proj * vec4(vPosView, 1.0);
    SetupFog();
}
