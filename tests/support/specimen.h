/* One effect on show in a small scene, for the tests that hold for every effect. */
#ifndef LIMN_TESTS_SPECIMEN_H
#define LIMN_TESTS_SPECIMEN_H

#include "support/geometry.h"

/* A textured ball over a floor, under water, with a sun, a lamp, a wind and a gust. */
typedef struct test_specimen {
    limn_scene *scene;
    limn_object *floor, *ball;
} test_specimen;

/* The caller destroys the scene. */
test_specimen test_specimen_create(void);
/* Puts an effect where it belongs: on the ball, on the lamp, or over the picture. */
limn_layer *test_specimen_add(test_specimen specimen, const char *name);
/* A smooth pattern that tiles, with its colours between `low` and `high`. */
void test_give_pattern(limn_texture **slot, const limn_vec3 low, const limn_vec3 high);
void test_set_pattern(limn_material *material, const char *key, const limn_vec3 low,
                      const limn_vec3 high);
/* Replaces a layer's generated textures with a pattern, which costs a software driver less. */
void test_skip_generators(limn_layer *layer);

#endif
