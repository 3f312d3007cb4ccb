/* A piece's uniforms: the effects' parameters, with their values and textures. */
#include <string.h>

#include "compose/comment.h"
#include "export/exporter.h"

limn_uniform *limn_export_uniform(limn_exporter *exporter, const limn_uniform *uniform) {
    limn_uniform **link = &exporter->piece.uniforms, **after_group = NULL;
    for (; *link; link = &(*link)->next) {
        if (strcmp((*link)->name, uniform->name) == 0)
            return NULL;
        after_group = (*link)->group == uniform->group ? &(*link)->next : after_group;
    }
    link = after_group ? after_group : link;
    limn_uniform *added = limn_make(&exporter->make, 1, sizeof *added);
    *added = *uniform;
    added->name = limn_export_format(exporter, "%s", uniform->name);
    added->next = *link;
    return *link = added;
}

static const char *pass_name(const limn_effect *effect, int pass) {
    const limn_function *function = effect->functions;
    while (function->stage != LIMN_STAGE_PASS || pass-- > 0)
        function = function->next;
    return function->name;
}

static void start_below_zero(limn_exporter *exporter, limn_uniform *uniform) {
    limn_param *widened = limn_make(&exporter->make, 1, sizeof *widened);
    *widened = *uniform->param;
    widened->min = uniform->value[0] = -1;
    uniform->param = widened;
    uniform->help =
        limn_export_format(exporter, "%s Below 0 it counts as not given.", uniform->help);
}

static void add_binding(limn_exporter *exporter, const limn_binding *binding) {
    if (limn_is_sprite_texture(exporter, binding) || limn_is_game_map(exporter, binding))
        return;
    const limn_layer *layer = exporter->piece.members[binding->member].layer;
    const limn_param *param = binding->param;
    limn_uniform *uniform = limn_export_uniform(
        exporter,
        &(limn_uniform){.name = binding->name,
                        .help = param ? param->help : pass_name(layer->effect, binding->pass),
                        .type = param ? param->type : LIMN_SAMPLER,
                        .param = param,
                        .group = layer->effect->name,
                        .layer = layer,
                        .is_pass = !param,
                        .map = binding->map});
    if (!uniform || !param)
        return;
    memcpy(uniform->value, limn_layer_value(layer, param), sizeof uniform->value);
    const limn_track *track = layer->tracks[limn_param_index(layer, param)];
    if (track) {
        limn_track_sample(track, 0, 0, uniform->value);
        limn_warn(exporter->desc->log, "%s: %s is animated, and is exported as it is at time 0",
                  exporter->piece.title, uniform->name);
    }
    if (limn_plays_by_itself(layer, param))
        start_below_zero(exporter, uniform);
    if (uniform->map)
        limn_export_texture(exporter, uniform, binding);
}

/* In the order of the stack, and within an effect in the order of its file. */
void limn_export_gather(limn_exporter *exporter) {
    const limn_piece *piece = &exporter->piece;
    for (size_t member = 0; member < piece->member_count; member++) {
        const limn_effect *effect = piece->members[member].layer->effect;
        for (size_t i = 0; i <= effect->param_count; i++)
            for (const limn_binding *b = exporter->composition.bindings; b; b = b->next)
                if (b->member == member &&
                    b->param == (i < effect->param_count ? &effect->params[i] : NULL))
                    add_binding(exporter, b);
    }
    limn_export_gather_inputs(exporter);
}

const char *limn_export_help(limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_param *param = uniform->param;
    limn_text *raw = limn_export_text(exporter), *safe = limn_export_text(exporter);
    limn_text_printf(raw, uniform->is_pass ? "What %s drew." : "%s", uniform->help);
    if (param && param->color && param->type != LIMN_SAMPLER && !limn_godot_picks(exporter, param))
        limn_text_add(raw, " Linear colour.");
    for (int i = 0; param && param->choices && param->choices[i]; i++)
        limn_text_printf(raw, "%s %d is %s", i ? "," : "", i, param->choices[i]);
    if (param && param->ranged && !param->choices)
        limn_text_printf(raw, " From %s to %s%s%s.", limn_number(param->min).text,
                         limn_number(param->max).text, *param->unit ? " " : "", param->unit);
    limn_print_safely(exporter->backend->dialect, safe, limn_text_string(raw), raw->length);
    return limn_text_string(safe);
}

void limn_export_declare(limn_exporter *exporter) {
    limn_text *out = limn_export_part(exporter, "parameters");
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next)
        limn_text_printf(out, "uniform %s %s; // %s\n", limn_type_name(u->type), u->name,
                         limn_export_help(exporter, u));
}
