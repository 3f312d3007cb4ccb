/* Particles in scene files and in pictures. */
#include <limn/particles.h>

#include "support/geometry.h"

static void keys_say_when_an_emitter_runs(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double duration, clip;
    } cases[] = {{"", 0, 0},
                 {"start: 0", INFINITY, 0},
                 {"burst: 9", 0, 2},
                 {"burst: 9, start: 1", 0, 3},
                 {"burst: 9, rate: 5", INFINITY, 0},
                 {"start: 1, duration: 0.5", 0.5, 3.5}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document = test_load(
            test_format("objects: [{particles: {life: 2, life_variation: 0, %s}}]", cases[i].keys));
        assert_true(limn_object_particles(document->scene->objects[0])->duration ==
                    cases[i].duration);
        assert_near(document->duration, cases[i].clip, 0);
        limn_document_destroy(document);
    }
}

static void keys_say_what_the_ground_does(void **state) {
    (void)state;
    static const struct {
        const char *value;
        limn_ground ground;
    } cases[] = {{"none", LIMN_GROUND_NONE},
                 {"die", LIMN_GROUND_DIE},
                 {"bounce", LIMN_GROUND_BOUNCE},
                 {"{height: 2}", LIMN_GROUND_DIE},
                 {"{friction: 1}", LIMN_GROUND_BOUNCE},
                 {"{hit: bounce}", LIMN_GROUND_BOUNCE}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document =
            test_load(test_format("objects: [{particles: {ground: %s}}]", cases[i].value));
        assert_int_equal(limn_object_particles(document->scene->objects[0])->ground,
                         cases[i].ground);
        limn_document_destroy(document);
    }
    test_assert_contains(test_load_error("objects: [{particles: {ground: 3}}]"), "die, bounce");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_say_when_an_emitter_runs),
        cmocka_unit_test(keys_say_what_the_ground_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
