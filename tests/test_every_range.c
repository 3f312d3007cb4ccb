/* Every effect gives finite pixels, at the ends of its ranges or in a random stack. */
#include "support/program.h"
#include "support/specimen.h"

/* A float target gets black for NaN, but white for infinity. So this turns every finite number into
 * white, and the rest into black. A vertex that is lost would only vanish, so it is put back and
 * its distance is tested with the rest. The test is never negated, even by way of `? 0.0 : 1.0`: a
 * driver may turn "not less" into "at least", and NaN is neither. */
#define IS_FINITE "bool is_finite(vec3 v) { return dot(abs(v), vec3(1.0)) < 1e30; }\n"
static const char probe[] =
    "// Whitens what is finite.\n" IS_FINITE
    "void vertex(vec3 rest_position, inout vec3 world_position, inout float my_distance) {\n"
    "    my_distance = dot(abs(world_position), vec3(1.0));\n"
    "    world_position = rest_position;\n"
    "}\n"
    "void surface(float my_distance, vec3 normal, inout float alpha, inout vec3 behind) {\n"
    "    behind = vec3(is_finite(normal + behind + alpha + my_distance) ? 1000.0 : -1e9);\n"
    "    alpha = 1.0;\n"
    "}\n"
    "void shade(vec3 lit_color, inout vec3 transmit, inout vec3 haze) {\n"
    "    bool fine = is_finite(lit_color + transmit + haze);\n"
    "    transmit = vec3(fine ? 0.0 : -1e9);\n"
    "    haze = transmit;\n"
    "}\n";

static void add_source(limn_library *library, const char *name, const char *source) {
    limn_error error;
    test_require(limn_library_add_effect(library, name, name, source, &error), &error);
}

static test_specimen white_specimen(void) {
    const test_specimen specimen = test_specimen_create();
    /* Not quite opaque, so that it is drawn to a float target. */
    memcpy(specimen.scene->background, (limn_vec4){1, 1, 1, 0.999F}, sizeof(limn_vec4));
    add_source(specimen.scene->library, "probe", probe);
    return specimen;
}

static bool has_screen_stage(const limn_effect *effect) {
    return limn_effect_stages(effect) & 1U << LIMN_STAGE_SCREEN;
}

/* A screen stage's result is clamped before the next sees it, so the probe goes inside a copy. */
static limn_layer *add_probed_copy(test_specimen specimen, const char *name) {
    limn_library *library = specimen.scene->library;
    const char *source = test_read_text(test_format("%s/effects/%s.glsl", LIMN_SOURCE_DIR, name));
    const char *screen = strstr(source, "\nvoid screen(");
    const char *end = screen ? strstr(screen, "\n}") : NULL;
    assert_non_null(end);
    add_source(library, "probed",
               test_format("%.*s\n" IS_FINITE
                           "%.*s\ncolor = vec3(is_finite(color) ? 10.0 : 0.0);%s",
                           (int)(screen - source), source, (int)(end - screen), screen, end));
    return test_specimen_add(specimen, "probed");
}

static limn_layer *add_probed(test_specimen specimen, const char *name) {
    const limn_effect *effect = limn_library_effect(specimen.scene->library, name, NULL);
    if (!limn_effect_is_for_surfaces(effect) && has_screen_stage(effect))
        return add_probed_copy(specimen, name);
    limn_layer *layer = test_specimen_add(specimen, name);
    test_specimen_add(specimen, "probe");
    return layer;
}

static int count_wild(test_picture picture) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += memcmp(picture.pixels + 4 * i, "\xff\xff\xff", 3) != 0;
    return count;
}

static void set(limn_layer *layer, const limn_param *param, float value) {
    limn_error error;
    test_require(limn_layer_set_float(layer, param->name, value, &error), &error);
}

static void reset(limn_layer *layer, const limn_param *param) {
    limn_error error;
    test_require(limn_layer_set(layer, param->name, param->initial,
                                (size_t)limn_type_size(param->type), &error),
                 &error);
}

/* How many shaders a parameter can choose between, counting a range as its default and ends. */
static int count_choices(const limn_param *param) {
    int count = 0;
    while (param->choices && param->choices[count])
        count++;
    if (param->type == LIMN_SAMPLER || param->grid || !(param->option || param->optional))
        return 1;
    return count ? count : param->option && param->ranged && param->type != LIMN_BOOL ? 3 : 2;
}

/* All options step together, since each combination costs the driver a shader. */
static void choose(limn_layer *layer, const limn_param *param, int round) {
    const int choice = round % count_choices(param);
    if (choice == 0)
        assert_true(limn_layer_clear(layer, param->name, NULL));
    else if (!param->option)
        reset(layer, param);
    else if (param->choices || param->type == LIMN_BOOL)
        set(layer, param, (float)(((int)param->initial[0] + choice) % count_choices(param)));
    else if (param->ranged)
        set(layer, param, choice == 1 ? param->min : param->max);
}

static bool is_live(const limn_layer *layer, const limn_param *param) {
    return !param->option && param->type != LIMN_SAMPLER && (param->ranged || param->color) &&
           (!param->optional || limn_layer_is_given(layer, param));
}

static float end_of(const limn_param *param, bool high) {
    return !param->ranged ? (float)high : high ? param->max : param->min;
}

/* Sets one parameter to an end of its range; or all of them, if `only` is NULL. */
static int count_wild_at_end(test_specimen specimen, limn_layer *layer, const limn_param *only,
                             bool high) {
    const limn_effect *effect = limn_layer_effect(layer);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        if (is_live(layer, param) && (!only || param == only))
            set(layer, param, end_of(param, high));
        else if (is_live(layer, param))
            reset(layer, param);
    }
    return count_wild(test_redraw(specimen.scene, 0)) +
           count_wild(test_redraw(specimen.scene, 1.7));
}

static void try_ends(test_specimen specimen, limn_layer *layer, const char *label) {
    const limn_effect *effect = limn_layer_effect(layer);
    const size_t count = limn_effect_param_count(effect);
    for (size_t i = 0; i < 2 * (count + 1); i++) {
        const limn_param *only = i < 2 ? NULL : limn_effect_param(effect, i / 2 - 1);
        const int wild = count_wild_at_end(specimen, layer, only, i % 2);
        if (wild > 0)
            test_fault("%s: %d pixels are not finite with %s at its %s", label, wild,
                       only ? only->name : "every parameter", i % 2 ? "most" : "least");
    }
}

static void range_ends_are_finite(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = white_specimen();
        limn_layer *layer = add_probed(specimen, name);
        const limn_effect *effect = limn_layer_effect(layer);
        for (int round = 0, rounds = 1; round < rounds; round++) {
            for (size_t k = 0; k < limn_effect_param_count(effect); k++) {
                const limn_param *param = limn_effect_param(effect, k);
                rounds = count_choices(param) > rounds ? count_choices(param) : rounds;
                choose(layer, param, round);
            }
            const char *label = test_format("%s, each option %d past its default", name, round);
            if (count_wild(test_draw(specimen.scene, 1.7)) > 0)
                test_fault("%s: not finite", label);
            try_ends(specimen, layer, label);
        }
        limn_scene_destroy(specimen.scene);
    }
    test_assert_no_faults();
}

/* A liquid's screen stage runs only for a camera inside it. */
static void views_from_under_a_liquid_are_finite(void **state) {
    (void)state;
    const char *name;
    int liquids = 0;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const test_specimen specimen = white_specimen();
        const limn_effect *effect = limn_library_effect(specimen.scene->library, name, NULL);
        if (limn_effect_is_for_surfaces(effect) && has_screen_stage(effect)) {
            limn_layer *layer = add_probed_copy(specimen, name);
            const limn_volume sea = {
                {{-9, -9, -9}, {9, 4, 9}}, 4, .material = specimen.ball->material};
            assert_true(limn_scene_add_volume(specimen.scene, &sea, NULL));
            assert_int_equal(count_wild(test_draw(specimen.scene, 0)), 0);
            try_ends(specimen, layer, test_format("under %s", name));
            liquids++;
        }
        limn_scene_destroy(specimen.scene);
    }
    assert_true(liquids > 0);
    test_assert_no_faults();
}

static void the_probe_finds_nan_and_infinity(void **state) {
    (void)state;
    const char *const faults[] = {
        "void surface(vec2 uv, inout vec3 emission) { emission += vec3(sqrt(-1.0 - uv.x)); }",
        "void surface(vec2 uv, inout vec3 emission) { emission += vec3(exp(200.0 + uv.x)); }",
        "void surface(vec2 uv, inout vec3 behind) { behind += vec3(exp(200.0 + uv.x)); }",
        "void shade(vec2 uv, inout vec3 haze) { haze += vec3(exp(200.0 + uv.x)); }",
        "void vertex(vec2 uv, inout vec3 world_position) { world_position *= sqrt(-1.0 - uv.x); }"};
    for (size_t i = 0; i < LIMN_COUNT(faults); i++) {
        const test_specimen specimen = white_specimen();
        add_source(specimen.scene->library, "fault", test_format("// Wrong.\n%s\n", faults[i]));
        add_probed(specimen, "fault");
        assert_true(count_wild(test_draw(specimen.scene, 0)) > 500);
        limn_scene_destroy(specimen.scene);
    }
}

static void randomise(limn_layer *layer, uint64_t seed) {
    const limn_effect *effect = limn_layer_effect(layer);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        const float share = limn_random(seed, i);
        /* A count that is an option keeps its default, so that the stack stays within limits. */
        if (!param->option || param->choices || param->type == LIMN_BOOL)
            choose(layer, param, (int)(share * 840));
        if (is_live(layer, param)) {
            const float value = glm_lerp(end_of(param, false), end_of(param, true), powf(share, 4));
            set(layer, param, param->type == LIMN_INT ? roundf(value) : value);
        }
    }
}

static void random_stacks_are_finite(void **state) {
    (void)state;
    size_t count = 0;
    while (limn_builtin_effect(count))
        count++;
    int drawn = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        const test_specimen specimen = white_specimen();
        const limn_stack *stack = &specimen.ball->material->effects;
        const char *label = "";
        for (uint64_t k = 0; stack->count < 4; k++) {
            const char *name = limn_builtin_effect((size_t)(limn_random(seed, k) * (float)count));
            if (!limn_effect_is_for_surfaces(
                    limn_library_effect(specimen.scene->library, name, NULL)) ||
                strstr(label, name))
                continue;
            limn_layer *layer = test_specimen_add(specimen, name);
            randomise(layer, 1000 * seed + k);
            test_skip_generators(layer);
            label = test_format("%s %s", label, name);
        }
        test_specimen_add(specimen, "probe");
        limn_error error;
        if (!test_prepare(LIMN_OPENGL, specimen.scene, &error))
            test_assert_contains(error.message, "and the limit is 64");
        else if (drawn++, count_wild(test_redraw(specimen.scene, 1.7)) > 0)
            test_fault("seed %d,%s: not finite", (int)seed, label);
        limn_scene_destroy(specimen.scene);
    }
    assert_true(drawn >= 6);
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_probe_finds_nan_and_infinity),
                                       cmocka_unit_test(range_ends_are_finite),
                                       cmocka_unit_test(views_from_under_a_liquid_are_finite),
                                       cmocka_unit_test(random_stacks_are_finite)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
