/* Drops what the base material sets and nothing reads, such as an unlit surface's roughness, so
 * that every exported parameter and texture has an effect. */
#include "export/exporter.h"

static const limn_name for_lighting[] = {LIMN_NAME_ROUGHNESS,   LIMN_NAME_METALLIC,
                                         LIMN_NAME_SPECULARITY, LIMN_NAME_AMBIENT_SCALE,
                                         LIMN_NAME_SHEEN,       LIMN_NAME_SHEEN_ROUGHNESS};

static bool is_used_by_an_effect(const limn_piece *piece, limn_name name) {
    for (size_t member = 1; member < piece->member_count; member++)
        for (const limn_function *f = piece->members[member].program->functions; f; f = f->next)
            for (int i = 0; i < f->arg_count; i++)
                if (f->args[i]->standard == (int)name)
                    return true;
    return false;
}

static void drop_writes(limn_stmt **link, limn_name name) {
    while (*link) {
        limn_stmt *stmt = *link;
        drop_writes(&stmt->body, name);
        drop_writes(&stmt->otherwise, name);
        const limn_variable *set = stmt->target ? limn_root_variable(stmt->target) : NULL;
        if (set && set->storage == LIMN_ARGUMENT && set->standard == (int)name)
            *link = stmt->next;
        else
            link = &stmt->next;
    }
}

static void drop(const limn_piece *piece, limn_function *base, limn_name name) {
    if (!is_used_by_an_effect(piece, name))
        drop_writes(&base->body, name);
}

void limn_drop_unseen(limn_piece *piece) {
    /* The piece's programs are its own. */
    limn_function *base = (limn_function *)piece->members[0].program->stages[LIMN_STAGE_SURFACE];
    const limn_look *look = &piece->look;
    const bool is_opaque = look->blend == LIMN_BLEND_OPAQUE;
    if (is_opaque && !piece->copy) /* a game's own material may blend */
        drop(piece, base, LIMN_NAME_ALPHA);
    /* A blended surface's shadow is cut out too. */
    if (is_opaque || (look->blend != LIMN_BLEND_CUTOUT && look->shadows != LIMN_ON))
        drop(piece, base, LIMN_NAME_ALPHA_CUTOFF);
    for (size_t i = 0; look->unlit == LIMN_ON && i < LIMN_COUNT(for_lighting); i++)
        drop(piece, base, for_lighting[i]);
    base->written = 0;
    limn_prune(base);
}
