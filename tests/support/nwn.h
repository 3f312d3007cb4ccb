/* Neverwinter Nights files for tests to read. */
#ifndef LIMN_TESTS_NWN_H
#define LIMN_TESTS_NWN_H

#include "support/support.h"

/* The keys of a mesh node: a 2 m square that faces -Y in the game, and so +Z in limn. */
#define NWN_SQUARE                                                                                 \
    "verts 4\n-1 0 -1\n1 0 -1\n1 0 1\n-1 0 1\n"                                                    \
    "tverts 4\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"                                                       \
    "faces 2\n0 1 2 1 0 1 2 0\n0 2 3 1 0 2 3 0\n"

typedef struct test_model {
    limn_document *document; /* the caller's; NULL on failure */
    limn_error error;
    int warning_count;
    const char *warnings; /* a line each */
} test_model;

/* The text of a model whose root, on lines 3 to 5, is called "root". */
const char *test_mdl(const char *nodes, const char *animations);
/* Writes model.mdl and reads it. `animation` may be NULL. */
test_model test_read_mdl(const char *text, const char *animation);
/* The same, for a model that must load. */
limn_document *test_load_mdl(const char *nodes, const char *animations);
/* A 32-bit TGA from RGBA texels in the order they are stored. */
void test_write_tga(const char *name, int width, int height, const uint8_t *rgba, bool top_first);

#endif
