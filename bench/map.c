/* Writes a Quake BSP2 map of about as many faces as asked for: a hall of square cells, each with a
 * lit floor and ceiling. Every other row of cells is a canal, and each cell sees those near it.
 * Usage: bench-map FACES OUTPUT */
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "encode/indexed.h"
#include "import/bsp/lumps.h"

enum { CELL = 128, HEIGHT = 256, WATERLINE = 64, SIGHT = 12 /* cells */, STONES = 32, SIDE = 64 };
enum { EMPTY = -1, SOLID = -2, WATER = -3 };

typedef struct compiler {
    int side; /* in cells */
    limn_text lumps[LUMP_COUNT];
    uint32_t counts[LUMP_COUNT];
} compiler;

/* Cells from `low` up to `high`, along x and y. */
typedef struct block {
    int low[2], high[2];
} block;

static void put_box(limn_text *lump, block cells) {
    for (int i = 0; i < 6; i++)
        limn_put_f32(lump, i % 3 == 2 ? (i == 5) * HEIGHT
                                      : CELL * (i < 3 ? cells.low : cells.high)[i % 3]);
}

static uint32_t add_plane(compiler *map, int axis, float distance) {
    for (int i = 0; i < 4; i++)
        limn_put_f32(&map->lumps[PLANES], i == 3 ? distance : (float)(i == axis));
    LIMN_PUT_U32S(&map->lumps[PLANES], axis);
    return map->counts[PLANES]++;
}

static int add_node(compiler *map, block cells, int axis, float distance, int front, int back) {
    LIMN_PUT_U32S(&map->lumps[NODES], add_plane(map, axis, distance), front, back);
    put_box(&map->lumps[NODES], cells);
    LIMN_PUT_U32S(&map->lumps[NODES], 0, 0);
    return (int)map->counts[NODES]++;
}

static void add_level_face(compiler *map, int x, int y, float z, int texture) {
    const bool faces_down = z == HEIGHT, is_lit = texture < STONES;
    const uint32_t first = map->counts[EDGES];
    LIMN_PUT_U32S(&map->lumps[FACES], add_plane(map, 2, z), faces_down, first, 4, texture,
                  is_lit ? 0xffffff00 : UINT32_MAX, (uint32_t)map->lumps[LIGHTING].length);
    for (int i = 0; i < (CELL / 16 + 1) * (CELL / 16 + 1); i++)
        limn_text_append(&map->lumps[LIGHTING], &(uint8_t){96 + (x * 7 + y * 13 + i) % 64}, 1);
    for (int i = 0; i < 4; i++) {
        const int corner = faces_down ? i : 3 - i; /* clockwise from the front */
        limn_put_f32(&map->lumps[VERTICES], CELL * (x + (corner == 1 || corner == 2)));
        limn_put_f32(&map->lumps[VERTICES], CELL * (y + (corner >= 2)));
        limn_put_f32(&map->lumps[VERTICES], z);
        LIMN_PUT_U32S(&map->lumps[EDGES], first + i, first + (i + 1) % 4);
        LIMN_PUT_U32S(&map->lumps[FACE_EDGES], first + i);
    }
    LIMN_PUT_U32S(&map->lumps[MARKS], map->counts[FACES]);
    map->counts[FACES]++;
    map->counts[EDGES] += 4;
}

/* Each cell has two leaves, in rows. Runs of zero bytes are stored as a zero and a count. */
static void add_sight(compiler *map, int x, int y) {
    const int bytes = map->side * map->side / 4;
    for (int i = 0, zeros = 0; i <= bytes; i++) {
        const bool seen =
            i < bytes && abs(i * 4 / map->side - y) <= SIGHT && abs(i * 4 % map->side - x) <= SIGHT;
        if (zeros > 0 && (seen || zeros == 255 || i == bytes)) {
            limn_text_append(&map->lumps[VISIBILITY], (uint8_t[]){0, zeros}, 2);
            zeros = 0;
        }
        if (seen)
            limn_text_append(&map->lumps[VISIBILITY], "\xff", 1);
        zeros += !seen;
    }
}

static void add_leaf(compiler *map, int contents, block cells, uint32_t sight,
                     uint32_t first_face) {
    LIMN_PUT_U32S(&map->lumps[LEAVES], contents, sight);
    put_box(&map->lumps[LEAVES], cells);
    LIMN_PUT_U32S(&map->lumps[LEAVES], first_face, map->counts[FACES] - first_face, 0);
}

static void add_cell(compiler *map, int x, int y) {
    const uint32_t first_face = map->counts[FACES], sight = (uint32_t)map->lumps[VISIBILITY].length;
    const block cell = {{x, y}, {x + 1, y + 1}};
    add_sight(map, x, y);
    add_level_face(map, x, y, 0, (x * 5 + y * 3) % STONES);
    add_level_face(map, x, y, HEIGHT, (x + y * 7) % STONES);
    if (y % 2)
        add_level_face(map, x, y, WATERLINE, STONES);
    add_leaf(map, EMPTY, cell, sight, first_face);
    add_leaf(map, y % 2 ? WATER : EMPTY, cell, sight, first_face);
}

static int add_tree(compiler *map, block cells) {
    const int axis = cells.high[1] - cells.low[1] > cells.high[0] - cells.low[0];
    const int middle = (cells.low[axis] + cells.high[axis]) / 2;
    if (middle == cells.low[axis]) {
        const int leaf = -2 - 2 * (cells.low[1] * map->side + cells.low[0]);
        return add_node(map, cells, 2, 0, add_node(map, cells, 2, WATERLINE, leaf, leaf - 1), -1);
    }
    block front = cells, back = cells;
    front.low[axis] = back.high[axis] = middle;
    const int ahead = add_tree(map, front), behind = add_tree(map, back);
    return add_node(map, cells, axis, CELL * middle, ahead, behind);
}

static void add_textures(compiler *map) {
    enum { AREA = SIDE * SIDE, SIZE = 40 + AREA / 64 * 85 };
    limn_text *lump = &map->lumps[TEXTURES];
    LIMN_PUT_U32S(lump, STONES + 1);
    for (int i = 0; i <= STONES; i++)
        LIMN_PUT_U32S(lump, 4 * (STONES + 2) + i * SIZE);
    for (int i = 0; i <= STONES; i++) {
        char name[16] = "";
        snprintf(name, sizeof name, i < STONES ? "stone%d" : "*water%d", i);
        limn_text_append(lump, name, sizeof name);
        LIMN_PUT_U32S(lump, SIDE, SIDE, 40, 40 + AREA, 40 + AREA / 4 * 5, 40 + AREA / 16 * 21);
        for (int texel = 0; texel < SIZE - 40; texel++)
            limn_text_append(lump, &(uint8_t){(texel * 31 + i * 5) % 199}, 1);
        for (int k = 0; k < 8; k++)
            limn_put_f32(&map->lumps[MAPPINGS], (float)(k == 0 || k == 5));
        LIMN_PUT_U32S(&map->lumps[MAPPINGS], i, i == STONES);
    }
}

int main(int count, char **words) {
    const long faces = count == 3 ? strtol(words[1], NULL, 10) : 0;
    if (faces < 40 || faces > 1000000) {
        fputs("usage: bench-map FACES OUTPUT, with 40 to 1000000 faces\n", stderr);
        return 2;
    }
    compiler map = {.side = 4 * (int)lround(sqrt((double)faces / 2.5) / 4)};
    const block whole = {{0, 0}, {map.side, map.side}};
    limn_text_printf(&map.lumps[ENTITIES],
                     "{\"classname\" \"worldspawn\"}\n"
                     "{\"classname\" \"info_player_start\" \"origin\" \"%d %d 128\"}\n",
                     CELL * map.side / 2 + 9, CELL * map.side / 2 + 9);
    add_textures(&map);
    add_leaf(&map, SOLID, whole, UINT32_MAX, 0);
    for (int i = 0; i < map.side * map.side; i++)
        add_cell(&map, i % map.side, i / map.side);
    put_box(&map.lumps[MODELS], whole);
    LIMN_PUT_U32S(&map.lumps[MODELS], 0, 0, 0, add_tree(&map, whole), 0, 0, 0,
                  2 * map.side * map.side, 0, map.counts[FACES]);

    limn_text file = {0};
    limn_text_add(&file, "BSP2");
    for (size_t i = 0, at = 4 + 8 * LUMP_COUNT; i < LUMP_COUNT; at += map.lumps[i++].length)
        LIMN_PUT_U32S(&file, (uint32_t)at, (uint32_t)map.lumps[i].length);
    for (int i = 0; i < LUMP_COUNT; i++) {
        limn_text_append(&file, limn_text_string(&map.lumps[i]), map.lumps[i].length);
        file.failed |= map.lumps[i].failed;
        limn_text_free(&map.lumps[i]);
    }
    limn_error error = {.message = "out of memory"};
    const bool ok = !file.failed && limn_file_write(words[2], file.bytes, file.length, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    limn_text_free(&file);
    return !ok;
}
