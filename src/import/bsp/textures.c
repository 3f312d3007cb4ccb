/* A map's textures: finding them in WADs, and making pictures of them. */
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "import/bsp/reader.h"
#include "import/bsp/sheet.h"
#include "material/texel.h"

enum {
    MAX_FRAMES = 10,
    MAX_WADS = 256,
    NAMES_IN_A_WARNING = 12,
    STAND_IN_SIZE = 32,
    HOLE = 255,
    FIRST_GLOWING = 224 /* in Quake's palette */
};

/* The textures that one plays through: "+0name" to "+9name", or "+aname" to "+jname". */
static int list_frames(const limn_map_reader *reader, uint32_t texture,
                       limn_miptex *frames[MAX_FRAMES]) {
    char name[17];
    memcpy(name, reader->bsp->textures[texture].name, sizeof name);
    int count = 0;
    const char first = name[1] >= 'a' ? 'a' : '0';
    for (int i = 0; name[0] == '+' && name[1] && i < MAX_FRAMES; i++) {
        name[1] = (char)(first + i);
        if ((frames[count] = limn_table_get(&reader->texture_names, name)))
            count++;
    }
    if (count == 0) {
        limn_miptex *own = &reader->bsp->textures[texture];
        frames[count++] = own->indices ? own : limn_table_get(&reader->texture_names, own->name);
    }
    return count;
}

static bool is_missing(const limn_map_reader *reader, const limn_miptex *miptex) {
    return reader->skins[miptex - reader->bsp->textures].wanted && !miptex->indices;
}

static size_t count_missing(const limn_map_reader *reader) {
    size_t count = 0;
    for (size_t i = 0; i < reader->bsp->texture_count; i++)
        count += is_missing(reader, &reader->bsp->textures[i]);
    return count;
}

static bool mark_wanted(limn_map_reader *reader) {
    limn_bsp *bsp = reader->bsp;
    reader->skins = limn_bsp_alloc(bsp, bsp->texture_count, sizeof *reader->skins);
    reader->shown = limn_bsp_alloc(bsp, reader->level.surface_count, sizeof *reader->shown);
    if (!reader->skins || !reader->shown)
        return false;
    for (size_t i = bsp->texture_count; i-- > 0;)
        if (!limn_table_put(&reader->texture_names, bsp->textures[i].name, &bsp->textures[i],
                            reader->error))
            return false;
    for (size_t i = 0; i < reader->level.surface_count; i++) {
        const limn_surface *surface = &reader->level.surfaces[i];
        const uint32_t texture = reader->shown[i] = limn_map_texture_of(reader, surface->face);
        if (reader->skins[texture].wanted || (bsp->goldsrc && surface->kind == LIMN_SURFACE_SKY))
            continue;
        limn_miptex *frames[MAX_FRAMES];
        for (int k = list_frames(reader, texture, frames); k-- > 0;)
            reader->skins[frames[k] - bsp->textures].wanted = true;
    }
    return true;
}

/* Copies the texels, so that a WAD of many megabytes need not be kept. */
static bool adopt(limn_bsp *bsp, limn_miptex *miptex, const limn_miptex *found) {
    const size_t area = (size_t)found->width * (size_t)found->height;
    uint8_t *copy = limn_bsp_alloc(bsp, area + found->colors.size, 1);
    if (!copy)
        return false;
    memcpy(copy, found->indices, area);
    if (found->colors.size > 0)
        memcpy(copy + area, found->colors.at, found->colors.size);
    miptex->width = found->width;
    miptex->height = found->height;
    miptex->indices = copy;
    miptex->colors = (limn_bytes){copy + area, found->colors.size};
    return true;
}

static bool search_wad(limn_map_reader *reader, const char *path) {
    size_t size = 0;
    uint8_t *bytes = limn_import_file(reader->import, path, &size);
    limn_wad wad;
    bool ok = bytes && limn_wad_open(path, (limn_bytes){bytes, size}, &wad, reader->error);
    reader->bsp->budget += (uint64_t)size * 8;
    for (size_t i = 0; ok && i < wad.count; i++) {
        char name[17];
        limn_miptex *miptex =
            limn_wad_name(&wad, i, name) ? limn_table_get(&reader->texture_names, name) : NULL;
        limn_miptex found;
        if (miptex && is_missing(reader, miptex))
            ok = limn_wad_read(&wad, i, &found, reader->error) &&
                 (!found.indices ||
                  (limn_bsp_spend(reader->bsp, (uint64_t)found.width * (uint64_t)found.height) &&
                   adopt(reader->bsp, miptex, &found)));
    }
    free(bytes);
    return ok;
}

bool limn_map_note_absence(limn_map_reader *reader, limn_absence *absent, const char *fact,
                           const char *name) {
    if (absent->count < NAMES_IN_A_WARNING)
        limn_text_printf(&absent->names, "%s%.40s", absent->count ? ", " : "", name);
    else if (absent->count == NAMES_IN_A_WARNING)
        limn_text_add(&absent->names, " and more");
    absent->count++;
    return limn_import_fact(reader->import, fact, name);
}

/* The list holds paths on the mapper's machine, of which only the names mean anything here. */
static bool search_wads(limn_map_reader *reader, limn_absence *absent) {
    const limn_bsp_entity *world = reader->bsp->entities;
    const char *list = limn_bsp_value(world, limn_bsp_world_key(reader->bsp, "_wad"));
    limn_table tried = {0};
    bool ok = true;
    for (int i = 0; ok && *list && i < MAX_WADS && count_missing(reader) > 0; i++) {
        const size_t length = strcspn(list, ";");
        limn_text entry = {0};
        limn_text_append(&entry, list, length);
        list += length + (list[length] != '\0');
        while (entry.length > 0 && entry.bytes[entry.length - 1] == ' ')
            entry.bytes[--entry.length] = '\0';
        if (entry.length > 0 && !limn_has_extension(entry.bytes, ".wad"))
            limn_text_add(&entry, ".wad");
        const char *name = limn_path_name(limn_text_string(&entry));
        name += strspn(name, " ");
        if (*name && !limn_table_get(&tried, name)) {
            char *path = limn_import_find(reader->import, reader->bsp->path, name);
            ok = limn_table_put(&tried, name, reader, reader->error) &&
                 (path ? search_wad(reader, path)
                       : limn_map_note_absence(reader, absent, "missing_wads", name));
            free(path);
        }
        limn_text_free(&entry);
    }
    limn_table_free(&tried, NULL);
    return ok;
}

bool limn_map_find_textures(limn_map_reader *reader) {
    const limn_bsp *bsp = reader->bsp;
    limn_absence wads = {0};
    limn_absence textures = {0};
    bool ok = mark_wanted(reader) && search_wads(reader, &wads);
    bool needs_palette = false;
    for (size_t i = 0; ok && i < bsp->texture_count; i++) {
        const limn_miptex *miptex = &bsp->textures[i];
        needs_palette |= reader->skins[i].wanted && miptex->indices && miptex->colors.size == 0;
        if (is_missing(reader, miptex))
            ok = limn_map_note_absence(reader, &textures, "missing_textures",
                                       miptex->name[0] ? miptex->name : "(unnamed)");
    }
    if (ok && textures.count > 0)
        limn_import_warn(
            reader->import, "%s: %s%sa stand-in is drawn for %zu missing texture%s: %s", bsp->path,
            limn_text_string(&wads.names), wads.count ? " not found, so " : "", textures.count,
            textures.count == 1 ? "" : "s", limn_text_string(&textures.names));
    limn_text_free(&wads.names);
    limn_text_free(&textures.names);
    return ok &&
           (!needs_palette || limn_quake_palette(reader->import, bsp->path, &reader->palette));
}

int limn_map_texture_size(const limn_map_reader *reader, uint32_t texture, int axis) {
    const limn_miptex *miptex = &reader->bsp->textures[texture];
    const int size = axis == 0 ? miptex->width : miptex->height;
    return size > 0 ? size : 64;
}

/* Grey tiles, which show a wall's scale. A masked texture becomes a grating. */
static bool make_stand_in(limn_map_reader *reader, const char *name, limn_skin *skin) {
    skin->color =
        limn_texture_create(name, STAND_IN_SIZE, STAND_IN_SIZE, LIMN_RGBA8, NULL, reader->error);
    for (int i = 0; skin->color && i < STAND_IN_SIZE * STAND_IN_SIZE; i++) {
        const int x = i % STAND_IN_SIZE;
        const int y = i / STAND_IN_SIZE;
        uint8_t *texel = (uint8_t *)skin->color->pixels + (size_t)i * 4;
        memset(texel, (x < STAND_IN_SIZE / 2) == (y < STAND_IN_SIZE / 2) ? 140 : 128, 3);
        texel[3] = skin->has_holes && x % 8 > 1 && y % 8 > 1 ? 0 : 255;
    }
    return skin->color != NULL;
}

/* What each index shows, as RGBA: lit, and glowing. */
typedef struct shades {
    uint8_t lit[256][4], glowing[256][4];
} shades;

static void make_shades(const limn_map_reader *reader, const limn_miptex *miptex, bool glows,
                        shades *out) {
    const limn_palette palette =
        miptex->colors.size > 0 ? limn_palette_from(miptex->colors) : reader->palette;
    memset(out, 0, sizeof *out);
    for (int i = 0; i < 256; i++) {
        uint8_t *color = glows && i >= FIRST_GLOWING ? out->glowing[i] : out->lit[i];
        for (int c = 0; c < 3; c++)
            color[c] = reader->gamma[palette.colors[i][c]];
        out->lit[i][3] = out->glowing[i][3] = 255;
    }
    if (miptex->name[0] == '{') {
        memset(out->lit[HOLE], 0, 4);
        memset(out->glowing[HOLE], 0, 3);
    }
}

static bool has_glowing_texels(const limn_miptex *miptex) {
    /* Liquids and skies are not lit at all. */
    if (miptex->colors.size > 0 || miptex->name[0] == '*' || limn_starts_with(miptex->name, "sky"))
        return false;
    const int last = miptex->name[0] == '{' ? HOLE - 1 : HOLE;
    for (int i = 0; i < miptex->width * miptex->height; i++)
        if (miptex->indices[i] >= FIRST_GLOWING && miptex->indices[i] <= last)
            return true;
    return false;
}

/* A frame of another size than the first is stretched to its cell. */
static void draw_cell(limn_texture *sheet, const int grid[2], int cell, const limn_miptex *miptex,
                      uint8_t colors[256][4]) {
    const int width = sheet->width / grid[0];
    const int height = sheet->height / grid[1];
    for (int y = 0; y < height; y++) {
        const uint8_t *in = miptex->indices + (size_t)(y * miptex->height / height) * miptex->width;
        const size_t row = (size_t)(cell / grid[0] * height + y) * sheet->width;
        uint8_t *out = (uint8_t *)sheet->pixels + (row + (size_t)(cell % grid[0]) * width) * 4;
        for (int x = 0; x < width; x++, out += 4)
            memcpy(out, colors[in[width == miptex->width ? x : x * miptex->width / width]], 4);
    }
}

static bool make_sheet(limn_map_reader *reader, limn_miptex *const *frames, int count,
                       limn_skin *skin) {
    limn_sheet_grid(count, skin->grid);
    const int width = frames[0]->width * skin->grid[0];
    const int height = frames[0]->height * skin->grid[1];
    bool glows = false;
    for (int i = 0; i < count; i++) {
        if (!limn_bsp_spend(reader->bsp, (uint64_t)frames[i]->width * (uint64_t)frames[i]->height))
            return false;
        glows |= has_glowing_texels(frames[i]);
    }
    if (!limn_bsp_spend(reader->bsp, (uint64_t)width * (uint64_t)height))
        return false;
    for (int k = 0; k <= (int)glows; k++) {
        limn_texture **sheet = k == 0 ? &skin->color : &skin->glow;
        *sheet =
            limn_texture_create(frames[0]->name, width, height, LIMN_RGBA8, NULL, reader->error);
        if (!*sheet)
            return false;
        limn_texture_state_of(*sheet)->filters_encoded = true;
        for (int i = 0; i < count; i++) {
            shades colors;
            make_shades(reader, frames[i], glows, &colors);
            draw_cell(*sheet, skin->grid, i, frames[i], k == 0 ? colors.lit : colors.glowing);
        }
    }
    if (skin->has_holes)
        limn_fill_holes(skin->color);
    return true;
}

const limn_skin *limn_map_skin(limn_map_reader *reader, uint32_t texture) {
    limn_skin *skin = &reader->skins[texture];
    if (skin->color)
        return skin;
    const char *name = reader->bsp->textures[texture].name;
    limn_miptex *frames[MAX_FRAMES];
    const int listed = list_frames(reader, texture, frames);
    int count = 0;
    for (int i = 0; i < listed; i++)
        if (frames[i]->indices)
            frames[count++] = frames[i];
    skin->has_holes = name[0] == '{';
    skin->frame_count = count;
    if (count == 0)
        return make_stand_in(reader, name, skin) ? skin : NULL;
    return make_sheet(reader, frames, count, skin) ? skin : NULL;
}
