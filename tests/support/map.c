#include "support/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "encode/indexed.h"

enum { EMPTY = -1, SOLID = -2, WATER = -3, SIDE = 16, ROOM_FACES = 6 };

typedef struct compiler {
    const test_map *map;
    bool goldsrc;
    limn_text lumps[LUMP_COUNT];
    uint32_t counts[LUMP_COUNT];
} compiler;

static const test_map_box room = {.min = {-128, -128, 0}, .max = {128, 128, 192}};

static void put_index(compiler *c, int lump, int value) {
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                              (uint8_t)(value >> 24)};
    limn_text_append(&c->lumps[lump], bytes, c->map->format == TEST_BSP2 ? 4 : 2);
}

static void put_box(compiler *c, int lump, const test_map_box *box) {
    for (int i = 0; i < 6; i++) {
        const float value = (i < 3 ? box->min : box->max)[i % 3];
        if (lump == MODELS || c->map->format == TEST_BSP2)
            limn_put_f32(&c->lumps[lump], value);
        else
            put_index(c, lump, (int)value);
    }
}

static int add_plane(compiler *c, int axis, float distance) {
    for (int i = 0; i < 4; i++)
        limn_put_f32(&c->lumps[PLANES], i == 3 ? distance : (float)(i == axis));
    LIMN_PUT_U32S(&c->lumps[PLANES], axis);
    return (int)c->counts[PLANES]++;
}

static void add_node(compiler *c, int axis, float distance, int front, int back) {
    LIMN_PUT_U32S(&c->lumps[NODES], add_plane(c, axis, distance));
    put_index(c, NODES, front);
    put_index(c, NODES, back);
    put_box(c, NODES, &room);
    put_index(c, NODES, 0);
    put_index(c, NODES, 0);
    c->counts[NODES]++;
}

/* Six nodes that lead to `inside` within the box. */
static void add_box_nodes(compiler *c, const test_map_box *box, int outside, int inside) {
    for (int i = 0; i < 6; i++) {
        const int next = i == 5 ? inside : (int)c->counts[NODES] + 1;
        add_node(c, i / 2, (i % 2 ? box->max : box->min)[i / 2], i % 2 ? outside : next,
                 i % 2 ? next : outside);
    }
}

static void add_light(compiler *c, const test_map_box *box, int axis, float at, int s, int t) {
    for (int style = 0; style <= (c->map->second_style != 0); style++)
        for (int row = (int)floorf(box->min[t] / 16); row <= (int)ceilf(box->max[t] / 16); row++)
            for (int column = (int)floorf(box->min[s] / 16); column <= (int)ceilf(box->max[s] / 16);
                 column++) {
                const int x = axis == 0 ? (int)at : column * 16;
                const uint8_t level =
                    (uint8_t)(c->map->light_ramp && style == 0 ? 128 + x / 2 : 64);
                limn_text_append(&c->lumps[LIGHTING], (uint8_t[]){level, level, level},
                                 c->goldsrc ? 3 : 1);
            }
}

/* Side 0 is the box's least x, 1 its greatest, and so on. */
static void add_face(compiler *c, const test_map_box *box, int side, bool inward, int texture) {
    const int axis = side / 2;
    const int s = axis == 0 ? 1 : 0;
    const int t = axis == 2 ? 1 : 2;
    const float at = (side % 2 ? box->max : box->min)[axis];
    const bool flipped = side % 2 == inward;
    const char *name = c->map->textures[texture].name;
    const bool lit =
        name ? !strchr("!*", name[0]) && strncmp(name, "sky", 3) != 0 : texture != TEST_LIQUID;
    put_index(c, FACES, add_plane(c, axis, at));
    put_index(c, FACES, flipped);
    LIMN_PUT_U32S(&c->lumps[FACES], c->counts[EDGES]);
    put_index(c, FACES, 4);
    put_index(c, FACES, (int)c->counts[FACES]++);
    const uint8_t styles[4] = {
        lit ? 0 : 255, lit && c->map->second_style ? (uint8_t)c->map->second_style : 255, 255, 255};
    limn_text_append(&c->lumps[FACES], styles, 4);
    LIMN_PUT_U32S(&c->lumps[FACES], lit ? (uint32_t)c->lumps[LIGHTING].length : UINT32_MAX);
    if (lit)
        add_light(c, box, axis, at, s, t);
    for (int i = 0; i < 8; i++)
        limn_put_f32(&c->lumps[MAPPINGS], (float)(i == s || i == 4 + t));
    LIMN_PUT_U32S(&c->lumps[MAPPINGS], texture, !lit);
    const int first = (int)c->counts[EDGES];
    for (int i = 0; i < 4; i++) {
        const int corner = flipped == (axis == 1) ? 3 - i : i; /* clockwise from the front */
        float point[3] = {at, at, at};
        point[s] = (corner == 1 || corner == 2 ? box->max : box->min)[s];
        point[t] = (corner >= 2 ? box->max : box->min)[t];
        for (int k = 0; k < 3; k++)
            limn_put_f32(&c->lumps[VERTICES], point[k]);
        /* Odd edges are stored backwards. */
        put_index(c, EDGES, first + (i % 2 ? (i + 1) % 4 : i));
        put_index(c, EDGES, first + (i % 2 ? i : i + 1));
        LIMN_PUT_U32S(&c->lumps[FACE_EDGES], i % 2 ? -(first + i) : first + i);
    }
    c->counts[EDGES] += 4;
}

static void add_leaf(compiler *c, int contents, const test_map_box *box, unsigned sees,
                     unsigned faces) {
    LIMN_PUT_U32S(&c->lumps[LEAVES], contents,
                  sees ? (uint32_t)c->lumps[VISIBILITY].length : UINT32_MAX);
    if (sees)
        limn_text_append(&c->lumps[VISIBILITY], &(uint8_t){(uint8_t)sees}, 1);
    put_box(c, LEAVES, box);
    const uint32_t first = c->counts[MARKS];
    for (int face = 0; faces >> face; face++)
        if (faces >> face & 1) {
            put_index(c, MARKS, face);
            c->counts[MARKS]++;
        }
    put_index(c, LEAVES, (int)first);
    put_index(c, LEAVES, (int)(c->counts[MARKS] - first));
    LIMN_PUT_U32S(&c->lumps[LEAVES], 0);
    c->counts[LEAVES]++;
}

static void add_model(compiler *c, const test_map_box *box, uint32_t root, uint32_t first_face) {
    put_box(c, MODELS, box);
    LIMN_PUT_U32S(&c->lumps[MODELS], 0, 0, 0, root, 0, 0, 0, root == 0 ? c->counts[LEAVES] - 1 : 1,
                  first_face, c->counts[FACES] - first_face);
}

/* Leaves 1 and 2 are the west and east air, and 3 and 4 the liquid under them. */
static void add_room_leaves(compiler *c) {
    const test_map *map = c->map;
    add_leaf(c, SOLID, &room, 0, 0);
    for (int i = 0; i < (map->waterline > 0 ? 4 : 2); i++) {
        const int east = i % 2;
        const bool liquid = i >= 2;
        test_map_box box = room;
        (east ? box.min : box.max)[0] = 0;
        (liquid ? box.max : box.min)[2] = map->waterline;
        unsigned faces = 1U << east | 1U << 2 | 1U << 3 | (liquid ? 0 : 1U << 5);
        faces |= liquid || map->waterline == 0 ? 1U << 4 : 0;
        faces |= map->waterline > 0 ? 1U << (ROOM_FACES + liquid) : 0;
        add_leaf(c, liquid ? (map->contents ? map->contents : WATER) : EMPTY, &box,
                 map->halves_see_only_themselves ? 1U << i : 3U << (liquid * 2), faces);
    }
}

static void add_world(compiler *c) {
    const float waterline = c->map->waterline;
    for (int side = 0; side < ROOM_FACES; side++)
        add_face(c, &room, side, true,
                 side < 4    ? TEST_WALL
                 : side == 4 ? TEST_FLOOR
                             : TEST_CEILING);
    add_box_nodes(c, &room, -1, 6);
    add_node(c, 0, 0, waterline > 0 ? 8 : -3, waterline > 0 ? 7 : -2);
    test_map_box liquid = room;
    liquid.max[2] = waterline;
    for (int i = 0; waterline > 0 && i < 2; i++) {
        add_node(c, 2, waterline, -2 - i, -4 - i);
        add_face(c, &liquid, 5, i == 1, TEST_LIQUID);
    }
    add_room_leaves(c);
    add_model(c, &room, 0, 0);
}

static void add_text(compiler *c, const char *text) {
    for (; text && *text; text++)
        limn_text_append(&c->lumps[ENTITIES], *text == '\'' ? "\"" : text, 1);
}

/* Its inside is the shared solid leaf, as in many real func_water models. */
static void add_box(compiler *c, size_t index) {
    const test_map_box *box = &c->map->boxes[index];
    const uint32_t root = c->counts[NODES];
    const uint32_t first_face = c->counts[FACES];
    for (int side = 0; side < 6; side++)
        add_face(c, box, side, false, box->texture);
    if (c->map->has_undersides)
        add_face(c, box, 5, true, box->texture);
    add_box_nodes(c, box, -1 - (int)c->counts[LEAVES], -1);
    add_leaf(c, EMPTY, box, 0, 0);
    add_model(c, box, root, first_face);
    limn_text_printf(&c->lumps[ENTITIES], "{\n\"model\" \"*%zu\"\n", index + 1);
    add_text(c, box->keys);
    add_text(c, "\n}\n");
}

static void put_name(limn_text *out, const char *name) {
    char field[17] = {0};
    strncpy(field, name, 16);
    limn_text_append(out, field, 16);
}

static void put_texture(limn_text *out, const test_map_texture *texture, bool palette) {
    put_name(out, texture->name);
    const uint32_t has = !texture->external;
    LIMN_PUT_U32S(out, SIDE, SIDE, has * 40, has * 296, has * 360, has * 376);
    for (int i = 0; has && i < 340; i++)
        limn_text_append(
            out, i % SIDE >= SIDE / 2 && texture->right ? &texture->right : &(uint8_t){1}, 1);
    limn_indexed colors = {0};
    for (int i = 0; i < 256; i++)
        memcpy(colors.palette[i], i == 1 ? texture->color : (const uint8_t[]){0, 0, 255}, 3);
    if (has && palette)
        limn_put_palette(out, &colors);
}

static void add_textures(compiler *c) {
    const char *const names[] = {"floor", "wall", "ceiling", c->goldsrc ? "!water" : "*water"};
    limn_text pixels = {0};
    LIMN_PUT_U32S(&c->lumps[TEXTURES], TEST_MAP_TEXTURES);
    for (int i = 0; i < TEST_MAP_TEXTURES; i++) {
        test_map_texture texture = c->map->textures[i];
        if (!texture.name && i <= TEST_LIQUID)
            texture = (test_map_texture){.name = names[i], .color = {128, 128, 128}};
        LIMN_PUT_U32S(&c->lumps[TEXTURES], texture.name
                                               ? 4 + 4 * TEST_MAP_TEXTURES + (uint32_t)pixels.length
                                               : UINT32_MAX);
        if (texture.name)
            put_texture(&pixels, &texture, c->goldsrc);
    }
    limn_text_append(&c->lumps[TEXTURES], pixels.bytes, pixels.length);
    limn_text_free(&pixels);
}

test_file test_compile_map(const test_map *map) {
    compiler c = {.map = map, .goldsrc = map->format <= TEST_BLUE_SHIFT};
    add_text(&c, "{\n'classname' 'worldspawn'\n");
    add_text(&c, map->world_keys);
    add_text(&c, "\n}\n");
    add_text(&c, map->entities);
    add_textures(&c);
    add_world(&c);
    for (size_t i = 0; i < map->box_count; i++)
        add_box(&c, i);
    limn_text file = {0};
    LIMN_PUT_U32S(&file, map->format == TEST_BSP2 ? 0x32505342 : c.goldsrc ? 30 : 29);
    if (map->format == TEST_BLUE_SHIFT) {
        const limn_text planes = c.lumps[PLANES];
        c.lumps[PLANES] = c.lumps[ENTITIES];
        c.lumps[ENTITIES] = planes;
    }
    for (uint32_t i = 0, offset = 4 + LUMP_COUNT * 8; i < LUMP_COUNT;
         offset += (uint32_t)c.lumps[i++].length)
        LIMN_PUT_U32S(&file, offset, (uint32_t)c.lumps[i].length);
    for (int i = 0; i < LUMP_COUNT; i++) {
        limn_text_append(&file, limn_text_string(&c.lumps[i]), c.lumps[i].length);
        limn_text_free(&c.lumps[i]);
    }
    assert_false(file.failed);
    return (test_file){(uint8_t *)file.bytes, file.length};
}

uint8_t *test_map_lump(test_file file, int lump) {
    const uint8_t *entry = file.bytes + 4 + (size_t)lump * 8;
    return file.bytes + (entry[0] | entry[1] << 8 | entry[2] << 16);
}

const char *test_write_map(const char *name, const test_map *map) {
    const test_file file = test_compile_map(map);
    const char *path = test_write_bytes(name, file.bytes, file.size);
    free(file.bytes);
    return path;
}

const char *test_write_wad(const char *name, const test_map_texture *texture) {
    limn_text file = {0};
    limn_text_add(&file, "WAD3");
    LIMN_PUT_U32S(&file, 1, 12, 44, 0, 0, 'C');
    put_name(&file, texture->name);
    put_texture(&file, texture, true);
    const char *path = test_write_bytes(name, file.bytes, file.length);
    limn_text_free(&file);
    return path;
}
