/* Compiles the targets that cannot be run: by glslangValidator, against tests/engines/stubs. */
#ifndef LIMN_TESTS_FOREIGN_H
#define LIMN_TESTS_FOREIGN_H

#include <limn/export.h>

#include "support/program.h"

/* `variants` has a bit for each of an engine's two kinds of GLSL. */
void test_compile_foreign(const limn_export *files, const char *what, int variants);
/* Exports a material to GLSL and to each of those targets, and compiles it. Every export must have
 * `word`, unless that is NULL. */
void test_compile_everywhere(const limn_scene *scene, limn_material *const *material,
                             const char *word);
const char *test_replaced(const char *text, const char *old, const char *fresh);

#endif
