@ The vertex stages, for the renderer and every export. It leaves world_position and, if their flags
@ ask for them, normal, tangent and bitangent. It is given, where the flag on the right is set:
@   object_axes, object_position, limn_position
@   limn_normal; limn_tangent                        uses.normal; uses.tangent
@   limn_unposed, limn_uv, limn_vertex_color         vertex.local_position, .mesh_uv, .vertex_color
@   limn_uv1; limn_flex                              mesh.uvs1; has_flex
@   limn_lowest and limn_extent, the mesh's box      uses.mesh_box
@   limn_half_edge, limn_slopes                      probes
@   camera_right, _up and _forward, limn_roll        billboard
@   limn_eye, limn_pixel_growth                      vertex.pixel_size
@   limn_skin                                        mesh.skinned
@   limn_welded_uv, limn_welded_normal               welds
@if derives_normal & vertex.normal & !shadow_pass
@need probes shifts uses.tangent
@end
@if vertex.bitangent
@need vertex.tangent uses.normal
@end
@if writes.normal & vertex.tangent | derives_normal & vertex.tangent | writes.tangent
@need squares_tangents uses.normal
@end
@if vertex.normal
@need uses.normal
@end
@if vertex.tangent
@need uses.tangent
@end
@if vertex.height_fraction | vertex.object_height
@need uses.mesh_box
@end
@if billboard
@if upright
vec3 limn_up = limn_unit(object_axes[1]);
vec3 limn_right = limn_unit(cross(camera_forward + 0.0001 * camera_up, limn_up));
@else
vec3 limn_up = camera_up;
vec3 limn_right = camera_right;
@end
vec2 limn_spin = vec2(cos(limn_roll), sin(limn_roll));
object_axes = mat3((limn_right * limn_spin.x - limn_up * limn_spin.y) * length(object_axes[0]),
                   (limn_right * limn_spin.y + limn_up * limn_spin.x) * length(object_axes[1]),
                   cross(limn_right, limn_up) * length(object_axes[2]));
@end
@if mesh.skinned
mat3 limn_axes = object_axes * transpose(mat3(limn_skin));
vec3 limn_rest = object_position + object_axes * (vec4(limn_position, 1.0) * limn_skin);
@else
mat3 limn_axes = object_axes;
vec3 limn_rest = object_position + ${limn_axes * limn_position};
@end
@if uses.normal
// The cofactors keep a normal square to its surface under any scale.
mat3 limn_cofactors = mat3(cross(limn_axes[1], limn_axes[2]), cross(limn_axes[2], limn_axes[0]), cross(limn_axes[0], limn_axes[1]));
float limn_mirror = dot(limn_cofactors[0], limn_axes[0]) < 0.0 ? -1.0 : 1.0;
vec3 limn_rest_normal = limn_unit(${limn_cofactors * limn_normal}) * limn_mirror;
@end
@if uses.mesh_box
@if billboard
vec3 limn_rise = vec3(0.0, 1.0, 0.0);
@else
// Height is along the mesh's own Y, unless that lies so flat that the mesh was made Z or X up.
vec3 limn_climb = vec3(object_axes[0].y, object_axes[1].y, object_axes[2].y);
vec3 limn_squares = vec3(dot(object_axes[0], object_axes[0]), dot(object_axes[1], object_axes[1]), dot(object_axes[2], object_axes[2]));
vec3 limn_upness = limn_climb * limn_climb;
vec3 limn_rise = limn_upness.z * limn_squares.x > limn_upness.x * limn_squares.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
limn_rise = limn_upness.y > 0.16 * limn_squares.y ? vec3(0.0, 1.0, 0.0) : limn_rise;
@end
float limn_height = dot(limn_extent, limn_rise);
@end
@if vertex.object_height & billboard
float object_height = limn_height * length(object_axes[1]);
@elif vertex.object_height
float object_height = limn_height * sqrt(dot(limn_squares, limn_rise));
@end
@if probes

// Move four neighbours as well, to find which way the moved surface faces.
vec3 limn_along = vec3(0.0, 0.0, 0.0);
vec3 limn_across = vec3(0.0, 0.0, 0.0);
vec3 limn_bitangent = cross(limn_normal, limn_tangent.xyz) * limn_tangent.w;
for (int limn_side = 0; limn_side < 4; limn_side++) {
    vec2 limn_way = (limn_side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (limn_side == 0 || limn_side == 2 ? 1.0 : -1.0);
    vec2 limn_probe = limn_way * limn_half_edge;
    vec3 limn_shift = limn_tangent.xyz * limn_probe.x + limn_bitangent * limn_probe.y;
    @if vertex.mesh_uv
    vec2 limn_uv_shift = limn_slopes.xy * limn_probe.x + limn_slopes.zw * limn_probe.y;
    @end
    @include move.glsl
    limn_along += (world_position - limn_rest) * limn_way.x;
    limn_across += (world_position - limn_rest) * limn_way.y;
}

@end
@if welds
@need shifts uses.normal
// Vertices that share a place are pushed the same way, or the mesh would come apart.
vec3 limn_welded;
{
    vec3 limn_shift = vec3(0.0, 0.0, 0.0);
    vec2 limn_uv_shift = limn_welded_uv - limn_uv;
    vec3 limn_rest_normal = limn_unit(${limn_cofactors * limn_welded_normal}) * limn_mirror;
    @include move.glsl
    limn_welded = world_position;
}
@end
@if sprite & writes.margin
@need shifts uses.mesh_box vertex.height_fraction vertex.sprite_size vertex.mesh_uv
// The quad grows about its middle, to hold what the effects draw outside the frame.
vec2 limn_growth;
{
    vec3 limn_shift = vec3(0.0, 0.0, 0.0);
    vec2 limn_uv_shift = vec2(0.0, 0.0);
    @include move.glsl
    limn_growth = 2.0 * max(margin, 0.0) / sprite_size;
}
vec3 limn_shift = (limn_position - limn_lowest - 0.5 * limn_extent) * limn_growth.xyy;
vec2 limn_uv_shift = (limn_uv - 0.5) * limn_growth;
@elif trims & writes.trim
@need shifts uses.mesh_box
// The quad shrinks about its middle, to the part that the effect draws.
float limn_cut;
{
    vec3 limn_shift = vec3(0.0, 0.0, 0.0);
    vec2 limn_uv_shift = vec2(0.0, 0.0);
    @include move.glsl
    limn_cut = 1.0 - clamp(trim, 0.0, 1.0);
}
vec3 limn_shift = (limn_lowest + 0.5 * limn_extent - limn_position) * limn_cut;
vec2 limn_uv_shift = (0.5 - limn_uv) * limn_cut;
@elif shifts
vec3 limn_shift = vec3(0.0, 0.0, 0.0);
@if vertex.mesh_uv
vec2 limn_uv_shift = vec2(0.0, 0.0);
@end
@end
@include move.glsl
@if welds
world_position = limn_welded;
@end
@if probes
vec3 limn_moved_normal = cross(limn_unit(limn_along), limn_unit(limn_across));
if (dot(limn_moved_normal, limn_moved_normal) > 0.00000001) {
    normal = limn_unit(limn_moved_normal) * (limn_tangent.w * limn_mirror);
    @if vertex.tangent & !writes.tangent
    tangent = limn_unit(limn_along);
    @end
    @if vertex.bitangent & !writes.tangent
    bitangent = limn_unit(limn_across);
    @end
}
@end
@if squares_tangents
tangent = limn_unit(tangent - normal * dot(normal, tangent));
@if vertex.bitangent
bitangent = limn_unit(bitangent - normal * dot(normal, bitangent));
@end
@end
@insert varying_writes
