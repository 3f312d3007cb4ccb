/* The effects that move a surface, `waves` and `displace`, against the shapes they should make. */
#include <math.h>

#include "base/math.h"
#include "support/support.h"

enum { SIZE = 96, METRES = 12, MAP_SIZE = 512 };

static const double tau = 6.283185307179586;

/* A sheet from straight above, coloured by a GLSL expression whose range is 0 to 1. */
static const char *overhead(const char *effect, const char *shown) {
    test_write("show.glsl",
               test_format("// material: unlit double_sided\n"
                           "void surface(vec3 world_position, vec3 normal, float front_facing,\n"
                           "             float crest, inout vec3 albedo) {\n"
                           "    albedo = limn_from_srgb(%s);\n}\n",
                           shown));
    return test_format("size: [%d, %d]\nsamples: 1\nwind: {direction: [1, 0, 0]}\n"
                       "camera: {position: [0, 50, 0.001], look_at: [0, 0, 0], ortho: %d}\n"
                       "objects: [{shape: plane, size: [24, 24], segments: 200,"
                       " material: {effects: [%s, show]}}]",
                       SIZE, SIZE, METRES, effect);
}

static double metres_at(int pixel) {
    return ((pixel + 0.5) / SIZE - 0.5) * METRES;
}

static double height_at(const limn_scene *scene, double time, double x, double z) {
    limn_vec3 point = {(float)x, 0, (float)z};
    limn_error error;
    test_require(limn_scene_surface_height(scene, scene->objects[0], time, point, &error), &error);
    return point[1];
}

static double degrees_from(const uint8_t *pixel, double slope_x, double slope_z) {
    const vec3s drawn = limn_xyz(pixel[0] - 127.5F, pixel[1] - 127.5F, pixel[2] - 127.5F);
    return glm_deg(glms_vec3_angle(drawn, limn_xyz((float)-slope_x, 1, (float)-slope_z)));
}

static void the_height_query_agrees_with_the_picture(void **state) {
    (void)state;
    limn_document *document = test_load(
        overhead("waves: {height: 1, steepness: 1}", "vec3(0.5 + 0.5 * world_position.y)"));
    for (int month = 0; month < 2; month++) {
        const double time = 1.3 + month * 30 * 86400.0;
        const test_picture picture = test_draw(document->scene, time);
        double lowest = 0, highest = 0;
        for (int i = 0; i < SIZE * SIZE; i += 37) {
            const double drawn = picture.pixels[4 * (size_t)i] / 127.5 - 1;
            const double asked =
                height_at(document->scene, time, metres_at(i % SIZE), metres_at(i / SIZE));
            assert_between(asked - drawn, -0.01, 0.01);
            lowest = fmin(lowest, drawn);
            highest = fmax(highest, drawn);
        }
        assert_between(highest - lowest, 0.7, 2);
    }
    limn_document_destroy(document);
}

static void wave_normals_follow_the_surface(void **state) {
    (void)state;
    limn_document *document = test_load(overhead("waves", "0.5 + 0.5 * normal"));
    const limn_scene *scene = document->scene;
    const test_picture picture = test_draw(document->scene, 2);
    for (int i = 0; i < SIZE * SIZE; i += 131) {
        const double x = metres_at(i % SIZE), z = metres_at(i / SIZE), step = 0.03;
        const double dx = height_at(scene, 2, x + step, z) - height_at(scene, 2, x - step, z);
        const double dz = height_at(scene, 2, x, z + step) - height_at(scene, 2, x, z - step);
        assert_between(
            degrees_from(test_pixel(picture, i % SIZE, i / SIZE), dx / (2 * step), dz / (2 * step)),
            0, 3);
    }
    limn_document_destroy(document);
}

/* A fold turns triangles over. Drawn additively, it also covers a pixel more than once. */
static void crests_never_fold(void **state) {
    (void)state;
    static const char *const seas[] = {"height: 30, wavelength: 2", "height: 1, wavelength: 3",
                                       "height: 2, wavelength: 12, spread: 0"};
    for (int i = 0; i < 9; i++) {
        const char *scene = overhead(test_format("waves: {steepness: 1, %s}", seas[i % 3]),
                                     "vec3(0.3, 1.0 - front_facing, 0.0)");
        limn_document *document = test_load(scene);
        document->scene->objects[0]->material->look.blend = LIMN_BLEND_ADD;
        const test_picture picture = test_draw(document->scene, i * 1.7);
        assert_between(test_mean(picture, 0, 0, SIZE, SIZE, 0), 75, 78);
        assert_between(test_mean(picture, 0, 0, SIZE, SIZE, 1), 0, 0);
        limn_document_destroy(document);
    }
}

static void waves_run_with_the_wind(void **state) {
    (void)state;
    limn_document *document = test_load(overhead("waves", "vec3(crest)"));
    limn_scene *scene = document->scene;
    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? 0 : 1, z = axis ? -1 : 0;
        limn_put3(scene->wind.direction, limn_xyz((float)x, 0, (float)z));
        double downwind = 0, upwind = 0;
        for (int i = 0; i < 40; i++) {
            const double now = height_at(scene, 0, i, 3 * i);
            downwind += fabs(height_at(scene, 0.25, i + 0.8 * x, 3 * i + 0.8 * z) - now);
            upwind += fabs(height_at(scene, 0.25, i - 0.8 * x, 3 * i - 0.8 * z) - now);
        }
        assert_between(downwind / upwind, 0, 0.4);
    }
    limn_document_destroy(document);
}

/* The sheet raised by a 16-bit PNG of sin(u) sin(v), two waves each way, after a second. */
static test_picture draw_hills(const char *shown) {
    uint16_t *texels = test_alloc(sizeof *texels * 4 * MAP_SIZE * MAP_SIZE), *at = texels;
    for (int y = 0; y < MAP_SIZE; y++)
        for (int x = 0; x < MAP_SIZE; x++, at += 4)
            *at = (uint16_t)lround(32767.5 + 32767 * sin(2 * tau * (x + 0.5) / MAP_SIZE) *
                                                 sin(2 * tau * (y + 0.5) / MAP_SIZE));
    test_write_pixels("hills.png", MAP_SIZE, MAP_SIZE, 16, texels);
    return test_render(
        overhead("displace: {map: hills.png, height: 4, middle: 0.5, scroll: [0.1, 0]}", shown), 1);
}

static void displaced_normals_match_the_shape(void **state) {
    (void)state;
    const test_picture normals = draw_hills("0.5 + 0.5 * normal");
    const test_picture heights = draw_hills("vec3(0.5 + world_position.y / 4.0)");
    const double k = tau / 12, moved = 2.4;
    for (int i = 0; i < SIZE * SIZE; i++) {
        const double u = k * (metres_at(i % SIZE) - moved), v = k * metres_at(i / SIZE);
        assert_between(heights.pixels[4 * (size_t)i] / 127.5 - 1 - sin(u) * sin(v), -0.01, 0.01);
        assert_between(degrees_from(test_pixel(normals, i % SIZE, i / SIZE),
                                    2 * k * cos(u) * sin(v), 2 * k * sin(u) * cos(v)),
                       0, 2);
    }
}

/* The share of the picture that a ball half a metre across covers. */
static double ball_cover(const char *effect) {
    const test_picture picture =
        test_render(test_format("size: [64, 64]\nsamples: 1\nbackground: 0\n"
                                "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 1}\n"
                                "objects: [{shape: sphere, radius: 0.25,"
                                " material: {unlit: true, effects: [%s]}}]",
                                effect),
                    0);
    return test_mean(picture, 0, 0, 64, 64, 0) / 255;
}

static void displace_keeps_a_small_models_bulk_until_given_a_height(void **state) {
    (void)state;
    const double plain = tau / 32;
    assert_between(ball_cover("displace") / plain, 0.9, 1.12);
    assert_between(ball_cover("displace: {height: 0.2}") / plain, 1.7, 2.6);
}

static void a_bare_plane_is_divided_for_waves(void **state) {
    (void)state;
    limn_document *document = test_load("objects:\n"
                                        "- {shape: plane, material: {preset: ocean}}\n"
                                        "- {shape: plane, effects: [displace]}\n"
                                        "- {shape: plane, material: {preset: lake}}\n"
                                        "- {shape: plane, effects: [waves], segments: 1}\n"
                                        "- {shape: quad, effects: [sway], scatter: {count: 9}}\n");
    limn_object *const *objects = document->scene->objects;
    assert_int_equal(objects[0]->mesh->data.vertex_count, 129 * 129);
    assert_ptr_equal(objects[1]->mesh, objects[0]->mesh);
    for (int i = 2; i < 5; i++)
        assert_int_equal(objects[i]->mesh->data.vertex_count, 4);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_height_query_agrees_with_the_picture),
        cmocka_unit_test(wave_normals_follow_the_surface),
        cmocka_unit_test(crests_never_fold),
        cmocka_unit_test(waves_run_with_the_wind),
        cmocka_unit_test(a_bare_plane_is_divided_for_waves),
        cmocka_unit_test(displaced_normals_match_the_shape),
        cmocka_unit_test(displace_keeps_a_small_models_bulk_until_given_a_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
