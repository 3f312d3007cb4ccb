@ What an emitter's shader has besides. limn_particle_draw in uniforms.h describes the uniforms.
@include table.glsl
@if particles.in_shader
uniform vec4 limn_particles[50];
int limn_emitter;
vec4 limn_emitter_texel(int index) {
    if (index < int(limn_particles[1].w))
        return limn_particles[2 + min(index, 47)];
    return limn_table_at(limn_emitter + index);
}
vec4 limn_emitter_row(float row) {
    return limn_emitter_texel(1 + int(row));
}
@else
uniform vec4 limn_particles[1];
@end
