@ The vertex stages. It leaves world_position, normal, tangent and bitangent, given:
@   limn_model; limn_position, limn_normal and limn_tangent, skinned; limn_unposed
@   limn_uv, limn_uv1, limn_color; limn_particle, which is roll, age and seed
@include frame.glsl
mat3 object_axes = mat3(limn_model[0].xyz, limn_model[1].xyz, limn_model[2].xyz);
vec3 object_position = limn_model[3].xyz;
@if billboard
@if upright
vec3 limn_up = limn_unit(object_axes[1]);
vec3 limn_right = limn_unit(cross(camera_forward + 0.0001 * camera_up, limn_up));
@else
vec3 limn_up = camera_up;
vec3 limn_right = camera_right;
@end
vec2 limn_roll = vec2(cos(limn_particle.x), sin(limn_particle.x));
object_axes = mat3((limn_right * limn_roll.x - limn_up * limn_roll.y) * length(object_axes[0]),
                   (limn_right * limn_roll.y + limn_up * limn_roll.x) * length(object_axes[1]),
                   cross(limn_right, limn_up) * length(object_axes[2]));
@end
vec3 limn_rest = object_position + object_axes * limn_position;
// The cofactors keep a normal square to its surface under any scale.
mat3 limn_cofactors = mat3(cross(object_axes[1], object_axes[2]), cross(object_axes[2], object_axes[0]), cross(object_axes[0], object_axes[1]));
float limn_mirror = dot(limn_cofactors[0], object_axes[0]) < 0.0 ? -1.0 : 1.0;
vec3 limn_rest_normal = limn_unit(limn_cofactors * limn_normal) * limn_mirror;
@if vertex.object_seed
@need input.seed
float object_seed = fract(limn_seed + limn_particle.z);
@end
@if vertex.age
float age = limn_particle.y;
@end
@if vertex.object_height
@need input.mesh_size
float object_height = limn_mesh_size.y * length(object_axes[1]);
@end
@if vertex.mesh_flow
@need input.mesh_flow
vec2 mesh_flow = limn_mesh_flow;
@end
@if derives_normal & vertex.normal
@need probes input.mesh_size input.mesh_slopes

// Move four neighbours as well, to find which way the moved surface faces.
vec3 limn_along = vec3(0.0);
vec3 limn_across = vec3(0.0);
for (int limn_side = 0; limn_side < 4; limn_side++) {
    vec2 limn_way = (limn_side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (limn_side == 0 || limn_side == 2 ? 1.0 : -1.0);
    vec2 limn_probe = limn_way * limn_mesh_size.z;
    vec3 limn_shift = limn_tangent.xyz * limn_probe.x + cross(limn_normal, limn_tangent.xyz) * (limn_tangent.w * limn_probe.y);
    vec2 limn_uv_shift = limn_mesh_slopes.xy * limn_probe.x + limn_mesh_slopes.zw * limn_probe.y;
    @include move.glsl
    limn_along += (world_position - limn_rest) * limn_way.x;
    limn_across += (world_position - limn_rest) * limn_way.y;
}

vec3 limn_shift = vec3(0.0);
vec2 limn_uv_shift = vec2(0.0);
@end
@include move.glsl
@if probes
vec3 limn_moved_normal = cross(limn_unit(limn_along), limn_unit(limn_across));
if (length(limn_moved_normal) > 0.0001) {
    normal = limn_unit(limn_moved_normal) * (limn_tangent.w * limn_mirror);
    @if !writes.tangent
    tangent = limn_unit(limn_along);
    bitangent = limn_unit(limn_across);
    @end
}
@end
@if vertex_turns & vertex.tangent
tangent = limn_unit(tangent - normal * dot(normal, tangent));
@end
@if vertex_turns & vertex.bitangent
bitangent = limn_unit(bitangent - normal * dot(normal, bitangent));
@end
@insert varying_writes
