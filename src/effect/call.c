/* Which function a call means, and what the caller takes on by making it. */
#include <stdio.h>

#include "base/text.h"
#include "effect/parser.h"

enum { DEEPEST_CALLS = 16 };

static limn_type letter_type(char letter, limn_type generic) {
    if (letter >= '2' && letter <= '4')
        return limn_vector_of(letter - '0');
    return letter == 'G'                    ? generic
           : letter == 'F' || letter == 'P' ? LIMN_FLOAT
           : letter == 'B'                  ? LIMN_BOOL
                                            : LIMN_SAMPLER;
}

/* The result's type, or void if the arguments do not fit. */
static limn_type match_builtin(const limn_builtin *row, const limn_expr *const *args, int count) {
    const char *letters = row->signature + 1, *first_generic = strchr(letters, 'G');
    if ((int)strlen(letters) != count)
        return LIMN_VOID;
    const limn_type generic = first_generic ? args[first_generic - letters]->type : LIMN_FLOAT;
    if (generic != LIMN_FLOAT && !limn_is_vector(generic))
        return LIMN_VOID;
    for (int i = 0; i < count; i++) {
        if (args[i]->variable && args[i]->variable->is_stand_in && strchr("UP", letters[i]))
            continue;
        const bool is_param = args[i]->variable && args[i]->variable->storage == LIMN_PARAM;
        if (!is_param && strchr("UP", letters[i]))
            return LIMN_VOID;
        if (letters[i] != 'U' && args[i]->type != letter_type(letters[i], generic))
            return LIMN_VOID;
    }
    return letter_type(row->signature[0], generic);
}

static void note_builtin(limn_parser *parser, const limn_expr *call) {
    const limn_builtin_kind kind = call->builtin->kind;
    limn_function *function = parser->function;
    if (kind == LIMN_MATHS)
        return;
    if (!function)
        limn_refuse_here(parser, "%s() cannot give a default value", call->builtin->name);
    if ((kind == LIMN_NEXT || kind == LIMN_NEXT_CELL) && function->stage != LIMN_STAGE_LOOKUP)
        limn_refuse_here(parser, "this form of %s() belongs in `lookup` itself",
                         call->builtin->name);
    const limn_variable *subject = call->count > 0 ? call->args[0]->variable : NULL;
    const bool of_pass = subject && subject->storage == LIMN_PASS;
    if (of_pass && kind != LIMN_TEXTURE && kind != LIMN_TEXTURE_LOD)
        limn_refuse_here(parser, "a pass is read with texture()");
    if (kind >= LIMN_TEXTURE && kind <= LIMN_TEXTURE_CELL && subject && !of_pass)
        function->samplers |= (uint64_t)1 << subject->index;
    if (kind == LIMN_GIVEN && subject)
        parser->effect->params[subject->index].optional = true;
    function->keeps_time |= kind >= LIMN_PHASE && kind <= LIMN_CYCLES;
    parser->effect->uses_cells |= kind == LIMN_NEXT_CELL || kind == LIMN_TEXTURE_CELL;
    parser->effect->cuts_lookups |= kind == LIMN_NEXT_CELL;
    parser->effect->reads_scene_color |= strcmp(call->builtin->name, "limn_scene_color") == 0;
    parser->effect->reads_visibility |= strcmp(call->builtin->name, "limn_scene_visibility") == 0;
    const char *const depth_readers[] = {"limn_scene_depth", "limn_nearest_depth",
                                         "limn_scene_position"};
    for (size_t i = 0; i < LIMN_COUNT(depth_readers); i++)
        parser->effect->seeks_depth |= strcmp(call->builtin->name, depth_readers[i]) == 0;
    const unsigned stages =
        of_pass ? LIMN_STAGE_BIT(PASS) | LIMN_STAGE_BIT(SCREEN) : call->builtin->stages;
    for (int stage = 0; stage < LIMN_STAGE_COUNT; stage++)
        if (!(stages >> stage & 1) && !function->barred[stage])
            function->barred[stage] = call;
}

static _Noreturn void refuse_arguments(limn_parser *parser, const char *name,
                                       const limn_expr *const *args, int count,
                                       const limn_builtin *builtin) {
    char list[LIMN_MAX_ARGS * 12] = "";
    const char *advice = "";
    for (int i = 0; i < count; i++) {
        snprintf(list + strlen(list), 12, "%s%s", i ? ", " : "", limn_type_name(args[i]->type));
        if (builtin && args[i]->type == LIMN_INT)
            advice = " (it works on floats: write float(n))";
    }
    if (builtin && builtin->kind == LIMN_TEXTURE && count == 3)
        advice = " (leave the bias out, or use textureLod)";
    limn_refuse_here(parser, "%s() does not take (%s)%s", name, list, advice);
}

const limn_expr *limn_call_builtin(limn_parser *parser, const limn_builtin *first,
                                   const limn_expr *const *args, int count) {
    for (const limn_builtin *row = first; row->name && strcmp(row->name, first->name) == 0; row++) {
        const limn_type type = match_builtin(row, args, count);
        if (type == LIMN_VOID)
            continue;
        limn_expr *call = limn_make_expr(&parser->make, LIMN_BUILTIN, type, args, count);
        call->builtin = row;
        if (row->kind != LIMN_MATHS)
            call->pace = LIMN_VARYING;
        note_builtin(parser, call);
        return call;
    }
    refuse_arguments(parser, first->name, args, count, first);
}

/* How many whole numbers must stand for floats to fit the function; -1 if nothing would. */
static int count_promotions(limn_parser *parser, const limn_function *function,
                            const limn_expr *const *args, int count) {
    int promotions = count == function->arg_count - function->carried_count ? 0 : -1;
    for (int i = 0; promotions >= 0 && i < count; i++) {
        const limn_type wanted = function->args[i]->type;
        if (args[i]->type != wanted)
            promotions =
                limn_promote(parser, args[i], wanted)->type == wanted ? promotions + 1 : -1;
    }
    return promotions;
}

/* The effect's own function of that name that fits best. If none does, it is the only one of that
 * name, whose arguments then get messages of their own; or NULL. */
static const limn_function *choose_overload(limn_parser *parser, const char *name,
                                            const limn_expr *const *args, int count) {
    const limn_function *first = limn_find_function(parser->effect->functions, name), *best = NULL;
    int fewest = LIMN_MAX_ARGS + 1, forms = 0;
    bool is_tie = false;
    for (const limn_function *form = first; form; form = limn_find_function(form->next, name)) {
        if (form->is_unusable)
            limn_abandon(&parser->make);
        const int promotions = count_promotions(parser, form, args, count);
        forms++;
        if (promotions < 0 || promotions > fewest)
            continue;
        is_tie = promotions == fewest;
        fewest = promotions;
        best = is_tie ? best : form;
    }
    if (is_tie && fewest > 0)
        limn_refuse_here(parser, "more than one %s() fits; write floats with a point, as 2.0",
                         name);
    if (best || limn_find_builtin(name))
        return best;
    if (forms > 1)
        refuse_arguments(parser, name, args, count, NULL);
    return first;
}

static _Noreturn void refuse_unknown(limn_parser *parser, const char *name) {
    if (parser->function && strcmp(parser->function->name, name) == 0)
        limn_refuse_here(parser, "'%s' cannot call itself; use a loop", name);
    if (limn_is_defined_after(parser->token, name))
        limn_refuse_here(parser, "'%s' is defined further down; move it above its first use", name);
    limn_nearest nearest = {.wrong = name};
    for (const limn_function *known = parser->effect->functions; known; known = known->next)
        limn_nearest_offer(&nearest, known->name);
    for (const limn_builtin *row = limn_builtins; row->name; row++)
        if (row->stages)
            limn_nearest_offer(&nearest, row->name);
    limn_refuse_here(parser, "unknown function '%s'%s", name, limn_nearest_hint(&nearest));
}

static const limn_function *find_shared(limn_parser *parser, const char *name) {
    limn_error reason = {0};
    const limn_function *callee = limn_starts_with(name, "limn_")
                                      ? limn_library_function(parser->library, name, &reason)
                                      : NULL;
    if (*reason.message)
        limn_stop(&parser->make, (limn_place){0}, reason.message);
    if (!callee)
        refuse_unknown(parser, name);
    return callee;
}

const limn_expr *limn_check_call(limn_parser *parser, const char *name, const limn_expr **args,
                                 int count) {
    const limn_function *callee = choose_overload(parser, name, args, count);
    const limn_builtin *builtin = callee ? NULL : limn_find_builtin(name);
    for (int i = 0; builtin && i < count; i++)
        args[i] = limn_promote(parser, args[i], LIMN_FLOAT);
    if (builtin)
        return limn_call_builtin(parser, builtin, args, count);
    callee = callee ? callee : find_shared(parser, name);
    if (callee->stage >= 0)
        limn_refuse_here(parser, "'%s' is a stage, which only limn calls", name);
    const int wanted = callee->arg_count - callee->carried_count;
    if (count != wanted)
        limn_refuse_here(parser, "%s() takes %d arguments, not %d", name, wanted, count);
    for (int i = 0; i < count; i++) {
        char what[160];
        snprintf(what, sizeof what, "'%s' of %s()", callee->args[i]->name, name);
        args[i] = limn_promote(parser, args[i], callee->args[i]->type);
        limn_check_type(parser, args[i], callee->args[i]->type, what);
        if (callee->args[i]->is_out)
            limn_check_writable(parser, args[i]);
    }
    for (; count < callee->arg_count; count++) {
        args[count] =
            limn_make_variable(&parser->make, limn_carry(parser, callee->args[count]->global));
        if (callee->args[count]->is_out)
            limn_check_writable(parser, args[count]);
    }
    return limn_make_call(parser, callee, args, count);
}

const limn_expr *limn_make_call(limn_parser *parser, const limn_function *callee,
                                const limn_expr *const *args, int count) {
    limn_function *caller = parser->function;
    if (!caller)
        limn_refuse_here(parser, "%s() cannot give a default value", callee->name);
    if (callee->depth >= DEEPEST_CALLS)
        limn_refuse_here(parser, "calls are nested over %d deep", DEEPEST_CALLS);
    caller->depth = callee->depth >= caller->depth ? callee->depth + 1 : caller->depth;
    for (limn_function *own = parser->effect->functions; own; own = own->next)
        own->called |= own == callee;
    caller->keeps_time |= callee->keeps_time;
    caller->params |= callee->params;
    caller->samplers |= callee->samplers;
    for (int stage = 0; stage < LIMN_STAGE_COUNT; stage++)
        caller->barred[stage] =
            caller->barred[stage] ? caller->barred[stage] : callee->barred[stage];
    limn_expr *call = limn_make_expr(&parser->make, LIMN_CALL, callee->type, args, count);
    call->function = callee;
    call->pace = LIMN_VARYING;
    return call;
}
