@ What an emitter's shader has besides: see src/render/frame/particles.c.
@include table.glsl
// Where the draw's order starts in the table, or else 0, its one emitter and its first particle.
// Last, the width of the trails that are being drawn; 0 for the particles themselves.
uniform vec4 limn_argument;
@if particles.in_shader
int limn_emitter;
vec4 limn_emitter_row(float row) {
    return limn_table_at(limn_emitter + 1 + int(row));
}
@end
