/* Compiles small Half-Life and Quake maps.
 *
 * Each is one room, from -128 to 128 on x and y and from 0 to 192 on z, cut into leaves at x = 0
 * and at the waterline. No face is cut, so two leaves list the floor and each wall crosses the
 * waterline. As in most real maps, water and air do not see each other. */
#ifndef LIMN_TESTS_MAP_H
#define LIMN_TESTS_MAP_H

#include "import/bsp/lumps.h"
#include "support/support.h"

typedef enum test_map_format {
    TEST_GOLDSRC,
    TEST_BLUE_SHIFT,
    TEST_QUAKE,
    TEST_BSP2
} test_map_format;

/* The first textures have these uses. */
enum { TEST_FLOOR, TEST_WALL, TEST_CEILING, TEST_LIQUID, TEST_MAP_TEXTURES = 12 };

/* 16 texels a side. Its left half is index 1, and its right half is index `right`, or 1. */
typedef struct test_map_texture {
    const char *name;
    uint8_t color[3]; /* of index 1; every other is blue */
    uint8_t right;
    bool external;
} test_map_texture;

/* A brush entity. */
typedef struct test_map_box {
    float min[3], max[3];
    int texture;
    const char *keys; /* with ' for " */
} test_map_box;

typedef struct test_map {
    test_map_format format;
    float waterline; /* 0 for no world liquid */
    int contents;    /* 0 for water */
    bool halves_see_only_themselves;
    const char *world_keys, *entities;            /* with ' for " */
    test_map_texture textures[TEST_MAP_TEXTURES]; /* the first four are grey if not given */
    size_t box_count;
    const test_map_box *boxes;
    bool has_undersides; /* their tops have second faces, as compilers give a liquid */
    int second_style;    /* adds 64 to the 64 of style 0; 0 for none */
    bool light_ramp;     /* style 0 is 128 + x / 2 */
} test_map;

typedef struct test_file {
    uint8_t *bytes; /* the caller's to free */
    size_t size;
} test_file;

test_file test_compile_map(const test_map *map);
/* Where a lump starts in such a file. */
uint8_t *test_map_lump(test_file file, int lump);
/* These write into the scratch folder, and return the path. */
const char *test_write_map(const char *name, const test_map *map);
const char *test_write_wad(const char *name, const test_map_texture *texture);

#endif
