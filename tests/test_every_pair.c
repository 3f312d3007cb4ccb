/* Every effect stacks with every other. Nothing is drawn, so the driver only compiles and links. */
#include <stdlib.h>

#include "support/specimen.h"

static bool is_on_a_surface(limn_library *library, const char *name) {
    limn_error error;
    const limn_effect *effect = limn_library_effect(library, name, &error);
    test_require(effect, &error);
    return limn_effect_is_for_surfaces(effect);
}

static void add_pair(test_specimen specimen, const char *first, const char *second) {
    limn_error error;
    limn_material *material = limn_material_copy(specimen.ball->material, &error);
    test_require(material, &error);
    free(material->name);
    material->name = limn_copy_text(test_format("%s, then %s", first, second), &error);
    test_require(material->name && limn_material_add(material, first, &error) &&
                     limn_material_add(material, second, &error) &&
                     limn_scene_add_object(specimen.scene, specimen.ball->mesh, material, &error),
                 &error);
    for (size_t i = 0; i < material->effects.count; i++)
        test_skip_generators(material->effects.layers[i]);
    limn_material_release(material);
}

/* The two interfaces take each pair in opposite orders. */
static void link_surface_pairs(limn_api api) {
    const test_specimen specimen = test_specimen_create();
    limn_scene *scene = specimen.scene;
    limn_renderer *renderer = test_renderer(api);
    /* One kind of light keeps the shaders small. */
    limn_scene_remove_light(scene, scene->lights[0]);
    const size_t plain = scene->object_count;
    const char *names[2];
    for (size_t a = 0; (names[api] = limn_builtin_effect(a)); a++)
        for (size_t b = a; (names[!api] = limn_builtin_effect(b)); b++)
            if (is_on_a_surface(scene->library, names[0]) &&
                is_on_a_surface(scene->library, names[1]) &&
                (a != b || strcmp(names[0], "sprite") != 0))
                add_pair(specimen, names[0], names[1]);
    assert_true(scene->object_count - plain > 200);
    limn_error error;
    test_require(test_prepare(api, scene, &error), &error);
    for (size_t i = plain; i < scene->object_count; i++) {
        const char *vertex = NULL, *pixel = NULL;
        assert_true(limn_renderer_shaders(renderer, scene->objects[i], &vertex, &pixel));
        test_assert_contains(pixel, api == LIMN_OPENGL ? "#version 330" : "#version 300 es");
    }
    limn_scene_destroy(scene);
}

static void surface_pairs_link_on_opengl(void **state) {
    (void)state;
    link_surface_pairs(LIMN_OPENGL);
}

static void surface_pairs_link_on_es(void **state) {
    (void)state;
    link_surface_pairs(LIMN_OPENGL_ES);
}

/* Each has shaders of its own, which differ only by whether it comes first, last or between. */
static void screen_effects_link_in_any_place(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = test_specimen_create();
        test_specimen_add(specimen, name);
        while (specimen.scene->post.count % 3 != 0)
            test_specimen_add(specimen, name);
        limn_error error;
        for (limn_api api = LIMN_OPENGL; specimen.scene->post.count && api <= LIMN_OPENGL_ES; api++)
            if (!test_prepare(api, specimen.scene, &error))
                test_fault("%s: %s", name, error.message);
        limn_scene_destroy(specimen.scene);
    }
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(surface_pairs_link_on_opengl),
                                       cmocka_unit_test(surface_pairs_link_on_es),
                                       cmocka_unit_test(screen_effects_link_in_any_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
