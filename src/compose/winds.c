/* A change of wind, in an engine. Effects lay their waves along the wind and time them by its
 * speed, so turning it, however slowly, would sweep them across distant ground. Instead the old
 * wind's waves die away as the new one's grow: a stage that reads the wind runs for each, and the
 * results are mixed. It is a loop, so that its code is there once, and runs once in a steady wind.
 */
#include "compose/composer.h"

#define SHARE "limn_old_wind_share"

static const char *old_value(const limn_variable *argument) {
    if (argument->standard == LIMN_NAME_WIND)
        return "limn_unit(limn_old_wind.xyz) * limn_old_wind.w";
    return argument->standard == LIMN_NAME_WIND_DIRECTION ? "limn_unit(limn_old_wind.xyz)" : NULL;
}

bool limn_needs_both_winds(const limn_composer *composer, const limn_function *function) {
    for (int i = 0; function->stage >= 0 && i < function->arg_count; i++)
        if (old_value(function->args[i]))
            return limn_has_flag(composer, "turns_wind");
    return false;
}

/* The lines of the function, by where they go. */
typedef struct mixer {
    limn_text *before, *copies, *sums, *after;
} mixer;

static void add_sum(limn_composer *composer, const mixer *lines, limn_type type, const char *name) {
    const char *spelt = limn_spell_type(composer, type);
    limn_text_printf(lines->before, "    %s limn_sum_%s = %s(0.0);\n", spelt, name, spelt);
    limn_text_printf(lines->sums, "        limn_sum_%s += limn_own_%s * limn_share;\n", name, name);
}

/* Returns what the stage is given for an argument that it writes. */
static const char *mix_argument(limn_composer *composer, const mixer *lines,
                                const limn_variable *argument) {
    const char *name = limn_local_name(composer, argument);
    add_sum(composer, lines, argument->type, name);
    limn_text_printf(lines->copies, "        %s limn_own_%s = %s;\n",
                     limn_spell_type(composer, argument->type), name, name);
    limn_text_printf(lines->after, "    %s = limn_sum_%s;\n", name, name);
    if (argument->standard == LIMN_NAME_NORMAL)
        limn_text_printf(lines->after, "    %s = " SHARE " > 0.0 ? limn_unit(%s) : %s;\n", name,
                         name, name);
    return limn_format(composer, "limn_own_%s", name);
}

static const char *call_of(limn_composer *composer, const mixer *lines, const limn_routine *stage) {
    limn_text *call = limn_new_text(composer);
    limn_text_printf(call, "%s(", stage->name);
    for (int i = 0; i < stage->function->arg_count; i++) {
        const limn_variable *argument = stage->function->args[i];
        limn_text_add(call, i ? ", " : "");
        if (old_value(argument))
            limn_text_printf(call, "limn_old > 0 ? %s : ", old_value(argument));
        limn_text_add(call, stage->function->written >> i & 1
                                ? mix_argument(composer, lines, argument)
                                : limn_local_name(composer, argument));
    }
    limn_text_add(call, stage->link.binding && stage->link.binding->grid[0] ? ", limn_index" : "");
    limn_text_add(call, stage->link.has_level ? ", limn_level" : "");
    for (const limn_extra *extra = stage->extras; extra; extra = extra->next)
        limn_text_printf(call, ", limn_at_%s", extra->name);
    return limn_text_string(call);
}

limn_routine *limn_print_both_winds(limn_composer *composer, const limn_routine *stage,
                                    const char *signature) {
    const limn_type type = stage->function->type;
    limn_routine *routine = limn_begin_routine(
        composer, stage->member,
        limn_unique_name(composer, limn_format(composer, "%s_in_both_winds", stage->name)));
    routine->extras = stage->extras;
    const mixer lines = {routine->body, limn_new_text(composer), limn_new_text(composer),
                         limn_new_text(composer)};
    const char *call = call_of(composer, &lines, stage);
    if (type != LIMN_VOID) {
        add_sum(composer, &lines, type, "0");
        call = limn_format(composer, "%s limn_own_0 = %s", limn_spell_type(composer, type), call);
        limn_text_add(lines.after, "    return limn_sum_0;\n");
    }
    limn_text_printf(routine->body,
                     "    for (int limn_old = 0; limn_old <= int(ceil(" SHARE ")); limn_old++) {\n"
                     "        float limn_share = limn_old > 0 ? " SHARE " : 1.0 - " SHARE ";\n"
                     "%s        %s);\n%s    }\n%s",
                     limn_text_string(lines.copies), call, limn_text_string(lines.sums),
                     limn_text_string(lines.after));
    limn_end_routine(composer, type, signature);
    limn_set_flag(composer, "input.old_wind");
    limn_set_flag(composer, "input.old_wind_share");
    routine->function = stage->function;
    routine->link = stage->link;
    return routine;
}
