/* An export's textures are ordinary pictures, which exports to one folder share. */
#include <limn/export.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "support/program.h"

static const char *text_of(const char *name) {
    return test_read_text(test_path(name));
}

/* The extensions of an export's textures, in order. */
static const char *textures_of(const char *material, const char *engine) {
    limn_error error;
    limn_document *document = test_load(test_format("materials: {m: {%s}}", material));
    const limn_export_desc desc = {engine, document->scene, document->materials,
                                   .material_count = document->material_count};
    limn_export *files = limn_export_create(&desc, &error);
    test_require(files != NULL, &error);
    const char *names = "";
    for (size_t i = 0; i < files->count; i++)
        if (files->files[i].texture)
            names = test_format("%s%s", names, strrchr(files->files[i].name, '.'));
    limn_export_destroy(files);
    limn_document_destroy(document);
    return names;
}

static void only_data_that_needs_them_is_kept_in_floats(void **state) {
    (void)state;
    static const char *const engines[] = {"godot3", "godot4", "three", "glsl", "raylib"};
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        assert_string_equal(textures_of("albedo: builtin:leaves, blend: cutout", engines[i]),
                            ".png");
        assert_string_equal(textures_of("albedo: builtin:halo", engines[i]), ".png");
        assert_string_equal(textures_of("effects: [displace]", engines[i]), i ? ".dds" : ".exr");
    }
}

static void floats_keep_more_than_eight_bits(void **state) {
    (void)state;
    test_write("fine.glsl",
               "// A step of 1/2048.\nuniform sampler2D map; // Two texels.\n"
               "vec4 generate_map(vec2 uv) { // size 2x1 16-bit\n"
               "    return vec4(0.5 + step(0.5, uv.x) / 2048.0, 0.0, 0.0, 1.0);\n}\n"
               "void surface(vec2 uv, inout vec3 albedo) { albedo = texture(map, uv).rgb; }");
    test_write("fine.yaml", "materials: {m: {effects: [fine]}}");
    test_limn(0, "export", "fine.yaml", "--to=glsl", "-ofine");
    test_limn(0, "export", "fine.yaml", "--to=godot3", "-ofine");
    enum { HALF = 0x3800, ONE = 0x3c00 };
    const uint16_t texels[] = {HALF, 0, 0, ONE, HALF + 1, 0, 0, ONE};
    const uint16_t row[] = {ONE, ONE, 0, 0, 0, 0, HALF, HALF + 1};
    size_t size = 0;
    uint8_t *dds = limn_file_read(test_path("fine/m_fine_map.dds"), &size, NULL);
    assert_int_equal(size, 128 + 3 * 8);
    assert_memory_equal(dds + 128, texels, sizeof texels);
    uint8_t *exr = limn_file_read(test_path("fine/m_fine_map.exr"), &size, NULL);
    assert_memory_equal(exr + size - sizeof row, row, sizeof row);
    free(dds);
    free(exr);
}

static void paint_spot(float u, float v, limn_vec4 rgba) {
    const bool is_inside = u < 0.25F && v < 0.25F;
    memcpy(rgba, (limn_vec4){is_inside, !is_inside, 0, is_inside}, sizeof(limn_vec4));
}

static void clear_texels_take_the_colour_near_them_unless_they_are_data(void **state) {
    (void)state;
    test_write_png("spot.png", 32, 32, paint_spot);
    test_write("spot.yaml", "materials: {m: {albedo: spot.png, blend: alpha, normal: spot.png}}");
    test_limn(0, "export", "spot.yaml", "--to=three", "-ospot");
    const test_picture color = test_read_picture(test_path("spot/m_albedo_map.png"));
    const test_picture data = test_read_picture(test_path("spot/m_normal_map.png"));
    for (int at = 8; at < 32; at += 4) {
        assert_between(test_pixel(color, at, at)[0], 250, 255);
        assert_between(test_pixel(color, at, at)[1], 0, 20);
        assert_int_equal(test_pixel(color, at, at)[3], 0);
        assert_memory_equal(test_pixel(data, at, at), ((uint8_t[]){0, 255, 0, 0}), 4);
    }
}

static void godot_compresses_only_a_surfaces_colours(void **state) {
    (void)state;
    static const char *const uses[] = {"albedo: big.png",
                                       "albedo: {file: big.png, filter: nearest}",
                                       "albedo: small.png",
                                       "normal: big.png",
                                       "albedo: big.png, effects: [{sprite: {grid: [2, 2]}}]",
                                       "effects: [{ramp: {gradient: big.png}}]"};
    test_write_png("big.png", 256, 256, paint_spot);
    test_write_png("small.png", 64, 64, paint_spot);
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        test_write("use.yaml", test_format("materials: {m: {%s}}", uses[i]));
        test_limn(0, "export", "use.yaml", "--to=godot4", test_format("-ouse%zu", i));
        const char *settings = test_run("sh", "-c", test_format("cat use%zu/*.import", i)).out;
        test_assert_contains(settings, i == 0 ? "compress/mode=2\n" : "compress/mode=0\n");
        test_assert_contains(settings, "mipmaps/generate=true\n");
        test_assert_contains(settings, "process/fix_alpha_border=false\n");
        test_assert_contains(settings, "detect_3d/compress_to=0\n");
    }
}

static void what_godot_writes_in_an_import_file_is_kept(void **state) {
    (void)state;
    const char *name = "game/m_albedo_map.png.import";
    const char *godots = "[remap]\nuid=\"uid://abc\"\n[params]\nmipmaps/generate=false\n";
    test_write_png("wall.png", 8, 8, paint_spot);
    test_write("wall.yaml", "materials: {m: {albedo: wall.png}}");
    /* As an earlier release left it: a PNG, which Godot has imported in its own way. */
    test_limn(0, "export", "wall.yaml", "--to=godot4", "-ogame");
    test_write("game/.limn-export", test_run("grep", "-v", "import", "game/.limn-export").out);
    test_write(name, godots);
    test_limn(0, "export", "wall.yaml", "--to=godot4", "-ogame");
    assert_memory_equal(text_of(name), godots, strlen(godots));
    test_assert_contains(text_of(name) + strlen(godots), "mipmaps/generate=true");
    /* From then on the settings are the user's. */
    test_write(name, godots);
    assert_string_equal(test_limn(0, "export", "wall.yaml", "--to=godot4", "-ogame").err, "");
    assert_string_equal(text_of(name), godots);
}

static long bytes_in(const char *files) {
    return strtol(test_run("sh", "-c", test_format("cat %s | wc -c", files)).out, NULL, 10);
}

static void presets_are_small(void **state) {
    (void)state;
    static const char *const presets[] = {"lake", "campfire", "portal"};
    for (size_t i = 0; i < 6; i++) {
        test_limn(0, "export", test_format("preset:%s", presets[i / 2]), "--to",
                  i % 2 ? "three" : "godot4", test_format("-osmall%zu", i));
        assert_between(bytes_in(test_format("small%zu/*", i)), 100000, 1500000);
    }
}

static void exports_to_one_folder_share_built_in_textures(void **state) {
    (void)state;
    test_write("a.yaml",
               "materials: {a: {albedo: builtin:dot, blend: opaque, effects: [rim, blot]}}");
    test_write("b.yaml", "materials: {b: {emission_map: builtin:dot, effects: [blot]}}");
    test_limn(0, "export", "a.yaml", "--to=godot4", "-oboth");
    const long size = bytes_in("both/*.png");
    test_limn(0, "export", "b.yaml", "--to=godot4", "-oboth");
    assert_int_equal(bytes_in("both/*.png"), size);
    test_assert_contains(text_of("both/b.tres"), "path=\"limn_dot_");
    test_assert_contains(text_of("both/b.tres"), "path=\"limn_blot_spatter_map_");
}

/* limn 0.1 named every texture after its material, and kept no input in the record. */
static void a_material_is_still_known_when_its_texture_is_renamed(void **state) {
    (void)state;
    test_write_flat("flat.png", 1, 2, 3);
    test_write("old.yaml", "materials: {m: {albedo: flat.png}}");
    test_limn(0, "export", "old.yaml", "--to=godot4", "-oold");
    test_write("old/.limn-export", test_run("cut", "-f1", "old/.limn-export").out);
    test_write("old.yaml", "materials: {m: {albedo: builtin:dot}}");
    test_limn(0, "export", "old.yaml", "--to=godot4", "-oold");
    test_assert_contains(text_of("old/m.tres"), "limn_dot_");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_data_that_needs_them_is_kept_in_floats),
        cmocka_unit_test(floats_keep_more_than_eight_bits),
        cmocka_unit_test(clear_texels_take_the_colour_near_them_unless_they_are_data),
        cmocka_unit_test(godot_compresses_only_a_surfaces_colours),
        cmocka_unit_test(what_godot_writes_in_an_import_file_is_kept),
        cmocka_unit_test(presets_are_small),
        cmocka_unit_test(exports_to_one_folder_share_built_in_textures),
        cmocka_unit_test(a_material_is_still_known_when_its_texture_is_renamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
