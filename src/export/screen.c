/* Composes a screen effect: a shader for each of its passes, and one for its end. */
#include <string.h>

#include "export/exporter.h"

static bool is_picture(const limn_function *function) {
    return function->stage == LIMN_STAGE_PASS || function->stage == LIMN_STAGE_SCREEN;
}

/* Sets the parts that say what a pass is called and how large it is, and returns its files' stem.
 */
static const char *describe_pass(limn_exporter *exporter, const limn_function *function) {
    const limn_piece *piece = &exporter->piece;
    const bool is_pass = function->stage == LIMN_STAGE_PASS;
    const limn_extent *extent = &function->extent;
    const char *stem =
        is_pass ? limn_export_name(
                      exporter, limn_export_format(exporter, "%s_%s", piece->name, function->name))
                : piece->name;
    const char *sampler = "";
    for (const limn_uniform *uniform = piece->uniforms; uniform; uniform = uniform->next)
        if (uniform->is_pass && strcmp(uniform->help, function->name) == 0)
            sampler = uniform->name;
    limn_export_set_part(exporter, "pass_stem", stem);
    limn_export_set_part(exporter, "pass_sampler", sampler);
    limn_export_set_part(exporter, "pass_size",
                         extent->rows ? limn_export_format(exporter, "{\"rows\": %d}", extent->rows)
                         : extent->width
                             ? limn_export_format(exporter, "{\"width\": %d, \"height\": %d}",
                                                  extent->width, extent->height)
                             : limn_export_format(exporter, "{\"divisor\": %d}",
                                                  extent->divisor ? extent->divisor : 1));
    return stem;
}

void limn_export_screen(limn_exporter *exporter, limn_layer *layer) {
    const limn_piece *piece = &exporter->piece;
    const limn_layout *layout = exporter->backend->screen;
    if (!layout)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s cannot take '%s': it has no place for an effect on the whole picture",
                    exporter->backend->engine.name, layer->effect->name);
    limn_export_begin_piece(exporter, layer->effect->name, &layer, 1, layout);
    exporter->piece.flags = limn_export_format(exporter, "%s picture", piece->flags);
    const limn_program *program = piece->members[0].program;
    const limn_function *last = program->stages[LIMN_STAGE_SCREEN];
    if (!last) {
        limn_warn(exporter->desc->log, "'%s' does nothing as it is set, so it is not exported",
                  layer->effect->name);
        limn_export_end_piece(exporter);
        return;
    }
    for (const limn_function *function = program->functions; function; function = function->next)
        if (is_picture(function))
            limn_export_survey(exporter, function);
    exporter->backend->describe(exporter);
    for (const limn_function *function = program->functions; function; function = function->next)
        if (function->stage == LIMN_STAGE_PASS)
            limn_export_write_files(exporter, layout->passes, describe_pass(exporter, function),
                                    function);
    limn_export_write_files(exporter, layout->passes, describe_pass(exporter, last), last);
    limn_export_write_files(exporter, layout->files, piece->name, last);
    limn_export_end_piece(exporter);
}
