/* Reading and writing .spr and .wad files. */
#include <limn/goldsrc.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/math.h"
#include "base/memory.h"
#include "encode/indexed.h"
#include "encode/spr.h"
#include "import/bsp/miptex.h"
#include "support/support.h"

enum { SIDE = 32, AREA = SIDE * SIDE, FRAMES = 3 };

typedef struct sheet {
    limn_texture *texture;
    int grid[2], count;
    limn_error error;
} sheet;

static sheet decode(const char *path, const void *bytes, size_t size) {
    sheet s = {0};
    limn_import import;
    assert_true(limn_import_begin(&import, NULL, &s.error));
    s.texture = limn_decode_spr(&import, path, bytes, size, s.grid, &s.count);
    limn_import_end(&import, false);
    return s;
}

static const uint8_t *texel_of(const sheet *s, int frame, int x, int y) {
    const int left = frame % s->grid[0] * (s->texture->width / s->grid[0]);
    const int top = frame / s->grid[0] * (s->texture->height / s->grid[1]);
    return (const uint8_t *)s->texture->pixels +
           ((size_t)(top + y) * s->texture->width + left + x) * 4;
}

/* The worst error in what can be seen, in levels, after writing and reading the frames. */
static int round_trip(const uint8_t *pixels, limn_alpha alpha, int format) {
    limn_text file = {0};
    assert_true(limn_encode_spr(&file, pixels, SIDE, SIDE, FRAMES, alpha, NULL));
    assert_int_equal(file.bytes[12], format);
    const sheet s = decode("a.spr", file.bytes, file.length);
    test_require(s.texture, &s.error);
    assert_int_equal(s.count, FRAMES);
    int worst = 0;
    for (int i = 0; i < AREA * FRAMES; i++, pixels += 4)
        for (int c = pixels[3] ? 0 : 3; c < 4; c++)
            worst = limn_most(
                worst, abs(texel_of(&s, i / AREA, i % SIDE, i % AREA / SIDE)[c] - pixels[c]));
    limn_texture_release(s.texture);
    limn_text_free(&file);
    return worst;
}

static void each_format_survives_a_round_trip(void **state) {
    (void)state;
    static uint8_t pixels[AREA * FRAMES][4];
    for (int i = 0; i < AREA * FRAMES; i++)
        memcpy(pixels[i], (uint8_t[]){i % 251, i % 251 / 2, 9, 255}, 4);
    assert_int_equal(round_trip(pixels[0], LIMN_ALPHA_BLACK, 1), 0);
    assert_int_equal(round_trip(pixels[0], LIMN_ALPHA_STRAIGHT, 0), 0);
    for (int i = 0; i < AREA * FRAMES; i += 7)
        pixels[i][3] = 0;
    assert_int_equal(round_trip(pixels[0], LIMN_ALPHA_STRAIGHT, 3), 0);
    for (int i = 0; i < AREA * FRAMES; i++)
        memcpy(pixels[i], (uint8_t[]){200, 100, 50, i % 256}, 4);
    assert_int_equal(round_trip(pixels[0], LIMN_ALPHA_STRAIGHT, 2), 0);
    for (int i = 0; i < AREA * FRAMES; i++)
        memcpy(pixels[i], (uint8_t[]){i % SIDE * 8, i % AREA / SIDE * 8, i / AREA * 4, 255}, 4);
    assert_between(round_trip(pixels[0], LIMN_ALPHA_BLACK, 1), 1, 12);
}

static void grouped_frames_line_up_on_their_origins(void **state) {
    (void)state;
    limn_text file = {0};
    limn_text_add(&file, "IDSP");
    LIMN_PUT_U32S(&file, 2, 2, 3, 0, 2, 2, 1, 0, 0);
    limn_text_append(&file, (uint8_t[]){2, 0, 10, 10, 10, 90, 90, 90}, 8);
    LIMN_PUT_U32S(&file, 1, 2, 0, 0, (uint32_t)-1, 1, 2, 2);
    limn_text_append(&file, (uint8_t[]){0, 255, 0, 0}, 4);
    LIMN_PUT_U32S(&file, 0, 0, 1, 1);
    limn_text_append(&file, (uint8_t[]){1}, 1);
    const sheet s = decode("a.spr", file.bytes, file.length);
    test_require(s.texture, &s.error);
    assert_int_equal(s.count, 2);
    assert_memory_equal(texel_of(&s, 0, 0, 0), ((uint8_t[]){10, 10, 10, 255}), 4);
    assert_int_equal(texel_of(&s, 0, 1, 0)[3], 0);
    assert_int_equal(texel_of(&s, 1, 0, 0)[3], 0);
    assert_memory_equal(texel_of(&s, 1, 1, 1), ((uint8_t[]){90, 90, 90, 255}), 4);
    limn_texture_release(s.texture);
    for (size_t size = 0; size < file.length; size++)
        assert_null(decode("a.spr", file.bytes, size).texture);
    limn_text_free(&file);
}

static void a_quake_sprite_uses_the_shared_palette(void **state) {
    (void)state;
    const char *path = test_shared("samples/bsp/quake/s_explod.spr");
    size_t size = 0;
    uint8_t *bytes = limn_file_read(path, &size, NULL);
    const sheet s = decode(path, bytes, size);
    test_require(s.texture, &s.error);
    assert_int_equal(s.count, 6);
    assert_int_equal(s.texture->width / s.grid[0], 64);
    assert_int_equal(texel_of(&s, 1, 0, 0)[3], 0);
    assert_true(texel_of(&s, 2, 32, 32)[0] > texel_of(&s, 2, 32, 32)[2]);
    limn_texture_release(s.texture);
    free(bytes);
}

static bool read_grey(void *user, double time, uint8_t *pixels, limn_error *error) {
    (void)user;
    (void)error;
    memset(pixels, (int)lround(time * 100), (size_t)SIDE * 16 * 4);
    return true;
}

static void a_wad_holds_ten_frames_that_span_the_loop(void **state) {
    (void)state;
    limn_frame_source source = {.size = {SIDE, 16}, .loop = 2, .read = read_grey};
    limn_error error;
    test_require(limn_save_wad(&source, "Glow", test_path("a.wad"), &error), &error);
    limn_bytes file;
    uint8_t *bytes = limn_file_read(test_path("a.wad"), &file.size, NULL);
    file.at = bytes;
    limn_wad wad;
    test_require(limn_wad_open("a.wad", file, &wad, &error), &error);
    assert_int_equal(wad.count, 10);
    for (size_t i = 0; i < wad.count; i++) {
        char name[17];
        limn_miptex miptex;
        assert_true(limn_wad_name(&wad, i, name));
        assert_string_equal(name, test_format("+%zuglow", i));
        test_require(limn_wad_read(&wad, i, &miptex, &error), &error);
        assert_int_equal(miptex.width, SIDE);
        assert_int_equal(miptex.colors.at[(size_t)miptex.indices[0] * 3], i * 20);
    }
    free(bytes);
    assert_false(limn_save_wad(&source, "fourteen_chars", test_path("b.wad"), &error));
    source.size[0] = 24;
    assert_false(limn_save_wad(&source, "glow", test_path("b.wad"), &error));
    test_assert_contains(error.message, "multiples of 16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_survives_a_round_trip),
        cmocka_unit_test(grouped_frames_line_up_on_their_origins),
        cmocka_unit_test(a_quake_sprite_uses_the_shared_palette),
        cmocka_unit_test(a_wad_holds_ten_frames_that_span_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
