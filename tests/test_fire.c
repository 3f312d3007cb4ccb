/* Stylised fire against its formula, and the presets and combinations that are built on flames. */
#include <math.h>

#include "base/math.h"
#include "support/card.h"

static double noise_at(double u, double v) {
    return 0.55 + 0.2 * sin(LIMN_TAU * (2 * u + v)) + 0.2 * cos(LIMN_TAU * (u - 3 * v));
}

static double mask_at(double u, double v) {
    return sin(LIMN_TAU / 2 * u) * sin(LIMN_TAU / 2 * v) * (0.8 + 0.2 * v);
}

static void paint_noise(float u, float v, limn_vec4 rgba) {
    rgba[0] = (float)noise_at(u, v);
    rgba[1] = rgba[2] = rgba[3] = 1;
}

static void paint_mask(float u, float v, limn_vec4 rgba) {
    rgba[0] = (float)mask_at(u, v);
    rgba[1] = rgba[2] = rgba[3] = 1;
}

/* The red level of one 2 m particle over black, at a pixel of 96, from `turn` radians round it. */
static double expected_red(int x, int y, double turn, double time) {
    const double u = (x + 0.5) / 96, v = (y + 0.5) / 96, right = 2 * u - 1, up = 1 - 2 * v;
    const double pan = -3 * time;
    const double front = noise_at(right * cos(turn) + 0.2 * pan, up + pan);
    const double side = noise_at(-right * sin(turn) + 0.2 * pan + 0.7, up + pan + 0.3);
    const double noise = front + (side - front) * fabs(sin(turn));
    const double edge = fmin(fmax((noise * mask_at(u, v) + 0.7 - 1) / 0.1, 0), 1);
    return 255 * limn_srgb_encode((float)(0.4 * 2.05 * edge * edge * (3 - 2 * edge)));
}

static void it_follows_its_formula_from_every_side(void **state) {
    (void)state;
    test_write_png("noise.png", 256, 256, paint_noise);
    test_write_png("mask.png", 256, 256, paint_mask);
    for (int side = 0; side < 8; side++) {
        const double turn = side * 0.8, time = side * 0.37;
        const test_picture picture = test_render(
            test_format(
                "size: [96, 96]\nsamples: 1\n"
                "camera: {position: [%f, 0, %f], look_at: [0, 0, 0], ortho: 2}\n"
                "objects: [{shape: quad, size: [2, 2], instances: [{color: [0.4, 0, 0, 0.7]}],"
                " material: {effects: [fire: {mask: mask.png,"
                " noise: {file: noise.png, filter: bilinear}}]}}]",
                5 * sin(turn), 5 * cos(turn)),
            time);
        double error = 0;
        int flame = 0;
        for (int i = 0; i < 96 * 96; i++) {
            const int x = i % 96, y = i / 96;
            const double wanted = expected_red(x, y, turn, time);
            error += fabs(test_pixel(picture, x, y)[0] - wanted);
            flame += wanted > 0;
        }
        assert_true(flame > 1500);
        assert_between(error / flame, 0, 2);
    }
}

/* Pixels whose red is full, and whose green is from `low` to `high`. */
static int count_flame(test_picture picture, int low, int high) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        const uint8_t *rgb = test_pixel(picture, i % picture.width, i / picture.width);
        count += rgb[0] > 200 && rgb[1] >= low && rgb[1] <= high && rgb[2] < rgb[1] * 0.8;
    }
    return count;
}

static const char *seen_from(double turn, double height, const char *objects) {
    return test_format("size: [96, 96]\nsamples: 1\nambient: 0.05\nloop: 2\nobjects: [%s]\n"
                       "camera: {position: [%f, %f, %f], look_at: [0, 0.6, 0], fov: 30}",
                       objects, 3.5 * sin(turn), height, 3.5 * cos(turn));
}

static void plain_particles_burn_in_a_flames_colours(void **state) {
    (void)state;
    const test_picture picture = test_render(
        seen_from(0, 0.6, "{particles: {rate: 80, life: 1.2}, material: {effects: [fire]}}"), 0.3);
    assert_true(count_flame(picture, 30, 130) > 100);
    assert_true(count_flame(picture, 160, 240) > 100);
}

static void a_lone_quad_is_a_moving_flame(void **state) {
    (void)state;
    const char *scene = test_card(64, "effects: [fire]", "");
    const test_picture picture = test_render(scene, 0);
    assert_true(count_flame(picture, 40, 220) > 600);
    assert_true(test_mean(picture, 0, 32, 64, 32, 1) > 2 * test_mean(picture, 0, 0, 64, 32, 1));
    assert_true(test_compare(picture, test_render(scene, 0.1)).mean > 3);
}

static void a_campfire_has_a_yellow_heart_in_a_red_flame_from_every_side(void **state) {
    (void)state;
    for (int side = 0; side < 6; side++) {
        const char *scene = seen_from(side, 0.2 + 0.5 * side, "{preset: campfire}");
        const test_picture picture = test_render(scene, side * 0.3);
        assert_true(count_flame(picture, 40, 140) > 100);
        assert_true(count_flame(picture, 180, 255) > 60);
    }
}

static void fire_stays_visible_behind_and_inside_a_crystal(void **state) {
    (void)state;
    const char *fire = "{particles: {color: [0.6, 0.1, 0, 1]}, material: {effects: [fire]}}";
    const int bare = count_flame(test_render(seen_from(0, 0.6, fire), 0), 40, 200);
    const char *shells[] = {"shape: quad, size: [2, 2], position: [0, 0.6, 1]",
                            "shape: box, size: [1.2, 4, 1.2]"};
    assert_true(bare > 1000);
    for (int i = 0; i < 2; i++) {
        const char *both =
            test_format("%s, {%s, material: {effects: [crystal: {tint: 0.9, thickness: 0.05}]}}",
                        fire, shells[i]);
        const int through = count_flame(test_render(seen_from(0, 0.6, both), 0), 40, 200);
        assert_between(through, 0.9 * bare, 1.1 * bare);
    }
}

static test_picture glass_fox(const char *fog, const char *flame, double time) {
    return test_render(
        test_format("size: [96, 64]\nsamples: 1\nambient: 0.1\nbackground: [0, 0, 0.3]\n"
                    "camera: {position: [5, 0.45, 0], look_at: [0, 0.45, 0], fov: 14}\n"
                    "fog: {color: [0, 0, 0.3], density: %s}\nobjects:\n"
                    "- {model: '%s', animation: Walk, scale: 0.01, material: {preset: glass, "
                    "crystal: {thickness: 0.02}}}\n"
                    "- {shape: quad, size: [0.22, 0.22], position: [0, 0.46, 0], "
                    "material: {preset: lantern, fog: true, sprite: {%s}}}",
                    fog, test_shared("samples/gltf/Fox.glb"), flame),
        time);
}

static void a_flame_burns_inside_a_walking_glass_fox_in_fog(void **state) {
    (void)state;
    const test_picture start = glass_fox("0.2", "fps: 16", 0);
    const test_picture later = glass_fox("0.2", "fps: 16", 0.3);
    const test_picture frozen = glass_fox("0.2", "fps: 0", 0.3);
    assert_true(count_flame(start, 60, 255) > 10);
    assert_true(test_compare(later, frozen).worst > 60); /* only the flame differs */
    assert_true(test_compare(start, frozen).worst > 20); /* only the pose differs */
    assert_int_equal(count_flame(glass_fox("1", "fps: 16", 0), 60, 255), 0);
}

static void the_lanterns_flame_moves_behind_its_glass(void **state) {
    (void)state;
    const char *scene = "size: [48, 48]\nsamples: 1\nambient: 0\nfog: {density: 0.5}\n"
                        "camera: {position: [0, 0.22, 2], look_at: [0, 0.22, 0], fov: 5}\n"
                        "objects: [{preset: lantern, materials: {globe: {crystal: {tint: [%s]}}}}]";
    const test_picture clear = test_render(test_format(scene, "1, 1, 1"), 0);
    assert_true(test_middle(clear, 0) > 240);
    assert_true(test_compare(clear, test_render(test_format(scene, "1, 1, 1"), 0.3)).worst > 60);
    assert_true(test_middle(test_render(test_format(scene, "0, 1, 1"), 0), 0) < 170);
}

static limn_document *load_bed(void) {
    return test_load(
        "size: [96, 96]\nsamples: 1\ncamera: {position: [0, 3, 0], look_at: [0, 0.5, 0]}\n"
        "objects: [{particles: {shape: disc, radius: 0.7, rate: 60, life: 1, size: 0.7},"
        " keep_order: true, material: {effects: [fire]}}]");
}

static void tilt_camera(limn_scene *scene, float degrees) {
    const float angle = glm_rad(degrees);
    limn_put3(scene->camera.position,
              limn_xyz(1.8F * cosf(angle), 0.5F + 3 * sinf(angle), 2.4F * cosf(angle)));
}

/* From 0, when edges run every way alike, to 1, when they are all parallel. */
static double streakiness(limn_scene *scene) {
    double xx = 0, yy = 0, xy = 0;
    for (int frame = 0; frame < 12; frame++) {
        const test_picture p = test_redraw(scene, 0.37 * frame);
        for (int i = 0; i < 94 * 94; i++) {
            const int x = 1 + i % 94, y = 1 + i / 94;
            const double dx = test_pixel(p, x + 1, y)[1] - test_pixel(p, x - 1, y)[1];
            const double dy = test_pixel(p, x, y + 1)[1] - test_pixel(p, x, y - 1)[1];
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
    }
    return hypot(xx - yy, 2 * xy) / (xx + yy);
}

static void it_has_no_direction_from_above_or_below(void **state) {
    (void)state;
    limn_document *document = load_bed();
    test_draw(document->scene, 0);
    assert_between(streakiness(document->scene), 0, 0.08);
    document->scene->camera.position[1] = -2;
    assert_between(streakiness(document->scene), 0, 0.08);
    limn_document_destroy(document);
}

static void it_turns_smoothly_as_the_camera_tilts(void **state) {
    (void)state;
    limn_document *document = load_bed();
    tilt_camera(document->scene, 0);
    test_picture before = test_draw(document->scene, 0);
    for (int step = 1; step < 180; step++) {
        tilt_camera(document->scene, (float)step / 2);
        const test_picture now = test_redraw(document->scene, 0);
        assert_between(test_compare(before, now).mean, 0, 1);
        before = now;
    }
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_its_formula_from_every_side),
        cmocka_unit_test(it_has_no_direction_from_above_or_below),
        cmocka_unit_test(it_turns_smoothly_as_the_camera_tilts),
        cmocka_unit_test(plain_particles_burn_in_a_flames_colours),
        cmocka_unit_test(a_lone_quad_is_a_moving_flame),
        cmocka_unit_test(a_campfire_has_a_yellow_heart_in_a_red_flame_from_every_side),
        cmocka_unit_test(fire_stays_visible_behind_and_inside_a_crystal),
        cmocka_unit_test(a_flame_burns_inside_a_walking_glass_fox_in_fog),
        cmocka_unit_test(the_lanterns_flame_moves_behind_its_glass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
