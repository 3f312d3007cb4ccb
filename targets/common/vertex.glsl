@ Runs the renderer's vertex.glsl on an engine's inputs, and leaves what it leaves. A target gives
@ limn_model, limn_particle (roll, age and seed), and the vertex's attributes as that file lists them.
@need mesh.uvs1
@if billboard
@need vertex.camera_up
@end
@if billboard & upright
@need vertex.camera_forward
@elif billboard
@need vertex.camera_right
@end
@include eye.glsl
mat3 object_axes = mat3(limn_model[0].xyz, limn_model[1].xyz, limn_model[2].xyz);
vec3 object_position = limn_model[3].xyz;
@if billboard
float limn_roll = limn_particle.x;
@end
@if vertex.age
float age = limn_particle.y;
@end
@if vertex.object_seed
@need input.seed
float object_seed = fract(limn_seed + limn_particle.z);
@end
@if vertex.mesh_flow
@need input.mesh_flow
vec2 mesh_flow = limn_mesh_flow;
@end
@if vertex.mesh_flex & flex_in_uv1
@need has_flex
float limn_flex = limn_uv1.x;
@end
@if vertex.height_fraction
vec3 limn_lowest = vec3(limn_mesh_sides.x, limn_mesh_size.x, limn_mesh_sides.z);
@end
@if uses.mesh_box
@need input.mesh_size input.mesh_sides
vec3 limn_extent = vec3(limn_mesh_sides.y, limn_mesh_size.y, limn_mesh_sides.w);
@end
@if probes
@need input.mesh_size input.mesh_slopes
float limn_half_edge = limn_mesh_size.z;
@if vertex.mesh_uv
vec4 limn_slopes = limn_mesh_slopes;
@end
@end
@include limn:src/render/shaders/vertex.glsl
