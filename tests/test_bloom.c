/* The halo of a small light holds steady as the light moves. */
#include "base/math.h"
#include "support/support.h"

typedef struct dot {
    int width, height; /* of the picture */
    int side;          /* in pixels */
    double step;       /* pixels a frame, along a diagonal */
} dot;

/* The light in the picture, but for the dot's own. */
static double halo_of(test_picture picture, double x, double y, int side) {
    double sum = 0;
    for (int row = 0; row < picture.height; row++)
        for (int column = 0; column < picture.width; column++)
            if (fmax(fabs(column + 0.5 - x), fabs(row + 0.5 - y)) > side / 2.0 + 1)
                sum += limn_srgb_decode((float)test_pixel(picture, column, row)[1] / 255);
    return sum;
}

static void check_dot(dot light) {
    enum { FRAMES = 7 };
    const double x = (light.width + light.side) % 2 * 0.5,
                 y = (light.height + light.side) % 2 * 0.5;
    limn_document *document = test_load(
        test_format("size: [%d, %d]\nbackground: 0\ndefault_rig: false\npost: [bloom]\n"
                    "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: %d}\n"
                    "objects: [{shape: quad, size: %d, path: [[0, %g, %g, 0], [100, %g, %g, 0]], "
                    "material: {albedo: 0, specular: 0, emission: 1, emission_strength: 50}}]",
                    light.width, light.height, light.height, light.side, x, y, x + 100, y + 100));
    double least = INFINITY, most = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double moved = frame * light.step;
        const test_picture picture =
            frame ? test_redraw(document->scene, moved) : test_draw(document->scene, moved);
        const double halo = halo_of(picture, light.width / 2.0 + x + moved,
                                    light.height / 2.0 - y - moved, light.side);
        least = fmin(least, halo);
        most = fmax(most, halo);
    }
    if (!(least > 1 && least > 0.9 * most))
        test_fault("the halo of %d px in %dx%d runs from %g to %g", light.side, light.width,
                   light.height, least, most);
    limn_document_destroy(document);
}

static void a_halo_is_steady_at_any_size_and_speed(void **state) {
    (void)state;
    const dot dots[] = {{200, 1080, 3, 1}, {133, 901, 1, 1},     {160, 2161, 2, 3},
                        {97, 131, 1, 1},   {120, 720, 1, 0.125}, {120, 1080, 3, 0.25}};
    for (size_t i = 0; i < LIMN_COUNT(dots); i++)
        check_dot(dots[i]);
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_halo_is_steady_at_any_size_and_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
