/* The export for Half-Life mods. Its client is built as 32-bit code, and run on a stand-in. */
#include <limn/goldsrc.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/math.h"
#include "base/text.h"
#include "support/map.h"
#include "support/program.h"

static const test_map_box pond = {
    {0, -128, 0}, {128, 128, 40}, TEST_LIQUID, "'classname' 'func_water' 'skin' '-3'"};

/* Returns the error, or NULL. Only pool.bsp waits for the generated pattern. */
static const char *export_map(const char *name, test_map map, const char *folder, bool force) {
    limn_error error;
    const char *own =
        test_format("caustics.texture=%s", test_write_flat("white.png", 255, 255, 255));
    const limn_load_options options = {.sets = {&own, strcmp(name, "pool.bsp") != 0}};
    limn_document *document = test_load_input(test_write_map(name, &map), &options);
    const bool ok = limn_export_goldsrc(test_renderer(LIMN_OPENGL), document, test_path(folder),
                                        &(limn_goldsrc_options){.force = force}, &error);
    limn_document_destroy(document);
    return ok ? NULL : test_format("%s", error.message);
}

static int sprite_frames(void) {
    uint8_t *header = limn_file_read(test_path("mod/sprites/limn_caustics.spr"), NULL, NULL);
    const int count = header ? header[28] : 0;
    free(header);
    return count;
}

static void build_client(void) {
    if (limn_file_exists(test_path("recorder")))
        return;
    test_write("empty.c", "#include <stdio.h>\nint main(void) { return 0; }\n");
    if (test_run("cc", "-m32", "empty.c", "-o", "empty").status != 0 ||
        test_run("./empty").status != 0)
        skip();
    assert_null(export_map("pool.bsp", (test_map){.waterline = 96}, "mod", false));
    assert_int_equal(sprite_frames(), 40);
    const test_map with_pond = {.box_count = 1, .boxes = &pond};
    test_assert_contains(export_map("pond.bsp", with_pond, "mod", false), "pool.bsp");
    assert_null(export_map("pond.bsp", with_pond, "mod", true));
    assert_int_equal(sprite_frames(), 1);
    test_expect(0, test_run("cc", "-m32", "-std=c89", "-pedantic", "-Wall", "-Wextra", "-Werror",
                            "-c", "mod/cl_dll/limn_caustics.c"));
    test_expect(0,
                test_run("cc", "-m32", "limn_caustics.o",
                         (LIMN_SOURCE_DIR "/tests/goldsrc/recorder.c"), "-lm", "-o", "recorder"));
}

typedef struct drawing {
    float area;
    limn_box bounds;
    float deep, shallow; /* a wall's brightness at its foot, and at its brightest */
} drawing;

/* What was drawn from the start of the log up to the next level. */
static drawing read_drawing(const char *log) {
    drawing d = {.bounds = limn_box_empty()};
    vec3s corners[3];
    const char *end = strstr(log + 1, "level ");
    for (int i = 0; (log = strstr(log, "vertex ")) && (!end || log < end); i++) {
        double values[6];
        log += strlen("vertex");
        for (int k = 0; k < 6; k++)
            log = limn_parse_number(log + 1, &values[k]);
        for (int k = 3; k < 6; k++)
            assert_between(values[k], 0, 1);
        corners[i % 3] = limn_xyz(values[0], values[1], values[2]);
        limn_box_add(&d.bounds, corners[i % 3]);
        if (values[2] == 0)
            d.deep = values[5];
        else if (values[2] > 1)
            d.shallow = glm_max(d.shallow, values[5]);
        if (i % 3 == 2)
            d.area += glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                     glms_vec3_sub(corners[2], corners[0]))) /
                      2;
    }
    return d;
}

static void client_draws_each_wet_face_once_up_to_the_waterline(void **state) {
    (void)state;
    build_client();
    const char *log = test_expect(0, test_run("./recorder", "mod", "1.25", "maps/pool.bsp")).out;
    test_assert_contains(log,
                         "pointers 32\nlevel maps/pool.bsp\nframe 20\nmode 5\ncull 1\nbegin 0\n");
    test_assert_contains(log, "end\ncull 0\nmode 0\n");
    const drawing d = read_drawing(strstr(log, "level "));
    assert_float_equal(d.area, 256 * 256 + 4 * 256 * 96, 1);
    assert_float_equal(d.bounds.max[2], 96, 0.001);
    assert_between(d.deep, 0.02, d.shallow * 0.8);
}

static void client_follows_a_change_of_map(void **state) {
    (void)state;
    build_client();
    test_write("mod/maps/cut.caustics", "LIMC\1");
    const char *log = test_expect(0, test_run("./recorder", "mod", "0", "maps/pool.bsp",
                                              "maps/dry.bsp", "maps/cut.bsp", "maps/pond.bsp"))
                          .out;
    test_assert_contains(log, "level maps/dry.bsp\nlevel maps/cut.bsp\nlevel maps/pond.bsp\n");
    const drawing d = read_drawing(strstr(log, "level maps/pond.bsp"));
    assert_float_equal(d.area, 128 * 256 + (256 + 2 * 128) * 40, 1);
    assert_float_equal(d.bounds.min[0], 0, 0.001);
    assert_float_equal(d.bounds.max[2], 40, 0.001);
}

static void only_its_own_files_are_replaced(void **state) {
    (void)state;
    assert_null(export_map("a.bsp", (test_map){.waterline = 32}, "again", false));
    assert_null(export_map("a.bsp", (test_map){.waterline = 64}, "again", false));
    const char *client = test_write("again/cl_dll/limn_caustics.c", "/* mine */");
    test_assert_contains(export_map("b.bsp", (test_map){.waterline = 64}, "again", false),
                         "limn_caustics.c: limn did not write");
    assert_string_equal(test_read_text(client), "/* mine */");
    assert_int_equal(test_count_files("again/maps"), 1);
    assert_null(export_map("b.bsp", (test_map){.waterline = 64}, "again", true));
    test_assert_contains(test_read_text(client), "LimnCaustics_Draw");
}

static void a_map_of_lava_has_nothing_to_export(void **state) {
    (void)state;
    test_assert_contains(
        export_map("hot.bsp", (test_map){.waterline = 64, .contents = -5}, "hot", false),
        "under water");
    assert_false(limn_folder_exists(test_path("hot")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(client_draws_each_wet_face_once_up_to_the_waterline),
        cmocka_unit_test(client_follows_a_change_of_map),
        cmocka_unit_test(only_its_own_files_are_replaced),
        cmocka_unit_test(a_map_of_lava_has_nothing_to_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
