/* What the shaders take from outside: named uniforms, samplers, and packed slots. */
#include <string.h>

#include "compose/composer.h"

static void read_grid(const limn_member *cutter, int grid[2]) {
    const limn_effect *effect = cutter->layer->effect;
    for (size_t i = 0; i < effect->param_count; i++)
        for (int axis = 0; axis < 2 && effect->params[i].grid; axis++)
            grid[axis] = (int)cutter->layer->values[i][axis];
}

void limn_albedo_size(const limn_member *members, size_t count, double size[2]) {
    enum { WITHOUT_TEXTURE = 256 };
    const limn_layer *base = members[0].layer;
    const limn_texture *texture = base->maps[limn_albedo_map_index(base)].texture;
    size[0] = texture && texture->width > 0 ? texture->width : WITHOUT_TEXTURE;
    size[1] = texture && texture->height > 0 ? texture->height : WITHOUT_TEXTURE;
    for (size_t i = 0; texture && i < count; i++) {
        const limn_layer *layer = members[i].layer;
        int grid[2] = {1, 1};
        if (layer->effect->cuts_lookups && layer->channels >> LIMN_CHANNEL_ALBEDO & 1)
            read_grid(&members[i], grid);
        size[0] /= grid[0];
        size[1] /= grid[1];
    }
}

bool limn_stays_in_cell(const limn_composition *composition, const limn_binding *binding,
                        bool mesh_tiles) {
    if (!binding->grid[0] || binding->param->channel == LIMN_CHANNEL_NONE)
        return false;
    const bool is_moved = limn_composition_has(composition, "has.warp") ||
                          limn_composition_has(composition, "writes.uv");
    return !mesh_tiles && !binding->map->transformed && !is_moved;
}

const limn_binding *limn_bind(limn_composer *composer, size_t member, const limn_variable *variable,
                              const limn_member *cutter) {
    const limn_member *source = &composer->recipe->members[member];
    const limn_param *param =
        variable->storage == LIMN_PARAM ? &source->layer->effect->params[variable->index] : NULL;
    limn_binding wanted = {NULL, member, param, .pass = param ? -1 : variable->index};
    if (cutter)
        read_grid(cutter, wanted.grid);
    limn_binding **link = &composer->result->bindings;
    while (*link &&
           ((*link)->member != member || (*link)->param != param || (*link)->pass != wanted.pass ||
            memcmp((*link)->grid, wanted.grid, sizeof wanted.grid) != 0))
        link = &(*link)->next;
    if (!*link) {
        wanted.name =
            limn_global_name(composer, member, param ? param->name : variable->name, false);
        /* A texture that is also read in other cells has a binding for each grid. */
        for (const limn_binding *other = composer->result->bindings; other; other = other->next)
            if (other->name == wanted.name)
                wanted.name = limn_unique_name(composer, wanted.name);
        wanted.map =
            param && param->type == LIMN_SAMPLER ? &source->compiled->maps[variable->index] : NULL;
        *link = limn_make(&composer->make, 1, sizeof **link);
        **link = wanted;
    }
    (*link)->in_vertex |= composer->side == LIMN_VERTEX_SIDE;
    return *link;
}

/* Finds room for a value that does not straddle two vectors. */
static int pack(limn_composer *composer, limn_type type) {
    const int size = limn_is_matrix(type) ? 4 * limn_matrix_side(type) : limn_type_size(type);
    int spare = size;
    while (spare < 4 && !composer->free_floats[spare])
        spare++;
    int offset = 4 * composer->result->vector_count;
    if (spare < 4) {
        offset = composer->free_floats[spare];
        composer->free_floats[spare] = 0;
    } else {
        composer->result->vector_count += (size + 3) / 4;
    }
    if ((offset + size) % 4 != 0)
        composer->free_floats[4 - (offset + size) % 4] = offset + size;
    return offset;
}

void limn_print_slot(limn_composer *composer, limn_text *out, const limn_expr *slot) {
    const size_t member = composer->routine->member;
    limn_packed *packed = composer->result->packed;
    while (packed && (packed->member != member || packed->slot != slot->code))
        packed = packed->next;
    if (!packed) {
        packed = limn_make(&composer->make, 1, sizeof *packed);
        *packed = (limn_packed){member, slot->code, pack(composer, slot->type), slot->type,
                                composer->result->packed};
        composer->result->packed = packed;
    }
    const bool matrix = limn_is_matrix(slot->type), converts = matrix || slot->type < LIMN_FLOAT;
    const int columns = matrix ? limn_matrix_side(slot->type) : 1;
    const char *letters = &"xyzw"[packed->offset % 4];
    if (converts)
        limn_text_printf(out, "%s(", limn_type_name(slot->type));
    for (int i = 0; i < columns; i++) {
        const char *vector = limn_format(composer, "limn_values[%d]", packed->offset / 4 + i);
        limn_text_printf(out, "%s%s.%.*s", i ? ", " : "", limn_uniform_vector(composer, vector),
                         limn_type_size(slot->type) / columns, letters);
    }
    limn_text_add(out, converts ? ")" : "");
}

void limn_declare_bindings(limn_composer *composer) {
    limn_text *out = limn_part(composer, "uniforms");
    if (composer->result->vector_count > 0)
        limn_text_printf(out, "uniform vec4 limn_values[%d];\n", composer->result->vector_count);
    for (const limn_binding *binding = composer->result->bindings; binding; binding = binding->next)
        composer->recipe->dialect->declare_binding(composer, out, binding);
}
