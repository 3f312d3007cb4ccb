@ Runs the vertex stages on the vertex, shifted by limn_shift.
vec3 local_position = limn_position + limn_shift;
vec3 rest_position = limn_rest + limn_axes * limn_shift;
vec3 world_position = rest_position;
vec3 normal = limn_rest_normal;
vec3 tangent = limn_unit(limn_axes * limn_tangent.xyz);
vec3 bitangent = cross(normal, tangent) * (limn_tangent.w * limn_mirror);
vec2 mesh_uv = limn_uv + limn_uv_shift, uv = mesh_uv;
float height_fraction = clamp(dot(local_position - limn_mesh[0].xyz, limn_rise) / max(limn_height, 1e-20), 0.0, 1.0);
@if !billboard
height_fraction = dot(limn_row1.xyz, limn_rise) < 0.0 ? 1.0 - height_fraction : height_fraction;
@end
float crest = 0.0;
@if vertex.uv1 & mesh.uvs1
vec2 uv1 = limn_uvs1.xy;
@elif vertex.uv1
vec2 uv1 = mesh_uv;
@end
@if vertex.vertex_color & mesh.colors
vec4 vertex_color = limn_color * limn_tint;
@elif vertex.vertex_color
vec4 vertex_color = limn_tint;
@end
@if vertex.mesh_flex & mesh.flex
float mesh_flex = limn_extra.z;
@elif vertex.mesh_flex
float mesh_flex = height_fraction;
@end
@insert vertex_locals
@if has.vertex_gust & gusts
for (int limn_gust = 0; limn_gust < limn.counts.x; limn_gust++) {
    @include gust.glsl
    @insert vertex_gust_calls
}
@end
@insert vertex_calls
