/* The effects `sway` and `foliage`, on real pixels. */
#include <math.h>

#include "support/geometry.h"

enum { SIZE = 160, PIXELS_A_METRE = 100, GROUND_ROW = 130 };

static const char *const kinds[] = {"canopy", "reed", "water_plant"};
/* An upright strip 1 m tall that is no generated plant, and whose origin is not at its root. */
static const char stick[] = "shape: quad, size: [0.04, 1], segments: 16, position: [0, 0.5, 0]";
/* The same from a mesh that was made with Z up. */
static const char lying[] =
    "shape: plane, size: [0.04, 1], segments: 16, position: [0, 0.5, 0], rotation: [90, 0, 0]";
static const char blade[] = "shape: blade, width: 0.08, segments: 16";

/* A white object seen from +Z, with the origin at the middle of GROUND_ROW. */
static const char *side_view(const char *object, const char *sway, const char *rest) {
    return test_format("size: [%d, %d]\nsamples: 1\n"
                       "camera: {position: [0, 0.5, 5], look_at: [0, 0.5, 0], ortho: 1.6}\n"
                       "objects: [{%s, material: {unlit: true, albedo: 50, double_sided: true,"
                       " effects: [sway: {%s}]}}]\n%s",
                       SIZE, SIZE, object, sway, rest);
}

/* The middle of what is lit in part of a row, in pixels; NaN if nothing is. */
static double middle_of(test_picture picture, int row, int from, int to) {
    double sum = 0, count = 0;
    for (int x = from; x < to; x++)
        if (test_pixel(picture, x, row)[1] > 127) {
            sum += x + 0.5;
            count++;
        }
    return count > 0 ? sum / count : NAN;
}

typedef struct stem {
    double root, tip; /* metres right of the origin */
    double length;
} stem;

static stem trace(test_picture picture) {
    double last = middle_of(picture, GROUND_ROW - 1, 0, SIZE), length = 1;
    const double root = last;
    /* In strides of rows, since each row's middle is rounded. */
    for (int row = GROUND_ROW - 1, stride = 8; stride > 0;) {
        const double next = middle_of(picture, row - stride, 0, SIZE);
        if (isnan(next)) {
            stride /= 2;
            continue;
        }
        length += hypot(next - last, stride);
        last = next;
        row -= stride;
    }
    return (stem){(root - SIZE / 2.0) / PIXELS_A_METRE, (last - SIZE / 2.0) / PIXELS_A_METRE,
                  length / PIXELS_A_METRE};
}

static void roots_stay_put_and_stems_keep_their_length(void **state) {
    (void)state;
    const char *const meshes[] = {blade, stick, lying};
    for (size_t i = 0; i < 3 * LIMN_COUNT(kinds); i++) {
        const char *sway =
            test_format("kind: %s, stiffness: %s", kinds[i / 3], i < 3 ? "0.15" : "1.4");
        limn_document *document = test_load(side_view(meshes[i % 3], sway, "wind: {speed: 6}"));
        double furthest = 0;
        for (int step = 0; step < 8; step++) {
            const stem seen = trace(step ? test_redraw(document->scene, step * 0.7)
                                         : test_draw(document->scene, 0));
            assert_near(seen.root, 0, 0.01);
            assert_between(seen.length, 0.95, 1.04);
            furthest = fmax(furthest, seen.tip);
        }
        assert_between(furthest, 0.25, 0.8);
        limn_document_destroy(document);
    }
}

static void stiffness_resists_the_wind_and_calm_air_moves_nothing(void **state) {
    (void)state;
    const char *wind = "wind: {speed: 6, direction: [-1, 0, 0]}";
    const double soft = trace(test_render(side_view(stick, "stiffness: 2", wind), 1.2)).tip;
    const double stiff = trace(test_render(side_view(stick, "stiffness: 4", wind), 1.2)).tip;
    assert_between(soft, -1, -0.1);
    assert_between(stiff / soft, 0.4, 0.65);
    assert_near(trace(test_render(side_view(stick, "", ""), 1.2)).tip, 0, 0.001);
}

static void vertex_colours_can_be_the_weight_and_then_do_not_tint(void **state) {
    (void)state;
    for (int red = 0; red <= 1; red++) {
        const char *object = test_format("%s, instances: [{color: [%d, 0, 0]}]", stick, red);
        const test_picture picture =
            test_render(side_view(object, "weight: color", "wind: {speed: 6}"), 1);
        const double middle = middle_of(picture, SIZE / 2, 0, SIZE);
        assert_between(middle - SIZE / 2.0, red ? 10 : 0, red ? 80 : 0);
    }
}

/* When each of three stems, 3 m apart, leans furthest. */
static void find_peaks(const char *wind, double seconds, double peaks[3]) {
    limn_document *document = test_load(test_format(
        "size: [360, 60]\nsamples: 1\ncamera: {position: [0, 0.5, 5], look_at: [0, 0.5, 0], ortho: "
        "1.5}\n"
        "objects: [{%s, instances: [[-3, 0, 0], [0, 0, 0], [3, 0, 0]],"
        " material: {unlit: true, albedo: 50, effects: [sway: {flutter: 0}]}}]\nwind: %s",
        "shape: blade, width: 0.2, segments: 8", wind));
    double furthest[3] = {0};
    test_draw(document->scene, 0);
    for (int step = 0; step < 40; step++) {
        const test_picture picture = test_redraw(document->scene, step * seconds / 40);
        for (int i = 0; i < 3; i++) {
            const double lean = middle_of(picture, 22, 120 * i, 120 * i + 120) - (120 * i + 60);
            peaks[i] = lean > furthest[i] ? step * seconds / 40 : peaks[i];
            furthest[i] = fmax(furthest[i], lean);
        }
    }
    for (int i = 0; i < 3; i++)
        assert_between(furthest[i], 2, 30);
    limn_document_destroy(document);
}

static void a_gust_travels_across_a_field(void **state) {
    (void)state;
    double peaks[3] = {0};
    find_peaks("{gusts: [{position: [-4, 0, 0], duration: 4, radius: 10, strength: 0.7}]}", 4,
               peaks);
    assert_between(peaks[1] - peaks[0], 0.35, 0.85);
    assert_between(peaks[2] - peaks[1], 0.35, 0.85);
    const char *scene = side_view(stick, "", "wind: {gusts: [{position: [-2, 0, 0], start: 1}]}");
    assert_near(trace(test_render(scene, 1.01)).tip, 0, 0.001);
    assert_near(trace(test_render(scene, 4.99)).tip, 0, 0.001);
}

static void plants_part_round_the_player(void **state) {
    (void)state;
    const struct {
        const char *position;
        double least, most;
    } cases[] = {
        {"-0.5, 0, 0", 0.3, 1}, {"0.5, 0, 0", -1, -0.3}, {"1.2, 0, 0", 0, 0}, {"0.5, 3, 0", 0, 0}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const char *player = test_format("player: {position: [%s]}", cases[i].position);
        const stem seen = trace(test_render(side_view(stick, "", player), 0));
        assert_between(seen.tip, cases[i].least, cases[i].most);
        assert_near(seen.root, 0, 0.01);
    }
}

static void shadows_follow(void **state) {
    (void)state;
    /* The sun shines level with the camera, so the shadow on the wall lies 0.5 m to the left. */
    const test_picture picture = test_render(
        "size: [160, 160]\nsamples: 1\nwind: {speed: 6}\nsun: {direction: [-0.5, 0, -1]}\n"
        "camera: {position: [0, 0.5, 5], look_at: [0, 0.5, 0], ortho: 1.6}\n"
        "objects:\n- {shape: quad, size: 3, position: [0, 0.5, -1], material: {albedo: [0, 0, 1], "
        "specular: 0}}\n"
        "- {shape: quad, size: [0.1, 1], segments: 16, position: [0, 0.5, 0],"
        " material: {emission: [0, 1, 1], double_sided: true, effects: [sway]}}",
        1);
    double sum = 0, count = 0;
    for (int x = 0; x < SIZE; x++)
        if (test_pixel(picture, x, 60)[2] < 100) {
            sum += x + 0.5;
            count++;
        }
    const double plant = middle_of(picture, 60, 0, SIZE);
    assert_between(plant, 92, 140);
    assert_near(sum / count, plant - 50, 3);
}

static void a_crown_moves_with_its_trunk(void **state) {
    (void)state;
    /* Two meshes with one origin, as a model's are: the second carries on from the first. */
    test_write("tree.obj",
               "o trunk\nv -0.02 0 0\nv 0.02 0 0\nv 0.02 0.8 0\nv -0.02 0.8 0\nf 1 2 3 4\n"
               "o crown\nv -0.02 0.8 0\nv 0.02 0.8 0\nv 0.02 1 0\nv -0.02 1 0\nf 5 6 7 8\n");
    const test_picture picture =
        test_render(side_view("model: tree.obj", "kind: canopy, stiffness: 0.1, flutter: 0",
                              "wind: {speed: 6}"),
                    1);
    const double trunk = middle_of(picture, 55, 0, SIZE), crown = middle_of(picture, 50, 0, SIZE);
    assert_between(trunk, 90, 120);
    assert_near(crown, trunk, 3);
}

static void left_half(float u, float v, limn_vec4 rgba) {
    (void)v;
    rgba[0] = rgba[1] = rgba[2] = u < 0.5F;
    rgba[3] = 1;
}

static void only_water_plants_ripple_their_texture(void **state) {
    (void)state;
    test_write_png("half.png", 64, 4, left_half);
    for (size_t i = 1; i < LIMN_COUNT(kinds); i++) {
        const test_picture picture = test_render(
            test_format("size: [160, 160]\nsamples: 1\nwind: {speed: 2}\ncamera: {position: [0, 0, "
                        "5], ortho: 0.8}\n"
                        "objects: [{shape: quad, material: {unlit: true, albedo: half.png,"
                        " effects: [sway: {kind: %s, stiffness: 100}]}}]",
                        kinds[i]),
            1);
        double least = SIZE, most = 0;
        for (int row = 0; row < SIZE; row++) {
            const double edge = 2 * middle_of(picture, row, 0, SIZE);
            least = fmin(least, edge);
            most = fmax(most, edge);
        }
        assert_between(most - least, i == 2 ? 8 : 0, i == 2 ? 20 : 2);
    }
}

static void leaves_keep_their_coverage_in_small_mips(void **state) {
    (void)state;
    double full = 0;
    for (int repeats = 1; repeats <= 64; repeats *= 2) {
        /* A prime size lands the pixels all over the texels. */
        const test_picture picture = test_render(
            test_format(
                "size: [251, 251]\nsamples: 1\ncamera: {position: [0, 0, 5], ortho: 1}\n"
                "objects: [{shape: quad, material: {unlit: true, blend: cutout, albedo: 100,"
                " albedo_map: 'builtin:leaves', uv_scale: %d, effects: [sway]}}]",
                repeats),
            0);
        const double covered = test_mean(picture, 0, 0, 251, 251, 1) / 255;
        full = repeats == 1 ? covered : full;
        assert_between(full, 0.25, 0.6);
        assert_between(covered / full, 0.95, 1.05);
    }
}

static void motion_loops_and_is_smooth_after_thirty_days(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(kinds); i++) {
        const char *sway = test_format("kind: %s, stiffness: %s", kinds[i], i ? "1.4" : "0.15");
        limn_document *document = test_load(
            side_view(stick, sway, "wind: {speed: 6, gusts: [{position: [-1, 0, 0], start: 2}]}"));
        const double late = trace(test_draw(document->scene, TEST_THIRTY_DAYS)).tip;
        double last = late, travelled = 0;
        for (int frame = 1; frame <= 40; frame++) {
            const double tip =
                trace(test_redraw(document->scene, TEST_THIRTY_DAYS + frame / 30.0)).tip;
            assert_near(tip, last, 0.06);
            travelled += fabs(tip - last);
            last = tip;
        }
        assert_between(travelled, 0.05, 3);
        document->scene->loop = 3;
        const test_picture first = test_draw(document->scene, 0);
        assert_int_equal(test_compare(first, test_redraw(document->scene, 3)).worst, 0);
        assert_near(trace(test_redraw(document->scene, 2.999)).tip, trace(first).tip, 0.015);
        limn_document_destroy(document);
    }
}

static double leaf_brightness(const char *foliage, int turn, int sun_z) {
    const test_picture picture = test_render(
        test_format(
            "size: [8, 8]\nsamples: 1\ncamera: {position: [0, 0, 5], ortho: 0.5}\n"
            "sun: {direction: [0, 0, %d], shadows: false}\n"
            "objects: [{shape: quad, rotation: [0, %d, 0], material: {albedo: 0.3, specular: 0,"
            " effects: [foliage: {scatter: 0, %s}]}}]",
            sun_z, turn, foliage),
        0);
    return test_mean(picture, 0, 0, 8, 8, 1);
}

static void light_comes_through_foliage_and_both_sides_share_a_normal(void **state) {
    (void)state;
    assert_between(leaf_brightness("translucency: 0", 0, 1), 0, 0);
    assert_between(leaf_brightness("translucency: 0.6", 0, 1), 120, 180);
    const double lit = leaf_brightness("translucency: 0", 0, -1);
    assert_near(lit, 149, 2);
    assert_near(leaf_brightness("translucency: 0", 180, 1), lit, 1);
    assert_near(leaf_brightness("translucency: 0, rounded: false", 180, -1), lit, 1);
}

static void copies_lean_their_own_ways_in_calm_air(void **state) {
    (void)state;
    const char *clump = "shape: blade, width: 0.03, segments: 8, scatter: {count: 40, area: 0.01}";
    const test_picture upright = test_render(side_view(clump, "", ""), 0);
    const test_picture leaning = test_render(side_view(clump, "lean: 0.7", ""), 0);
    for (int from = 0; from < SIZE; from += SIZE / 2 + 8) {
        assert_true(isnan(middle_of(upright, GROUND_ROW - 70, from, from + SIZE / 2 - 8)));
        assert_false(isnan(middle_of(leaning, GROUND_ROW - 70, from, from + SIZE / 2 - 8)));
        assert_true(isnan(middle_of(leaning, GROUND_ROW - 1, from, from + SIZE / 2 - 8)));
    }
}

static void a_sheet_of_kelp_leaves_its_murk_behind(void **state) {
    (void)state;
    for (int sheet = 0; sheet < 2; sheet++) {
        limn_document *document =
            test_load_input("preset:kelp", &(limn_load_options){.transparent = sheet});
        assert_int_equal(document->scene->fog == NULL, sheet);
        limn_document_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_lean_their_own_ways_in_calm_air),
        cmocka_unit_test(a_sheet_of_kelp_leaves_its_murk_behind),
        cmocka_unit_test(roots_stay_put_and_stems_keep_their_length),
        cmocka_unit_test(stiffness_resists_the_wind_and_calm_air_moves_nothing),
        cmocka_unit_test(vertex_colours_can_be_the_weight_and_then_do_not_tint),
        cmocka_unit_test(a_gust_travels_across_a_field),
        cmocka_unit_test(plants_part_round_the_player),
        cmocka_unit_test(shadows_follow),
        cmocka_unit_test(a_crown_moves_with_its_trunk),
        cmocka_unit_test(only_water_plants_ripple_their_texture),
        cmocka_unit_test(leaves_keep_their_coverage_in_small_mips),
        cmocka_unit_test(motion_loops_and_is_smooth_after_thirty_days),
        cmocka_unit_test(light_comes_through_foliage_and_both_sides_share_a_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
