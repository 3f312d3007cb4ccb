/* Reads a map's lumps, and checks every index in them. */
#include "import/bsp/bsp.h"

#include "import/bsp/lumps.h"

static const struct {
    const char *name;
    size_t size, wide_size; /* of a record */
} lump_kinds[LUMP_COUNT] = {{"entities", 1, 1},   {"planes", 20, 20},   {"textures", 1, 1},
                            {"vertices", 12, 12}, {"visibility", 1, 1}, {"nodes", 24, 44},
                            {"texinfo", 40, 40},  {"faces", 20, 28},    {"lighting", 1, 1},
                            {"clipnodes", 1, 1},  {"leaves", 28, 44},   {"marksurfaces", 2, 4},
                            {"edges", 4, 8},      {"surfedges", 4, 4},  {"models", 64, 64}};

typedef struct reader {
    limn_bsp *bsp;
    bool wide; /* BSP2: 32-bit indices and float bounds */
    limn_bytes lumps[LUMP_COUNT];
    size_t counts[LUMP_COUNT];
    size_t end; /* of the last lump */
    limn_bsp_mapping *mappings;
} reader;

void *limn_bsp_alloc(limn_bsp *bsp, size_t count, size_t size) {
    void *memory = limn_arena_alloc(&bsp->arena, count ? count : 1, size);
    if (!memory)
        (void)limn_fail_memory(bsp->error);
    return memory;
}

bool limn_bsp_spend(limn_bsp *bsp, uint64_t steps) {
    if (steps > bsp->budget)
        return limn_bsp_fail(bsp, "the map uses its own data over and over, far beyond what a "
                                  "map compiler writes; it is probably damaged");
    bsp->budget -= steps;
    return true;
}

limn_contents limn_bsp_contents(int stored) {
    if (stored <= -9 && stored >= -14)
        return LIMN_BSP_WATER;
    return stored <= LIMN_BSP_SOLID && stored >= LIMN_BSP_SKY ? (limn_contents)stored
                                                              : LIMN_BSP_EMPTY;
}

static const char *foreign_format(const uint8_t *header) {
    static const char *const formats[][2] = {
        {"VBSP", "a Source map"},        {"IBSP&", "a Quake 2 map"},
        {"QBSP", "a Quake 2 map"},       {"IBSP", "a Quake 3 map"},
        {"RBSP", "a Raven Quake 3 map"}, {"FBSP", "a Qfusion Quake 3 map"},
        {"2PSB", "an RMQ (2PSB) map"}};
    for (size_t i = 0; i < LIMN_COUNT(formats); i++)
        if (memcmp(header, formats[i][0], strlen(formats[i][0])) == 0)
            return formats[i][1];
    return "not a known kind of map";
}

static bool holds_entities(limn_bytes lump) {
    static const char key[] = "\"classname\"";
    for (size_t i = 0; i + strlen(key) <= lump.size && lump.at[i]; i++)
        if (memcmp(lump.at + i, key, strlen(key)) == 0)
            return true;
    return false;
}

static bool read_header(reader *r, limn_bytes file) {
    limn_bsp *bsp = r->bsp;
    if (file.size < 8)
        return limn_bsp_fail(bsp, "the map is cut short: it has only %zu bytes", file.size);
    const uint8_t *at = file.at;
    const uint32_t version = limn_take_u32(&at);
    r->wide = memcmp(file.at, "BSP2", 4) == 0;
    if (version != 29 && version != 30 && !r->wide)
        return limn_bsp_fail(bsp, "this is %s; limn reads GoldSrc (30) and Quake (29, BSP2) maps",
                             foreign_format(file.at));
    bsp->goldsrc = version == 30;
    bsp->format = r->wide ? "Quake BSP2" : bsp->goldsrc ? "GoldSrc 30" : "Quake 29";
    if (!limn_bytes_hold(file, 4, LUMP_COUNT, 8))
        return limn_bsp_fail(bsp, "the map is cut short: it has only %zu bytes", file.size);
    for (int i = 0; i < LUMP_COUNT; i++) {
        const size_t offset = limn_take_u32(&at);
        const size_t size = limn_take_u32(&at);
        if (size > 0 && !limn_bytes_hold(file, offset, size, 1))
            return limn_bsp_fail(bsp,
                                 "the %s lump runs past the end of the file, which may be "
                                 "cut short",
                                 lump_kinds[i].name);
        r->lumps[i] = (limn_bytes){file.at + (size > 0 ? offset : 0), size};
        if (size > 0 && offset + size > r->end)
            r->end = offset + size;
    }
    if (bsp->goldsrc && !holds_entities(r->lumps[ENTITIES]) && holds_entities(r->lumps[PLANES])) {
        const limn_bytes planes = r->lumps[ENTITIES];
        r->lumps[ENTITIES] = r->lumps[PLANES];
        r->lumps[PLANES] = planes;
        bsp->format = "GoldSrc 30 (Blue Shift)";
    }
    for (int i = 0; i < LUMP_COUNT; i++) {
        const size_t size = r->wide ? lump_kinds[i].wide_size : lump_kinds[i].size;
        if (r->lumps[i].size % size != 0)
            return limn_bsp_fail(bsp, "the %s lump is not a whole number of %zu-byte records",
                                 lump_kinds[i].name, size);
        r->counts[i] = r->lumps[i].size / size;
    }
    return r->counts[MODELS] > 0 || limn_bsp_fail(bsp, "the map has no world model");
}

/* Checks that a record of the lump `from` may name `count` records of the lump `to`. */
static bool check(const reader *r, int from, size_t index, int to, size_t first, size_t count) {
    if (count == 0 || (first < r->counts[to] && count <= r->counts[to] - first))
        return true;
    return limn_bsp_fail(r->bsp,
                         "record %zu of the %s is out of range: it needs %zu from %zu on "
                         "in the %s, which has %zu",
                         index, lump_kinds[from].name, count, first, lump_kinds[to].name,
                         r->counts[to]);
}

static const uint8_t *record(const reader *r, int lump, size_t index) {
    return r->lumps[lump].at +
           index * (r->wide ? lump_kinds[lump].wide_size : lump_kinds[lump].size);
}

static uint32_t take_index(const reader *r, const uint8_t **at) {
    return r->wide ? limn_take_u32(at) : limn_take_u16(at);
}

static limn_box take_box(const uint8_t **at, bool floats) {
    limn_box box;
    for (int i = 0; i < 6; i++)
        (i < 3 ? box.min : box.max)[i % 3] =
            floats ? limn_take_finite(at) : (float)(int16_t)limn_take_u16(at);
    return box;
}

static limn_bsp_plane plane_at(const reader *r, size_t index) {
    const uint8_t *at = record(r, PLANES, index);
    limn_bsp_plane plane;
    for (int i = 0; i < 3; i++)
        plane.normal.raw[i] = glm_clamp(limn_take_finite(&at), -1, 1);
    plane.distance = limn_take_finite(&at);
    return plane;
}

static bool read_textures(reader *r) {
    limn_bsp *bsp = r->bsp;
    const limn_bytes lump = r->lumps[TEXTURES];
    const uint8_t *at = lump.at;
    const size_t count = lump.size >= 4 ? limn_take_u32(&at) : 0;
    if (count > 0 && !limn_bytes_hold(lump, 4, count, 4))
        return limn_bsp_fail(bsp, "the textures lump is too short for %zu textures", count);
    r->counts[TEXTURES] = count;
    bsp->texture_count = count ? count : 1;
    if (!(bsp->textures = limn_bsp_alloc(bsp, count, sizeof *bsp->textures)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = limn_take_u32(&at);
        if (offset == UINT32_MAX)
            continue;
        if (offset > lump.size)
            return limn_bsp_fail(bsp, "texture %zu lies past the end of the textures lump", i);
        if (!limn_miptex_read(bsp->path, limn_bytes_from(lump, offset), bsp->goldsrc,
                              &bsp->textures[i], bsp->error))
            return false;
    }
    return true;
}

static bool read_mappings(reader *r) {
    if (!(r->mappings = limn_bsp_alloc(r->bsp, r->counts[MAPPINGS], sizeof *r->mappings)))
        return false;
    for (size_t i = 0; i < r->counts[MAPPINGS]; i++) {
        const uint8_t *at = record(r, MAPPINGS, i);
        for (int k = 0; k < 8; k++)
            r->mappings[i].axes[k / 4][k % 4] = limn_take_finite(&at);
        const uint32_t texture = limn_take_u32(&at);
        r->mappings[i].texture = r->counts[TEXTURES] > 0 ? texture : 0;
        r->mappings[i].special = limn_take_u32(&at) & 1;
    }
    return true;
}

static bool read_corner(const reader *r, size_t face_edge, vec3s *corner) {
    const uint8_t *at = record(r, FACE_EDGES, face_edge);
    const int64_t signed_edge = limn_take_i32(&at);
    const size_t edge = (size_t)(signed_edge < 0 ? -signed_edge : signed_edge);
    if (!check(r, FACE_EDGES, face_edge, EDGES, edge, 1))
        return false;
    at = record(r, EDGES, edge);
    const uint32_t start = take_index(r, &at);
    const uint32_t vertex = signed_edge < 0 ? take_index(r, &at) : start;
    if (!check(r, EDGES, edge, VERTICES, vertex, 1))
        return false;
    at = record(r, VERTICES, vertex);
    for (int i = 0; i < 3; i++)
        if (!(fabsf(corner->raw[i] = limn_take_f32(&at)) <= LIMN_BSP_MAX_COORDINATE))
            return limn_bsp_fail(r->bsp, "vertex %u is not within a million units of the origin",
                                 vertex);
    return true;
}

static bool read_face(const reader *r, size_t index, limn_bsp_face *face) {
    const uint8_t *at = record(r, FACES, index);
    const uint32_t plane = take_index(r, &at);
    const bool flipped = take_index(r, &at) != 0;
    const uint32_t first_edge = limn_take_u32(&at);
    face->corner_count = take_index(r, &at);
    const uint32_t mapping = take_index(r, &at);
    for (int i = 0; i < 4; i++, at++)
        face->styles[i] =
            i > 0 && face->styles[i - 1] == LIMN_BSP_NO_STYLE ? LIMN_BSP_NO_STYLE : *at;
    if (r->bsp->light_maps.size > 0)
        at = r->bsp->light_maps.at + index * LIMN_BSP_LIGHT_MAP_SIZE + 4;
    face->light = limn_take_i32(&at);
    if (face->styles[0] == LIMN_BSP_NO_STYLE || r->counts[LIGHTING] == 0)
        face->light = -1;
    if (!check(r, FACES, index, PLANES, plane, 1) ||
        !check(r, FACES, index, MAPPINGS, mapping, 1) ||
        !check(r, FACES, index, FACE_EDGES, first_edge, face->corner_count) ||
        !check(r, FACES, index, LIGHTING, (uint32_t)face->light, face->light != -1) ||
        !check(r, MAPPINGS, mapping, TEXTURES, r->mappings[mapping].texture,
               r->counts[TEXTURES] > 0) ||
        !limn_bsp_spend(r->bsp, (uint64_t)face->corner_count * 8))
        return false;
    face->normal = glms_vec3_scale(plane_at(r, plane).normal, flipped ? -1 : 1);
    face->mapping = &r->mappings[mapping];
    vec3s *corners = limn_bsp_alloc(r->bsp, face->corner_count, sizeof *corners);
    face->corners = corners;
    for (size_t i = 0; corners && i < face->corner_count; i++)
        if (!read_corner(r, first_edge + i, &corners[i]))
            return false;
    return corners != NULL;
}

static bool read_mark(const reader *r, size_t index, uint32_t *mark) {
    const uint8_t *at = record(r, MARKS, index);
    *mark = take_index(r, &at);
    return check(r, MARKS, index, FACES, *mark, 1);
}

static bool read_leaf(const reader *r, size_t index, limn_bsp_leaf *leaf) {
    const uint8_t *at = record(r, LEAVES, index);
    leaf->contents = limn_bsp_contents(limn_take_i32(&at));
    leaf->row = limn_take_i32(&at);
    leaf->box = take_box(&at, r->wide);
    leaf->first_mark = take_index(r, &at);
    leaf->mark_count = take_index(r, &at);
    if (index == 0 || r->counts[VISIBILITY] == 0)
        leaf->row = -1;
    return check(r, LEAVES, index, MARKS, leaf->first_mark, leaf->mark_count) &&
           check(r, LEAVES, index, VISIBILITY, (uint32_t)leaf->row, leaf->row != -1) &&
           limn_bsp_spend(r->bsp, leaf->mark_count);
}

static bool check_child(const reader *r, int from, size_t index, int child) {
    return child < 0 ? check(r, from, index, LEAVES, (size_t)(-1 - child), 1)
                     : check(r, from, index, NODES, (size_t)child, 1);
}

static bool read_node(const reader *r, size_t index, limn_bsp_node *node) {
    const uint8_t *at = record(r, NODES, index);
    const uint32_t plane = limn_take_u32(&at);
    if (!check(r, NODES, index, PLANES, plane, 1))
        return false;
    node->plane = plane_at(r, plane);
    for (int side = 0; side < 2; side++) {
        /* Large maps use all 16 bits for nodes, and count leaves down from the top. */
        const uint32_t child = take_index(r, &at);
        const bool is_leaf = !r->wide && child >= 0x8000 && child >= r->counts[NODES];
        node->children[side] = is_leaf ? (int)child - 0x10000 : (int)child;
        if (!check_child(r, NODES, index, node->children[side]))
            return false;
    }
    return true;
}

static bool read_model(const reader *r, size_t index, limn_bsp_model *model) {
    const uint8_t *at = record(r, MODELS, index);
    model->box = take_box(&at, true);
    at += 12; /* an origin that no compiler sets */
    model->root = limn_take_i32(&at);
    at += 12; /* the roots of the collision hulls */
    model->visible_leaves = limn_take_u32(&at);
    model->first_face = limn_take_u32(&at);
    model->face_count = limn_take_u32(&at);
    /* A brush with nothing to draw can name the node after the last. */
    if (index > 0 && model->face_count == 0 && model->root == (int)r->counts[NODES])
        model->root = -1;
    return check_child(r, MODELS, index, model->root) &&
           check(r, MODELS, index, FACES, model->first_face, model->face_count);
}

static bool read_records(reader *r) {
    limn_bsp *bsp = r->bsp;
    bsp->faces = limn_bsp_alloc(bsp, bsp->face_count, sizeof *bsp->faces);
    bsp->marks = limn_bsp_alloc(bsp, bsp->mark_count = r->counts[MARKS], sizeof *bsp->marks);
    bsp->leaves = limn_bsp_alloc(bsp, bsp->leaf_count = r->counts[LEAVES], sizeof *bsp->leaves);
    bsp->nodes = limn_bsp_alloc(bsp, bsp->node_count = r->counts[NODES], sizeof *bsp->nodes);
    bsp->models = limn_bsp_alloc(bsp, bsp->model_count = r->counts[MODELS], sizeof *bsp->models);
    bool ok = bsp->faces && bsp->marks && bsp->leaves && bsp->nodes && bsp->models;
    for (size_t i = 0; ok && i < bsp->face_count; i++)
        ok = read_face(r, i, &bsp->faces[i]);
    for (size_t i = 0; ok && i < bsp->mark_count; i++)
        ok = read_mark(r, i, &bsp->marks[i]);
    for (size_t i = 0; ok && i < bsp->leaf_count; i++)
        ok = read_leaf(r, i, &bsp->leaves[i]);
    for (size_t i = 0; ok && i < bsp->node_count; i++)
        ok = read_node(r, i, &bsp->nodes[i]);
    for (size_t i = 0; ok && i < bsp->model_count; i++)
        ok = read_model(r, i, &bsp->models[i]);
    return ok;
}

bool limn_bsp_open(limn_bsp *bsp, const char *path, limn_bytes file, limn_error *error) {
    *bsp = (limn_bsp){.path = path, .error = error, .budget = (uint64_t)file.size * 64 + (8 << 20)};
    reader r = {.bsp = bsp};
    if (!read_header(&r, file))
        return false;
    bsp->lighting = r.lumps[LIGHTING];
    bsp->light_channels = bsp->goldsrc ? 3 : 1;
    bsp->light_step = 1;
    bsp->visibility = r.lumps[VISIBILITY];
    bsp->face_count = r.counts[FACES];
    limn_bsp_read_extra_light(bsp, file, r.end);
    r.counts[LIGHTING] = bsp->lighting.size / (size_t)bsp->light_step;
    return read_textures(&r) && read_mappings(&r) && read_records(&r) &&
           limn_bsp_check_trees(bsp) && limn_bsp_read_entities(bsp, r.lumps[ENTITIES]);
}

void limn_bsp_close(limn_bsp *bsp) {
    limn_arena_free(&bsp->arena);
}
