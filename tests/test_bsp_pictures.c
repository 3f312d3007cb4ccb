/* How maps are drawn, and where their caustics fall. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/math.h"
#include "base/memory.h"
#include "support/map.h"

/* One pixel is four map units. From above, the floor fills the picture, with +x to the right and
 * +y up. From the south, the north wall fills the bottom three quarters. */
enum { SIZE = 64 };
#define FROM_ABOVE "camera: {position: [0, 4.5, 0], look_at: [0, 0, -0.0001], ortho: 6.5024}\n"
#define FROM_SOUTH "camera: {position: [0, 3.2512, -3], look_at: [0, 3.2512, -4], ortho: 6.5024}\n"
/* From above, one repeat of a texture fills the picture. */
#define FROM_CLOSE                                                                                 \
    "camera: {position: [0.2032, 4, 0], look_at: [0.2032, 0, -0.0001], ortho: 0.4064}"

/* Leaves out the liquids, so that only what is under them shows. */
static test_picture draw(test_map map, const char *keys, double time) {
    test_write_map("room.bsp", &map);
    limn_document *document = test_load(test_format(
        "size: [%d, %d]\nsamples: 1\nobjects: [{map: room.bsp}]\n%s", SIZE, SIZE, keys));
    limn_scene *scene = document->scene;
    for (size_t i = scene->object_count; i-- > 0;)
        if (scene->objects[i]->name[0] == '!')
            limn_scene_remove_object(scene, scene->objects[i]);
    for (size_t i = 0; i < scene->volume_count; i++)
        limn_stack_clear(&scene->volumes[i].material->effects);
    const test_picture picture = test_draw(scene, time);
    limn_document_destroy(document);
    return picture;
}

/* The mean that caustics add over a rectangle. Outside it they must change nothing. */
static double added_within(test_map map, const char *camera, int left, int top, int width,
                           int height) {
    const test_picture on = draw(map, camera, 1);
    const test_picture off = draw(map, test_format("%scaustics: {intensity: 0}", camera), 1);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            if (x < left || x >= left + width || y < top || y >= top + height)
                assert_memory_equal(test_pixel(on, x, y), test_pixel(off, x, y), 4);
    return width ? test_mean(on, left, top, width, height, 1) -
                       test_mean(off, left, top, width, height, 1)
                 : 0;
}

static test_map_box pond(float west, float depth, int skin) {
    return (test_map_box){{west, -128, 0},
                          {128, 128, depth},
                          TEST_LIQUID,
                          test_format("'classname' 'func_water' 'skin' '%d'", skin)};
}

static void a_wall_is_lit_only_below_the_waterline(void **state) {
    (void)state;
    const test_map_box water = pond(0, 64, -3);
    assert_true(added_within((test_map){.waterline = 64}, FROM_SOUTH, 0, 48, SIZE, 16) > 3);
    assert_true(
        added_within((test_map){.box_count = 1, .boxes = &water}, FROM_SOUTH, 32, 48, 32, 16) > 3);
}

static void entity_water_lights_only_the_floor_under_it(void **state) {
    (void)state;
    const test_map_box water = pond(-32, 64, -3);
    assert_true(
        added_within((test_map){.box_count = 1, .boxes = &water}, FROM_ABOVE, 24, 0, 40, SIZE) > 3);
}

static void no_face_is_brightened_twice(void **state) {
    (void)state;
    const test_map_box water[] = {pond(-128, 64, -3), pond(-64, 64, -3)};
    const test_picture once = draw((test_map){.box_count = 1, .boxes = water}, FROM_ABOVE, 1);
    const test_picture two_leaves = draw((test_map){.waterline = 64}, FROM_ABOVE, 1);
    const test_picture everything =
        draw((test_map){.waterline = 64, .box_count = 2, .boxes = water}, FROM_ABOVE, 1);
    assert_between(test_compare(once, two_leaves).worst, 0, 1);
    assert_between(test_compare(once, everything).worst, 0, 1);
}

static void lava_gets_none(void **state) {
    (void)state;
    const test_map_box lava = pond(-128, 64, -5);
    assert_true(added_within((test_map){.waterline = 64, .contents = -5}, FROM_ABOVE, 0, 0, 0, 0) ==
                0);
    assert_true(added_within((test_map){.box_count = 1, .boxes = &lava}, FROM_ABOVE, 0, 0, 0, 0) ==
                0);
}

static void they_fade_with_depth_and_in_the_dark(void **state) {
    (void)state;
    const double shallow = added_within((test_map){.waterline = 16}, FROM_ABOVE, 0, 0, SIZE, SIZE);
    assert_between(added_within((test_map){.waterline = 170}, FROM_ABOVE, 0, 0, SIZE, SIZE), 0.5,
                   shallow * 0.7);
    const test_map ramp = {.waterline = 16, .light_ramp = true};
    const test_picture on = draw(ramp, FROM_ABOVE, 1);
    const test_picture off = draw(ramp, FROM_ABOVE "caustics: {intensity: 0}", 1);
    const double dark = test_mean(on, 0, 0, 12, SIZE, 1) - test_mean(off, 0, 0, 12, SIZE, 1);
    assert_true(dark <
                0.7 * (test_mean(on, 52, 0, 12, SIZE, 1) - test_mean(off, 52, 0, 12, SIZE, 1)));
}

static void brush_entities_and_models_get_them(void **state) {
    (void)state;
    const test_map_box step = {
        {-256, -128, 0}, {0, 128, 8}, TEST_WALL, "'classname' 'func_door' 'origin' '128 0 0'"};
    assert_true(added_within((test_map){.waterline = 64, .box_count = 1, .boxes = &step},
                             FROM_ABOVE, 0, 0, SIZE, SIZE) > 3);

    const test_map_box water = pond(0, 64, -3);
    test_write_map("room.bsp", &(test_map){.box_count = 1,
                                           .boxes = &water,
                                           .textures = {[TEST_LIQUID] = {.name = "null"}}});
    const char *scene =
        "size: [64, 64]\nsamples: 1\n" FROM_ABOVE
        "sun: {direction: [0, -1, 0], intensity: 0.2, shadows: false}\n"
        "objects: [{map: room.bsp}, {shape: plane, size: [3, 7], position: [1.6, 0.5, 0]},"
        "{shape: plane, size: [3, 7], position: [-1.6, 0.5, 0]}]\n";
    const test_picture on = test_render(scene, 1);
    const test_picture off = test_render(test_format("%scaustics: {intensity: 0}", scene), 1);
    assert_true(test_mean(on, 34, 0, 30, SIZE, 1) > test_mean(off, 34, 0, 30, SIZE, 1) + 3);
    assert_true(test_mean(on, 0, 0, 30, SIZE, 1) == test_mean(off, 0, 0, 30, SIZE, 1));
}

/* Xash3D shows (colour ^ 0.8) x sample / 255 x 264 / 256 x 128 / 192 x 2, and Quakespasm
 * colour x sample / 255 x 264 / 256 x 2. */
static void dark_and_bright_textures_are_lit_as_in_the_games(void **state) {
    (void)state;
    static const uint8_t colors[] = {12, 69, 230};
    for (size_t i = 0; i < 2 * LIMN_COUNT(colors); i++) {
        const uint8_t color = colors[i / 2];
        const bool quake = i % 2;
        test_write_bytes("palette.lmp", (uint8_t[768]){[3] = color}, 768);
        const test_picture picture = draw((test_map){.format = quake ? TEST_QUAKE : TEST_GOLDSRC,
                                                     .light_ramp = true,
                                                     .textures = {{"floor", .color = {color}}}},
                                          FROM_ABOVE, 0);
        const double paint = quake ? color : floor(255 * pow(color / 255.0, 0.8)) * 128 / 192;
        for (int x = 0; x < SIZE; x += 7) {
            const double sample = 128 + (x * 4 + 2 - 128) / 2.0;
            const double expected = fmin(paint * sample / 255 * 264 / 256 * 2, 255);
            assert_between(test_pixel(picture, x, 20)[0], expected - 2, expected + 2);
        }
    }
}

/* Stripes on black keep their mean level, however near or far. */
static void textures_are_filtered_as_srgb_values(void **state) {
    (void)state;
    test_write_bytes("palette.lmp", (uint8_t[768]){[3] = 240}, 768);
    test_map map = {.format = TEST_QUAKE};
    const double whole = test_pixel(draw(map, FROM_ABOVE, 0), 20, 20)[0];
    map.textures[0] = (test_map_texture){"floor", .right = 2};
    static const char *const cameras[] = {FROM_ABOVE, FROM_CLOSE};
    for (size_t i = 0; i < LIMN_COUNT(cameras); i++)
        assert_between(test_mean(draw(map, cameras[i], 0), 0, 0, SIZE, SIZE, 0), whole * 0.49,
                       whole * 0.51);
}

static void quakes_fog_mixes_as_in_quakespasm(void **state) {
    (void)state;
    test_write_bytes("palette.lmp", (uint8_t[768]){[3] = 200}, 768);
    test_map map = {.format = TEST_QUAKE};
    const int clear = test_pixel(draw(map, FROM_ABOVE, 0), 20, 20)[0];
    map.world_keys = "'_fog' '0.3 0 0.5 0'";
    const uint8_t *pixel = test_pixel(draw(map, FROM_ABOVE, 0), 20, 20);
    const double left = exp(-pow(0.3 / 64 * 4.5 / 0.0254, 2));
    assert_between(pixel[0], clear * left - 2, clear * left + 2);
    assert_between(pixel[1], 127.5 * (1 - left) - 2, 127.5 * (1 - left) + 2);
}

static double level_in(const char *camera, test_map map) {
    test_write_map("room.bsp", &map);
    const test_picture picture = test_render(
        test_format("size: [64, 64]\nsamples: 1\nobjects: [{map: room.bsp}]\n%s", camera), 0);
    double sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += test_mean(picture, 8, 8, 48, 48, channel);
    return sum / 3;
}

/* The game's water is its texture, which is unlit, over the bed. */
static void water_is_as_bright_as_in_the_game(void **state) {
    (void)state;
    const double bed = level_in(FROM_ABOVE, (test_map){0});
    for (int i = 0; i < 6; i++) {
        const uint8_t color = i % 2 ? 200 : 10;
        const int amount = i / 2 == 1 ? 255 : 128;
        test_map_box water = pond(-128, 40, -3);
        water.keys = test_format("%s 'rendermode' '2' 'renderamt' '%d'", water.keys, amount);
        const bool has_undersides = i >= 4; /* which the game draws too */
        const double cover = 1 - pow(1 - amount / 255.0, 1 + has_undersides);
        const test_map map = {
            .box_count = 1,
            .boxes = &water,
            .has_undersides = has_undersides,
            .textures = {[TEST_LIQUID] = {"!water", .color = {color, color, color}}}};
        const double game = bed + (255 * pow(color / 255.0, 0.8) - bed) * cover;
        assert_between(level_in(FROM_ABOVE "caustics: false", map), game * 0.9, game * 1.1);
    }
}

#define FROM_UNDER "camera: {position: [0, 1, 3], look_at: [0, 0.5, 0]}\n"

/* With no fog in its texture's palette, the game shows what is under water as it is. */
static void the_haze_keeps_the_level_of_a_dark_or_bright_bed(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        const uint8_t bed = i ? 240 : 20, water = i ? 20 : 240;
        test_map map = {.textures = {{"floor", .color = {bed, bed, bed}},
                                     {"wall", .color = {bed, bed, bed}},
                                     [TEST_LIQUID] = {"*clear", .color = {water, water, water}}}};
        const double dry = level_in(FROM_UNDER, map);
        map.waterline = 180;
        assert_between(level_in(FROM_UNDER "caustics: false", map), dry * 0.93, dry * 1.07);
    }
}

static void a_black_bed_shows_only_its_caustics(void **state) {
    (void)state;
    const test_map map = {.waterline = 40};
    const test_file file = test_compile_map(&map);
    memset(test_map_lump(file, LIGHTING), 0, limn_u32_at(file.bytes + 8 + 8 * LIGHTING));
    test_write_bytes("black.bsp", file.bytes, file.size);
    free(file.bytes);
    const test_picture picture =
        test_render("size: [64, 64]\nsamples: 1\nobjects: [{map: black.bsp}]\n"
                    "camera: {position: [0, 0.9, 0], look_at: [0, 0, -0.0001], fov: 90}",
                    1);
    int brightest = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        brightest = limn_most(brightest, test_pixel(picture, i % SIZE, i / SIZE)[1]);
    assert_between(test_mean(picture, 0, 0, SIZE, SIZE, 1), 1, 8);
    assert_between(brightest, 15, 255);
}

static void tiles_are_shuffled_among_their_variants(void **state) {
    (void)state;
    test_map_box tiles[16];
    for (int i = 0; i < 16; i++) {
        const float x = (float)(i * 16 - 128);
        tiles[i] = (test_map_box){{x, -128, 0}, {x + 16, 128, 8}, 4, "'classname' 'func_wall'"};
    }
    const test_picture picture =
        draw((test_map){.box_count = 16,
                        .boxes = tiles,
                        .textures = {[4] = {"-0rock", .color = {255, 0, 0}},
                                     {"-1ROCK", .color = {0, 255, 0}}}},
             FROM_ABOVE, 0);
    int reds = 0, greens = 0;
    for (int x = 2; x < SIZE; x += 4) {
        reds += test_pixel(picture, x, 20)[0] > 50;
        greens += test_pixel(picture, x, 20)[1] > 50;
    }
    assert_int_equal(reds + greens, 16);
    assert_between(reds, 3, 13);
}

/* Each is built from (0, 0, 64) to (64, 16, 96). */
static void entities_start_where_the_games_put_them(void **state) {
    (void)state;
    static const struct {
        bool quake;
        const char *keys;
        float least[3]; /* all 0 if it is not there */
    } cases[] = {{false, "'func_door' 'angle' '0'", {0, 0, 64}},
                 {false, "'func_door' 'spawnflags' '1' 'angles' '0 180 0' 'lip' '4'", {-60, 0, 64}},
                 {false, "'func_door' 'spawnflags' '1' 'angle' '-1'", {0, 0, 96}},
                 {true, "'func_door' 'spawnflags' '1' 'angle' '-2'", {0, 0, 38}},
                 {false, "'func_door_rotating' 'spawnflags' '1' 'distance' '90'", {-16, 0, 64}},
                 {false, "'func_door_rotating' 'spawnflags' '3' 'distance' '90'", {0, -64, 64}},
                 {false, "'func_plat' 'height' '40'", {0, 0, 24}},
                 {true, "'func_plat'", {0, 0, 38}},
                 {true, "'func_plat' 'targetname' 'lift'", {0, 0, 64}},
                 {false, "'func_train' 'target' 'a'", {-22, 12, 14}},
                 {true, "'func_train' 'target' 'a'", {11, 21, 31}},
                 {false, "'func_train' 'target' 'lost'", {0, 0, 64}},
                 {false, "'func_tracktrain' 'target' 'a' 'height' '4'", {-54, 4, 98}},
                 {false, "'func_wall_toggle' 'spawnflags' '1'", {0}},
                 {true, "'func_wall' 'spawnflags' '1792'", {0}},
                 {true, "'func_wall' 'spawnflags' '2048'", {0, 0, 64}}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const test_map_box box = {
            {0, 0, 64}, {64, 16, 96}, 4, test_format("'classname' %s", cases[i].keys)};
        const test_map map = {.format = cases[i].quake ? TEST_QUAKE : TEST_GOLDSRC,
                              .box_count = 1,
                              .boxes = &box,
                              .entities = "{'targetname' 'a' 'target' 'b' 'origin' '10 20 30'}"
                                          "{'targetname' 'b' 'origin' '90 20 30'}",
                              .textures = {[4] = {.name = "mover"}}};
        limn_document *document = test_load_input(test_write_map("room.bsp", &map), NULL);
        vec3s least = glms_vec3_zero();
        for (size_t k = 0; k < document->scene->object_count; k++) {
            const limn_object *object = document->scene->objects[k];
            const limn_box *at = &object->mesh->bounds;
            if (strcmp(object->name, "mover") == 0)
                least = glms_vec3_divs(limn_xyz(at->min[0], -at->max[2], at->min[1]), 0.0254F);
        }
        if (glms_vec3_distance(least, limn_v3(cases[i].least)) > 0.01F)
            test_fault("%s starts at %g %g %g", cases[i].keys, least.x, least.y, least.z);
        limn_document_destroy(document);
    }
    test_assert_no_faults();
}

static int floor_level(test_map map, double time) {
    return test_pixel(draw(map, FROM_ABOVE, time), 20, 20)[0];
}

static void styles_play_and_switch(void **state) {
    (void)state;
    const int one = floor_level((test_map){0}, 0);
    const int both = floor_level((test_map){.second_style = 32}, 0);
    assert_between(both, one * 1.8, one * 2.1);
    assert_int_equal(floor_level((test_map){.second_style = 4}, 0.05), both);
    assert_int_equal(floor_level((test_map){.second_style = 4}, 0.15), one);
    assert_int_equal(
        floor_level((test_map){.second_style = 32,
                               .entities = "{'classname' 'light' 'style' '32' 'spawnflags' '1'}"},
                    0),
        one);
}

static void quake_has_coloured_light_and_glowing_texels(void **state) {
    (void)state;
    const uint8_t palette[768] = {[3] = 100, 100, 100, [240 * 3 + 2] = 222};
    test_write_bytes("palette.lmp", palette, sizeof palette);
    const test_map map = {.format = TEST_QUAKE, .textures = {{.name = "floor", .right = 240}}};
    uint8_t lit[8 + (2 * 17 * 17 + 4 * 17 * 13) * 3] = "QLIT\1";
    for (size_t i = 8; i < sizeof lit; i += 3)
        lit[i] = 124;
    test_write_bytes("ROOM.LIT", lit, sizeof lit);
    const test_picture picture = draw(map, FROM_CLOSE, 0);
    assert_between(test_pixel(picture, 16, 9)[0], 99, 101);
    assert_int_equal(test_pixel(picture, 16, 9)[1], 0);
    assert_memory_equal(test_pixel(picture, 48, 9), ((uint8_t[]){0, 0, 222}), 3);
}

static void textures_animate_at_ten_frames_a_second(void **state) {
    (void)state;
    const test_map map = {.textures = {{.name = "+0Lamp", .color = {255, 0, 0}},
                                       [4] = {.name = "+1lamp"},
                                       [5] = {.name = "+2LAMP", .color = {60, 0, 0}}}};
    assert_true(floor_level(map, 0.05) > 80);
    assert_int_equal(floor_level(map, 0.15), 0);
    assert_between(floor_level(map, 0.25), 20, 40);
    assert_true(floor_level(map, 0.35) > 80);
}

/* A red slab over the floor, with stripes of index 255 if it is masked or scrolls. */
static test_picture draw_slab(const char *texture, const char *keys, double time) {
    const test_map_box slab = {{-128, -128, 8}, {128, 128, 16}, 4, keys};
    return draw(
        (test_map){
            .box_count = 1,
            .boxes = &slab,
            .textures = {[4] = {texture, {255, 0, 0}, .right = strcmp(texture, "red") ? 255 : 0}}},
        FROM_CLOSE, time);
}

static void entities_have_their_render_modes(void **state) {
    (void)state;
    const int floor = floor_level((test_map){0}, 0);
    const uint8_t *pixel =
        test_pixel(draw_slab("red", "'rendermode' '5' 'renderamt' '128'", 0), 9, 9);
    assert_between(pixel[0], floor + 126, floor + 130);
    assert_int_equal(pixel[1], floor);
    pixel = test_pixel(draw_slab("red", "'rendermode' '2' 'renderamt' '128'", 0), 9, 9);
    assert_between(pixel[1], floor * 0.5 - 2, floor * 0.5 + 2);
    pixel = test_pixel(
        draw_slab("red", "'rendermode' '1' 'renderamt' '255' 'rendercolor' '0 200 0'", 0), 9, 9);
    assert_true(pixel[0] == 0 && pixel[1] == 200);
    const test_picture grate = draw_slab("{grate", "'rendermode' '4' 'renderamt' '255'", 0);
    assert_int_equal(test_pixel(grate, 16, 9)[1], 0);
    assert_int_equal(test_pixel(grate, 48, 9)[1], floor);
    for (int x = 0; x < SIZE; x++)
        assert_true(test_pixel(grate, x, 9)[2] <= floor); /* no blue fringe */
}

static void conveyors_scroll_along_s(void **state) {
    (void)state;
    /* Four texels a second, and a texel is four pixels. */
    const test_picture before = draw_slab("scrollbelt", "'rendercolor' '0 0 64'", 0);
    const test_picture after = draw_slab("scrollbelt", "'rendercolor' '0 0 64'", 1);
    assert_true(test_compare(before, after).worst > 50);
    for (int x = 0; x < SIZE - 16; x++)
        assert_between(test_pixel(after, x + 16, 9)[0] - test_pixel(before, x, 9)[0], -3, 3);
}

static void a_skybox_shows_its_top_overhead(void **state) {
    (void)state;
    static const char *const sides[] = {"rt", "lf", "bk", "ft", "UP", "dn"};
    for (size_t i = 0; i < LIMN_COUNT(sides); i++) {
        const uint8_t tga[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 0, 0, (uint8_t)(40 * i)};
        test_write_bytes(test_format("gfx/env/Dusk%s.tga", sides[i]), tga, sizeof tga);
    }
    const test_map map = {
        .world_keys = "'skyname' 'dusk'",
        .textures = {[TEST_WALL] = {.name = "sky"}, [TEST_CEILING] = {.name = "sky"}}};
    static const char *const targets[] = {"9, 2, 0", "-9, 2, 0", "0, 2, -9", "0, 2, 9",
                                          "0, 9, 0.01"};
    for (size_t i = 0; i < LIMN_COUNT(targets); i++)
        assert_int_equal(
            test_pixel(draw(map,
                            test_format("camera: {position: [0, 2, 0], look_at: [%s]}", targets[i]),
                            0),
                       32, 32)[0],
            40 * i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_is_lit_only_below_the_waterline),
        cmocka_unit_test(entity_water_lights_only_the_floor_under_it),
        cmocka_unit_test(no_face_is_brightened_twice),
        cmocka_unit_test(lava_gets_none),
        cmocka_unit_test(they_fade_with_depth_and_in_the_dark),
        cmocka_unit_test(brush_entities_and_models_get_them),
        cmocka_unit_test(dark_and_bright_textures_are_lit_as_in_the_games),
        cmocka_unit_test(textures_are_filtered_as_srgb_values),
        cmocka_unit_test(quakes_fog_mixes_as_in_quakespasm),
        cmocka_unit_test(water_is_as_bright_as_in_the_game),
        cmocka_unit_test(the_haze_keeps_the_level_of_a_dark_or_bright_bed),
        cmocka_unit_test(a_black_bed_shows_only_its_caustics),
        cmocka_unit_test(tiles_are_shuffled_among_their_variants),
        cmocka_unit_test(entities_start_where_the_games_put_them),
        cmocka_unit_test(styles_play_and_switch),
        cmocka_unit_test(quake_has_coloured_light_and_glowing_texels),
        cmocka_unit_test(textures_animate_at_ten_frames_a_second),
        cmocka_unit_test(entities_have_their_render_modes),
        cmocka_unit_test(conveyors_scroll_along_s),
        cmocka_unit_test(a_skybox_shows_its_top_overhead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
