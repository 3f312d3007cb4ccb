/* A file as people really save it gives the clean file's picture, or a message with the cause. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/nwn.h"

/* Each of these changes the picture. The paths in them are as Windows would have them. */
static const char *const files[][2] = {
    {"scene.yaml", "# A caf\xc3\xa9.\nsize: [16, 16]\nsamples: 1\nambient: 1\nobjects:\n"
                   "  - model: Art\\sign.mdl\n    effects: [tinge]\n"},
    {"tinge.glsl", "// Tints.\n\nuniform float blue = 0.5; // 0..1: How much.\n\n"
                   "void surface(inout vec3 emission) {\n    emission.b += blue;\n}\n"},
    {"art/sign.mdl", "newmodel root\nbeginmodelgeom root\nnode trimesh root\nparent NULL\n"
                     "materialname paint\n" NWN_SQUARE "endnode\nendmodelgeom root\n"},
    {"art/paint.mtr", "texture0 Maps\\Cells\ntwosided 1\n"},
    {"art/maps/cells.txi", "proceduretype cycle\nnumx 2\nnumy 2\nfps 1\n"}};

typedef struct saving {
    const char *name, *start, *line_end;
    bool capitals; /* in the extension */
    int low_byte;  /* in UTF-16, 1 if it comes first and 2 if second */
} saving;

static const saving savings[] = {{"clean", "", "\n", false, 0},
                                 {"CRLF", "", "\r\n", false, 0},
                                 {"CR", "", "\r", false, 0},
                                 {"trailing blanks", "", " \t\n", false, 0},
                                 {"byte-order mark", "\xef\xbb\xbf", "\r\n", false, 0},
                                 {"capitals", "", "\n", true, 0},
                                 {"UTF-16LE", "\xff\xfe", "\r\n", false, 1},
                                 {"UTF-16BE", "\xfe\xff", "\n", false, 2}};

static void add_byte(limn_text *out, char byte, const saving *how) {
    if (how->low_byte && (unsigned char)byte > 127)
        byte = 'e';
    const char wide[] = {0, byte, 0};
    limn_text_append(out, wide + (how->low_byte != 2), how->low_byte ? 2 : 1);
}

static const char *save(const char *folder, size_t file, const saving *how) {
    limn_text out = {0};
    limn_text_add(&out, how->start);
    for (const char *c = files[file][1]; *c; c++) {
        if (*c != '\n')
            add_byte(&out, *c, how);
        for (const char *end = how->line_end; *c == '\n' && *end; end++)
            add_byte(&out, *end, how);
    }
    char *name = (char *)test_format("%s/%s", folder, files[file][0]);
    for (char *c = strrchr(name, '.'); how->capitals && *c; c++)
        *c = (char)toupper(*c);
    const char *path = test_write_bytes(name, out.bytes, out.length);
    limn_text_free(&out);
    return path;
}

/* Saves one file that way and the others clean. The picture has no pixels if it is refused. */
static test_picture draw(const char *folder, size_t odd, const saving *how, limn_error *error) {
    static const uint8_t cells[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 255, 255, 255, 0, 255};
    test_write_tga(test_format("%s/art/maps/cells.tga", folder), 2, 2, cells, false);
    const char *paths[LIMN_COUNT(files)];
    for (size_t i = 0; i < LIMN_COUNT(files); i++)
        paths[i] = save(folder, i, i == odd ? how : &savings[0]);
    limn_document *document = limn_load(paths[0], NULL, error);
    const test_picture picture = document ? test_draw(document->scene, 0) : (test_picture){0};
    limn_document_destroy(document);
    return picture;
}

static void each_file_saved_each_way(void **state) {
    (void)state;
    limn_error error;
    const test_picture clean = draw("plain", 0, &savings[0], &error);
    test_require(clean.pixels, &error);
    /* The sheet's first cell, black, under the effect's blue; grey would be a missing texture. */
    assert_in_range(test_mean(clean, 4, 4, 8, 8, 0) + test_mean(clean, 4, 4, 8, 8, 1), 0, 130);
    assert_in_range(test_pixel(clean, 8, 8)[2], 180, 210);
    for (size_t file = 0; file < LIMN_COUNT(files); file++) {
        for (const saving *how = savings; how < savings + LIMN_COUNT(savings); how++) {
            const char *folder = test_format("Zo\xc3\xab's 100%% #%zu (%s)", file, how->name);
            const test_picture picture = draw(folder, file, how, &error);
            if (!picture.pixels && how->low_byte)
                test_assert_contains(error.message, "UTF-");
            else if (!picture.pixels)
                test_fail(error.message);
            else if (test_compare(picture, clean).worst > 0)
                test_fail(test_format("%s with %s draws differently", files[file][0], how->name));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_file_saved_each_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
