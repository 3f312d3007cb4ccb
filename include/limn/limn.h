/* All of the limn library: effects, materials, scenes and the renderer. See docs/embedding.md. */
#ifndef LIMN_LIMN_H
#define LIMN_LIMN_H

#include <limn/export.h>
#include <limn/particles.h>
#include <limn/preset.h>
#include <limn/render.h>
#include <limn/shapes.h>

#endif
