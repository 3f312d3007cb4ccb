/* A material's hulls: its back faces, drawn again by further shaders that have the same uniforms.
 * The material names the first hull, and each hull the next. */
#include <string.h>

#include "export/exporter.h"

/* Changes between the mesh's programs and look, and a hull's. They share all other flags. */
static void swap(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    for (size_t i = 0; i < piece->member_count; i++) {
        const limn_program *other = piece->hulls.programs[i];
        piece->hulls.programs[i] = piece->members[i].program;
        piece->members[i].program = other;
    }
    const char *look = piece->hulls.other_look;
    piece->flags =
        limn_export_format(exporter, "%s%s", look, piece->flags + strlen(piece->hulls.look));
    piece->hulls.other_look = piece->hulls.look;
    piece->hulls.look = look;
    const limn_look worn = piece->look;
    piece->look = piece->hulls.unworn;
    piece->hulls.unworn = worn;
}

/* Makes the piece one of its hulls, until the next swap. */
static void become(limn_exporter *exporter, size_t hull) {
    limn_piece *piece = &exporter->piece;
    const bool has_next = hull + 1 < piece->hulls.count;
    for (size_t i = 0; i < piece->member_count; i++) {
        const bool is_anothers = piece->hulls.is_cause[i] && i != piece->hulls.causes[hull];
        limn_program_release((limn_program *)piece->hulls.programs[i]);
        piece->hulls.programs[i] =
            limn_layer_portable((limn_layer *)piece->members[i].layer,
                                is_anothers ? LIMN_AS_MESH : LIMN_AS_HULL, exporter->make.error);
        limn_export_require(exporter, piece->hulls.programs[i] != NULL);
    }
    piece->hulls.other_look =
        limn_export_format(exporter, "%s hull%s", piece->hulls.flags, has_next ? " has_hull" : "");
    swap(exporter);
    limn_drop_unseen(piece);
}

static void find_causes(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    const size_t limit = piece->layout->hull_limit;
    for (size_t i = 0; piece->look.sprite != LIMN_ON && i < piece->member_count; i++) {
        limn_layer *layer = (limn_layer *)piece->members[i].layer;
        limn_export_require(
            exporter, limn_layer_adds_hull(layer, &piece->hulls.is_cause[i], exporter->make.error));
        if (!piece->hulls.is_cause[i])
            continue;
        if (piece->layout->hull && (!limit || piece->hulls.count < limit))
            piece->hulls.causes[piece->hulls.count++] = i;
        else
            limn_warn(exporter->desc->log,
                      "%s: %s takes only part of '%s': it does not draw a mesh's back faces %s",
                      piece->title, exporter->backend->engine.name, layer->effect->name,
                      limit ? "so many times" : "again");
    }
}

static void name_hulls(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    const char *wanted = limn_export_format(exporter, "%s_hull", piece->name),
               **names = piece->hulls.names;
    for (size_t i = 0; i < piece->hulls.count; i++)
        names[i] = limn_export_name(exporter, wanted);
    limn_text *list = limn_export_part(exporter, "hull_names"); /* in the order of drawing */
    for (size_t i = piece->hulls.count; i-- > 0;)
        limn_text_printf(list, "`%s`%s", names[i], i ? ", then " : "");
    limn_export_set_part(exporter, "hull_name", names[0]);
    limn_export_set_part(exporter, "last_hull_name", names[piece->hulls.count - 1]);
}

void limn_export_survey_hulls(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    find_causes(exporter);
    if (!piece->hulls.count)
        return;
    name_hulls(exporter);
    limn_export_flag(exporter, piece->hulls.count > 1 ? "has_hull has_hulls" : "has_hull");
    piece->hulls.look = piece->flags;
    const limn_look look = piece->look;
    piece->look.unlit = LIMN_ON;
    piece->look.double_sided = piece->look.shadows = LIMN_OFF;
    piece->hulls.flags = limn_export_look_flags(exporter);
    piece->hulls.unworn = piece->look;
    piece->look = look;
    for (size_t i = 0; i < piece->hulls.count; i++) {
        become(exporter, i);
        limn_export_survey(exporter, NULL);
        swap(exporter);
    }
}

void limn_export_write_hulls(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    for (size_t i = 0; i < piece->hulls.count; i++) {
        become(exporter, i);
        limn_export_set_part(exporter, "name", piece->hulls.names[i]);
        limn_export_set_part(exporter, "hull_number", limn_export_format(exporter, "%zu", i + 1));
        limn_export_set_part(exporter, "light_function", "");
        if (i + 1 < piece->hulls.count)
            limn_export_set_part(exporter, "hull_name", piece->hulls.names[i + 1]);
        limn_export_write_files(exporter, piece->layout->hull, piece->hulls.names[i], NULL);
        swap(exporter);
    }
}
