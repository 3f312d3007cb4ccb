/* Reading maps: what needs no pixels. */
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "import/bsp/level.h"
#include "support/map.h"

#define INCH 0.0254F

static char warnings[4096];

static void note_warning(void *user, const char *message) {
    (void)user;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static limn_document *load_with(const char *path, limn_load_options options) {
    warnings[0] = '\0';
    options.log.warn = note_warning;
    return test_load_input(path, &options);
}

static limn_document *load(test_map map) {
    return load_with(test_write_map("maps/room.bsp", &map), (limn_load_options){0});
}

static int fact(const limn_document *document, const char *name) {
    for (size_t i = 0; i < document->fact_count; i++)
        if (strcmp(document->facts[i].name, name) == 0)
            return (int)document->facts[i].number;
    return -1;
}

static const limn_object *object_named(const limn_document *document, const char *name) {
    for (size_t i = 0; i < document->scene->object_count; i++)
        if (strcmp(document->scene->objects[i]->name, name) == 0)
            return document->scene->objects[i];
    return NULL;
}

static const char *load_error(test_file file) {
    limn_error error;
    assert_null(limn_load(test_write_bytes("bad.bsp", file.bytes, file.size), NULL, &error));
    test_assert_contains(error.message, "bad.bsp");
    return test_format("%s", error.message);
}

static void samples_have_their_known_counts(void **state) {
    (void)state;
    static const struct {
        const char *file;
        int faces, water_leaves, underwater_faces;
    } samples[] = {{"goldsrc/Dung3on", 919, 33, 66},
                   {"goldsrc/boxxer", 272, 0, 0},
                   {"goldsrc/lexi_temple", 1461, 0, 0},
                   {"goldsrc/nzp_warehouse2", 2250, 0, 0},
                   {"goldsrc/hl", 6, 0, 0},
                   {"goldsrc/entity-test", 174, 0, 0},
                   {"quake/lqdm11", 1121, 12, 46},
                   {"quake/e0m2", 7443, 136, 541},
                   {"quake/example-bsp2", 522, 0, 0}};
    for (size_t i = 0; i < LIMN_COUNT(samples); i++) {
        const char *path = test_shared(test_format("samples/bsp/%s.bsp", samples[i].file));
        limn_document *document = load_with(path, (limn_load_options){0});
        assert_int_equal(fact(document, "faces"), samples[i].faces);
        assert_int_equal(fact(document, "water_leaves"), samples[i].water_leaves);
        assert_int_equal(fact(document, "underwater_faces"), samples[i].underwater_faces);
        assert_int_equal(fact(document, "water_entities"), 0);
        limn_document_destroy(document);
    }
}

/* Compilers store lightmaps end to end, so a size that is wrong runs into the next one. */
static void sample_lightmaps_never_overlap(void **state) {
    (void)state;
    static const char *const files[] = {"goldsrc/Dung3on", "goldsrc/lexi_temple",
                                        "goldsrc/nzp_warehouse2", "quake/e0m2",
                                        "quake/example-bsp2"};
    for (size_t i = 0; i < LIMN_COUNT(files); i++) {
        limn_bytes file;
        uint8_t *bytes = limn_file_read(test_shared(test_format("samples/bsp/%s.bsp", files[i])),
                                        &file.size, NULL);
        file.at = bytes;
        limn_bsp bsp;
        assert_true(limn_bsp_open(&bsp, files[i], file, NULL));
        bool *taken = limn_bsp_alloc(&bsp, bsp.lighting.size, sizeof *taken);
        for (const limn_bsp_face *face = bsp.faces; face < bsp.faces + bsp.face_count; face++) {
            limn_bsp_light light;
            assert_int_equal(limn_bsp_find_light(&bsp, face, &light), face->light >= 0);
            const int size = light.size[0] * light.size[1] * light.style_count * bsp.light_channels;
            const int start = face->light * bsp.light_step;
            for (int at = start; at < start + size; taken[at++] = true)
                assert_false(taken[at]);
        }
        limn_bsp_close(&bsp);
        free(bytes);
    }
}

static void every_format_gives_the_same_room(void **state) {
    (void)state;
    for (test_map_format format = TEST_GOLDSRC; format <= TEST_BSP2; format++) {
        limn_document *document = load((test_map){
            .format = format,
            .waterline = 64,
            .entities = "// a comment\r\n{\r\n'classname' 'info_player_start'\r\n'origin' '10 20 "
                        "100'\r\n'angle' '90'\r\n}"});
        assert_int_equal(fact(document, "faces"), 8);
        assert_int_equal(fact(document, "water_leaves"), 2);
        assert_int_equal(fact(document, "underwater_faces"), 5);
        assert_int_equal(object_named(document, "floor")->mesh->data.index_count, 6);
        const limn_scene *scene = document->scene;
        assert_int_equal(scene->volume_count, 2);
        assert_float_equal(scene->volumes[0].level, 64 * INCH, 1e-5);
        assert_float_equal(scene->camera.position[0], 10 * INCH, 1e-5);
        assert_float_equal(scene->camera.position[2], -20 * INCH, 1e-5);
        assert_true(scene->camera.look_at[2] < scene->camera.position[2] - 1);
        limn_document_destroy(document);
    }
}

static void currents_are_water_and_lava_is_not(void **state) {
    (void)state;
    const test_map_box boxes[] = {
        {{-64, -64, 100}, {0, 0, 120}, TEST_LIQUID, "'classname' 'func_water' 'skin' '-3'"},
        {{0, 0, 100}, {64, 64, 120}, TEST_LIQUID, "'classname' 'func_illusionary' 'skin' '-3'"},
        {{0, 0, 130}, {64, 64, 140}, TEST_LIQUID, "'classname' 'func_water' 'skin' '-5'"},
        {{0, 0, 150}, {64, 64, 160}, TEST_WALL, "'classname' 'func_ladder' 'skin' '-16'"}};
    limn_document *document =
        load((test_map){.waterline = 64, .contents = -11, .box_count = 4, .boxes = boxes});
    assert_int_equal(fact(document, "water_leaves"), 2);
    assert_int_equal(fact(document, "water_entities"), 2);
    assert_int_equal(document->scene->volume_count, 5);
    assert_false(document->scene->volumes[4].clear);
    limn_document_destroy(document);
}

/* The area of the floor, all of it and under water. */
static void measure_floor(const test_map *map, float *all, float *wet) {
    const test_file file = test_compile_map(map);
    limn_level level;
    assert_true(limn_level_open(&level, "room", (limn_bytes){file.bytes, file.size}, NULL));
    *all = *wet = 0;
    for (const limn_piece *piece = level.pieces; piece < level.pieces + level.piece_count;
         piece++) {
        const float area = piece->surface->face->mapping->texture == TEST_FLOOR
                               ? limn_winding_area(piece->corners, piece->corner_count).z
                               : 0;
        *all += area;
        *wet += piece->level != LIMN_DRY ? area : 0;
    }
    limn_level_close(&level);
    free(file.bytes);
}

static void overlapping_water_wets_each_part_of_a_floor_once(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 50; seed++) {
        test_map_box boxes[3];
        bool covered[16][16] = {0};
        for (int i = 0; i < 3; i++) {
            const int x = (int)(limn_random(seed, i * 2) * 10);
            const int y = (int)(limn_random(seed, i * 2 + 1) * 10);
            boxes[i] = (test_map_box){{x * 16.0F, y * 16.0F, 0},
                                      {x * 16.0F + 96, y * 16.0F + 80, 32.0F + (float)i},
                                      TEST_LIQUID,
                                      "'classname' 'func_water' 'origin' '-128 -128 0'"};
            for (int cell = 0; cell < 30; cell++)
                covered[x + cell % 6][y + cell / 6] = true;
        }
        float expected = 0;
        for (int cell = 0; cell < 256; cell++)
            expected += covered[cell % 16][cell / 16] ? 256 : 0;
        float all;
        float wet;
        measure_floor(&(test_map){.box_count = 3, .boxes = boxes}, &all, &wet);
        assert_float_equal(all, 256 * 256, 0.1);
        assert_float_equal(wet, expected, 0.1);
    }
}

static void tools_and_triggers_are_not_drawn(void **state) {
    (void)state;
    const test_map_box boxes[] = {
        {{0, 0, 0}, {8, 8, 8}, 4, "'classname' 'trigger_once'"},
        {{0, 0, 0}, {8, 8, 8}, 4, "'classname' 'func_wall' 'rendermode' '2' 'renderamt' '0'"},
        {{0, 0, 0}, {8, 8, 8}, 5, "'classname' 'func_wall'"}};
    limn_document *document =
        load((test_map){.textures = {[4] = {.name = "crate"}, [5] = {.name = "AAATRIGGER"}},
                        .box_count = 3,
                        .boxes = boxes});
    assert_int_equal(document->scene->object_count, 3);
    limn_document_destroy(document);
}

static int floor_red(const limn_document *document) {
    const limn_layer *base = object_named(document, "floor")->material->base;
    return *(const uint8_t *)test_texture_map(base, "albedo_map")->texture->pixels;
}

static void wads_are_found_whatever_their_case(void **state) {
    (void)state;
    const test_map map = {.world_keys = "'wad' 'C:\\Sierra\\gone.wad;\\valve\\My Stuff.WAD;'",
                          .textures = {{.name = "Floor", .external = true}}};
    static const char *const places[] = {"a/maps/my stuff.wad", "b/MY STUFF.wad",
                                         "elsewhere/My stuff.Wad"};
    for (int i = 0; i < 3; i++) {
        test_write_wad(places[i], &(test_map_texture){.name = "FLOOR", .color = {255, 0, 0}});
        const char *search = test_path("elsewhere");
        limn_document *document =
            load_with(test_write_map(test_format("%c/maps/x.bsp", 'a' + i), &map),
                      (limn_load_options){.search = {&search, i == 2}});
        assert_int_equal(floor_red(document), 255);
        assert_string_equal(warnings, "");
        limn_document_destroy(document);
    }
    limn_document *document = load(map);
    assert_between(floor_red(document), 100, 160);
    test_assert_contains(warnings, "gone.wad, My Stuff.WAD not found");
    test_assert_contains(warnings, ": floor\n");
    assert_ptr_equal(strchr(warnings, '\n'), strrchr(warnings, '\n'));
    limn_document_destroy(document);
}

static void quake_finds_its_palette_or_says_so(void **state) {
    (void)state;
    limn_document_destroy(load((test_map){.format = TEST_QUAKE}));
    test_assert_contains(warnings, "palette.lmp");
    const uint8_t palette[768] = {[3] = 77};
    test_write_bytes("id1/GFX/Palette.lmp", palette, sizeof palette);
    limn_document *document =
        load_with(test_write_map("id1/maps/x.bsp", &(test_map){.format = TEST_QUAKE}),
                  (limn_load_options){0});
    assert_int_equal(floor_red(document), 77);
    assert_string_equal(warnings, "");
    limn_document_destroy(document);
}

/* A WAD2's textures are of type D and have no palette of their own. */
static void a_quake_wad_takes_the_games_palette(void **state) {
    (void)state;
    test_write_bytes("q/gfx/palette.lmp", (const uint8_t[768]){[3] = 77}, 768);
    const test_map map = {.format = TEST_QUAKE,
                          .world_keys = "'_wad' 'gfx/base.wad'",
                          .textures = {{.name = "floor", .external = true}}};
    size_t size = 0;
    uint8_t *wad = limn_file_read(
        test_write_wad("q/base.wad", &(test_map_texture){.name = "floor"}), &size, NULL);
    assert_non_null(wad);
    wad[3] = '2';
    for (const char *type = "DC"; *type; type++) {
        wad[24] = (uint8_t)*type;
        test_write_bytes("q/base.wad", wad, size - 770);
        limn_document *document =
            load_with(test_write_map("q/maps/x.bsp", &map), (limn_load_options){0});
        if (*type == 'D')
            assert_int_equal(floor_red(document), 77);
        assert_int_equal(strstr(warnings, "1 missing texture") != NULL, *type == 'C');
        limn_document_destroy(document);
    }
    free(wad);
}

static bool is_shown(limn_document *document, const char *name, float x, float z) {
    const limn_driver *driver = document->scene->drivers;
    driver->update(driver->user, document->scene, 0, (limn_vec3){x * INCH, z * INCH, 0});
    return object_named(document, name)->range_count > 0;
}

static void culling_hides_what_a_leaf_cannot_see(void **state) {
    (void)state;
    const test_map_box crate = {{64, 0, 0}, {96, 32, 32}, 4, "'classname' 'func_wall'"};
    limn_document *document = load((test_map){.halves_see_only_themselves = true,
                                              .textures = {[4] = {.name = "crate"}},
                                              .box_count = 1,
                                              .boxes = &crate});
    assert_false(is_shown(document, "crate", -64, 100));
    assert_true(is_shown(document, "crate", 64, 100));
    assert_true(is_shown(document, "crate", -500, 100)); /* from outside the map */
    limn_scene_remove_object(document->scene, document->scene->objects[0]);
    assert_false(is_shown(document, "crate", -64, 100));
    limn_document_destroy(document);
}

static void a_lit_wall_is_drawn_whatever_it_is_called(void **state) {
    (void)state;
    limn_document *document = load((test_map){.textures = {[TEST_WALL] = {.name = "skip"}}});
    assert_true(is_shown(document, "skip", 64, 100));
    limn_document_destroy(document);
}

static void culling_sees_through_water_but_not_lava(void **state) {
    (void)state;
    for (int contents = -3; contents >= -5; contents -= 2) {
        limn_document *document = load((test_map){.waterline = 64, .contents = contents});
        assert_int_equal(is_shown(document, "floor", 10, 100), contents == -3);
        assert_int_equal(is_shown(document, "ceiling", 10, 10), contents == -3);
        limn_document_destroy(document);
    }
}

static void a_teleporter_is_no_water_to_look_at(void **state) {
    (void)state;
    const test_map map = {.format = TEST_QUAKE,
                          .waterline = 64,
                          .entities = "{'classname' 'info_player_start' 'origin' '0 0 100'}",
                          .textures = {[TEST_LIQUID] = {.name = "*teleport"}}};
    limn_document *document =
        load_with(test_write_map("gate.bsp", &map), (limn_load_options){.view = "underwater"});
    assert_between(document->scene->camera.position[1] / INCH, 121, 123);
    limn_document_destroy(document);
}

static void a_railing_is_no_water_to_look_at(void **state) {
    (void)state;
    const test_map_box rail = {
        {-100, 0, 60}, {100, 4, 90}, TEST_WALL, "'classname' 'func_illusionary' 'skin' '-3'"};
    const test_map map = {.box_count = 1,
                          .boxes = &rail,
                          .entities = "{'classname' 'info_player_start' 'origin' '0 0 100'}"};
    limn_document *document =
        load_with(test_write_map("rail.bsp", &map), (limn_load_options){.view = "underwater"});
    assert_between(document->scene->camera.position[1] / INCH, 120, 130);
    limn_document_destroy(document);
}

static void views_stand_over_and_under_the_water(void **state) {
    (void)state;
    const test_map_box pools[] = {
        {{-128, -128, 0}, {-96, -96, 90}, TEST_LIQUID, "'classname' 'func_water'"},
        {{0, 0, 0}, {128, 128, 48}, TEST_LIQUID, "'classname' 'func_water'"}};
    const char *path = test_write_map("pools.bsp", &(test_map){.box_count = 2, .boxes = pools});
    limn_document *document = load_with(path, (limn_load_options){.view = "water"});
    const limn_camera *camera = &document->scene->camera;
    assert_between(camera->position[1] / INCH, 49, 191);
    assert_true(camera->look_at[1] < camera->position[1]);
    limn_document_destroy(document);
    document = load_with(path, (limn_load_options){.view = "underwater"});
    camera = &document->scene->camera;
    assert_between(camera->position[0] / INCH, 0, 128);
    assert_between(camera->position[1] / INCH, 1, 47);
    limn_document_destroy(document);
    document = load_with(test_write("pools.yaml", "camera: {position: [9, 9, 9], fov: 20}\n"
                                                  "objects: [{map: pools.bsp}]"),
                         (limn_load_options){.view = "underwater"});
    assert_between(document->scene->camera.position[1] / INCH, 1, 47);
    assert_float_equal(document->scene->camera.fov, 20, 0);
    limn_document_destroy(document);
    limn_error error;
    assert_null(limn_load(path, &(limn_load_options){.view = "watre"}, &error));
    test_assert_contains(error.message, "did you mean 'water'");
}

static void a_map_with_no_spawn_is_seen_from_inside_a_room(void **state) {
    (void)state;
    limn_document *document = load((test_map){0});
    assert_float_equal(document->scene->camera.position[1], 96 * INCH, 1e-5);
    limn_document_destroy(document);
}

static void other_games_are_refused_by_name(void **state) {
    (void)state;
    uint8_t header[256] = "VBSP\x14";
    test_assert_contains(load_error((test_file){header, sizeof header}), "Source");
    memcpy(header, "IBSP\x2e", 6);
    test_assert_contains(load_error((test_file){header, sizeof header}), "Quake 3");
}

static void damage_is_an_error(void **state) {
    (void)state;
    static const struct {
        int lump, offset;
        uint8_t value;
        const char *message;
    } damage[] = {{NODES, 24 * 2 + 4, 0, "cycle"}, {NODES, 24 * 2 + 4, 99, "nodes"},
                  {FACES, 7, 0x7f, "surfedges"},   {FACES, 19, 0x7f, "lighting"},
                  {MARKS, 0, 200, "faces"},        {MODELS, 63, 0xff, "faces"}};
    for (size_t i = 0; i < LIMN_COUNT(damage); i++) {
        const test_file file = test_compile_map(&(test_map){.waterline = 64});
        test_map_lump(file, damage[i].lump)[damage[i].offset] = damage[i].value;
        test_assert_contains(load_error(file), damage[i].message);
        free(file.bytes);
    }
    const test_file file = test_compile_map(&(test_map){.waterline = 64});
    for (size_t size = 0; size < file.size; size += size < 130 ? 1 : 97)
        test_assert_contains(load_error((test_file){file.bytes, size}), "cut short");
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_have_their_known_counts),
        cmocka_unit_test(sample_lightmaps_never_overlap),
        cmocka_unit_test(every_format_gives_the_same_room),
        cmocka_unit_test(currents_are_water_and_lava_is_not),
        cmocka_unit_test(overlapping_water_wets_each_part_of_a_floor_once),
        cmocka_unit_test(tools_and_triggers_are_not_drawn),
        cmocka_unit_test(wads_are_found_whatever_their_case),
        cmocka_unit_test(quake_finds_its_palette_or_says_so),
        cmocka_unit_test(a_quake_wad_takes_the_games_palette),
        cmocka_unit_test(culling_hides_what_a_leaf_cannot_see),
        cmocka_unit_test(a_lit_wall_is_drawn_whatever_it_is_called),
        cmocka_unit_test(culling_sees_through_water_but_not_lava),
        cmocka_unit_test(a_teleporter_is_no_water_to_look_at),
        cmocka_unit_test(a_railing_is_no_water_to_look_at),
        cmocka_unit_test(views_stand_over_and_under_the_water),
        cmocka_unit_test(a_map_with_no_spawn_is_seen_from_inside_a_room),
        cmocka_unit_test(other_games_are_refused_by_name),
        cmocka_unit_test(damage_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
