@include common.glsl
@include attributes.glsl
@insert uniforms
#define LIMN_VARYING out
@insert varyings
@include relay.glsl
@if sky
@include rays.glsl
@end
@if pixel.to_eye & !capture & !host
out vec3 v_to_eye;
out float v_view_depth;
@end
@if pixel.water_level
out float v_water_level;
@end
@if pixel.vertex_light
out vec3 v_vertex_light;
@include light_list.glsl
@end
@if mesh.skinned | own_values
@include table.glsl
@end
@if mesh.skinned
mat3x4 limn_joint(float joint) {
    int index = int(3.0 * joint + limn_state.w);
    return mat3x4(limn_table_at(index), limn_table_at(index + 1), limn_table_at(index + 2));
}
@end
@if own_values
uniform vec4 limn_shared[${own_count}];
vec4 limn_own[${own_count}];
int limn_owned; // a bit for each that is the object's own
flat out vec4 v_own[${own_count}];
flat out int v_owned;
@end

@if follows_normal & !sky
@include octahedron.glsl
@end
@if invariant
invariant gl_Position;
@end
@insert vertex_functions
void main() {
    @include instance.glsl
    mat3 object_axes = transpose(mat3(limn_row0.xyz, limn_row1.xyz, limn_row2.xyz));
    vec3 object_position = vec3(limn_row0.w, limn_row1.w, limn_row2.w);
    @if sky
    vec2 limn_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    vec3 limn_position = limn_point(limn_uv, 2000.0);
    @else
    vec2 limn_uv = limn_uvs.xy;
    @end
    @if billboard
    vec3 limn_scale = vec3(length(object_axes[0]), length(object_axes[1]), length(object_axes[2]));
    @if upright
    vec3 limn_up = limn_unit(object_axes[1]);
    vec3 limn_right = limn_unit(cross(limn.forward.xyz + 1e-4 * limn.up.xyz, limn_up));
    @else
    vec3 limn_up = limn.up.xyz, limn_right = limn.right.xyz;
    @end
    vec2 limn_roll = vec2(cos(limn_state.x), sin(limn_state.x));
    object_axes = mat3((limn_right * limn_roll.x - limn_up * limn_roll.y) * limn_scale.x,
                       (limn_right * limn_roll.y + limn_up * limn_roll.x) * limn_scale.y,
                       cross(limn_right, limn_up) * limn_scale.z);
    @end
    @if mesh.skinned
    mat3x4 limn_skin = limn_joint(limn_joints.x) * limn_weights.x + limn_joint(limn_joints.y) * limn_weights.y +
                       limn_joint(limn_joints.z) * limn_weights.z + limn_joint(limn_joints.w) * limn_weights.w;
    mat3 limn_axes = object_axes * transpose(mat3(limn_skin));
    vec3 limn_rest = object_position + object_axes * (vec4(limn_position, 1.0) * limn_skin);
    @else
    mat3 limn_axes = object_axes;
    vec3 limn_rest = object_position + object_axes * limn_position;
    @end
    // The cofactors keep a normal square to its surface under any scale.
    mat3 limn_cofactors = mat3(cross(limn_axes[1], limn_axes[2]), cross(limn_axes[2], limn_axes[0]), cross(limn_axes[0], limn_axes[1]));
    float limn_mirror = dot(limn_cofactors[0], limn_axes[0]) < 0.0 ? -1.0 : 1.0;
    vec3 limn_bitangent = cross(limn_normal, limn_tangent.xyz) * limn_tangent.w;
    vec3 limn_rest_normal = limn_unit(limn_cofactors * limn_normal) * limn_mirror;
    float object_seed = limn_state.z, age = limn_state.y;
    // Height is along the mesh's own Y, unless that lies so flat that the mesh was made Z or X up.
    vec3 limn_upness = abs(limn_row1.xyz) / max(vec3(length(object_axes[0]), length(object_axes[1]), length(object_axes[2])), 1e-20);
    @if billboard
    const vec3 limn_rise = vec3(0.0, 1.0, 0.0);
    @else
    vec3 limn_rise = limn_upness.y > 0.4 ? vec3(0.0, 1.0, 0.0) : limn_upness.z > limn_upness.x ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    @end
    float limn_height = dot(limn_mesh[1].xyz, limn_rise);
    float object_height = limn_height * length(object_axes * limn_rise);
    @if vertex.mesh_flow & mesh.flow
    vec2 mesh_flow = limn_extra.xy;
    @elif vertex.mesh_flow
    vec2 mesh_flow = vec2(0.0);
    @end

    @if derives_normal & vertex.normal & !shadow_pass
    // Move four neighbours as well, to find which way the moved surface faces.
    vec3 limn_along = vec3(0.0), limn_across = vec3(0.0);
    for (int limn_side = 0; limn_side < 4; limn_side++) {
        vec2 limn_way = vec2(limn_side < 2, limn_side >= 2) * ((limn_side & 1) == 0 ? 1.0 : -1.0);
        vec2 limn_probe = limn_way * limn_mesh[0].w;
        vec3 limn_shift = limn_tangent.xyz * limn_probe.x + limn_bitangent * limn_probe.y;
        vec2 limn_uv_shift = limn_slopes.xy * limn_probe.x + limn_slopes.zw * limn_probe.y;
        @include move.glsl
        limn_along += (world_position - limn_rest) * limn_way.x;
        limn_across += (world_position - limn_rest) * limn_way.y;
    }
    @end
    @if follows_normal & !sky
    // Vertices that share a place are pushed the same way, or the mesh would come apart.
    vec3 limn_welded;
    {
        const vec3 limn_shift = vec3(0.0);
        vec2 limn_uv_shift = limn_uvs.zw - limn_uv;
        vec3 limn_rest_normal = limn_unit(limn_cofactors * limn_from_octahedron(limn_uvs1.zw)) * limn_mirror;
        @include move.glsl
        limn_welded = world_position;
    }
    @end
    @if trims & writes.trim
    float limn_cut;
    {
        const vec3 limn_shift = vec3(0.0);
        const vec2 limn_uv_shift = vec2(0.0);
        @include move.glsl
        limn_cut = 1.0 - clamp(trim, 0.0, 1.0);
    }
    vec3 limn_shift = (limn_mesh[0].xyz + 0.5 * limn_mesh[1].xyz - limn_position) * limn_cut;
    vec2 limn_uv_shift = (0.5 - limn_uv) * limn_cut;
    @else
    const vec3 limn_shift = vec3(0.0);
    const vec2 limn_uv_shift = vec2(0.0);
    @end
    @include move.glsl
    @if follows_normal & !sky
    world_position = limn_welded;
    @end
    @if derives_normal & vertex.normal & !shadow_pass
    vec3 limn_moved_normal = cross(limn_unit(limn_along), limn_unit(limn_across));
    if (dot(limn_moved_normal, limn_moved_normal) > 1e-8) {
        normal = limn_unit(limn_moved_normal) * (limn_tangent.w * limn_mirror);
        @if !writes.tangent
        tangent = limn_unit(limn_along);
        bitangent = limn_unit(limn_across);
        @end
    }
    @end
    @if writes.normal | derives_normal | writes.tangent
    tangent = limn_unit(tangent - normal * dot(normal, tangent));
    bitangent = limn_unit(bitangent - normal * dot(normal, bitangent));
    @end

    @insert varying_writes
    @insert relay_writes
    @if pixel.to_eye & !capture & !host
    v_view_depth = dot(world_position - limn.eye.xyz, limn.forward.xyz);
    @if sees_behind
    float limn_ahead = v_view_depth;
    @else
    float limn_ahead = abs(v_view_depth);
    @end
    v_to_eye = limn.eye.w > 0.0 ? limn.forward.xyz * -limn_ahead : limn.eye.xyz - world_position;
    @end
    @if pixel.water_level & mesh.water_levels
    v_water_level = limn_extra.w < -1e8 ? -1e4 : limn_rest.y + (limn_extra.w - limn_position.y) * length(object_axes[1]);
    @elif pixel.water_level
    v_water_level = limn_more.x;
    @end
    @if pixel.vertex_light
    @need vertex.normal
    v_vertex_light = vec3(0.0);
    for (int limn_light = limn.counts.y; limn_light < limn.counts.z; limn_light++) {
        vec4 limn_place = limn_light_row(limn_light, 0);
        vec3 limn_toward = limn_place.xyz - world_position;
        float limn_window = max(1.0 - dot(limn_toward, limn_toward) * limn_place.w, 0.0);
        v_vertex_light += limn_light_row(limn_light, 1).rgb * (limn_window * limn_window * max(dot(normal, limn_unit(limn_toward)), 0.0));
    }
    @end
    @if sky
    gl_Position = vec4(limn_uv.x * 2.0 - 1.0, 1.0 - limn_uv.y * 2.0, limn.forward.w < 0.0 ? limn.origin[0].w : 1.0, 1.0);
    @else
    gl_Position = limn.clip_from_world * vec4(world_position, 1.0);
    @end
}
