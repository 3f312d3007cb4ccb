/* Whatever cannot be done as it was asked for is an error, and never passed over. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "support/program.h"

static void options_that_do_not_apply_are_refused(void **state) {
    (void)state;
    test_write("a.yaml", "size: [8, 8]\nobjects: [{shape: box}]");
    test_write_flat("flat.png", 1, 2, 3);
    static const struct {
        int status;
        const char *message, *words[9];
    } calls[] = {
        {1, "only a map has views", {"render", "a.yaml", "-oa.png", "--view", "spawn"}},
        {1, "only a map has views", {"check", "flat.png", "--view", "spawn"}},
        {1, "only a map has views", {"info", "preset:lava", "--view", "water"}},
        {0, "no such folder", {"check", "a.yaml", "--search", "nowhere"}},
        {1, "the input has none", {"check", "a.yaml", "--effect", "flicker"}},
        {2, "no --alpha straight", {"render", "a.yaml", "-oa.jpg", "--alpha", "straight"}},
        {2, "no --alpha premul", {"render", "a.yaml", "-oa.mp4", "--alpha", "premultiplied"}},
        {0, "'c.png' replaces 'b.png'", {"render", "a.yaml", "-ob.png", "-oc.png"}},
        {2, "both 'glsl' and 'agk'", {"export", "a.yaml", "-oa", "--to=glsl", "--to=agk"}},
        {2, "not both", {"render", "a.yaml", "-oa.png", "--size=4", "--set", "size=6"}},
        {2, "not both", {"render", "a.yaml", "-oa.gif", "--turntable", "--set=camera.turntable=1"}},
        {2, "not both", {"effects", "--json", "--markdown"}},
        {2, "no NAME", {"effects", "fog", "--names"}},
        {2, "needs a MASK", {"bake", "flow", "--invert", "-oa.png"}},
        {2, "only two", {"bake", "caustics", "--sheet=2", "--fps=5", "--duration=1", "-oa.png"}},
    };
    for (size_t i = 0; i < LIMN_COUNT(calls); i++) {
        const char *const *w = calls[i].words;
        test_assert_contains(
            test_limn(calls[i].status, w[0], w[1], w[2], w[3], w[4], w[5], w[6]).err,
            calls[i].message);
    }
    assert_false(limn_file_exists(test_path("a.png")));
    test_limn(0, "render", "a.yaml", "-oa.png", "--turntable", "--time=1");
    static const char *const of_clips[] = {"--turntable", "--fps=10", "--duration=3"};
    for (size_t i = 0; i < sizeof of_clips / sizeof *of_clips; i++)
        test_assert_contains(test_limn(0, "render", "a.yaml", "-oa.png", of_clips[i]).err,
                             "only the first frame");
    test_limn(0, "render", "a.yaml", "-oa.png", "--fps=5", "--frames=3");
}

static void reversed_ranges_are_refused(void **state) {
    (void)state;
    test_write("band.glsl", "// A band.\nuniform float low = 1.0; // 0..9: Its foot.\n"
                            "uniform float high = 0.0; // 0..9 m >=low or 0: Its top; 0 for none.\n"
                            "void surface(inout vec3 emission) { emission += high - low; }\n");
    test_write("lost.glsl", "// Lost.\nuniform float high = 0.0; // >=low: Its top.\n");
    static const char *const scenes[][2] = {
        {"fog: {start: 50, end: 2}", "scene.yaml:1:6: in fog, 'end' (2) cannot be less than"},
        {"fog: {end: 0, start: 50}", "'end' (0)"},
        {"fog: {start: 150}", "'end' (100)"},
        {"fog: {start: {0: 1, 3: 30}, end: 20}", "'start' (30)"},
        {"materials: {a: {effects: [fog: {end: 9}]}, b: {from: a, fog: {start: 10}}}", "'end' (9)"},
        {"effects: [band: {low: 3, high: 2}]", "'high' (2)"},
        {"effects: [sprite: {first: 5, last: 2}]", "'last' (2)"},
        {"effects: [lost]", "lost.glsl:2"},
        {"camera: {near: 9, far: 2}", "'far' must exceed"},
        {"volumes: [{min: 0, max: 1, level: -1}]", "'level' cannot be below"},
        {"objects: [{shape: box, scatter: {scale: [2, 1]}}]", "so write [1, 2]"},
        {"objects: [{shape: box, scatter: {tilt: [20, 10]}}]", "so write [10, 20]"},
        {"objects: [{shape: plane}, {shape: box, scatter: {on: 0, height: [1, -1]}}]", "[-1, 1]"},
        {"objects: [{shape: box, scatter: {slope: [0, 10]}}]", "name that with 'on'"},
    };
    for (size_t i = 0; i < LIMN_COUNT(scenes); i++)
        test_assert_contains(test_load_error(scenes[i][0]), scenes[i][1]);
    limn_document_destroy(test_load("fog: {start: 200, end: 200}\neffects: [band: {low: 3}]"));
}

static void assert_every_cut_is_refused(const char *name) {
    size_t size;
    uint8_t *bytes = limn_file_read(test_path(name), &size, NULL);
    limn_error error;
    limn_texture *texture = limn_texture_load(test_path(name), &error);
    test_require(bytes && texture, &error);
    limn_texture_release(texture);
    for (size_t kept = size - 1; kept<size; kept -= kept + 8> size ? 1 : 1 + size / 97) {
        const char *cut = test_write_bytes(test_format("cut_%s", name), bytes, kept);
        if (limn_texture_load(cut, &error))
            test_fault("%s opens with %zu of its %zu bytes", name, kept, size);
    }
    free(bytes);
}

static void a_picture_cut_short_is_refused(void **state) {
    (void)state;
    static const char *const made[][3] = {
        {"a.png", "rgb24", "1"}, {"deep.png", "rgba64be", "1"}, {"a.jpg", "yuvj420p", "1"},
        {"a.bmp", "bgr24", "1"}, {"few.bmp", "pal8", "1"},      {"a.ppm", "rgb24", "1"},
        {"a.pgm", "gray", "1"},  {"still.gif", "rgb8", "1"},    {"moving.gif", "rgb8", "9"}};
    for (size_t i = 0; i < LIMN_COUNT(made); i++) {
        test_expect(0, test_run("ffmpeg", "-y", "-f", "lavfi", "-i", "testsrc=32x24", "-pix_fmt",
                                made[i][1], "-frames:v", made[i][2], made[i][0]));
        assert_every_cut_is_refused(made[i][0]);
    }
    const uint8_t psd[40 + 3 * 256] = {
        '8', 'B', 'P', 'S', 0, 1, [13] = 3, [17] = 16, [21] = 16, [23] = 8, [25] = 3};
    const uint8_t tga[18 + 3 * 256] = {[2] = 2, [12] = 16, [14] = 16, [16] = 24};
    /* 8x8 texels of DXT1, with three mipmaps. */
    const uint8_t dds[128 + 32 + 3 * 8] = {
        'D',      'D',      'S',      ' ',        124, [10] = 2, [12] = 8,
        [16] = 8, [28] = 4, [80] = 4, [84] = 'D', 'X', 'T',      '1'};
    test_write_bytes("a.psd", psd, sizeof psd);
    test_write_bytes("a.tga", tga, sizeof tga);
    test_write_bytes("a.dds", dds, sizeof dds);
    test_write("a.hdr", test_format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 4\n%0256d", 0));
    test_write("packed.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 257\n\2\2\1\1"
                             "\377a\377a\3aaa\377a\377a\3aaa\377a\377a\3aaa\377a\377a\3aaa");
    static const char *const written[] = {"a.hdr", "packed.hdr", "a.psd", "a.tga", "a.dds"};
    for (size_t i = 0; i < LIMN_COUNT(written); i++)
        assert_every_cut_is_refused(written[i]);
    test_assert_no_faults();
    /* Whole, each ends with its last texel: '0' or 'a' in every byte. */
    for (int i = 0; i < 2; i++) {
        limn_texture *whole = limn_texture_load(test_path(written[i]), NULL);
        const float *end = (float *)whole->pixels + 4 * whole->width * whole->height;
        assert_true(end[-4] == ldexpf("0a"[i], "0a"[i] - 136));
        limn_texture_release(whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(options_that_do_not_apply_are_refused),
                                       cmocka_unit_test(reversed_ranges_are_refused),
                                       cmocka_unit_test(a_picture_cut_short_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
