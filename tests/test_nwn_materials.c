/* What MTR and TXI files, and the kit's conventions, do to the picture. */
#include "support/nwn.h"

#define RED 255, 0, 0, 255
#define GREEN 0, 255, 0, 255
#define BLUE 0, 0, 255, 255
#define WHITE 255, 255, 255, 255
#define LIT "ambient: [1, 1, 1]\n"
#define DARK "ambient: [0, 0, 0]\n"

enum { SIZE = 16 };

/* A square that fills the picture, with these keys, before a black background. */
static const char *scene_of(const char *type, const char *keys, const char *animations,
                            const char *lighting) {
    test_write("square.mdl",
               test_mdl(test_format("node %s square\nparent root\n" NWN_SQUARE "%s\nendnode\n",
                                    type, keys),
                        animations));
    return test_format("size: [%d, %d]\nsamples: 1\nbackground: '#000000'\n%s"
                       "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
                       "objects: [{model: square.mdl}]\n",
                       SIZE, SIZE, lighting);
}

static test_picture draw(const char *keys, const char *lighting, double time) {
    return test_render(scene_of("trimesh", keys, "", lighting), time);
}

/* Lit surfaces reflect a little of the ambient light, whatever their colour. */
static void assert_color(test_picture picture, int x, int y, int red, int green, int blue) {
    const int wanted[3] = {red, green, blue};
    for (int c = 0; c < 3; c++)
        assert_between(test_pixel(picture, x, y)[c], wanted[c] - 8,
                       wanted[c] + (wanted[c] ? 8 : 70));
}

static void write_flat(const char *name, const uint8_t rgba[4]) {
    test_write_tga(name, 1, 1, rgba, false);
}

static void the_first_stored_row_is_at_the_bottom(void **state) {
    (void)state;
    const uint8_t texels[] = {RED, GREEN, BLUE, WHITE};
    for (int top_first = 0; top_first < 2; top_first++) {
        test_write_tga("Corners.TGA", 2, 2, texels, top_first);
        const test_picture picture = draw("bitmap corners", LIT, 0);
        assert_between(test_pixel(picture, 3, 12)[0], 230, 255);
        assert_between(test_pixel(picture, 3, 12)[2], 0, 110);
        assert_between(test_pixel(picture, 3, 3)[2], 230, 255);
        assert_between(test_pixel(picture, 3, 3)[0], 0, 110);
    }
}

static void a_standard_dds_has_its_first_row_at_the_bottom(void **state) {
    (void)state;
    const uint8_t red_over_blue[136] = {
        'D', 'D', 'S',          ' ',  124,  [12] = 4, [16] = 4, [80] = 4, [84] = 'D', 'X',
        'T', '1', [128] = 0x00, 0xf8, 0x1f, 0x00,     0,        0,        0x55,       0x55};
    test_write_bytes("halves.dds", red_over_blue, sizeof red_over_blue);
    const test_picture picture = draw("bitmap halves", LIT, 0);
    assert_color(picture, 8, 12, 255, 0, 0);
    assert_color(picture, 8, 3, 0, 0, 255);
}

static void an_mtr_comes_before_dds_and_dds_before_tga(void **state) {
    (void)state;
    const uint8_t green_dds[28] = {4, [4] = 4, [8] = 3, [12] = 8, [20] = 0xe0, 0x07};
    write_flat("wall.tga", (const uint8_t[]){RED});
    write_flat("other.tga", (const uint8_t[]){BLUE});
    assert_color(draw("bitmap WALL", LIT, 0), 8, 8, 255, 0, 0);
    test_write_bytes("wall.dds", green_dds, sizeof green_dds);
    assert_color(draw("bitmap wall", LIT, 0), 8, 8, 0, 255, 0);
    test_write("wall.mtr", "// no texture0\r\nTwoSided 1\r\n");
    assert_color(draw("materialname wall", LIT, 0), 8, 8, 0, 255, 0);
    test_write("wall.mtr", "Texture0 other// a comment\r\n");
    assert_color(draw("bitmap wall", LIT, 0), 8, 8, 0, 0, 255);
}

static void a_missing_texture_is_grey_under_the_real_light(void **state) {
    (void)state;
    assert_color(draw("bitmap absent", LIT, 0), 8, 8, 188, 188, 188);
    assert_int_equal(test_pixel(draw("bitmap absent", DARK, 0), 8, 8)[0], 0);
}

static void low_alpha_is_a_hole_unless_it_is_reflection(void **state) {
    (void)state;
    write_flat("faint.tga", (const uint8_t[]){255, 255, 255, 40});
    assert_int_equal(test_pixel(draw("bitmap faint", LIT, 0), 8, 8)[0], 0);
    write_flat("chrome.tga", (const uint8_t[]){0, 0, 0, 0});
    test_write("chrome.txi", "envmaptexture default\n");
    assert_between(test_pixel(draw("bitmap chrome", "environment: sky\n", 0), 8, 8)[2], 150, 255);
}

static void alpha_keys_fade_a_mesh(void **state) {
    (void)state;
    const char *scene = scene_of(
        "trimesh", "selfillumcolor 1 1 1\nalpha 0.25",
        "newanim default root\nlength 4\nnode trimesh square\nalphakey\n0 1\n2 0\nendlist\n"
        "endnode\ndoneanim default root\n",
        DARK);
    assert_int_equal(test_pixel(test_render(scene, 0), 8, 8)[0], 255);
    assert_between(test_pixel(test_render(scene, 1), 8, 8)[0], 120, 195);
    assert_int_equal(test_pixel(test_render(scene, 3), 8, 8)[0], 0);
}

static void map_slots_need_a_renderhint(void **state) {
    (void)state;
    write_flat("embers.tga", (const uint8_t[]){RED});
    test_write("coal.mtr", "texture5 embers\n");
    assert_color(draw("materialname coal", DARK, 0), 8, 8, 0, 0, 0);
    assert_color(draw("materialname coal\nrenderhint NormalAndSpecMapped", DARK, 0), 8, 8, 255, 0,
                 0);
}

static void slot_12_glows_and_slot_13_sees_through(void **state) {
    (void)state;
    write_flat("runes.tga", (const uint8_t[]){GREEN});
    write_flat("clear.tga", (const uint8_t[]){BLUE});
    test_write("stone.mtr", "texture0 runes\ntexture12 runes\n");
    test_write("pane.mtr", "texture0 runes\ntexture13 clear\n");
    assert_color(draw("materialname stone", DARK, 0), 8, 8, 0, 255, 0);
    assert_color(draw("materialname pane", LIT, 0), 8, 8, 0, 0, 0);
}

static void cycle_plays_its_cells(void **state) {
    (void)state;
    test_write_tga("flame.tga", 3, 1, (const uint8_t[]){RED, GREEN, BLUE}, false);
    test_write("flame.txi", "ProcedureType Cycle\nnumx 3\nnumy 1\nfps 2 # slow\ndecal 1\n");
    assert_color(draw("bitmap flame", DARK, 0.25), 8, 8, 255, 0, 0);
    assert_color(draw("bitmap flame", DARK, 1.25), 8, 8, 0, 0, 255);
}

static void arturo_and_water_move_the_texture(void **state) {
    (void)state;
    test_write_tga("pool.tga", 2, 2, (const uint8_t[]){RED, GREEN, BLUE, WHITE}, false);
    for (int i = 0; i < 4; i++) {
        test_write("pool.txi", test_format("proceduretype %s\nchannelscale 2\n0.2\n0.2\nspeed 60\n"
                                           "distortionamplitude %d\n",
                                           i % 2 ? "arturo" : "water", i < 2 ? 10 : 0));
        const int moved =
            test_compare(draw("bitmap pool", LIT, 0), draw("bitmap pool", LIT, 0.7)).worst;
        assert_between(moved, i < 2 ? 5 : 0, i < 2 ? 255 : 0);
    }
}

static void a_radius_tenths_digit_is_the_flicker(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"5", NULL},       {"5.1", "candle"},     {"12.2", "lightning"},     {"0.3", "campfire"},
        {"5.45", "pulse"}, {"5.5", "slow_pulse"}, {"9.59999", "fast_pulse"}, {"100.7", "welder"},
        {"5.8", NULL},     {"4.99999", NULL},
    };
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document =
            test_load_mdl(test_format("node light lamp\nradius %s\nendnode\n", cases[i][0]), "");
        const limn_layer *flicker = document->scene->lights[0]->flicker;
        assert_int_equal(flicker != NULL, cases[i][1] != NULL);
        if (flicker) {
            const limn_param *kind = test_param(flicker, "kind");
            assert_string_equal(kind->choices[(int)*limn_layer_value(flicker, kind)], cases[i][1]);
        }
        limn_document_destroy(document);
    }
}

static void a_dangly_mesh_swings_only_where_it_is_free(void **state) {
    (void)state;
    const char *scene =
        scene_of("danglymesh",
                 "scale 0.5\nselfillumcolor 1 1 1\ndisplacement 0.6\nconstraints 4\n255\n255\n0\n0",
                 "", DARK "wind: {direction: [1, 0, 0], speed: 12}\n");
    double swing = 0;
    for (int time = 0; time < 3; time++) {
        const test_picture picture = test_render(scene, time * 0.7);
        assert_between(test_mean(picture, 4, 4, 8, 1, 0), 220, 255);
        assert_between(test_mean(picture, 0, 0, SIZE, 4, 0), 0, 0);
        swing += test_mean(picture, 12, 8, 4, 4, 0);
    }
    assert_between(swing / 3, 30, 255);
}

static void a_bad_number_names_its_file_and_line(void **state) {
    (void)state;
    test_write("bad.mtr", "\nparameter float Roughness high\n");
    test_write("worse.txi", "numx 2\nnumy two\n");
    test_assert_contains(test_load_error(scene_of("trimesh", "bitmap bad", "", "")),
                         "bad.mtr:2: 'high' is not a number");
    test_assert_contains(test_load_error(scene_of("trimesh", "bitmap worse", "", "")),
                         "worse.txi:2: 'two' is not a number");
}

static void a_plt_takes_each_layer_from_its_palette(void **state) {
    (void)state;
    /* Skin below and cloth above, each in a dark and a light shade. */
    uint8_t plt[32] = {'P',      'L',       'T', ' ', 'V', '1', ' ', ' ', [16] = 2,
                       [20] = 2, [24] = 40, 0,   200, 0,   40,  4,   200, 4};
    test_write_bytes("Body.PLT", plt, sizeof plt);
    test_write("body.txi", "filter 0\n");
    const char *scene = scene_of("trimesh", "bitmap body", "", LIT);
    const test_picture plain = test_render(scene, 0);
    assert_true(test_pixel(plain, 12, 12)[0] > test_pixel(plain, 12, 12)[2] + 20);
    assert_true(test_pixel(plain, 12, 4)[0] > test_pixel(plain, 4, 4)[0] + 60);

    test_write_tga("pal_skin01.tga", 2, 2, (uint8_t[]){WHITE, WHITE, RED, GREEN}, false);
    test_write_tga("pal_cloth01.tga", 2, 1, (uint8_t[]){BLUE, WHITE}, false);
    const test_picture colored = test_render(scene, 0);
    assert_true(test_pixel(colored, 4, 12)[0] > test_pixel(colored, 4, 12)[1] + 150);
    assert_true(test_pixel(colored, 12, 12)[1] > test_pixel(colored, 12, 12)[0] + 150);
    assert_true(test_pixel(colored, 4, 4)[2] > test_pixel(colored, 4, 4)[0] + 150);

    test_write_bytes("Body.PLT", plt, sizeof plt - 1);
    test_assert_contains(test_load_error(scene), "Body.PLT: the picture is cut short");
    plt[19] = 1;
    test_write_bytes("Body.PLT", plt, sizeof plt);
    test_assert_contains(test_load_error(scene), "each side must be from 1 to 16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_stored_row_is_at_the_bottom),
        cmocka_unit_test(a_standard_dds_has_its_first_row_at_the_bottom),
        cmocka_unit_test(an_mtr_comes_before_dds_and_dds_before_tga),
        cmocka_unit_test(a_missing_texture_is_grey_under_the_real_light),
        cmocka_unit_test(low_alpha_is_a_hole_unless_it_is_reflection),
        cmocka_unit_test(alpha_keys_fade_a_mesh),
        cmocka_unit_test(map_slots_need_a_renderhint),
        cmocka_unit_test(slot_12_glows_and_slot_13_sees_through),
        cmocka_unit_test(cycle_plays_its_cells),
        cmocka_unit_test(arturo_and_water_move_the_texture),
        cmocka_unit_test(a_radius_tenths_digit_is_the_flicker),
        cmocka_unit_test(a_dangly_mesh_swings_only_where_it_is_free),
        cmocka_unit_test(a_plt_takes_each_layer_from_its_palette),
        cmocka_unit_test(a_bad_number_names_its_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
