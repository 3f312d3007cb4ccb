/* Rates that follow keys: clocks add them up over time. */
#include "material/layer.h"
#include "support/card.h"
#include "support/specimen.h"

#define KEYS(...) (const limn_key[]){__VA_ARGS__}, LIMN_COUNT(((const limn_key[]){__VA_ARGS__}))

/* A layer whose alpha is the turns of a rate, made from the parameters a, b and c. */
static limn_layer *counter(const char *rate) {
    limn_library *library = limn_library_create(NULL);
    limn_error error;
    const char *source =
        test_format("uniform float a = 1.0;\nuniform float b = 1.0;\nuniform float c = 1.0;\n"
                    "float rate() { float r = %s; r *= 1.0; return r; }\n"
                    "void surface(inout float alpha) {\n"
                    "    float r = rate();\n"
                    "    alpha = limn_cycle(r) + limn_phase(r);\n}\n",
                    rate);
    test_require(limn_library_add_effect(library, "count", "count.glsl", source, &error), &error);
    limn_layer *layer = limn_layer_create(library, "count", NULL);
    limn_library_release(library);
    return layer;
}

static void key(limn_layer *layer, const char *param, const limn_key *keys, size_t count,
                limn_easing easing, double period) {
    limn_track *track = test_track(keys, count, easing, period);
    assert_true(limn_layer_animate(layer, param, track, NULL));
    limn_track_release(track);
}

static double turns_in_loop(limn_layer *layer, double time, double loop) {
    limn_moment moment = {time, .loop = loop};
    limn_error error;
    limn_compiled *compiled = limn_layer_compile(layer, &error);
    test_require(compiled, &error);
    const limn_machine machine = limn_layer_update(layer, compiled, &moment);
    limn_run_stage(&machine, compiled->program->stages[LIMN_STAGE_SURFACE], &moment.state, NULL);
    return moment.state.names[LIMN_NAME_ALPHA].v[0];
}

static double turns(limn_layer *layer, double time) {
    return turns_in_loop(layer, time, 0);
}

/* The count of turns wraps at 65536. */
#define assert_turns(value, wanted, slack)                                                         \
    assert_near(remainder((value) - (wanted), 65536), 0, slack)

static void a_ramp_to_zero_stops_where_its_area_says(void **state) {
    (void)state;
    limn_layer *layer = counter("a");
    key(layer, "a", KEYS({2, {4}}, {6, {0}}), LIMN_EASE_LINEAR, 0);
    const double times[] = {TEST_THIRTY_DAYS, -3, 0, 2, 4, 6, 7},
                 areas[] = {16, -12, 0, 8, 14, 16, 16};
    for (size_t i = 0; i < LIMN_COUNT(times); i++)
        assert_turns(turns(layer, times[i]), areas[i], 1e-5);
    limn_layer_release(layer);
}

static void a_repeating_rate_is_exact_after_a_month(void **state) {
    (void)state;
    limn_layer *layer = counter("a * b");
    key(layer, "a", KEYS({0, {1}}, {1, {0.25F}}), LIMN_EASE_STEP, 2);
    key(layer, "b", KEYS({0, {2}}, {1, {0.5F}}), LIMN_EASE_STEP, 3);
    const double lap = 2 + 0.125 + 0.5 + 0.5 + 0.5 + 0.125;
    assert_turns(turns(layer, TEST_THIRTY_DAYS + 0.5), TEST_THIRTY_DAYS / 6 * lap + 1, 1e-6);
    assert_turns(turns(layer, -TEST_THIRTY_DAYS + 0.5), -TEST_THIRTY_DAYS / 6 * lap + 1, 1e-6);
    limn_layer_release(layer);
}

static double awkward_rate(const limn_layer *layer, double time) {
    limn_vec4 v[3];
    for (int i = 0; i < 3; i++)
        limn_track_sample(layer->tracks[i], time, 0, v[i]);
    return fmin(v[0][0], 1.5) / sqrt(fabsf(v[1][0]) + 0.2) + v[2][0];
}

static double sum_of_rate(const limn_layer *layer, double from, double to) {
    enum { STEPS = 40000 };
    double sum = 0;
    for (int i = 0; i < STEPS; i++)
        sum += awkward_rate(layer, from + (to - from) * (i + 0.5) / STEPS);
    return sum * (to - from) / STEPS;
}

/* Periods of which some come round together, and some never do. */
static limn_layer *awkward_layer(uint64_t seed) {
    static const double periods[] = {0, 0, 2, 3.5, 2.718281828459045, 3.141592653589793};
    limn_layer *layer = counter("min(a, 1.5) / sqrt(abs(b) + 0.2) + c");
    uint64_t draw = 0;
    for (size_t param = 0; param < 3; param++) {
        limn_key keys[4];
        for (int i = 0; i < 4; i++)
            keys[i] = (limn_key){i - 0.5 + limn_random(seed, draw++), {0}};
        for (int i = 0; i < 4; i++)
            keys[i].value[0] = 3 * limn_random(seed, draw++) - 0.5F;
        const limn_easing easing = (limn_easing)(3 * limn_random(seed, draw++));
        key(layer, layer->effect->params[param].name, keys, 4, easing,
            periods[(int)(6 * limn_random(seed, draw++))]);
    }
    return layer;
}

static void any_keys_give_the_sum_of_their_rate(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        limn_layer *layer = awkward_layer(seed);
        const double early = turns(layer, 1.7);
        assert_turns(early, sum_of_rate(layer, 0, 1.7), 2e-3);
        assert_turns(turns(layer, 11), sum_of_rate(layer, 0, 11), 1e-2);
        const double starts[] = {-1, TEST_THIRTY_DAYS};
        for (size_t i = 0; i < LIMN_COUNT(starts); i++) {
            const double before = turns(layer, starts[i]), after = turns(layer, starts[i] + 0.9);
            assert_turns(after - before, sum_of_rate(layer, starts[i], starts[i] + 0.9), 3e-3);
        }
        assert_true(turns(layer, 1.7) == early);
        limn_layer_release(layer);
    }
}

static void periods_that_never_meet_make_no_jump(void **state) {
    (void)state;
    limn_layer *layer = counter("a * b");
    key(layer, "a", KEYS({0, {1}}, {0.01, {2}}), LIMN_EASE_STEP, 0.02718281828459045);
    key(layer, "b", KEYS({0, {1}}, {0.01, {0}}), LIMN_EASE_STEP, 0.03141592653589793);
    double before = turns(layer, -200);
    for (int frame = 1; frame < 600 * 30; frame++) {
        const double now = turns(layer, -200 + frame / 30.0);
        assert_between(remainder(now - before, 1), 0.009, 0.025);
        before = now;
    }
    limn_layer_release(layer);
}

static void a_loop_closes_and_its_pauses_stay_still(void **state) {
    (void)state;
    limn_layer *layer = counter("a");
    key(layer, "a", KEYS({0, {2.3F}}, {1, {0}}, {2, {0}}, {4, {1.1F}}), LIMN_EASE_LINEAR, 0);
    assert_near(turns_in_loop(layer, 4 - 1e-9, 4), 2, 1e-6);
    assert_near(turns_in_loop(layer, 4, 4), 0, 1e-6);
    assert_near(turns_in_loop(layer, 1.1, 4), 1.15 * 2 / 2.25, 1e-6);
    assert_near(turns_in_loop(layer, 5.9, 4), 1.15 * 2 / 2.25, 1e-6);

    /* To and fro needs no whole turn. The period is fitted too: it becomes 2 s. */
    key(layer, "a", KEYS({0, {0.1F}}, {0.9, {-0.1F}}), LIMN_EASE_STEP, 1.8);
    limn_layer_rewind(layer);
    assert_near(turns_in_loop(layer, 3, 4), 0.1, 1e-6);
    assert_near(remainder(turns_in_loop(layer, 4 - 1e-9, 4), 1), 0, 1e-6);
    limn_layer_release(layer);
}

static void a_change_by_hand_beside_keys_makes_no_jump(void **state) {
    (void)state;
    limn_layer *layer = counter("a * b");
    key(layer, "a", KEYS({0, {0}}, {10, {1}}), LIMN_EASE_LINEAR, 0);
    assert_turns(turns(layer, 20), 15, 1e-5);
    limn_layer_set_float(layer, "b", 0.5F, NULL);
    assert_turns(turns(layer, 21), 15.5, 1e-5);
    limn_layer_set_float(layer, "a", 4, NULL);
    assert_turns(turns(layer, 22), 17.5, 1e-5);
    limn_layer_rewind(layer);
    assert_turns(turns(layer, 22), 44, 1e-5);
    limn_layer_release(layer);
}

/* Draws the effect with a rate that rises by a tenth at 600 s. */
static void check_rate(const char *effect, const char *param, float speed) {
    const test_specimen specimen = test_specimen_create();
    limn_layer *layer = test_specimen_add(specimen, effect);
    test_skip_generators(layer);
    const float faster = 1.1F * speed;
    key(layer, param, KEYS({0, {speed, speed}}, {600.2, {faster, faster}}), LIMN_EASE_STEP, 0);
    const test_picture before = test_draw(specimen.scene, 600.2 - 1e-6);
    const int jump = test_compare(before, test_redraw(specimen.scene, 600.2 + 1e-6)).worst;
    if (jump > 2)
        test_fault("%s jumps by %d levels when its %s rises", effect, jump, param);
    limn_scene_destroy(specimen.scene);
}

static void no_effect_jumps_when_its_rate_rises(void **state) {
    (void)state;
    static const char *const rates[] = {"speed", "rate",  "time_scale", "scroll",
                                        "fps",   "pulse", "cloud_speed"};
    limn_library *library = limn_library_create(NULL);
    const char *name;
    int checked = 0;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        for (size_t k = 0; k < LIMN_COUNT(rates); k++) {
            const limn_param *param =
                limn_effect_find_param(limn_library_effect(library, name, NULL), rates[k], NULL);
            if (!param || param->option)
                continue;
            check_rate(name, rates[k], fminf(0.713F, param->max / 2));
            checked++;
        }
    }
    limn_library_release(library);
    assert_in_range(checked, 12, 100);
    test_assert_no_faults();
}

/* A speed that eases from 1 to 0 in two seconds goes as far as a steady one does in one. */
static void easing_to_zero_ends_on_a_steady_frame(void **state) {
    (void)state;
    static const char *const effects[] = {"slide", "flow"};
    for (size_t i = 0; i < LIMN_COUNT(effects); i++) {
        const char *card = "albedo: builtin:noise, unlit: true, effects: [{%s: {speed: %s}}]";
        const char *steady = test_card(32, test_format(card, effects[i], "0.7"), "");
        const char *eased = test_card(32, test_format(card, effects[i], "{0: 0.7, 2: 0}"), "");
        assert_in_range(test_compare(test_render(steady, 1), test_render(eased, 50)).worst, 0, 1);
        assert_in_range(test_compare(test_render(steady, 0.5), test_render(eased, 50)).worst, 10,
                        255);
    }
}

static void a_rate_may_follow_the_player_and_the_camera(void **state) {
    (void)state;
    test_write(
        "near.glsl",
        "void surface(vec3 player_position, vec3 camera_position, inout vec3 albedo) {\n"
        "    albedo = vec3(limn_phase(player_position.x), limn_phase(camera_position.z), 0.0);\n}");
    limn_document *document =
        test_load("size: [2, 2]\nplayer: {path: [[0, 1, 0, 0], [0.5, 0, 0, 0]]}\n"
                  "camera: {path: [[0, 0, 0, 4], [1, 0, 0, 5]], look_at: [0, 0, 0]}\n"
                  "objects: [{shape: quad, size: 50, material: {unlit: true, effects: [near]}}]");
    test_draw(document->scene, 0.3);
    const test_picture picture = test_redraw(document->scene, 600);
    test_assert_light(picture, 1, 1, 0, 0.25F);
    test_assert_light(picture, 1, 1, 1, 0.5F);
    limn_document_destroy(document);
}

static float sea_height(const char *speed, double time) {
    limn_document *document = test_load(test_format(
        "objects: [{shape: plane, size: 20, material: {effects: [{waves: {speed: %s}}]}}]", speed));
    limn_vec3 point = {1, 0, 2};
    assert_true(
        limn_scene_surface_height(document->scene, document->scene->objects[0], time, point, NULL));
    limn_document_destroy(document);
    return point[1];
}

static void the_height_of_waves_follows_their_keyed_speed(void **state) {
    (void)state;
    assert_near(sea_height("{0: 1, 4: 0}", 100), sea_height("1", 2), 1e-4);
    assert_between(fabsf(sea_height("1", 1) - sea_height("1", 2)), 0.01, 1);
}

int main(void) {
    test_compile_quickly();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_to_zero_stops_where_its_area_says),
        cmocka_unit_test(a_repeating_rate_is_exact_after_a_month),
        cmocka_unit_test(any_keys_give_the_sum_of_their_rate),
        cmocka_unit_test(periods_that_never_meet_make_no_jump),
        cmocka_unit_test(a_loop_closes_and_its_pauses_stay_still),
        cmocka_unit_test(a_change_by_hand_beside_keys_makes_no_jump),
        cmocka_unit_test(no_effect_jumps_when_its_rate_rises),
        cmocka_unit_test(easing_to_zero_ends_on_a_steady_frame),
        cmocka_unit_test(a_rate_may_follow_the_player_and_the_camera),
        cmocka_unit_test(the_height_of_waves_follows_their_keyed_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
