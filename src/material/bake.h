/* Draws generated textures on the CPU, for programs that have no OpenGL. */
#ifndef LIMN_MATERIAL_BAKE_H
#define LIMN_MATERIAL_BAKE_H

#include <limn/texture.h>

/* A texture with the pixels that limn_renderer_bake would give. The caller releases it. */
limn_texture *limn_bake(limn_texture *texture, limn_error *error);

#endif
