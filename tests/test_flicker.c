/* Flickering lights, read from the wall that they light. */
#include <math.h>

#include "material/layer.h"
#include "support/card.h"

enum { RATE = 60, SAMPLES = 10 * RATE };

static const char *const kinds[] = {"candle",     "lightning",  "campfire", "pulse",
                                    "slow_pulse", "fast_pulse", "welder"};

/* The brightness of two lights of one kind, over ten seconds. 1 is as it would be if steady. */
typedef struct trace {
    double left[SAMPLES], right[SAMPLES];
    double least, most; /* of the left one */
} trace;

/* One light is red and the other green. Both are far off, so they light the wall evenly. */
static limn_document *load_wall(const char *flicker, const char *keys) {
    const char *light = "position: [0, 0, 100], radius: 10000, intensity: 0.125, flicker:";
    return test_load(test_card(2, "specular: 0",
                               test_format("%s\nlights: [{color: [1, 0, 0], %s %s}, "
                                           "{color: [0, 1, 0], %s %s}]",
                                           keys, light, flicker, light, flicker)));
}

static const trace *record(const char *flicker, const char *keys) {
    trace *out = test_alloc(sizeof *out);
    limn_document *document = load_wall(flicker, keys);
    out->least = out->most = 8 * test_middle_light(test_draw(document->scene, 0), 0);
    for (int i = 0; i < SAMPLES; i++) {
        const test_picture picture = test_redraw(document->scene, (double)i / RATE);
        out->left[i] = 8 * test_middle_light(picture, 0);
        out->right[i] = 8 * test_middle_light(picture, 1);
        out->least = fmin(out->least, out->left[i]);
        out->most = fmax(out->most, out->left[i]);
    }
    limn_document_destroy(document);
    return out;
}

/* The most rises and falls of a tenth or more, each counted, within any one second. */
static int most_swings(const double *values) {
    int most = 0;
    for (int start = 0; start + RATE < SAMPLES; start++) {
        int swings = 0, way = 0;
        double low = values[start], high = low;
        for (int i = start; i <= start + RATE; i++) {
            low = fmin(low, values[i]);
            high = fmax(high, values[i]);
            if ((way <= 0 && values[i] >= low + 0.1) || (way >= 0 && values[i] <= high - 0.1)) {
                way = way <= 0 && values[i] >= low + 0.1 ? 1 : -1;
                low = high = values[i];
                swings++;
            }
        }
        most = swings > most ? swings : most;
    }
    return most;
}

static void pulses_go_from_half_to_one_and_a_half_at_their_rates(void **state) {
    (void)state;
    const double rates[] = {1, 0.1, 5};
    for (int kind = 0; kind < 3; kind++) {
        const trace *pulse = record(kinds[3 + kind], "");
        for (int i = 0; i < SAMPLES; i++)
            assert_between(pulse->left[i] - 0.5 * sin(6.2831853 * rates[kind] * i / RATE), 0.97,
                           1.03);
    }
}

static void flames_waver_and_two_are_out_of_step(void **state) {
    (void)state;
    const trace *candle = record("candle", ""), *campfire = record("campfire", "");
    assert_between(candle->most - candle->least, 0.35, 0.7);
    assert_between(campfire->most - campfire->least, 0.15, 0.4);
    double together = 0, alone = 0;
    for (int i = 0; i < SAMPLES; i++) {
        together += (candle->left[i] - 1) * (candle->right[i] - 1);
        alone += (candle->left[i] - 1) * (candle->left[i] - 1);
    }
    assert_between(together / alone, -0.5, 0.5);
}

static void lightning_is_rare_and_a_welder_crackles(void **state) {
    (void)state;
    const trace *lightning = record("lightning", ""), *welder = record("welder", "");
    int bright = 0;
    for (int i = 0; i < SAMPLES; i++)
        bright += lightning->left[i] > 1;
    assert_between(bright, 10, SAMPLES / 5.0);
    assert_true(lightning->most > 3);
    assert_true(welder->most > 2 && welder->least < 0.3);
    assert_true(most_swings(welder->left) > 10);
}

static void reduce_flashing_allows_three_swings_a_second_at_any_speed(void **state) {
    (void)state;
    for (int i = 0; i < 14; i++) {
        const char *flicker = test_format("{kind: %s, speed: %d}", kinds[i / 2], i % 2 ? 10 : 1);
        const trace *calm = record(flicker, "reduce_flashing: true");
        assert_between(most_swings(calm->left), 0, 3);
        assert_between(most_swings(calm->right), 0, 3);
        assert_true(calm->most > calm->least + 0.1);
    }
}

/* Its only stage is `lamp`, so it runs on the CPU and never for a pixel. */
static void changing_the_radius_never_changes_the_mode(void **state) {
    (void)state;
    limn_document *document = load_wall("candle", "");
    const test_picture before = test_draw(document->scene, 0.4);
    for (int tenths = 1; tenths < 10; tenths++) {
        document->scene->lights[0]->radius = 10000 + (float)tenths / 10;
        assert_int_equal(test_compare(before, test_redraw(document->scene, 0.4)).worst, 0);
    }
    const limn_effect *flicker = limn_layer_effect(document->scene->lights[0]->flicker);
    assert_int_equal(limn_effect_stages(flicker), 1U << LIMN_STAGE_LAMP);
    limn_document_destroy(document);
}

/* They share their slots too, so each must still get its own values. */
static void lights_of_one_kind_share_a_program(void **state) {
    (void)state;
    const char *light = "position: [0, 0, 100], radius: 10000, intensity: 0.125, flicker:";
    limn_document *document = test_load(test_card(
        2, "specular: 0",
        test_format("lights: [{color: [1, 0, 0], %s {kind: pulse, speed: 0.25, strength: 1}}, "
                    "{color: [0, 1, 0], %s {kind: pulse, speed: {0: 1.5, 1: 0}, strength: 0.5}}, "
                    "{color: [0, 0, 1], %s {kind: slow_pulse, speed: 0, strength: 1}}]",
                    light, light, light)));
    const test_picture picture = test_draw(document->scene, 1);
    const float wanted[] = {1.5F, 0.75F, 1};
    for (int i = 0; i < 3; i++)
        test_assert_light(picture, 1, 1, i, wanted[i] / 8);
    limn_light *const *lights = document->scene->lights;
    assert_ptr_equal(lights[0]->flicker->compiled->program, lights[1]->flicker->compiled->program);
    assert_ptr_equal(lights[0]->flicker->compiled->slots, lights[1]->flicker->compiled->slots);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lights_of_one_kind_share_a_program),
        cmocka_unit_test(pulses_go_from_half_to_one_and_a_half_at_their_rates),
        cmocka_unit_test(flames_waver_and_two_are_out_of_step),
        cmocka_unit_test(lightning_is_rare_and_a_welder_crackles),
        cmocka_unit_test(reduce_flashing_allows_three_swings_a_second_at_any_speed),
        cmocka_unit_test(changing_the_radius_never_changes_the_mode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
