#include "support/card.h"

#include "base/math.h"

const char *test_card(int size, const char *material, const char *more) {
    return test_format("size: [%d, %d]\nsamples: 1\ndefault_rig: false\n"
                       "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
                       "objects:\n- {shape: quad, size: [2, 2], material: {%s}}\n%s\n",
                       size, size, material, more);
}

int test_middle(test_picture picture, int channel) {
    return test_pixel(picture, picture.width / 2, picture.height / 2)[channel];
}

double test_middle_light(test_picture picture, int channel) {
    return limn_srgb_decode((float)test_middle(picture, channel) / 255);
}

void test_assert_light(test_picture picture, int x, int y, int channel, float linear) {
    const double level = 255 * limn_srgb_encode(linear);
    assert_between(test_pixel(picture, x, y)[channel], level - 1.5, level + 1.5);
}
