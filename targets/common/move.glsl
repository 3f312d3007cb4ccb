@ Runs the vertex stages on the vertex, shifted by limn_shift if its neighbours are probed too.
@if probes
vec3 rest_position = limn_rest + object_axes * limn_shift;
vec2 mesh_uv = limn_uv + limn_uv_shift;
vec3 local_position = limn_unposed + limn_shift;
@else
vec3 rest_position = limn_rest;
vec2 mesh_uv = limn_uv;
vec3 local_position = limn_unposed;
@end
vec3 world_position = rest_position;
vec3 normal = limn_rest_normal;
vec3 tangent = limn_unit(object_axes * limn_tangent.xyz);
vec3 bitangent = cross(normal, tangent) * (limn_tangent.w * limn_mirror);
vec2 uv = mesh_uv;
@if vertex.height_fraction | vertex.mesh_flex
@need input.mesh_size
float height_fraction = clamp((local_position.y - limn_mesh_size.x) / max(limn_mesh_size.y, 0.000001), 0.0, 1.0);
@end
@if vertex.mesh_flex & flex_in_uv1
float mesh_flex = limn_uv1.x;
@elif vertex.mesh_flex & three
float mesh_flex = flex < 0.0 ? height_fraction : flex;
@elif vertex.mesh_flex
float mesh_flex = height_fraction;
@end
@if vertex.crest
float crest = 0.0;
@end
@if vertex.uv1
vec2 uv1 = limn_uv1;
@end
@if vertex.vertex_color
vec4 vertex_color = limn_color;
@end
@insert vertex_locals
@if has.vertex_gust
@include gust.glsl
    @insert vertex_gust_calls
}
@end
@insert vertex_calls
