#include "compose/stack.h"

#include <stdio.h>
#include <string.h>

static const char *const side_names[] = {"vertex", "pixel"};

/* An effect is named after its file, which may be called anything. */
static const char *identifier(limn_composer *composer, const char *name) {
    char word[40];
    size_t length = 0;
    for (const char *c = name; *c && length < sizeof word - 1; c++) {
        const bool letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z');
        if (letter || (length > 0 && *c >= '0' && *c <= '9'))
            word[length++] = *c;
        else if (length > 0 && word[length - 1] != '_')
            word[length++] = '_';
    }
    word[length - (length > 0 && word[length - 1] == '_')] = '\0';
    const char *start = limn_format(composer, "%s_", word);
    const bool usable = *word && !limn_starts_with(start, "gl_") &&
                        !limn_starts_with(start, "webgl_") && !limn_starts_with(word, "limn");
    return limn_format(composer, "%s%s", usable ? "" : "effect", word);
}

static bool flagged(const limn_composer *composer, const char *group, const char *name) {
    char flag[256];
    const size_t length = strlen(group);
    memcpy(flag, group, length + 1);
    flag[length] = '.';
    memcpy(flag + length + 1, name, strlen(name) + 1);
    return limn_table_get(&composer->result->flags, flag) != NULL;
}

static void call(limn_composer *composer, size_t member, const limn_function *function,
                 const char *part) {
    const limn_routine *routine = limn_print_function(composer, member, function, (limn_link){0});
    limn_text *out = limn_part(composer, part);
    const char *condition = limn_condition_of(composer, member);
    if (condition)
        limn_text_printf(out, "if (%s) ", condition);
    limn_text_add(out, function->type == LIMN_VOID ? "" : "limn_result = ");
    limn_print_stage_call(composer, out, routine, NULL, NULL);
    limn_text_add(out, ";\n");
    limn_set_flag(composer,
                  limn_format(composer, "has.%s", limn_stage_name((limn_stage)function->stage)));
    for (int i = 0; i < function->arg_count; i++)
        if (function->written >> i & 1)
            limn_set_family_flag(composer, "writes", function->args[i]->name);
}

static const limn_function *stage_of(const limn_composer *composer, size_t member,
                                     limn_stage stage) {
    return composer->recipe->stages >> stage & 1
               ? composer->recipe->members[member].program->stages[stage]
               : NULL;
}

/* Over a game's own material, the template does more between the base and the effects. */
static const char *base_part(const limn_composer *composer) {
    return limn_has_flag(composer, "hosted") ? "base_calls" : "surface_calls";
}

static void call_all(limn_composer *composer, limn_stage stage) {
    const char *part = limn_format(composer, "%s_calls", limn_stage_name(stage));
    const char *first = stage == LIMN_STAGE_SURFACE ? base_part(composer) : part;
    for (size_t i = 0; i < composer->recipe->member_count; i++)
        if (stage_of(composer, i, stage))
            call(composer, i, stage_of(composer, i, stage), i == 0 ? first : part);
}

static void call_picture(limn_composer *composer) {
    const limn_recipe *recipe = composer->recipe;
    bool is_first = true;
    for (size_t i = 0; recipe->picture && i < recipe->member_count; i++) {
        if (limn_condition_of(composer, i))
            continue;
        call(composer, i,
             is_first ? recipe->picture : recipe->members[i].program->stages[LIMN_STAGE_SCREEN],
             "picture_calls");
        is_first = false;
    }
}

static bool writes_own(const limn_function *function, int own) {
    for (int i = 0; function && i < function->arg_count; i++)
        if (function->args[i]->own == own)
            return function->written >> i & 1;
    return false;
}

/* Gusts are summed in whichever shader reads the sums. */
static void call_gusts(limn_composer *composer) {
    const char *side = side_names[composer->side];
    for (size_t member = 0; member < composer->recipe->member_count; member++) {
        const limn_function *gust = stage_of(composer, member, LIMN_STAGE_GUST);
        bool wanted = false;
        for (int i = 0; gust && i < gust->arg_count; i++) {
            const limn_variable *argument = gust->args[i];
            const bool carried =
                composer->side == LIMN_PIXEL_SIDE &&
                writes_own(stage_of(composer, member, LIMN_STAGE_VERTEX), argument->own);
            wanted |= gust->written >> i & 1 && !carried &&
                      flagged(composer, side, limn_main_name(composer, member, argument));
        }
        if (!wanted)
            continue;
        call(composer, member, gust, limn_format(composer, "%s_gust_calls", side));
        limn_set_flag(composer, limn_format(composer, "has.%s_gust", side));
    }
}

static bool leaves_normal(const limn_function *vertex) {
    for (int i = 0; i < vertex->origin->arg_count; i++)
        if (vertex->origin->args[i]->standard == LIMN_NAME_NORMAL &&
            vertex->origin->args[i]->is_out)
            return false;
    return true;
}

static bool reads_normal(const limn_function *vertex) {
    for (int i = 0; i < vertex->arg_count; i++)
        if (vertex->args[i]->standard == LIMN_NAME_NORMAL)
            return true;
    return false;
}

/* Where the shade stages' result does not tell how much is hidden, the veils are run again alone.
 */
static void call_veils(limn_composer *composer) {
    if (!limn_has_flag(composer, "has.shade"))
        return;
    for (size_t i = 0; i < composer->recipe->member_count; i++) {
        const limn_function *shade = stage_of(composer, i, LIMN_STAGE_SHADE);
        if (shade && limn_repaints(shade->origin))
            limn_set_flag(composer, "repaints");
        else if (shade && limn_has_flag(composer, "visibility"))
            call(composer, i, shade, "veil_calls");
    }
}

static void describe_base(limn_composer *composer) {
    const limn_recipe *recipe = composer->recipe;
    if (recipe->picture || recipe->member_count == 0)
        return;
    /* An exported kit's stack starts with no material. */
    if (!limn_effect_find_param(recipe->members[0].layer->effect, "albedo_map", NULL))
        return;
    if (recipe->members[0].program->form == LIMN_AS_SPRITE)
        limn_set_flag(composer, "sprite");
    if (limn_writes(stage_of(composer, 0, LIMN_STAGE_SURFACE), LIMN_NAME_NORMAL))
        limn_set_flag(composer, "maps_normal");
    double size[2];
    limn_albedo_size(recipe->members, recipe->member_count, size);
    limn_text_add(limn_part(composer, "albedo_size"),
                  limn_expr_text(composer, limn_make_literal(&composer->make, LIMN_VEC2, size)));
    if (limn_has_flag(composer, "game.albedo")) /* whose stand-in has one texel */
        limn_text_add(limn_part(composer, "albedo_size"), " * limn_map_size");
}

void limn_compose_calls(limn_composer *composer) {
    const limn_recipe *recipe = composer->recipe;
    for (size_t i = 0; i < recipe->member_count; i++) {
        const char *name = identifier(composer, recipe->members[i].layer->effect->name);
        composer->prefixes[i] = limn_unique_name(composer, limn_format(composer, "@%s", name)) + 1;
        const limn_function *vertex = stage_of(composer, i, LIMN_STAGE_VERTEX);
        if (limn_writes(vertex, LIMN_NAME_WORLD_POSITION) && leaves_normal(vertex))
            limn_set_flag(composer, reads_normal(vertex) ? "follows_normal" : "derives_normal");
    }
    if (limn_has_flag(composer, "follows_normal"))
        limn_set_flag(composer, "derives_normal");
    limn_name_globals(composer);
    composer->side = LIMN_VERTEX_SIDE;
    if (recipe->particle_motion)
        limn_print_function(composer, 0, recipe->particle_motion, (limn_link){0});
    call_all(composer, LIMN_STAGE_VERTEX);
    call_gusts(composer);
    composer->side = LIMN_PIXEL_SIDE;
    call_picture(composer);
    call_all(composer, LIMN_STAGE_SURFACE);
    call_all(composer, LIMN_STAGE_LIGHT);
    call_all(composer, LIMN_STAGE_SHADE);
    call_veils(composer);
    call_gusts(composer);
    describe_base(composer);
}

static bool is_carried(const limn_composer *composer, const limn_name_row *row) {
    return row->source == LIMN_FROM_VERTEX && flagged(composer, "pixel", row->info.name) &&
           !flagged(composer, "own", row->info.name);
}

void limn_carry_needs(limn_composer *composer) {
    for (const limn_name_row *row = limn_names; row < limn_names + LIMN_NAME_COUNT; row++)
        if (is_carried(composer, row))
            limn_set_family_flag(composer, "vertex", row->info.name);
}

static void declare_local(limn_composer *composer, const char *name, limn_type type,
                          float initial) {
    const limn_expr *value =
        limn_make_literal(&composer->make, type, (double[4]){initial, initial, initial, initial});
    for (int side = 0; side < 2; side++)
        if (flagged(composer, side_names[side], name))
            limn_text_printf(limn_part(composer, side ? "pixel_locals" : "vertex_locals"),
                             "%s %s%s = %s;\n", limn_spell_type(composer, type),
                             composer->recipe->dialect->main_prefix, name,
                             limn_expr_text(composer, value));
}

/* `declaration` is the type, where the pixel shader has no such variable yet. */
static void carry(limn_composer *composer, const char *name, limn_type type,
                  const char *declaration, limn_text *reads) {
    const limn_dialect *dialect = composer->recipe->dialect;
    composer->result->varying_count++;
    composer->result->varying_floats += limn_type_size(type);
    dialect->declare_varying(composer, limn_part(composer, "varyings"), type, name);
    limn_text_printf(limn_part(composer, "varying_writes"), "%s%s = %s%s;\n", dialect->varying_out,
                     name, dialect->main_prefix, name);
    limn_text_printf(reads, "%s%s%s%s = %s%s;\n", declaration, *declaration ? " " : "",
                     dialect->main_prefix, name, dialect->varying_in, name);
}

void limn_declare_variables(limn_composer *composer) {
    for (const limn_name_row *row = limn_names; row < limn_names + LIMN_NAME_COUNT; row++) {
        if (row->source == LIMN_FROM_EFFECTS && !flagged(composer, "own", row->info.name))
            declare_local(composer, row->info.name, row->info.type, row->initial);
        if (is_carried(composer, row))
            carry(composer, row->info.name, row->info.type,
                  limn_spell_type(composer, row->info.type), limn_part(composer, "varying_reads"));
    }
    /* What a vertex stage wrote already holds its gusts, so it is read after the pixel's own. */
    const char *part = base_part(composer);
    limn_text *surface = limn_part(composer, part), *first = limn_new_text(composer);
    for (size_t member = 0; member < composer->recipe->member_count; member++) {
        const limn_effect *effect = composer->recipe->members[member].layer->effect;
        for (int own = 0; own < effect->own_count; own++) {
            const char *name = limn_main_name(composer, member, effect->own[own]);
            declare_local(composer, name, effect->own[own]->type, 0);
            if (flagged(composer, "pixel", name) &&
                writes_own(stage_of(composer, member, LIMN_STAGE_VERTEX), own))
                carry(composer, name, effect->own[own]->type, "", first);
        }
    }
    limn_text_add(first, limn_text_string(surface));
    limn_remember(composer, &composer->parts, part, strlen(part), first);
}
