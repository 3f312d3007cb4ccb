/* What holds for every effect: in time, on each kind of mesh, and on both interfaces. */
#include <regex.h>

#include "base/embedded.h"
#include "support/specimen.h"

#define LOOP 5.0

static double change(const limn_scene *scene, double from, double to) {
    const test_picture before = test_redraw(scene, from);
    return test_compare(before, test_redraw(scene, to)).mean;
}

/* Rates that are zero by default are turned up, so that whatever can move does. */
static void set_moving(limn_layer *layer) {
    const limn_effect *effect = limn_layer_effect(layer);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        if (strcmp(param->unit, "Hz") == 0 && param->initial[0] == 0)
            assert_true(limn_layer_set_float(layer, param->name, fminf(param->max, 0.37F), NULL));
    }
}

static void check_smoothness(const limn_scene *scene, const char *name) {
    double least[2] = {255, 255}, most[2] = {0, 0};
    for (int late = 0; late < 2; late++) {
        for (int i = 0; i < 8; i++) {
            const double time = late * TEST_THIRTY_DAYS + 4 + i / 60.0;
            const double step = change(scene, time, time + 1 / 60.0);
            least[late] = fmin(least[late], step);
            most[late] = fmax(most[late], step);
        }
    }
    /* A clock that has run out of digits stands still for some frames, then leaps. */
    if ((least[0] > 0.05 && least[1] == 0) || most[1] > 4 * most[0] + 0.5)
        test_fault("%s: frames differ by %.2f to %.2f levels at first, and %.2f to %.2f in 30 days",
                   name, least[0], most[0], least[1], most[1]);
}

static void check_loop(limn_scene *scene, const limn_layer *layer, const char *name) {
    scene->loop = LOOP;
    test_draw(scene, 0);
    /* A flip book turns a page at the seam, as it does at every other frame. */
    const bool flips = limn_effect_find_param(limn_layer_effect(layer), "fps", NULL);
    const double seam = flips ? 0 : change(scene, LOOP - 1e-4, 0);
    const double again = change(scene, 1.53, LOOP + 1.53);
    if (seam > 0.5 || again > 0.2)
        test_fault("%s: the loop's seam is %.2f levels, and its second turn is %.2f off", name,
                   seam, again);
    scene->loop = 0;
}

static void expect_alike(test_picture a, test_picture b, double levels, const char *name,
                         const char *what) {
    const double mean = test_compare(a, b).mean;
    if (mean > levels)
        test_fault("%s: %s differs by %.2f levels", name, what, mean);
}

/* The joint undoes its own bind pose, so the skinned ball stands where the plain one did. */
static void skin(limn_object *object) {
    limn_mesh_data data = object->mesh->data;
    float *weights = test_alloc(4 * data.vertex_count * sizeof *weights);
    for (size_t i = 0; i < data.vertex_count; i++)
        weights[4 * i] = 1;
    const limn_joint joint = {0, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1}};
    data.joint_weights = weights;
    data.joint_indices = test_alloc(4 * data.vertex_count * sizeof(uint16_t));
    data.joint_count = 1;
    data.joints = &joint;
    limn_error error;
    limn_mesh *mesh = limn_mesh_create(&data, &error);
    test_require(mesh && (object->placement.rig = limn_rig_create(1, &error)), &error);
    object->placement.rig->nodes[0].position[0] = 4;
    limn_mesh_release(object->mesh);
    object->mesh = mesh;
}

static void check_meshes(test_specimen specimen, test_picture plain, const char *name) {
    /* With the seed that the second object of a scene has. */
    limn_instance instance = {.color = {1, 1, 1, 1}, .seed = limn_random(1, 1)};
    limn_put16(instance.transform, glms_mat4_identity());
    assert_true(limn_object_set_instances(specimen.ball, &instance, 1, NULL));
    expect_alike(plain, test_draw(specimen.scene, 1.7), 0.1, name, "an instance");
    assert_true(limn_object_set_instances(specimen.ball, NULL, 0, NULL));
    specimen.ball->instanced = false;
    skin(specimen.ball);
    expect_alike(plain, test_draw(specimen.scene, 1.7), 0.1, name, "a skinned mesh");
}

static test_picture draw_shown(test_specimen specimen, const char *name) {
    const test_picture picture = test_draw(specimen.scene, 1.7);
    specimen.ball->hidden = true;
    if (test_compare(picture, test_redraw(specimen.scene, 1.7)).mean < 0.5)
        test_fault("%s: nothing is drawn", name);
    specimen.ball->hidden = false;
    return picture;
}

static void holds_in_time_on_es_and_on_any_mesh(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = test_specimen_create();
        limn_scene *scene = specimen.scene;
        limn_layer *layer = test_specimen_add(specimen, name);
        set_moving(layer);
        const test_picture alone = draw_shown(specimen, name);
        check_smoothness(scene, name);
        expect_alike(alone, test_redraw(scene, 1.7), 0, name, "a frame drawn after others");
        expect_alike(alone, test_draw_on(LIMN_OPENGL_ES, scene, 1.7), 0.5, name, "OpenGL ES");
        check_loop(scene, layer, name);
        limn_layer_rewind(layer);
        if (specimen.ball->material->effects.count > 0)
            check_meshes(specimen, alone, name);
        limn_scene_destroy(scene);
    }
    test_assert_no_faults();
}

static void holds_with_every_map(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = test_specimen_create();
        limn_material *material = specimen.ball->material;
        test_skip_generators(test_specimen_add(specimen, name));
        test_set_pattern(material, "normal", (limn_vec3){0.3F, 0.3F, 1},
                         (limn_vec3){0.7F, 0.7F, 1});
        test_set_pattern(material, "specular", GLM_VEC3_ZERO, GLM_VEC3_ONE);
        material->environment =
            limn_material_parse(specimen.scene->library, "effects: [panorama]", NULL);
        test_set_pattern(material->environment, "panorama.map", GLM_VEC3_ZERO, GLM_VEC3_ONE);
        if (material->effects.count > 0)
            check_meshes(specimen, draw_shown(specimen, name), name);
        limn_scene_destroy(specimen.scene);
    }
    test_assert_no_faults();
}

/* Its bits differ from one GPU to the next. */
static void none_uses_a_sine_hash(void **state) {
    (void)state;
    regex_t hash;
    assert_int_equal(regcomp(&hash, "fract\\(([0-9.]+ \\* )?(sin|cos)\\(", REG_EXTENDED), 0);
    assert_int_equal(regexec(&hash, "fract(sin(x) * 43758.5)", 0, NULL, 0), 0);
    size_t read = 0;
    for (const limn_embedded_file *file = limn_embedded_files; file->path; file++, read++)
        if (regexec(&hash, file->bytes, 0, NULL, 0) == 0)
            test_fault("%s has a sine hash", file->path);
    regfree(&hash);
    assert_true(read > 30);
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(none_uses_a_sine_hash),
                                       cmocka_unit_test(holds_in_time_on_es_and_on_any_mesh),
                                       cmocka_unit_test(holds_with_every_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
