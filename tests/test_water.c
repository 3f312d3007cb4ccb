/* The effects that look through a surface: `refract` and `water`. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "support/support.h"

enum { SIZE = 96, MIDDLE = SIZE / 2, RED = 0, GREEN = 1, BLUE = 2 };

static const char above[] = "position: [0, 10, 0.001], look_at: [0, 0, 0], ortho: 8";
static const char low[] = "position: [0, 1, 8], look_at: [0, 0, 0]";
/* White, and from 0.8 m over the water at the left of `above` to 4.8 m under it at the right. */
static const char beach[] = "{shape: plane, size: [30, 30], position: [0, -2, 0],"
                            " rotation: [0, 0, -35], material: {unlit: true}}";

static const char *pool(const char *camera, const char *water, const char *objects,
                        const char *rest) {
    return test_format(
        "size: [%d, %d]\nsamples: 1\ncaustics: off\nambient: 0.5\ncamera: {%s}\n"
        "objects: [{shape: plane, size: [900, 900], material: {effects: [%s]}}, %s]\n%s",
        SIZE, SIZE, camera, water, objects, rest);
}

static double column(test_picture picture, int x, int channel) {
    return test_mean(picture, x, 0, 1, SIZE, channel);
}

static double row(test_picture picture, int y, int channel) {
    return test_mean(picture, 0, y, SIZE, 1, channel);
}

static void paint_green(float u, float v, limn_vec4 rgba) {
    rgba[0] = rgba[2] = 0;
    rgba[1] = 0.5F + 0.4F * sinf(50 * u) * sinf(50 * v);
    rgba[3] = 1;
}

/* Red bars hang over a surface that has a green bed. Bending may change green, but never red. */
static void assert_no_leak(const char *camera, const char *still, const char *bending) {
    test_write_png("green.png", 64, 64, paint_green);
    const char *objects = "{shape: plane, size: [14, 14], position: [0, -1, 0], material: {unlit: "
                          "true, albedo: green.png}},"
                          "{shape: box, size: [0.8, 0.1, 4], position: [0, 0.5, 0], material: "
                          "{unlit: true, albedo: [1, 0, 0]},"
                          " instances: [{position: [-2, 0, 0], rotation: [0, 40, 0]}, {position: "
                          "[1, 0, 0], scale: [0.15, 1, 1]}]}";
    const char *wind = "wind: {speed: 9}";
    const test_picture straight = test_render(pool(camera, still, objects, wind), 1);
    const test_picture bent = test_render(pool(camera, bending, objects, wind), 1);
    for (int i = 0; i < SIZE * SIZE; i++)
        assert_between(bent.pixels[4 * (size_t)i + RED] - straight.pixels[4 * (size_t)i + RED], -3,
                       3);
    assert_true(test_compare(straight, bent).mean > 2);
}

static void nothing_in_front_leaks_into_refraction(void **state) {
    (void)state;
    static const char *const cameras[] = {above, "position: [0, 9, 3], look_at: [0, 0, 0]"};
    for (size_t i = 0; i < LIMN_COUNT(cameras); i++) {
        assert_no_leak(cameras[i], "ripples: {strength: 3, shading: 0}, refract: {strength: 0}",
                       "ripples: {strength: 3, shading: 0}, refract: {strength: 4, thickness: 1}");
        assert_no_leak(cameras[i], "water: {reflection: 0, clarity: 9, chop: 4, refraction: 0}",
                       "water: {reflection: 0, clarity: 9, chop: 4, refraction: 4}");
    }
}

static void refraction_of_no_strength_hides_nothing(void **state) {
    (void)state;
    const char *bed = "{shape: plane, size: [9, 9], position: [0, -1, 0],"
                      " material: {unlit: true, albedo: 'builtin:noise'}}";
    limn_document *document = test_load(pool(above, "refract: {strength: 0}", bed, ""));
    const test_picture through = test_draw(document->scene, 0);
    document->scene->objects[0]->hidden = true;
    assert_between(test_compare(through, test_draw(document->scene, 0)).worst, 0, 1);
    limn_document_destroy(document);
}

static void water_darkens_with_depth_from_a_soft_shore(void **state) {
    (void)state;
    const test_picture picture = test_render(pool(above, "water: {foam: 0}", beach, ""), 0);
    const test_picture clearer =
        test_render(pool(above, "water: {foam: 0, clarity: 9}", beach, ""), 0);
    assert_between(column(picture, 12, GREEN), 255, 255);
    for (int x = 12; x < 60; x++)
        assert_between(column(picture, x, GREEN) - column(picture, x + 1, GREEN), -2, 12);
    assert_true(column(picture, 30, RED) + 20 < column(picture, 30, BLUE));
    assert_true(column(picture, SIZE - 1, GREEN) < 70);
    assert_true(column(clearer, MIDDLE, GREEN) > column(picture, MIDDLE, GREEN) + 40);
}

/* A black bar over deep water, with a white background that the water should hide. */
static void smoothed_edges_in_front_get_no_fringe(void **state) {
    (void)state;
    const char *bar = "{shape: box, size: [5, 0.1, 1], position: [0, 1, 0], rotation: [0, 20, 0],"
                      " material: {unlit: true, albedo: 0}}";
    limn_document *document =
        test_load(pool(above, "water: {reflection: 0}", bar, "background: 1"));
    document->scene->samples = 4;
    const test_picture picture = test_draw(document->scene, 0);
    for (int i = 0; i < SIZE * SIZE; i++)
        assert_between(picture.pixels[4 * (size_t)i + RED], 0, 20);
    limn_document_destroy(document);
}

static void foam_gathers_at_shores_and_on_crests(void **state) {
    (void)state;
    const char *water = "water: {foam: 1, shore: 1, clarity: 0.05}";
    const test_picture shore = test_render(pool(above, water, beach, ""), 0);
    assert_true(column(shore, 18, RED) > 100);
    assert_true(test_mean(shore, 36, 0, SIZE - 36, SIZE, RED) < 40);

    test_write("peak.glsl", "void surface(vec3 world_position, inout float crest) {\n"
                            "    crest = step(0.0, world_position.x);\n}\n");
    const test_picture sea = test_render(pool(above, test_format("peak, %s", water), "", ""), 0);
    assert_true(column(sea, 20, RED) < 40);
    assert_true(column(sea, 70, RED) > 100);
}

static void reflection_grows_toward_the_horizon_and_shows_the_scene(void **state) {
    (void)state;
    const char *post = "{shape: box, size: [1.5, 2, 1], position: [0, 1, 0],"
                       " material: {unlit: true, albedo: [0, 1, 0]}}";
    const char *sky = "background: [1, 0, 0]";
    const test_picture picture = test_render(pool(low, "water: {chop: 0.2}", post, sky), 0);
    for (int y = 38; y < SIZE - 10; y += 10)
        assert_true(test_pixel(picture, 5, y)[RED] > test_pixel(picture, 5, y + 10)[RED] + 5);
    for (int y = 53; y < 72; y++) {
        assert_true(test_pixel(picture, MIDDLE, y)[GREEN] > test_pixel(picture, 5, y)[GREEN] + 50);
        assert_true(test_pixel(picture, MIDDLE, y)[RED] < 40);
    }
    const test_picture matte =
        test_render(pool(low, "water: {chop: 0.2, reflection: 0}", post, sky), 0);
    assert_true(row(matte, 60, RED) < 30);
}

/* Calm water under a red sky, with a green sign of a `place`: its size and position. */
static test_picture mirrored_sign(const char *camera, const char *chop, const char *place) {
    const char *sign =
        test_format("{shape: quad, %s, material: {unlit: true, albedo: [0, 1, 0]}}", place);
    const char *water = test_format("water: {chop: %s}", chop);
    return test_render(pool(camera, water, sign, "background: [1, 0, 0]"), 0);
}

/* It hangs in the air like a tree's crown, so only the end of a ray sees it. */
static void a_far_thing_is_mirrored_whole_for_a_low_eye(void **state) {
    (void)state;
    const test_picture picture = mirrored_sign("position: [0, 0.1, 0], look_at: [0, 0.1, -1]",
                                               "0.2", "size: [20, 4], position: [0, 10, -60]");
    for (int y = MIDDLE + 17; y < MIDDLE + 22; y++)
        assert_between(test_pixel(picture, MIDDLE, y)[RED], 0, 40);
}

/* The sign and its mirror image are each 23 rows tall. */
static void an_orthographic_camera_sees_a_whole_reflection(void **state) {
    (void)state;
    const test_picture picture = mirrored_sign("position: [0, 3, 10], look_at: [0, 0, 0], ortho: 8",
                                               "0.2", "size: [2, 2], position: [0, 1, 0]");
    assert_between(test_mean(picture, MIDDLE, MIDDLE + 2, 4, 19, RED), 0, 25);
    assert_between(test_mean(picture, MIDDLE, MIDDLE + 26, 4, 4, RED), 120, 255);
}

/* Its mirror image is the 8 rows below its foot. */
static void a_low_bank_is_mirrored_at_a_grazing_angle(void **state) {
    (void)state;
    const test_picture picture = mirrored_sign("position: [0, 0.5, 20], look_at: [0, 0.5, 0]",
                                               "1.8", "size: [90, 1.5], position: [0, 0.75, 0]");
    assert_between(test_mean(picture, 16, MIDDLE + 4, SIZE - 32, 4, RED), 0, 40);
}

/* In blue too: a cloud that only gains red and green is a brown stain. */
static void sunlit_clouds_are_mirrored_brighter_than_blue_sky(void **state) {
    (void)state;
    const char *rest = "sun: {direction: [0, -1, -1], shadows: off}\nbackground: [%s, 0.8]";
    const test_picture blue =
        test_render(pool(low, "water", "", test_format(rest, "0.15, 0.3")), 0);
    const test_picture cloud =
        test_render(pool(low, "water", "", test_format(rest, "0.8, 0.8")), 0);
    assert_between(row(cloud, 70, BLUE) - row(blue, 70, BLUE), 15, 80);
}

static void an_eye_at_the_surface_sees_the_bed_in_place(void **state) {
    (void)state;
    const char *camera = "position: [0, 0.01, 0], look_at: [0, -1, -0.01]";
    const char *tile = "{shape: plane, size: 0.6, position: [0, -1.5, 0], material: {unlit: true}}";
    const char *water = "water: {clarity: 50, chop: 2, refraction: %d}";
    const test_picture bent = test_render(pool(camera, test_format(water, 1), tile, ""), 0);
    const test_picture flat = test_render(pool(camera, test_format(water, 0), tile, ""), 0);
    assert_between(test_pixel(flat, MIDDLE, MIDDLE)[GREEN], 200, 255);
    assert_between(test_pixel(bent, MIDDLE, MIDDLE)[GREEN], 200, 255);
}

static void the_sun_glints_only_ahead_of_the_eye(void **state) {
    (void)state;
    const char *sun = "sun: {direction: [0, -0.3, %d], shadows: off}";
    limn_document *document = test_load(pool(low, "water", "", test_format(sun, 1)));
    double path = 0;
    for (int moment = 0; moment < 8; moment++) {
        const test_picture ahead = test_draw(document->scene, 0.37 * moment);
        path += test_mean(ahead, MIDDLE - 3, 58, 6, 20, RED) / 8;
        assert_true(test_mean(ahead, 0, 58, 20, 20, RED) < 40);
    }
    limn_document_destroy(document);
    assert_between(path, 75, 255);
    const test_picture behind = test_render(pool(low, "water", "", test_format(sun, -1)), 0);
    assert_true(test_mean(behind, MIDDLE - 3, 58, 6, 20, RED) < 40);
}

/* The greatest likeness, from 0 to 1, between a picture and itself moved by 6 pixels or more. */
static double worst_repeat(test_picture picture) {
    const double mean = test_mean(picture, 0, 0, SIZE, SIZE, RED);
    double worst = 0;
    for (int dy = 0; dy < MIDDLE; dy++)
        for (int dx = -MIDDLE / 2; dx < MIDDLE / 2; dx++) {
            double both = 0, each = 0;
            for (int y = 0; y < MIDDLE; y += 2)
                for (int x = MIDDLE / 2; x < SIZE - MIDDLE / 2; x += 2) {
                    const double a = test_pixel(picture, x, y)[RED] - mean;
                    const double b = test_pixel(picture, x + dx, y + dy)[RED] - mean;
                    both += 2 * a * b;
                    each += a * a + b * b;
                }
            worst = abs(dx) + dy < 6 ? worst : fmax(worst, both / each);
        }
    return worst;
}

static void no_tile_repeats(void **state) {
    (void)state;
    test_write("slope.glsl", "void surface(vec3 normal, inout vec3 emission) {\n"
                             "    emission = vec3(0.4 + 4.0 * normal.x);\n}\n");
    for (int metres = 10; metres <= 90; metres *= 3) {
        const char *camera =
            test_format("position: [0, 10, 0.001], look_at: [0, 0, 0], ortho: %d", metres);
        assert_between(worst_repeat(test_render(pool(camera, "water, slope", "", ""), 0)), 0, 0.6);
    }
}

static void far_water_does_not_sparkle(void **state) {
    (void)state;
    const char *scene = pool("position: [0, 6, 0], look_at: [0, 0, -200], fov: 5", "water", "",
                             "sun: {direction: [0, -0.15, 1], shadows: off}\nwind: {speed: 5}");
    test_picture now = test_render(scene, 1), next = test_render(scene, 1 + 1 / 60.0);
    assert_true(test_pixel(now, MIDDLE, MIDDLE - 8)[RED] > 100);
    now.height = next.height = MIDDLE; /* beyond 200 m */
    assert_between(test_compare(now, next).worst, 1, 12);
}

static void from_below_there_is_haze_and_a_window_to_the_sky(void **state) {
    (void)state;
    const char *bed =
        "{shape: plane, size: [900, 900], position: [0, -3, 0], material: {unlit: true}}";
    const char *sky = "background: [1, 1, 1]";
    const test_picture level =
        test_render(pool("position: [0, -2, 0], look_at: [0, -2, -1]", "water", bed, sky), 0);
    assert_true(row(level, SIZE - 1, RED) + 20 < row(level, SIZE - 1, BLUE));
    assert_true(row(level, SIZE - 1, GREEN) > row(level, MIDDLE + 3, GREEN) + 50);
    assert_true(row(level, MIDDLE, BLUE) > 40);

    const test_picture up = test_render(
        pool("position: [0, -1, 0], look_at: [0, 0, -0.001], fov: 120", "water", bed, sky), 0);
    assert_true(test_pixel(up, MIDDLE, MIDDLE)[GREEN] > 200);
    assert_true(test_pixel(up, 1, 1)[GREEN] < 120);
}

static void water_keeps_its_colour_where_nothing_lights_it(void **state) {
    (void)state;
    limn_document *document = test_load(pool(above, "water: {color: [0, 0.1, 0.3]}", "", ""));
    for (int i = 0; i < 3; i++)
        document->scene->ambient[i] = 0;
    const test_picture picture = test_draw(document->scene, 0);
    assert_true(row(picture, MIDDLE, BLUE) > 100);
    assert_true(row(picture, MIDDLE, RED) < 20);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_in_front_leaks_into_refraction),
        cmocka_unit_test(refraction_of_no_strength_hides_nothing),
        cmocka_unit_test(water_darkens_with_depth_from_a_soft_shore),
        cmocka_unit_test(smoothed_edges_in_front_get_no_fringe),
        cmocka_unit_test(foam_gathers_at_shores_and_on_crests),
        cmocka_unit_test(reflection_grows_toward_the_horizon_and_shows_the_scene),
        cmocka_unit_test(a_far_thing_is_mirrored_whole_for_a_low_eye),
        cmocka_unit_test(an_orthographic_camera_sees_a_whole_reflection),
        cmocka_unit_test(a_low_bank_is_mirrored_at_a_grazing_angle),
        cmocka_unit_test(sunlit_clouds_are_mirrored_brighter_than_blue_sky),
        cmocka_unit_test(an_eye_at_the_surface_sees_the_bed_in_place),
        cmocka_unit_test(the_sun_glints_only_ahead_of_the_eye),
        cmocka_unit_test(no_tile_repeats),
        cmocka_unit_test(far_water_does_not_sparkle),
        cmocka_unit_test(from_below_there_is_haze_and_a_window_to_the_sky),
        cmocka_unit_test(water_keeps_its_colour_where_nothing_lights_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
