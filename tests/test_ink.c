/* The ink and paint effects, on a square of two metres that fills the picture. */
#include <math.h>
#include <stdlib.h>

#include "support/support.h"

enum { SIZE = 96, MIDDLE = SIZE / 2 };

#define STILL "paper: 0, rate: 0"

static void paint_grey(float level, float alpha, limn_vec4 rgba) {
    rgba[0] = rgba[1] = rgba[2] = level;
    rgba[3] = alpha;
}

/* A dark square on white, over the middle third. */
static void paint_square(float u, float v, limn_vec4 rgba) {
    paint_grey(fmaxf(fabsf(u - 0.5F), fabsf(v - 0.5F)) < 1 / 6.0F ? 0.2F : 1, 1, rgba);
}

/* Upright bars. */
static void paint_bars(float u, float v, limn_vec4 rgba) {
    (void)v;
    paint_grey(fmodf(u * 6, 1) < 0.5F ? 0.25F : 0.75F, 1, rgba);
}

/* The square, fading out to the right. */
static void paint_faded(float u, float v, limn_vec4 rgba) {
    paint_square(u, v, rgba);
    rgba[3] = fminf(fmaxf(2 - u * 2.5F, 0), 1);
}

static int write_pictures(void **state) {
    (void)state;
    test_write_png("square.png", SIZE, SIZE, paint_square);
    test_write_png("bars.png", SIZE, SIZE, paint_bars);
    test_write_png("faded.png", SIZE, SIZE, paint_faded);
    test_write_flat("none.png", 0, 0, 0);
    test_write_flat("quarter.png", 64, 64, 64);
    return 0;
}

/* `more` holds the scene's `effects` or `post`. */
static const char *flat_scene(int size, const char *albedo, const char *more) {
    return test_format("size: [%d, %d]\nsamples: 1\nbackground: transparent\nambient: 1\n"
                       "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
                       "objects: [{shape: quad, size: [2, 2], material: "
                       "{unlit: true, blend: alpha, albedo: %s}}]\n%s\n",
                       size, size, albedo, more);
}

static test_picture inked(const char *albedo, const char *effect, double time) {
    return test_render(flat_scene(SIZE, albedo, test_format("effects: [%s]", effect)), time);
}

static double mean(test_picture picture) {
    return test_mean(picture, 0, 0, picture.width, picture.height, 0);
}

static int count_below(test_picture picture, int level) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.pixels[i * 4] < level;
    return count;
}

/* The mean change of red between pixels a step apart, with the second in `b`. */
static double change(test_picture a, test_picture b, int dx, int dy) {
    double sum = 0;
    for (int y = 0; y < a.height - dy; y++)
        for (int x = 0; x < a.width - dx; x++)
            sum += abs(test_pixel(a, x, y)[0] - test_pixel(b, x + dx, y + dy)[0]);
    return sum / ((a.width - dx) * (a.height - dy));
}

static void smear_drags_along_its_map_only_and_keeps_brightness(void **state) {
    (void)state;
    const test_picture plain = inked("bars.png", "", 0);
    for (int bristles = 0; bristles < 2; bristles++) {
        const char *rest = test_format("amount: 0.1, bristles: %d}", bristles);
        const test_picture along =
            inked("bars.png", test_format("smear: {map: quarter.png, %s", rest), 0);
        const test_picture across =
            inked("bars.png", test_format("smear: {map: none.png, %s", rest), 0);
        /* Eight bits hold a quarter only to a third of a degree. */
        assert_between(test_compare(plain, along).mean, 0, bristles ? 3 : 1);
        assert_between(test_compare(plain, across).mean, 15, 255);
        double light[2] = {0};
        for (int i = 0; i < SIZE * SIZE * 4; i += 4) {
            light[0] += pow(plain.pixels[i] / 255.0, 2.2);
            light[1] += pow(across.pixels[i] / 255.0, 2.2);
        }
        assert_between(light[1] / light[0], 0.97, 1.03);
    }
}

static void smear_pulses_through_no_drag(void **state) {
    (void)state;
    const test_picture plain = inked("bars.png", "", 0);
    assert_between(test_compare(plain, inked("bars.png", "smear: {pulse: 1}", 0.25)).worst, 0, 1);
    assert_between(test_compare(plain, inked("bars.png", "smear: {pulse: 1}", 0.5)).mean, 5, 255);
}

static test_picture bled(const char *values) {
    return inked("square.png", test_format("bleed: {spread: 0.12, " STILL ", %s}", values), 0);
}

static void bleed_creeps_unevenly_pools_and_pales(void **state) {
    (void)state;
    const test_picture early = bled("start: 0.03, fade: 0"), late = bled("start: 0.8, fade: 0");
    assert_between(count_below(late, 245), count_below(early, 245) * 1.3, SIZE * SIZE * 0.6);
    assert_int_equal(test_pixel(late, 1, 1)[0], 255);

    const test_picture level = bled("start: 0.8, fade: 0, pooling: 0");
    int least = SIZE, most = 0, pooled = 0;
    for (int y = SIZE / 3; y < SIZE * 2 / 3; y++) {
        int front = 0;
        while (test_pixel(late, front, y)[0] > 235)
            front++;
        least = front < least ? front : least;
        most = front > most ? front : most;
        pooled += test_pixel(late, front, y)[0] + 10 < test_pixel(level, front, y)[0];
    }
    assert_between(most - least, 3, SIZE / 3.0);
    assert_between(pooled, SIZE / 4.0, SIZE);

    const double wet = test_mean(bled("start: 0.1, fade: 1"), MIDDLE - 5, MIDDLE - 5, 10, 10, 0);
    const double dry = test_mean(bled("start: 0.8, fade: 1"), MIDDLE - 5, MIDDLE - 5, 10, 10, 0);
    assert_between(dry - wet, 40, 255);
}

/* Paints the dark patch at a pixel white, and returns its area. */
static int erase_patch(test_picture picture, int x, int y) {
    if (x < 0 || y < 0 || x >= SIZE || y >= SIZE || test_pixel(picture, x, y)[0] >= 200)
        return 0;
    picture.pixels[(y * SIZE + x) * 4] = 255;
    return 1 + erase_patch(picture, x - 1, y) + erase_patch(picture, x + 1, y) +
           erase_patch(picture, x, y - 1) + erase_patch(picture, x, y + 1);
}

static int count_patches(test_picture picture) {
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        count += erase_patch(picture, i % SIZE, i / SIZE) > 0;
    return count;
}

static test_picture blotted(const char *values, double time) {
    return inked("1", test_format("blot: {count: 5, stagger: 0, soak: 4, %s}", values), time);
}

static void blots_land_spread_raggedly_and_merge(void **state) {
    (void)state;
    assert_int_equal(count_below(blotted("ragged: 1", 0), 255), 0);
    const test_picture young = blotted("size: 0.13, ragged: 0", 0.1);
    const test_picture old = blotted("size: 0.13, ragged: 0", 8), ragged = blotted("size: 0.13", 8);
    assert_between(count_below(old, 200), count_below(young, 200) * 3, SIZE * SIZE);
    assert_between(change(ragged, ragged, 1, 0), change(old, old, 1, 0) * 1.3, 255);
    assert_between(test_compare(ragged, blotted("size: 0.13, seed: 1", 8)).mean, 15, 255);
    assert_int_equal(count_patches(young), 5);
    assert_between(count_patches(old), 1, 4);
}

static void stripes_follow_shade_and_angle(void **state) {
    (void)state;
    const char *level = "stripes: {width: 0.15, angle: 0, wash: 0, dryness: 0}";
    const test_picture white = inked("1", level, 0), grey = inked("0.2", level, 0);
    assert_int_equal(count_below(white, 200), 0);
    assert_between(count_below(grey, 180), SIZE * SIZE * 0.1, SIZE * SIZE * 0.7);
    assert_between(mean(inked("0.02", level, 0)), 0, mean(grey) - 50);
    assert_between(change(grey, grey, 0, 1), change(grey, grey, 1, 0) * 3, 255);
    const test_picture upright = inked("0.2", "stripes: {width: 0.15, angle: 90, wash: 0}", 0);
    assert_between(change(upright, upright, 1, 0), change(upright, upright, 0, 1) * 2, 255);
}

/* A wall before a perspective camera. Moving either by 0.25 m moves the picture by 12 pixels. */
static test_picture wall(const char *wall_x, const char *camera_x, const char *more) {
    return test_render(test_format("size: [96, 96]\nsamples: 1\nambient: 1\n"
                                   "camera: {position: [%s, 0, 1], look_at: [%s, 0, 0], fov: 90}\n"
                                   "objects: [{shape: quad, size: [9, 9], position: [%s, 0, 0], "
                                   "material: {albedo: 0.2, specular: 0}}]\n%s\n",
                                   camera_x, camera_x, wall_x, more),
                       0);
}

static void stripes_are_fixed_to_the_surface(void **state) {
    (void)state;
    const char *stripes = "effects: [stripes: {width: 0.15}]";
    const test_picture still = wall("0", "0", stripes), moved = wall("0.25", "0", stripes);
    assert_between(change(still, moved, 12, 0), 0, 1);
    assert_between(change(still, moved, 0, 0), 15, 255);
}

static void watercolor_grain_follows_objects_as_the_camera_pans(void **state) {
    (void)state;
    const char *paint = "post: [watercolor: {paper: 0, bleeding: 0}]";
    const test_picture before = wall("0", "0", paint), after = wall("0", "-0.25", paint);
    assert_between(change(before, after, 0, 0), 5, 255);
    assert_between(change(before, after, 12, 0), 0, change(before, after, 0, 0) / 4);
}

static void watercolor_darkens_edges_and_leaves_white_as_paper(void **state) {
    (void)state;
    test_picture pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = test_render(
            flat_scene(
                SIZE * 3, "square.png",
                test_format("post: [watercolor: {edge_darkening: %d, wobble: 0, bleeding: 0, "
                            "paper: 0, granulation: 0, paper_color: '#f0e0d0'}]",
                            i)),
            0);
    const double rim = test_mean(pictures[0], SIZE, SIZE + 9, 2, SIZE - 18, 0) -
                       test_mean(pictures[1], SIZE, SIZE + 9, 2, SIZE - 18, 0);
    const double core = test_mean(pictures[0], SIZE + 9, SIZE + 9, SIZE - 18, SIZE - 18, 0) -
                        test_mean(pictures[1], SIZE + 9, SIZE + 9, SIZE - 18, SIZE - 18, 0);
    assert_between(rim - core, 8, 255);
    assert_between(test_mean(pictures[1], 0, 0, 60, 60, 0), 237, 240);
}

static void outline_draws_colour_edges_at_its_width(void **state) {
    (void)state;
    int counts[2];
    for (int i = 0; i < 2; i++) {
        const char *post = test_format("post: [outline: {width: %d, color: '#000000'}]", 8 << i);
        const test_picture picture = test_render(flat_scene(SIZE * 3, "square.png", post), 0);
        counts[i] = count_below(picture, 25);
        assert_int_equal(test_pixel(picture, 9, 9)[0], 255);
        assert_between(test_pixel(picture, MIDDLE * 3, MIDDLE * 3)[0], 50, 52);
    }
    assert_between(counts[0], SIZE * 4, SIZE * 16);
    assert_between(counts[1], counts[0] * 1.4, counts[0] * 2.6);
}

static void outline_finds_shapes_of_one_colour_but_not_a_slanting_floor(void **state) {
    (void)state;
    const test_picture picture =
        test_render("size: [96, 96]\nsamples: 1\nambient: 1\nmaterials: {white: {unlit: true}}\n"
                    "camera: {position: [0, 2.5, 3], look_at: [0, 0.5, 0], fov: 40}\n"
                    "objects: [{shape: plane, size: [90, 90], material: white},\n"
                    "  {shape: box, size: [1, 1, 1], position: [0, 0.5, 0], material: white}]\n"
                    "post: [outline]",
                    0);
    int lines = 0;
    for (int y = 1; y < SIZE; y++)
        lines +=
            test_pixel(picture, MIDDLE, y)[0] < 190 && test_pixel(picture, MIDDLE, y - 1)[0] >= 190;
    assert_int_equal(lines, 3); /* the silhouette, the crease, and the foot */
    assert_between(test_mean(picture, 0, 0, 16, SIZE, 0), 255, 255);
}

static void outline_leaves_an_orthographic_cameras_background_bare(void **state) {
    (void)state;
    const test_picture picture =
        test_render("size: [96, 96]\nsamples: 1\nbackground: 1\npost: [outline: {width: 12}]\n"
                    "camera: {position: [2, 2.5, 3], look_at: [0, 0, 0], ortho: 4}\n"
                    "objects: [{shape: sphere, radius: 1, material: {unlit: true}}]",
                    0);
    assert_between(test_mean(picture, 0, 0, 16, SIZE, 0), 255, 255);
    assert_between(count_below(picture, 190), SIZE, SIZE * 6);
}

static void bloom_is_wide_soft_and_only_from_what_is_bright(void **state) {
    (void)state;
    const char *format = "size: [96, 96]\nsamples: 1\nbackground: '#000000'\nambient: 0\n"
                         "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
                         "post: [bloom]\nobjects: [{shape: quad, size: [0.25, 0.25], ";
    const test_picture dim = test_render(test_format("%smaterial: {emission: 0.3}}]", format), 0);
    assert_int_equal(test_pixel(dim, MIDDLE + 8, MIDDLE)[0], 0);
    const test_picture lit = test_render(test_format("%smaterial: {emission: 1}}]", format), 0);
    assert_between(test_pixel(lit, MIDDLE + 8, MIDDLE)[0], 50, 200);
    assert_between(test_pixel(lit, MIDDLE + 20, MIDDLE)[0], 8, 50);
    for (int x = MIDDLE + 7; x < SIZE; x++)
        assert_between(test_pixel(lit, x, MIDDLE)[0], 0, test_pixel(lit, x - 1, MIDDLE)[0]);
    /* The glow moves with the light, and does not swim against the grids of its passes. */
    const test_picture moved = test_render(
        test_format("%sposition: [0.0625, 0, 0], material: {emission: 1}}]", format), 0);
    assert_between(change(lit, moved, 3, 0), 0, 0.6);
}

static const char *const each_effect[] = {"effects: [smear]",   "effects: [bleed]",
                                          "effects: [blot]",    "effects: [stripes: {width: 0.1}]",
                                          "post: [watercolor]", "post: [outline: {width: 12}]"};

static void each_keeps_alpha_and_looks_alike_at_any_size(void **state) {
    (void)state;
    enum { SMALL = 192, BLOCK = 12 };
    const test_picture plain = test_render(flat_scene(SMALL, "faded.png", ""), 0);
    for (size_t i = 0; i < LIMN_COUNT(each_effect); i++) {
        const test_picture small = test_render(flat_scene(SMALL, "faded.png", each_effect[i]), 0);
        const test_picture large =
            test_render(flat_scene(SMALL * 2, "faded.png", each_effect[i]), 0);
        assert_between(test_compare(plain, small).worst, 40, 255);
        for (int at = 0; at < SMALL * SMALL; at++)
            assert_between(small.pixels[at * 4 + 3] - plain.pixels[at * 4 + 3], -1, 1);
        double apart = 0;
        for (int y = 0; y < SMALL; y += BLOCK)
            for (int x = 0; x < SMALL * 3 / 4; x += BLOCK)
                apart += fabs(test_mean(small, x, y, BLOCK, BLOCK, 0) -
                              test_mean(large, x * 2, y * 2, BLOCK * 2, BLOCK * 2, 0));
        assert_between(apart / (16 * 12), 0, 3);
    }
}

static void the_moving_ones_loop_without_a_jump(void **state) {
    (void)state;
    /* Each starts anew at 10 s. */
    const char *const effects[] = {"bleed: {rate: 0.1, start: 0}", "blot: {life: 10}"};
    for (size_t i = 0; i < 2; i++) {
        const test_picture before = inked("square.png", effects[i], 9.9999);
        assert_between(test_compare(before, inked("square.png", effects[i], 10.0001)).mean, 0, 0.3);
        assert_between(test_compare(before, inked("square.png", effects[i], 15)).mean, 1, 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smear_drags_along_its_map_only_and_keeps_brightness),
        cmocka_unit_test(smear_pulses_through_no_drag),
        cmocka_unit_test(bleed_creeps_unevenly_pools_and_pales),
        cmocka_unit_test(blots_land_spread_raggedly_and_merge),
        cmocka_unit_test(stripes_follow_shade_and_angle),
        cmocka_unit_test(stripes_are_fixed_to_the_surface),
        cmocka_unit_test(watercolor_grain_follows_objects_as_the_camera_pans),
        cmocka_unit_test(watercolor_darkens_edges_and_leaves_white_as_paper),
        cmocka_unit_test(outline_draws_colour_edges_at_its_width),
        cmocka_unit_test(outline_finds_shapes_of_one_colour_but_not_a_slanting_floor),
        cmocka_unit_test(outline_leaves_an_orthographic_cameras_background_bare),
        cmocka_unit_test(bloom_is_wide_soft_and_only_from_what_is_bright),
        cmocka_unit_test(each_keeps_alpha_and_looks_alike_at_any_size),
        cmocka_unit_test(the_moving_ones_loop_without_a_jump),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
