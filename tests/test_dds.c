/* Both kinds of DDS, from blocks whose answers are known. */
#include <string.h>

#include "import/import.h"
#include "support/support.h"

/* Red to blue, with each of the four colours across every row. */
#define RAMP 0x00, 0xf8, 0x1f, 0x00, 0xe4, 0xe4, 0xe4, 0xe4
/* Blue to red, in the order that makes the fourth colour a hole. */
#define HOLED 0x1f, 0x00, 0x00, 0xf8, 0xe4, 0xe4, 0xe4, 0xe4
/* One channel between two levels, with the indices 0, 1, 2, 7 across every row. */
#define LEVELS(a, b) a, b, 0x88, 0x8e, 0xe8, 0x88, 0x8e, 0xe8

typedef struct file {
    uint8_t bytes[256];
    size_t size;
} file;

static void put32(file *dds, size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        dds->bytes[at + i] = (uint8_t)(value >> (8 * i));
}

/* `kind` is a four-letter code, or BioWare's number of channels. */
static file make(const char *kind, uint32_t width, uint32_t height, const uint8_t *data,
                 size_t size) {
    const bool standard = strlen(kind) == 4;
    file dds = {.size = (standard ? 128 : 20) + size};
    put32(&dds, standard ? 16 : 0, width);
    put32(&dds, standard ? 12 : 4, height);
    put32(&dds, standard ? 80 : 8, standard ? 4 : (uint32_t)(*kind - '0'));
    if (standard) {
        memcpy(dds.bytes, "DDS |", 6);
        memcpy(dds.bytes + 84, kind, 5);
    }
    memcpy(dds.bytes + dds.size - size, data, size);
    return dds;
}

static limn_texture *decode(const file *dds) {
    limn_error error;
    limn_texture *texture = limn_decode_dds("a.dds", dds->bytes, dds->size, &error);
    test_require(texture, &error);
    return texture;
}

static void each_compression_gives_its_known_row(void **state) {
    (void)state;
    static const struct {
        const char *kind;
        uint8_t block[16], row[16];
    } cases[] = {
        {"DXT1", {RAMP}, {255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}},
        {"DXT1", {HOLED}, {0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}},
        {"3", {HOLED}, {0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 255}},
        {"DXT3",
         {0x50, 0xfa, 0x50, 0xfa, 0x50, 0xfa, 0x50, 0xfa, HOLED},
         {0, 0, 255, 0, 255, 0, 0, 85, 85, 0, 170, 170, 170, 0, 85, 255}},
        {"DXT5",
         {LEVELS(210, 0), RAMP},
         {255, 0, 0, 210, 0, 0, 255, 0, 170, 0, 85, 180, 85, 0, 170, 30}},
        {"4",
         {LEVELS(0, 100), RAMP},
         {255, 0, 0, 0, 0, 0, 255, 100, 170, 0, 85, 20, 85, 0, 170, 255}},
        {"ATI1",
         {LEVELS(70, 0)},
         {70, 70, 70, 255, 0, 0, 0, 255, 60, 60, 60, 255, 10, 10, 10, 255}},
        {"ATI2",
         {LEVELS(128, 128), LEVELS(128, 128)},
         {128, 128, 255, 255, 128, 128, 255, 255, 128, 128, 255, 255, 255, 255, 128, 255}},
    };
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const file dds = make(cases[i].kind, 4, 4, cases[i].block, 16);
        limn_texture *texture = decode(&dds);
        for (size_t row = 0; row < 4; row++)
            assert_memory_equal((uint8_t *)texture->pixels + row * 16, cases[i].row, 16);
        limn_texture_release(texture);
    }
}

static void only_biowares_first_row_is_the_bottom(void **state) {
    (void)state;
    const uint8_t red_row_then_blue[8] = {0x00, 0xf8, 0x1f, 0x00, 0x00, 0x55, 0x55, 0x55};
    for (int standard = 0; standard < 2; standard++) {
        const file dds = make(standard ? "DXT1" : "3", 1, 3, red_row_then_blue, 8);
        limn_texture *texture = decode(&dds);
        const uint8_t columns[2][12] = {{0, 0, 255, 255, 0, 0, 255, 255, 255, 0, 0, 255},
                                        {255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}};
        assert_int_equal(texture->height, 3);
        assert_memory_equal(texture->pixels, columns[standard], sizeof *columns);
        limn_texture_release(texture);
    }
}

static void plain_texels_follow_their_masks(void **state) {
    (void)state;
    file dds = make("NONE", 1, 1, (const uint8_t[]){10, 20, 30, 40}, 4);
    const uint32_t format[] = {0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000};
    for (size_t i = 0; i < 7; i++)
        put32(&dds, 80 + i * 4, format[i]);
    limn_texture *texture = decode(&dds);
    assert_memory_equal(texture->pixels, ((const uint8_t[]){30, 20, 10, 40}), 4);
    limn_texture_release(texture);
}

static void assert_refused(file dds, const char *why) {
    limn_error error;
    assert_null(limn_decode_dds("a.dds", dds.bytes, dds.size, &error));
    test_assert_contains(error.message, "a.dds: ");
    test_assert_contains(error.message, why);
}

static void bad_files_are_refused(void **state) {
    (void)state;
    const uint8_t block[16] = {RAMP};
    for (int standard = 0; standard < 2; standard++)
        for (file dds = make(standard ? "DXT5" : "4", 4, 4, block, 16); dds.size-- > 0;)
            assert_refused(dds, "the file");
    assert_refused(make("3", 0, 4, block, 8), "0x4");
    assert_refused(make("DXT1", 4, 0x80000000, block, 8), "16384");
    assert_refused(make("3", 16384, 16384, block, 8), "cut short");
    assert_refused(make("BC7X", 4, 4, block, 16), "not supported");
    assert_refused(make("7", 4, 4, block, 16), "not a DDS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_compression_gives_its_known_row),
        cmocka_unit_test(only_biowares_first_row_is_the_bottom),
        cmocka_unit_test(plain_texels_follow_their_masks),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
