/* Copies an effect's tree with what is known put in. Each copied expression is a literal, or holds
 * for a frame, or varies; where a per-frame one meets a varying one, it becomes a slot. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/counted.h"
#include "effect/evaluate.h"
#include "effect/maker.h"
#include "effect/program.h"

enum { MOST_UNROLLED = 16, MOST_SLOTS = 4096, HIGHEST_COST = 2000000 };

typedef struct specialiser {
    limn_maker make;
    limn_program *program;
    const limn_setting *settings;
    bool hoist;
    int copies;
    limn_function *plain; /* the helpers already made with no arguments built in */
} specialiser;

/* One function being copied. */
typedef struct scope {
    specialiser *sp;
    limn_function *function;
    const limn_expr *known[LIMN_MAX_VARIABLES]; /* a literal or slot in place of a variable */
    bool is_lost[LIMN_MAX_VARIABLES];           /* its declaration has a mistake */
    double weight;                              /* how often the current statement runs */
} scope;

static const limn_expr *copy_expr(scope *in, const limn_expr *expr);
static limn_stmt *copy_list(scope *in, const limn_stmt *stmt);

static uint64_t hash_expr(uint64_t hash, const limn_expr *expr) {
    const uintptr_t fields[] = {expr->kind,
                                expr->type,
                                (uintptr_t)expr->count,
                                (uintptr_t)expr->code,
                                (uintptr_t)expr->variable,
                                (uintptr_t)expr->builtin,
                                (uintptr_t)expr->function};
    hash = limn_hash(hash, fields, sizeof fields);
    if (expr->value)
        hash =
            limn_hash(hash, expr->value, (size_t)limn_type_size(expr->type) * sizeof *expr->value);
    for (int i = 0; i < expr->count; i++)
        hash = hash_expr(hash, expr->args[i]);
    return hash;
}

static limn_expr *per_frame(specialiser *sp, limn_expr_kind kind, limn_type type, int code) {
    limn_expr *expr = limn_make_expr(&sp->make, kind, type, NULL, 0);
    expr->pace = LIMN_PER_FRAME;
    expr->code = code;
    return expr;
}

static void add_reads(limn_reads *reads, limn_reads more) {
    reads->params |= more.params;
    reads->peaks |= more.peaks;
    reads->names |= more.names;
    reads->clock |= more.clock;
}

static void note_reads(const limn_program *program, const limn_expr *expr, limn_reads *reads) {
    if (expr->kind == LIMN_FRAME_INPUT) {
        reads->names |= 1U << expr->code;
    } else if (expr->kind == LIMN_VARIABLE && expr->variable->storage == LIMN_PARAM) {
        reads->params |= (uint64_t)1 << expr->variable->index;
    } else if (expr->kind == LIMN_BUILTIN && expr->builtin->kind == LIMN_PEAK) {
        reads->peaks |= (uint64_t)1 << expr->code;
    } else if (expr->kind == LIMN_SLOT) {
        add_reads(reads, program->slots[expr->code].reads);
        reads->clock |= program->slots[expr->code].is_clock;
    } else if (expr->kind == LIMN_CALL) {
        add_reads(reads, expr->function->frame_reads);
    }
    for (int i = 0; i < expr->count; i++)
        note_reads(program, expr->args[i], reads);
}

static void note_list_reads(const limn_program *program, const limn_stmt *stmt, limn_reads *reads) {
    for (; stmt; stmt = stmt->next) {
        if (stmt->value)
            note_reads(program, stmt->value, reads);
        if (stmt->target)
            note_reads(program, stmt->target, reads);
        note_list_reads(program, stmt->body, reads);
        note_list_reads(program, stmt->otherwise, reads);
    }
}

static const limn_expr *add_slot(specialiser *sp, const limn_expr *expr, bool is_clock) {
    limn_program *program = sp->program;
    limn_slot slot = {expr, is_clock, program->clock_count, .hash = hash_expr(is_clock, expr)};
    note_reads(program, expr, &slot.reads);
    program->names |= slot.reads.names;
    size_t index = 0;
    while (index < program->slot_count && program->slots[index].hash != slot.hash)
        index++;
    program->clock_count += is_clock && index == program->slot_count;
    if (index == MOST_SLOTS ||
        (index == program->slot_count &&
         !LIMN_PUSH(program->slots, program->slot_count, program->slot_capacity, slot, NULL)))
        limn_stop(&sp->make, expr->place, "the effect works out too many values for each frame");
    return per_frame(sp, LIMN_SLOT, is_clock ? LIMN_VEC3 : expr->type, (int)index);
}

/* The form in which varying code can use an expression. */
static const limn_expr *settle(specialiser *sp, const limn_expr *expr) {
    return expr->pace == LIMN_PER_FRAME && expr->kind != LIMN_SLOT ? add_slot(sp, expr, false)
                                                                   : expr;
}

static const limn_expr *literal_of(specialiser *sp, limn_type type, const float *values) {
    return limn_make_literal(&sp->make, type,
                             (double[4]){values[0], values[1], values[2], values[3]});
}

/* A node like `model` over new arguments, folded if it can be. */
static const limn_expr *rebuild(specialiser *sp, const limn_expr *model, const limn_expr **args,
                                int count, limn_pace least) {
    sp->make.place = model->place;
    limn_expr *expr = limn_make_expr(&sp->make, model->kind, model->type, args, count);
    expr->code = model->code;
    expr->builtin = model->builtin;
    expr->function = model->function;
    expr->pace = least > expr->pace ? least : expr->pace;
    if (expr->pace == LIMN_CONSTANT) {
        limn_value value;
        limn_evaluate(&(limn_machine){0}, expr, &value);
        return limn_make_literal(&sp->make, expr->type, value.v);
    }
    for (int i = 0; i < count && expr->pace == LIMN_VARYING; i++)
        expr->args[i] = settle(sp, args[i]);
    return expr;
}

static const limn_expr *copy_variable(scope *in, const limn_expr *expr) {
    specialiser *sp = in->sp;
    const limn_variable *variable = expr->variable;
    if (variable->is_stand_in ||
        (variable->storage <= LIMN_ARGUMENT && in->is_lost[variable->index]))
        limn_abandon(&sp->make);
    if (variable->storage == LIMN_FIXED)
        return copy_expr(in, variable->initial);
    if (variable->storage <= LIMN_ARGUMENT)
        return in->known[variable->index] ? in->known[variable->index] : expr;
    if (variable->is_option && sp->settings[variable->index].is_open) {
        limn_expr *open = limn_make(&sp->make, 1, sizeof *open);
        *open = *expr;
        open->pace = LIMN_VARYING;
        return open;
    }
    if (variable->is_option)
        return literal_of(sp, variable->type, sp->settings[variable->index].value);
    const bool varies = variable->storage == LIMN_PARAM && sp->settings[variable->index].varies;
    const bool hoists = sp->hoist && !varies;
    in->function->pure &= hoists;
    if (!hoists || variable->type == LIMN_SAMPLER)
        return expr;
    limn_expr *uniform = per_frame(sp, LIMN_VARIABLE, variable->type, 0);
    uniform->variable = variable;
    return uniform;
}

/* A read of the sampler or uniform itself that needs no code, or NULL. */
static const limn_expr *fold_setting(specialiser *sp, const limn_expr *call) {
    const limn_builtin_kind kind = call->builtin->kind;
    if (kind < LIMN_TEXTURE || kind > LIMN_GIVEN || call->args[0]->variable->storage != LIMN_PARAM)
        return NULL;
    const limn_setting *setting = &sp->settings[call->args[0]->variable->index];
    if (kind == LIMN_GIVEN && setting->varies && !setting->given)
        return NULL;
    if (kind == LIMN_GIVEN && setting->may_be_given) {
        limn_expr *given = per_frame(sp, LIMN_BUILTIN, LIMN_BOOL, call->args[0]->variable->index);
        given->builtin = call->builtin;
        return given;
    }
    if (kind == LIMN_GIVEN)
        return limn_make_literal(&sp->make, LIMN_BOOL, &(double){setting->given});
    if (kind == LIMN_TEXTURE_SLOPE && !setting->size[0])
        return limn_make_literal(&sp->make, LIMN_VEC2, (double[2]){0});
    if (kind == LIMN_TEXTURE_SIZE)
        return limn_make_literal(&sp->make, LIMN_VEC2,
                                 (double[]){fmax(setting->size[0], 1), fmax(setting->size[1], 1)});
    return setting->size[0] ? NULL : literal_of(sp, LIMN_VEC4, setting->value);
}

/* Only a uniform in limn's own renderer can have keys. */
static const limn_expr *peak_of(specialiser *sp, const limn_expr *call, const limn_expr *param) {
    if (param->pace != LIMN_PER_FRAME)
        return param;
    limn_expr *peak = per_frame(sp, LIMN_BUILTIN, LIMN_FLOAT, param->variable->index);
    peak->builtin = call->builtin;
    return add_slot(sp, peak, false);
}

static const limn_expr *copy_builtin(scope *in, const limn_expr *call) {
    specialiser *sp = in->sp;
    const limn_builtin_kind kind = call->builtin->kind;
    const limn_expr *folded = fold_setting(sp, call), *args[3] = {0};
    if (folded)
        return folded;
    for (int i = 0; i < call->count; i++)
        args[i] = copy_expr(in, call->args[i]);
    if (kind == LIMN_PEAK && args[0])
        return peak_of(sp, call, args[0]);
    if (sp->hoist && kind >= LIMN_PHASE && kind <= LIMN_CYCLES && args[0]) {
        if (args[0]->pace == LIMN_VARYING)
            limn_refuse(&sp->make, call->place,
                        "the rate of %s() must hold for the whole frame: make it from parameters, "
                        "wind and constants, through variables that are set once",
                        call->builtin->name);
        return limn_make_swizzle(&sp->make, add_slot(sp, args[0], true), 1, (int)kind - LIMN_PHASE);
    }
    if (kind == LIMN_NEXT || kind == LIMN_NEXT_CELL)
        in->function->reads += (int)fmin(in->weight, LIMN_MAX_TURNS);
    in->function->pure &= kind == LIMN_MATHS;
    return rebuild(sp, call, args, call->count, kind == LIMN_MATHS ? LIMN_CONSTANT : LIMN_VARYING);
}

static _Noreturn void refuse_cost(specialiser *sp, const limn_function *function) {
    limn_error reason;
    limn_fail(&reason, "'%s' does too much work: over %d operations", function->name, HIGHEST_COST);
    limn_stop(&sp->make, function->place, reason.message);
}

/* `known` holds the value of each argument that is to be built in. */
static limn_function *copy_function(specialiser *sp, const limn_function *origin,
                                    const limn_expr *const *known) {
    limn_function *function = limn_make(&sp->make, 1, sizeof *function);
    *function = *origin;
    function->origin = origin;
    function->next = NULL;
    function->pure = true;
    function->arg_count = 0;
    scope in = {sp, function, .weight = 1};
    for (int i = 0; i < origin->arg_count; i++) {
        in.known[origin->args[i]->index] = known[i];
        if (!known[i])
            function->args[function->arg_count++] = origin->args[i];
    }
    function->body = copy_list(&in, origin->body);
    if (function->cost > HIGHEST_COST)
        refuse_cost(sp, origin);
    limn_prune(function);
    if (function->pure)
        note_list_reads(sp->program, function->body, &function->frame_reads);
    return function;
}

static const limn_function *plain_function(specialiser *sp, const limn_function *origin) {
    for (const limn_function *made = sp->plain; made; made = made->next)
        if (made->origin == origin)
            return made;
    limn_function *function = copy_function(sp, origin, (const limn_expr *[LIMN_MAX_ARGS]){0});
    function->next = sp->plain;
    sp->plain = function;
    return function;
}

static const limn_expr *copy_call(scope *in, const limn_expr *call) {
    specialiser *sp = in->sp;
    const limn_function *origin = call->function;
    const limn_expr *args[LIMN_MAX_ARGS], *known[LIMN_MAX_ARGS] = {0};
    bool worth_a_copy = sp->hoist && origin->keeps_time;
    for (int i = 0; i < call->count; i++) {
        args[i] = copy_expr(in, call->args[i]);
        worth_a_copy |= args[i]->pace == LIMN_PER_FRAME;
    }
    sp->make.place = call->place;
    if (origin->picks && call->count == 1 && args[0]->kind == LIMN_LITERAL)
        return copy_expr(in, limn_element_at(&sp->make, origin->picks, *args[0]->value));
    int count = 0;
    for (int i = 0; i < call->count; i++) {
        if (worth_a_copy && args[i]->pace != LIMN_VARYING && !origin->args[i]->reassigned)
            known[i] = settle(sp, args[i]);
        else
            args[count++] = args[i];
    }
    limn_expr model = *call;
    if (worth_a_copy) {
        limn_function *copy = copy_function(sp, origin, known);
        copy->copy = ++sp->copies;
        model.function = copy;
    } else {
        model.function = plain_function(sp, origin);
    }
    const limn_stmt *first = model.function->body;
    if (first && first->kind == LIMN_RETURN && first->value && first->value->pace != LIMN_VARYING &&
        !limn_has_output(call))
        return first->value;
    in->function->pure &= model.function->pure;
    in->function->cost += in->weight * model.function->cost;
    const bool hoistable = sp->hoist && model.function->pure && call->type != LIMN_VOID;
    return rebuild(sp, &model, args, count, hoistable ? LIMN_PER_FRAME : LIMN_VARYING);
}

static const limn_expr *copy_expr(scope *in, const limn_expr *expr) {
    in->function->cost += in->weight;
    in->sp->make.place = expr->place;
    switch (expr->kind) {
    case LIMN_LITERAL:
        return expr;
    case LIMN_VARIABLE:
        return copy_variable(in, expr);
    case LIMN_BUILTIN:
        return copy_builtin(in, expr);
    case LIMN_CALL:
        return copy_call(in, expr);
    default:
        break;
    }
    const limn_expr *args[4] = {copy_expr(in, expr->args[0])};
    const bool logical =
        expr->kind == LIMN_OPERATION && (expr->code == LIMN_AND || expr->code == LIMN_OR);
    if (args[0]->kind == LIMN_LITERAL && (logical || expr->kind == LIMN_CHOOSE)) {
        const bool truth = *args[0]->value != 0;
        if (logical)
            return truth == (expr->code == LIMN_OR) ? args[0] : copy_expr(in, expr->args[1]);
        return copy_expr(in, expr->args[truth ? 1 : 2]);
    }
    for (int i = 1; i < expr->count; i++)
        args[i] = copy_expr(in, expr->args[i]);
    const limn_expr *last = args[expr->count - 1];
    if (logical && last->kind == LIMN_LITERAL && !limn_has_output(args[0]))
        return (*last->value != 0) == (expr->code == LIMN_OR) ? last : args[0];
    if (expr->kind == LIMN_INDEX && last->kind == LIMN_LITERAL &&
        !(*last->value >= 0 && *last->value < expr->code))
        limn_refuse(&in->sp->make, expr->place, "this index is outside 0 to %d", expr->code - 1);
    return rebuild(in->sp, expr, args, expr->count, LIMN_CONSTANT);
}

static bool keeps_time(const limn_expr *expr) {
    for (int i = 0; expr && i < expr->count; i++)
        if (keeps_time(expr->args[i]))
            return true;
    return expr && ((expr->function && expr->function->keeps_time) ||
                    (expr->builtin && expr->builtin->kind >= LIMN_PHASE &&
                     expr->builtin->kind <= LIMN_CYCLES));
}

static bool list_keeps_time(const limn_stmt *stmt) {
    for (; stmt; stmt = stmt->next)
        if (keeps_time(stmt->value) || list_keeps_time(stmt->body) ||
            list_keeps_time(stmt->otherwise))
            return true;
    return false;
}

/* A short loop is unrolled, so that what depends only on its counter can leave the shader. */
static void copy_loop(scope *in, const limn_stmt *origin, limn_stmt *loop) {
    specialiser *sp = in->sp;
    loop->first = copy_expr(in, origin->first);
    loop->step = copy_expr(in, origin->step);
    const double first = *loop->first->value, step = *loop->step->value;
    int turns = 0;
    while (limn_compare(loop->op, first + step * turns, *loop->value->value))
        if (++turns > LIMN_MAX_TURNS)
            limn_refuse(&sp->make, origin->place, "this loop runs over %d times", LIMN_MAX_TURNS);
    const bool unrolls =
        sp->hoist && !loop->jumps && (turns <= MOST_UNROLLED || list_keeps_time(origin->body));
    const limn_expr **counter = &in->known[loop->variable->index];
    if (turns > 0 && !unrolls) {
        /* An end half a step past the last turn gives that count at any precision. */
        if (step != floor(step))
            loop->value =
                limn_make_literal(&sp->make, LIMN_FLOAT, &(double){first + step * (turns - 0.5)});
        const double weight = in->weight;
        in->weight *= turns;
        loop->body = copy_list(in, origin->body);
        in->weight = weight;
        return;
    }
    *loop = (limn_stmt){LIMN_BLOCK, origin->place, .comment = origin->comment};
    limn_stmt **link = &loop->body;
    for (int turn = 0; turn < turns; turn++, link = &(*link)->next) {
        *counter =
            limn_make_literal(&sp->make, origin->variable->type, &(double){first + step * turn});
        *link = limn_make_stmt(&sp->make, LIMN_BLOCK);
        (*link)->body = copy_list(in, origin->body);
    }
    *counter = NULL;
}

/* A block that declares nothing needs no braces. */
static limn_stmt *flatten(limn_stmt *block) {
    for (const limn_stmt *stmt = block->body; stmt; stmt = stmt->next)
        if (stmt->kind == LIMN_DECLARE)
            return block;
    return block->body;
}

/* The statement's copy, as a list that may be empty. */
static limn_stmt *copy_stmt(scope *in, const limn_stmt *origin) {
    specialiser *sp = in->sp;
    limn_stmt *stmt = limn_make_stmt(&sp->make, origin->kind);
    *stmt = *origin;
    stmt->next = stmt->body = stmt->otherwise = NULL;
    stmt->target = origin->target ? copy_expr(in, origin->target) : NULL;
    const limn_expr *value = stmt->value =
        origin->value ? settle(sp, copy_expr(in, origin->value)) : NULL;
    if (origin->kind == LIMN_DECLARE) {
        /* An export keeps its named numbers, which people read; switches are always folded. */
        const bool folds = value && value->pace != LIMN_VARYING && !origin->variable->reassigned &&
                           (sp->hoist || value->type < LIMN_FLOAT);
        in->known[origin->variable->index] = folds ? value : NULL;
        return folds ? NULL : stmt;
    }
    if (origin->kind == LIMN_FOR && value) {
        copy_loop(in, origin, stmt);
    } else if (origin->kind == LIMN_IF && value && value->kind == LIMN_LITERAL) {
        *stmt = (limn_stmt){LIMN_BLOCK, .place = origin->place};
        stmt->body = copy_list(in, *value->value != 0 ? origin->body : origin->otherwise);
    } else {
        stmt->body = copy_list(in, origin->body);
        stmt->otherwise = copy_list(in, origin->otherwise);
    }
    return stmt->kind == LIMN_BLOCK ? flatten(stmt) : stmt;
}

static bool jumps_away(const limn_stmt *stmt) {
    if (stmt->kind != LIMN_BLOCK)
        return stmt->kind >= LIMN_RETURN;
    for (stmt = stmt->body; stmt && stmt->next;)
        stmt = stmt->next;
    return stmt && jumps_away(stmt);
}

typedef struct copying {
    scope *in;
    const limn_stmt *origin;
    limn_stmt *copy;
} copying;

static void run_copying(void *user) {
    copying *job = user;
    job->copy = copy_stmt(job->in, job->origin);
}

/* While mistakes are being listed, a statement that has one is left out. */
static limn_stmt *try_stmt(scope *in, const limn_stmt *origin) {
    copying job = {in, origin, NULL};
    const double weight = in->weight;
    const bool ok = limn_attempt(&in->sp->make, run_copying, &job);
    in->weight = weight;
    if (origin->kind == LIMN_DECLARE)
        in->is_lost[origin->variable->index] = !ok;
    return job.copy;
}

static limn_stmt *copy_list(scope *in, const limn_stmt *stmt) {
    limn_stmt *first = NULL, **link = &first;
    for (; stmt; stmt = stmt->next) {
        for (*link = try_stmt(in, stmt); *link; link = &(*link)->next) {
            if (jumps_away(*link)) {
                (*link)->next = NULL;
                return first;
            }
        }
    }
    return first;
}

static int name_of(limn_form form) {
    return form == LIMN_AS_SPRITE ? LIMN_NAME_IS_SPRITE : LIMN_NAME_IS_HULL;
}

bool limn_minds_form(const limn_effect *effect, limn_form form) {
    for (const limn_function *function = effect->functions; function; function = function->next)
        for (int i = 0; function->stage >= 0 && i < function->arg_count; i++)
            if (form != LIMN_AS_MESH && function->args[i]->standard == name_of(form))
                return true;
    return false;
}

/* What stands for a stage's argument, or NULL if it is passed. */
static const limn_expr *known_argument(specialiser *sp, const limn_variable *argument) {
    if (argument->standard < 0 || argument->is_out)
        return NULL;
    const limn_form form = sp->program->form;
    if (limn_names[argument->standard].source == LIMN_FROM_FORM) {
        const double holds = form != LIMN_AS_MESH && argument->standard == name_of(form);
        return limn_make_literal(&sp->make, LIMN_FLOAT, &holds);
    }
    if (sp->hoist && limn_names[argument->standard].source == LIMN_FROM_FRAME)
        return per_frame(sp, LIMN_FRAME_INPUT, argument->type, argument->standard);
    return NULL;
}

/* A lookup does nothing if it is only `return limn_next(uv)`. */
static bool does_nothing(const limn_function *stage) {
    if (stage->stage != LIMN_STAGE_LOOKUP)
        return stage->type == LIMN_VOID && !stage->written;
    const limn_stmt *first = stage->body;
    while (first && first->kind == LIMN_BLOCK)
        first = first->body;
    const limn_expr *result = first && first->kind == LIMN_RETURN ? first->value : NULL;
    if (!result || result->kind != LIMN_BUILTIN || result->builtin->kind != LIMN_NEXT ||
        result->count > 1)
        return false;
    return result->args[0]->kind == LIMN_VARIABLE &&
           result->args[0]->variable->standard == LIMN_NAME_UV;
}

static void copy_stages(specialiser *sp) {
    limn_program *program = sp->program;
    limn_function **link = &program->functions;
    for (const limn_function *origin = program->effect->functions; origin; origin = origin->next) {
        if (origin->stage < 0)
            continue;
        const limn_expr *known[LIMN_MAX_ARGS] = {0};
        for (int i = 0; i < origin->arg_count; i++)
            known[i] = known_argument(sp, origin->args[i]);
        limn_function *function = copy_function(sp, origin, known);
        if (does_nothing(function))
            continue;
        program->stages[origin->stage] = *link = function;
        link = &function->next;
    }
}

static bool try_specialise(specialiser *sp) {
    if (setjmp(sp->make.escape))
        return false;
    copy_stages(sp);
    return true;
}

limn_program *limn_specialise(const limn_effect *effect, const limn_setting *settings,
                              limn_form form, bool hoist, limn_error *error) {
    limn_program *program = limn_alloc_counted(sizeof *program, error);
    if (!program)
        return NULL;
    program->effect = effect;
    program->form = form;
    specialiser sp = {{&program->arena, .error = error}, program, settings, .hoist = hoist};
    if (try_specialise(&sp))
        return program;
    limn_program_release(program);
    return NULL;
}

void limn_specialise_mistakes(const limn_effect *effect, limn_problems *problems) {
    limn_setting settings[LIMN_MAX_PARAMS] = {{0}};
    for (size_t i = 0; i < effect->param_count; i++)
        settings[i].value = effect->params[i].initial;
    limn_program program = {.effect = effect};
    try_specialise(
        &(specialiser){{&program.arena, .problems = problems}, &program, settings, .hoist = true});
    limn_arena_free(&program.arena);
    free(program.slots);
}

static const limn_function *try_plain_function(specialiser *sp, const limn_function *function) {
    if (setjmp(sp->make.escape))
        return NULL;
    return plain_function(sp, function);
}

const limn_function *limn_specialise_function(const limn_function *function, limn_arena *arena,
                                              limn_error *error) {
    return try_plain_function(&(specialiser){.make = {arena, .error = error}}, function);
}

void limn_program_release(limn_program *program) {
    if (!program || !limn_release(program))
        return;
    if (program->listed_in)
        limn_index_remove(program->listed_in, program->key);
    limn_arena_free(&program->arena);
    free(program->slots);
    free(program->values);
    limn_free_counted(program);
}
