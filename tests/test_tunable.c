/* limn_setup.tunable: every value can move with no new shader, and the picture stays the same. */
#include "material/layer.h"
#include "support/specimen.h"

static size_t prepare_tunable(limn_scene *scene) {
    limn_error error;
    limn_renderer *renderer = test_renderer(LIMN_OPENGL);
    const limn_setup setup = {LIMN_TARGET_PICTURE, .tunable = true};
    test_require(limn_prepare(renderer, scene, &setup, &error), &error);
    return limn_renderer_stats(renderer).programs_compiled;
}

static bool is_slider(const limn_param *param) {
    return !param->option && param->type != LIMN_SAMPLER;
}

/* To near its default, which keeps the picture a fair test. */
static void nudge(limn_layer *layer, const limn_param *param) {
    limn_vec4 value;
    for (int i = 0; i < 4; i++) {
        const float usual = param->initial[i];
        value[i] = param->type < LIMN_FLOAT ? (float)(usual == 0)
                   : usual == 0             ? 0.3F
                                            : 0.7F * usual;
        value[i] = param->ranged ? glm_clamp(value[i], param->min, param->max) : value[i];
    }
    limn_error error;
    test_require(
        limn_layer_set(layer, param->name, value, (size_t)limn_type_size(param->type), &error),
        &error);
}

static void move_sliders(limn_layer *layer) {
    const limn_effect *effect = limn_layer_effect(layer);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        assert_int_equal(limn_layer_is_live(layer, param),
                         is_slider(param) && !param->is_switch && !param->baked);
        if (limn_layer_is_live(layer, param))
            nudge(layer, param);
    }
}

static void expect_same(const char *name, const char *when, test_picture a, test_picture b) {
    const test_difference difference = test_compare(a, b);
    if (difference.worst > 1)
        test_fault("%s differs by %d levels %s its sliders move", name, difference.worst, when);
}

static void check_layer(limn_scene *scene, limn_layer *layer, const char *name) {
    const limn_effect *effect = limn_layer_effect(layer);
    bool has_gates = false;
    for (size_t i = 0; i < limn_effect_param_count(effect); i++)
        has_gates |=
            limn_effect_param(effect, i)->optional && is_slider(limn_effect_param(effect, i));
    const test_picture fixed = has_gates ? test_draw(scene, 1.5) : (test_picture){0};
    const size_t programs = prepare_tunable(scene);
    if (has_gates)
        expect_same(name, "before", fixed, test_redraw(scene, 1.5));
    move_sliders(layer);
    limn_layer_rewind(layer);
    const test_picture next = has_gates ? test_redraw(scene, 1.5) : (test_picture){0};
    if (prepare_tunable(scene) != programs)
        test_fault("a slider of %s needs a new shader", name);
    if (has_gates)
        expect_same(name, "after", next, test_draw(scene, 1.5));
}

static void no_slider_of_any_effect_needs_a_new_shader(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = test_specimen_create();
        limn_layer *layer = test_specimen_add(specimen, name);
        test_skip_generators(layer);
        check_layer(specimen.scene, layer, name);
        limn_scene_destroy(specimen.scene);
    }
    test_assert_no_faults();
}

static void no_slider_of_the_base_material_does(void **state) {
    (void)state;
    const test_specimen specimen = test_specimen_create();
    check_layer(specimen.scene, specimen.ball->material->base, "the base material");
    limn_scene_destroy(specimen.scene);
    test_assert_no_faults();
}

static void the_sun_can_rise_from_nothing(void **state) {
    (void)state;
    limn_scene *scene = test_specimen_create().scene;
    scene->sun.shadows = true;
    const test_picture day = test_draw(scene, 0);
    const float intensity = scene->sun.intensity;
    scene->sun.intensity = 0;
    const test_picture night = test_draw(scene, 0);
    prepare_tunable(scene);
    assert_in_range(test_compare(night, test_redraw(scene, 0)).worst, 0, 1);
    scene->sun.intensity = intensity;
    assert_in_range(test_compare(day, test_redraw(scene, 0)).worst, 0, 1);
    limn_scene_destroy(scene);
}

/* A layer's slots are worked out again only when what they read has changed. */
static void no_slot_of_any_effect_goes_stale(void **state) {
    (void)state;
    limn_library *library = limn_library_create(NULL);
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        limn_layer *layer = limn_layer_create(library, name, NULL);
        limn_compiled *compiled = limn_layer_compile(layer, NULL);
        limn_moment moment = {0};
        for (int step = -2; step < LIMN_MAX_FRAME_NAMES; step++) {
            moment.time += 0.37;
            if (step >= 0)
                moment.state.names[step] = (limn_value){{0.3 + step, 0.5, 0.7}};
            for (size_t k = 0; step == -1 && k < layer->effect->param_count; k++)
                if (limn_layer_is_live(layer, &layer->effect->params[k]))
                    nudge(layer, &layer->effect->params[k]);
            limn_layer_rewind(layer);
            limn_layer_update(layer, compiled, &moment);
            limn_layer *copy = limn_layer_copy(layer, NULL);
            const limn_machine fresh =
                limn_layer_update(copy, limn_layer_compile(copy, NULL), &moment);
            for (size_t k = 0; k < compiled->program->slot_count; k++)
                assert_memory_equal(compiled->slots[k].v, fresh.slots[k].v, 4 * sizeof(double));
            limn_layer_release(copy);
        }
        limn_layer_release(layer);
    }
    limn_library_release(library);
}

static void a_generated_texture_follows_its_uniforms_at_the_next_prepare(void **state) {
    (void)state;
    test_write("tone.glsl", "// A grey.\nuniform sampler2D map; // Its texture.\n"
                            "uniform float level = 0.0; // 0..1: How light.\n"
                            "vec4 generate_map(vec2 uv) { // size 2x2\nreturn vec4(level); }\n"
                            "void surface(vec2 uv, inout vec3 albedo) {\n"
                            "albedo = texture(map, uv).rgb; }\n");
    limn_document *document = test_load(
        "{size: [8, 8], objects: [{shape: box, material: {unlit: true, effects: tone}}]}");
    assert_int_equal(test_pixel(test_draw(document->scene, 0), 4, 4)[0], 0);
    assert_true(limn_material_set_float(document->materials[0], "tone.level", 1, NULL));
    assert_int_equal(test_pixel(test_draw(document->scene, 0), 4, 4)[0], 255);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_slider_of_any_effect_needs_a_new_shader),
        cmocka_unit_test(no_slider_of_the_base_material_does),
        cmocka_unit_test(the_sun_can_rise_from_nothing),
        cmocka_unit_test(no_slot_of_any_effect_goes_stale),
        cmocka_unit_test(a_generated_texture_follows_its_uniforms_at_the_next_prepare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
