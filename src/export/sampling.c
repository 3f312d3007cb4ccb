/* How exported shaders read textures. These flags of a backend's bear on it:
 *
 *   decodes        sRGB textures are decoded by the shader wherever gamma_space holds
 *   wraps          the engine's samplers only repeat, so the shader clamps and mirrors
 *   snaps          they only filter smoothly, so the shader picks the nearest texel
 *   own_reads      the target defines limn_read, limn_read_level, limn_read_screen and _depth
 *   packs_passes   it also defines limn_read_pass, for a pass's image
 *
 * Godot's samplers need neither wraps nor snaps: see print_for_godot. */
#include <string.h>

#include "export/exporter.h"
#include "scene/mesh_state.h"

static bool never_repeats(const limn_map *map) {
    return map->wrap[0] > LIMN_REPEAT && map->wrap[1] > LIMN_REPEAT;
}

static bool always_repeats(const limn_map *map) {
    return map->wrap[0] <= LIMN_REPEAT && map->wrap[1] <= LIMN_REPEAT;
}

bool limn_godot_clamps(const limn_map *map) {
    return !always_repeats(map);
}

static bool is_godot(const limn_composer *composer) {
    return limn_has_flag(composer, "godot3") || limn_has_flag(composer, "godot4");
}

static bool needs_help(const limn_composer *composer, const limn_map *map) {
    const bool is_nearest = map->filter == LIMN_NEAREST;
    if (is_godot(composer))
        return is_nearest ||
               !(always_repeats(map) || (map->wrap[0] == LIMN_CLAMP && map->wrap[1] == LIMN_CLAMP));
    return (limn_has_flag(composer, "wraps") && !always_repeats(map)) ||
           (limn_has_flag(composer, "snaps") && is_nearest);
}

/* The start of a call that reads a sampler, up to its coordinates. */
static const char *open_read(limn_composer *composer, const limn_binding *binding, bool lod) {
    const char *name = binding->name;
    if (!binding->param && limn_has_flag(composer, "packs_passes"))
        return limn_format(composer, "limn_read_pass(%s, limn_size_%s, ", name, name);
    if (limn_has_flag(composer, "own_reads"))
        return limn_format(composer, "limn_read%s(%s, ", lod ? "_level" : "", name);
    return limn_format(composer, "texture%s(%s, ", lod ? "Lod" : "", name);
}

static void print_mirrors(const limn_composer *composer, const limn_map *map) {
    for (int axis = 0; axis < 2; axis++)
        if (map->wrap[axis] == LIMN_MIRROR)
            limn_text_printf(composer->routine->body,
                             "    uv.%c = 1.0 - abs(%s(uv.%c, 2.0) - 1.0);\n", "xy"[axis],
                             limn_spell(composer, "mod"), "xy"[axis]);
}

/* Godot's samplers filter smoothly, and repeat or clamp both ways. Any other wrap is made from
 * clamping. The slopes are taken first, so that the mipmap is the one limn reads. */
static void print_for_godot(limn_composer *composer, const limn_binding *binding, bool lod) {
    const limn_map *map = binding->map;
    limn_text *body = composer->routine->body;
    const char *read = limn_format(composer, "texture%s(%s, uv, %s)", lod ? "Lod" : "Grad",
                                   binding->name, lod ? "level" : "right, down");
    const bool has_seam = !always_repeats(map) && !never_repeats(map);
    if (!lod)
        limn_text_add(body, "    vec2 right = dFdx(uv);\n    vec2 down = dFdy(uv);\n");
    if (has_seam || map->filter == LIMN_NEAREST)
        limn_text_printf(
            body, "    vec2 size = vec2(textureSize(%s, 0));\n    float span = %s; // in texels\n",
            binding->name, lod ? "exp2(level)" : "max(length(right * size), length(down * size))");
    print_mirrors(composer, map);
    if (map->filter == LIMN_NEAREST)
        limn_text_add(body, "    uv = span > 1.0 ? uv : (floor(uv * size) + 0.5) / size;\n");
    if (has_seam) {
        const char c = map->wrap[0] > LIMN_REPEAT ? 'y' : 'x';
        limn_text_printf(
            body,
            "    // The sampler clamps, so the far edge is blended in across the seam.\n"
            "    uv.%c = fract(uv.%c);\n    vec4 here = %s;\n"
            "    float seam = 0.5 - min(uv.%c, 1.0 - uv.%c) * size.%c / max(span, 1.0);\n"
            "    uv.%c = step(uv.%c, 0.5);\n",
            c, c, read, c, c, c, c, c);
        read = limn_format(composer, "mix(here, %s, max(seam, 0.0))", read);
    }
    limn_text_printf(body, "    return %s;\n", read);
}

/* Statements that do to `uv` what the engine's sampler cannot. `size` is in texels. */
static void print_adjustments(limn_composer *composer, const limn_map *map, const int size[2],
                              bool wraps) {
    limn_text *body = composer->routine->body;
    if (wraps)
        print_mirrors(composer, map);
    for (int axis = 0; axis < 2 && wraps; axis++) {
        const char c = "xy"[axis];
        const char *edge = limn_float_text(composer, 0.5 / size[axis]);
        if (map->wrap[axis] > LIMN_REPEAT)
            limn_text_printf(body, "    uv.%c = clamp(uv.%c, %s, 1.0 - %s);\n", c, c, edge, edge);
    }
    if ((limn_has_flag(composer, "snaps") || is_godot(composer)) && map->filter == LIMN_NEAREST)
        limn_text_printf(body,
                         "    uv = (floor(uv * vec2(%d.0, %d.0)) + 0.5) / vec2(%d.0, %d.0);\n",
                         size[0], size[1], size[0], size[1]);
}

/* Only a lookup besides the sheet's own can stray over a cell's edge. */
static bool needs_clamp(const limn_composer *composer, const limn_binding *binding) {
    const limn_recipe *recipe = composer->recipe;
    const limn_object *object = ((const limn_exporter *)recipe->user)->piece.object;
    const bool mesh_tiles = !object || limn_state_of_mesh(object->mesh)->uvs_tile;
    int lookups = 0;
    for (size_t i = 0; i < recipe->member_count; i++)
        lookups += recipe->members[i].program->stages[LIMN_STAGE_LOOKUP] != NULL;
    return lookups > 1 && limn_stays_in_cell(composer->result, binding, mesh_tiles);
}

static const char *reader(limn_composer *composer, const limn_binding *binding, bool cell,
                          bool lod);

/* Whether the sampler gives sRGB values wherever gamma_space holds. */
static bool needs_decoding(const limn_composer *composer, const limn_binding *binding) {
    if (!binding->map || !limn_has_flag(composer, "decodes"))
        return false;
    const limn_texture *texture = binding->map->texture;
    if (limn_export_is_float(composer->recipe->user, binding->param, texture))
        return false;
    return binding->param->color || texture->format == LIMN_RGBA32F;
}

static const char *gamma_argument(limn_composer *composer, const limn_binding *binding) {
    if (!needs_decoding(composer, binding))
        return "";
    return limn_format(composer, ", %s", limn_thread(composer, LIMN_BOOL, "gamma_space"));
}

/* One read, with the map's wrap and filter, made linear afterwards. `lod` may be NULL. */
static const char *decoded_read(limn_composer *composer, const limn_binding *binding,
                                const char *uv, const char *lod) {
    const char *open = NULL;
    if (binding->map && !binding->grid[0] && needs_help(composer, binding->map))
        open = limn_format(composer, "%s(", reader(composer, binding, false, lod != NULL));
    else
        open = open_read(composer, binding, lod != NULL);
    const char *read =
        limn_format(composer, "%s%s%s%s)", open, uv, lod ? ", " : "", lod ? lod : "");
    if (!needs_decoding(composer, binding))
        return read;
    limn_set_flag(composer, "calls.limn_linear");
    return limn_format(composer, "limn_linear(%s%s)", read, gamma_argument(composer, binding));
}

/* A sampler that mixes sRGB values darkens the edges between enlarged texels. So up close, this
 * function decodes four texels and mixes their light. */
static const char *light_reader(limn_composer *composer, const limn_binding *binding, bool lod) {
    const char *key = limn_format(composer, "light %d %s %d", composer->side, binding->name, lod);
    const limn_routine *routine = limn_table_get(&composer->printed, key);
    if (routine)
        return routine->name;
    routine = limn_begin_routine(
        composer, binding->member,
        limn_unique_name(composer, limn_format(composer, "fx_light_%s", binding->name)));
    limn_text *body = routine->body;
    limn_text_printf(body, "    vec4 far = %s;\n    vec2 size = vec2(textureSize(%s, 0));\n",
                     decoded_read(composer, binding, "uv", lod ? "level" : NULL), binding->name);
    if (!lod)
        limn_text_add(body, "    float level = log2(max(max(length(dFdx(uv) * size), "
                            "length(dFdy(uv) * size)), 1.0));\n");
    limn_text_printf(body,
                     "    if (!%s || level >= 1.0) {\n        return far;\n    }\n"
                     "    // The sampler mixes sRGB values. Up close, their light is mixed.\n"
                     "    vec2 first = floor(uv * size - 0.5) + 0.5;\n"
                     "    vec2 share = uv * size - first;\n"
                     "    vec4 corners = vec4(first, first + 1.0) / size.xyxy;\n",
                     limn_thread(composer, LIMN_BOOL, "gamma_space"));
    static const char *const rows[][3] = {{"top", "corners.xy", "corners.zy"},
                                          {"bottom", "corners.xw", "corners.zw"}};
    for (size_t i = 0; i < LIMN_COUNT(rows); i++) {
        const char *left = decoded_read(composer, binding, rows[i][1], "0.0");
        limn_text_printf(body, "    vec4 %s = mix(%s, %s, share.x);\n", rows[i][0], left,
                         decoded_read(composer, binding, rows[i][2], "0.0"));
    }
    limn_text_add(body, "    return mix(mix(top, bottom, share.y), far, max(level, 0.0));\n");
    limn_end_routine(composer, LIMN_VEC4, lod ? "vec2 uv, float level" : "vec2 uv");
    limn_remember(composer, &composer->printed, key, strlen(key), (void *)routine);
    return routine->name;
}

/* A read that gives linear values, filtered as limn's are where the engine's language allows. */
static const char *linear_read(limn_composer *composer, const limn_binding *binding, const char *uv,
                               const char *lod) {
    /* In a Godot stack, the first two layers are the game's material, and keep its filtering. */
    const bool is_games =
        limn_export_option(composer->recipe->user, "sampling") && binding->member < 2;
    if (!needs_decoding(composer, binding) || binding->map->filter == LIMN_NEAREST ||
        limn_has_flag(composer, "own_reads") || is_games)
        return decoded_read(composer, binding, uv, lod);
    const char *name = light_reader(composer, binding, lod != NULL);
    return limn_format(composer, "%s(%s%s%s%s)", name, uv, lod ? ", " : "", lod ? lod : "",
                       gamma_argument(composer, binding));
}

static void print_cell(limn_composer *composer, const limn_binding *binding) {
    const limn_texture *texture = binding->map->texture;
    const int *grid = binding->grid;
    const int size[2] = {texture->width > grid[0] ? texture->width / grid[0] : 1,
                         texture->height > grid[1] ? texture->height / grid[1] : 1};
    int last_level = 0;
    while (binding->map->filter != LIMN_BILINEAR && size[0] >> last_level > 1 &&
           size[1] >> last_level > 1)
        last_level++;
    limn_text *body = composer->routine->body;
    limn_set_flag(composer, "calls.limn_cell_place");
    limn_text_printf(body,
                     "    vec2 sheet = vec2(%d.0, %d.0);\n"
                     "    vec4 cell = limn_cell_area(index, vec2(%d.0, %d.0), sheet);\n"
                     "    float level = limn_cell_level(uv * cell.zw, %d.0);\n",
                     texture->width, texture->height, grid[0], grid[1], last_level);
    limn_map map = *binding->map;
    for (int axis = 0; axis < 2; axis++)
        if (map.wrap[axis] == LIMN_WRAP_AUTO && needs_clamp(composer, binding))
            map.wrap[axis] = LIMN_CLAMP;
    print_adjustments(composer, &map, size, true);
    const char *fine = linear_read(
        composer, binding, "limn_cell_place(uv, cell, sheet, floor(level))", "floor(level)");
    const char *coarse = decoded_read(
        composer, binding, "limn_cell_place(uv, cell, sheet, ceil(level))", "ceil(level)");
    limn_text_printf(body,
                     "    vec4 fine = %s;\n    vec4 coarse = %s;\n"
                     "    return mix(fine, coarse, fract(level));\n",
                     fine, coarse);
}

static void print_whole(limn_composer *composer, const limn_binding *binding, bool lod) {
    const limn_texture *texture = binding->map->texture;
    print_adjustments(composer, binding->map, (int[]){texture->width, texture->height},
                      limn_has_flag(composer, "wraps"));
    limn_text_printf(composer->routine->body, "    return %suv%s);\n",
                     open_read(composer, binding, lod), lod ? ", level" : "");
}

/* A function that reads one sampler: a cell of it, or emulating its wrap and filter. */
static const char *reader(limn_composer *composer, const limn_binding *binding, bool cell,
                          bool lod) {
    const char *key = limn_format(composer, "fetch %d %s %d", composer->side, binding->name, lod);
    const limn_routine *routine = limn_table_get(&composer->printed, key);
    if (routine)
        return routine->name;
    routine = limn_begin_routine(
        composer, binding->member,
        limn_unique_name(composer, limn_format(composer, "fx_fetch_%s", binding->name)));
    if (cell)
        print_cell(composer, binding);
    else if (is_godot(composer))
        print_for_godot(composer, binding, lod);
    else
        print_whole(composer, binding, lod);
    limn_end_routine(composer, LIMN_VEC4,
                     cell  ? "vec2 uv, float index"
                     : lod ? "vec2 uv, float level"
                           : "vec2 uv");
    limn_remember(composer, &composer->printed, key, strlen(key), (void *)routine);
    return routine->name;
}

void limn_read_exported(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod) {
    if (limn_is_sprite_texture(composer->recipe->user, binding)) {
        limn_read_sprite(composer, out, binding, uv, cell, lod);
        return;
    }
    if (limn_is_game_map(composer->recipe->user, binding)) {
        limn_read_game_map(composer, out, binding, uv, cell, lod);
        return;
    }
    const limn_map *map = binding->map;
    if (!lod && (composer->side == LIMN_VERTEX_SIDE || (map && map->filter == LIMN_BILINEAR)))
        lod = "0.0";
    if (cell && map) {
        limn_text_printf(out, "%s(%s, %s%s)", reader(composer, binding, true, lod != NULL), uv,
                         cell, gamma_argument(composer, binding));
        return;
    }
    limn_text_add(out, linear_read(composer, binding, uv, lod));
}
