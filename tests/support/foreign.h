/* Compiles the targets that cannot be run: by glslangValidator, against tests/engines/stubs. */
#ifndef LIMN_TESTS_FOREIGN_H
#define LIMN_TESTS_FOREIGN_H

#include <limn/export.h>

#include "support/program.h"

/* The environment variable that may name a folder of Neverwinter Nights' own .shd files. Its
 * shaders are then compiled against those too. */
#define TEST_NWN_SHADERS "LIMN_NWN_SHADERS"
/* The sets of the game's graphics options that are tried. The odd ones have enhanced lighting. */
enum { TEST_NWN_SETTINGS = 4 };

/* `variants` has a bit for each of an engine's two kinds of GLSL. */
void test_compile_foreign(const limn_export *files, const char *what, int variants);
/* The text that the game would compile, with the includes in `folder`, or else with the stub. */
const char *test_as_nwn_does(const char *shader, int settings, const char *folder);
const char *test_replaced(const char *text, const char *old, const char *fresh);

#endif
