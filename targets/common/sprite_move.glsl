@ Runs the vertex stages at limn_uv, on a quad of limn_extent metres at limn_origin, turned by limn_axes.
@shader vertex
@include sprite_inputs.glsl
@include eye.glsl
vec3 limn_unposed = vec3(limn_uv.x - 0.5, 0.5 - limn_uv.y, 0.0) * limn_extent;
vec3 limn_rest = limn_origin + ${limn_axes * limn_unposed};
@if vertex.object_axes
mat3 object_axes = limn_axes;
@end
@if vertex.object_position
vec3 object_position = limn_origin;
@end
@if vertex.object_height
float object_height = limn_extent.y;
@end
@if vertex.object_seed
@need input.seed
float object_seed = limn_seed;
@end
@if vertex.age
float age = 0.0;
@end
@if vertex.mesh_flow
vec2 mesh_flow = vec2(0.0, 0.0);
@end
@if vertex.mesh_flex & three
float flex = -1.0;
@end
@if vertex.vertex_color
vec4 limn_vertex_color = vec4(1.0, 1.0, 1.0, 1.0);
@end
@if uses.normal
vec3 limn_rest_normal = vec3(0.0, 0.0, 1.0);
@end
@if vertex.tangent
vec4 limn_tangent = vec4(1.0, 0.0, 0.0, 1.0);
@end
@if vertex.bitangent
float limn_mirror = sign(cross(limn_axes[0], limn_axes[1]).z);
@end
@if vertex.height_fraction
vec3 limn_lowest = -0.5 * limn_extent;
vec3 limn_rise = vec3(0.0, 1.0, 0.0);
vec3 limn_climb = vec3(0.0, limn_axes[1].y, 0.0);
float limn_height = limn_extent.y;
@end
@include limn:src/render/shaders/move.glsl
