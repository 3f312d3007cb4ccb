@ Stands in for an instance's attributes, or on a trail for those that place it.
bool limn_on_trail = limn_particles[0].w > 0.0;
float limn_trail_share = limn_on_trail ? 0.5 - limn_position.y : -1.0;
mat3 limn_particle_axes;
vec3 limn_particle_place;
@if particles.in_shader
float limn_slot = float(gl_InstanceID) * limn_particles[1].x + floor((float(gl_VertexID) + 0.5) * limn_particles[1].y);
vec2 limn_which = vec2(limn_particles[0].y, limn_slot);
if (limn_particles[0].x > 0.0)
    limn_which = limn_table_at(int(limn_particles[0].x + min(limn_slot, limn_particles[0].z - 1.0))).xy;
limn_emitter = int(limn_which.x);
vec4 limn_tint, limn_more = limn_emitter_texel(0);
vec3 limn_particle_state;
bool limn_alive = limn_place_particle(limn_which.y, limn_trail_share, limn_particle_axes, limn_particle_place, limn_tint, limn_particle_state);
limn_alive = limn_alive && limn_slot < limn_particles[0].z;
vec4 limn_state = vec4(limn_particle_state, limn_more.z);
@else
limn_particle_axes = transpose(mat3(limn_row0.xyz, limn_row1.xyz, limn_row2.xyz));
limn_particle_place = vec3(limn_row0.w, limn_row1.w, limn_row2.w);
bool limn_alive = !limn_on_trail || limn_more.z > 0.0;
if (limn_on_trail) {
    int limn_point = int(limn_more.z) + 2 * (gl_VertexID >> 1);
    limn_particle_place = limn_table_at(limn_point).xyz;
    limn_particle_axes[1] = limn_table_at(limn_point + 1).xyz;
}
@end
vec3 limn_corner = limn_position;
if (limn_on_trail) {
    // Each vertex is its own origin, so that whatever turns a billboard leaves it where it is.
    vec3 limn_ahead = limn_particle_axes[1] * limn_particles[0].w;
    vec3 limn_seen_from = limn.eye.w > 0.0 ? -limn.forward.xyz : limn.eye.xyz - limn_particle_place;
    vec3 limn_aside = limn_unit(cross(limn_unit(limn_ahead), limn_seen_from));
    limn_particle_axes = mat3(limn_aside * length(limn_ahead), limn_ahead, cross(limn_aside, limn_ahead));
    limn_particle_place += limn_particle_axes[0] * limn_corner.x;
    limn_corner = vec3(0.0);
}
// So far off that no effect can part its vertices.
if (!limn_alive)
    limn_particle_place = vec3(1e18);
vec3 limn_position = limn_corner;
mat3 limn_particle_rows = transpose(limn_particle_axes);
vec4 limn_row0 = vec4(limn_particle_rows[0], limn_particle_place.x);
vec4 limn_row1 = vec4(limn_particle_rows[1], limn_particle_place.y);
vec4 limn_row2 = vec4(limn_particle_rows[2], limn_particle_place.z);
