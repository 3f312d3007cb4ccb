/* An emitter in a Godot 4 scene: a GPUParticles3D, run by targets/godot/particles.gdshader. */
#ifndef LIMN_EXPORT_GODOT_PARTICLES_H
#define LIMN_EXPORT_GODOT_PARTICLES_H

#include "export/emitters.h"

const char *limn_godot_particle_shader(limn_exporter *exporter, const limn_object *object);
/* Adds the parameters of its process material, and the properties of its node. */
void limn_print_godot_emitter(limn_exporter *exporter, const limn_object *object,
                              limn_text *material, limn_text *node);
/* One segment of a trail, which targets/godot/trail.glsl puts in place. */
const limn_mesh *limn_godot_trail_mesh(limn_exporter *exporter);
/* Sets the flag `trails` if the piece's material draws any. */
void limn_flag_godot_trails(limn_exporter *exporter);

#endif
