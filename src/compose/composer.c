/* The composer's memory: its texts, flags and names. */
#include "compose/composer.h"

#undef NDEBUG /* the one assertion is of a spelling, which no input bears on */
#include <assert.h>
#include <string.h>

#include "compose/declared.h"
#include "compose/stack.h"

limn_text *limn_new_text(limn_composer *composer) {
    return limn_scratch_text(&composer->make, &composer->texts);
}

void limn_remember(limn_composer *composer, limn_table *table, const void *key, size_t size,
                   void *value) {
    if (!limn_table_store(table, key, size, value, NULL))
        limn_give_up(&composer->make, LIMN_ERROR_MEMORY);
}

limn_text *limn_part(limn_composer *composer, const char *name) {
    limn_text *part = limn_table_get(&composer->parts, name);
    if (part)
        return part;
    limn_check_part(&composer->make, (limn_place){0}, name, strlen(name));
    part = limn_new_text(composer);
    limn_remember(composer, &composer->parts, name, strlen(name), part);
    return part;
}

const char *limn_format(limn_composer *composer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = limn_scratch_format(&composer->make, format, args);
    va_end(args);
    return text;
}

static void set_flag(limn_composer *composer, const char *flag, size_t length) {
    limn_check_flag(&composer->make, (limn_place){0}, flag, length);
    limn_remember(composer, &composer->result->flags, flag, length, composer->result);
}

void limn_set_flag(limn_composer *composer, const char *flag) {
    set_flag(composer, flag, strlen(flag));
}

void limn_set_family_flag(limn_composer *composer, const char *family, const char *name) {
    const char *flag = limn_format(composer, "%s.%s", family, name);
    limn_remember(composer, &composer->result->flags, flag, strlen(flag), composer->result);
}

bool limn_has_flag(const limn_composer *composer, const char *flag) {
    return limn_composition_has(composer->result, flag);
}

bool limn_composition_has(const limn_composition *composition, const char *flag) {
    const bool is_set = limn_table_get(&composition->flags, flag) != NULL;
    assert((is_set || limn_is_flag(flag, strlen(flag))) && "see src/compose/declared.c");
    return is_set;
}

const char *limn_unique_name(limn_composer *composer, const char *wanted) {
    wanted = limn_escape_name(composer, wanted);
    const char *name = wanted;
    for (int number = 2; limn_table_get(&composer->names, name); number++)
        name = limn_format(composer, "%s%d", wanted, number);
    limn_remember(composer, &composer->names, name, strlen(name), composer);
    return name;
}

/* The argument under which the stage being printed holds that my_ value, or NULL. */
static const limn_variable *own_argument(limn_composer *composer, const char *name) {
    const limn_routine *routine = composer->routine;
    const limn_function *stage = routine->function;
    for (int i = 0; stage && stage->stage >= 0 && i < stage->arg_count; i++) {
        const limn_variable *argument = stage->args[i];
        if (argument->own >= 0 &&
            strcmp(limn_main_name(composer, routine->member, argument), name) == 0)
            return argument;
    }
    return NULL;
}

const char *limn_thread(limn_composer *composer, limn_type type, const char *name) {
    if (!composer->routine) {
        limn_set_family_flag(composer, composer->side ? "pixel" : "vertex", name);
        return limn_format(composer, "%s%s", composer->recipe->dialect->main_prefix, name);
    }
    /* The stage may have written it since it was called. */
    const limn_variable *own = own_argument(composer, name);
    if (own)
        return limn_local_name(composer, own);
    limn_extra **link = &composer->routine->extras;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (!*link) {
        *link = limn_make(&composer->make, 1, sizeof **link);
        **link = (limn_extra){type, name, NULL};
    }
    return limn_format(composer, "limn_at_%s", name);
}

const char *limn_main_name(limn_composer *composer, size_t member, const limn_variable *argument) {
    if (argument->own < 0)
        return argument->name;
    return limn_global_name(composer, member, argument->name, true);
}

static void compose(limn_composer *composer) {
    const limn_recipe *recipe = composer->recipe;
    for (const char *flag = recipe->flags; flag && *(flag += strspn(flag, " "));
         flag += strcspn(flag, " "))
        set_flag(composer, flag, strcspn(flag, " "));
    for (const char *const *part = recipe->parts; part && *part; part += 2)
        limn_text_add(limn_part(composer, part[0]), part[1]);
    if (composer->takes_every_branch) {
        limn_run_template(composer, recipe->templates[0], limn_new_text(composer));
        return;
    }
    limn_compose_calls(composer);

    for (size_t known = SIZE_MAX; known != composer->result->flags.count;) {
        known = composer->result->flags.count;
        for (int i = LIMN_MAX_TEMPLATES - 1; i >= 0; i--) {
            if (!recipe->templates[i])
                continue;
            limn_run_template(composer, recipe->templates[i], NULL);
            limn_carry_needs(composer);
        }
    }
    limn_declare_variables(composer);
    limn_declare_bindings(composer);
    if (recipe->relay_room > 0) {
        /* A trial run finds the uniforms that the pixel template reads. */
        limn_run_template(composer, recipe->templates[LIMN_PIXEL_SIDE], limn_new_text(composer));
        limn_declare_relays(composer);
    }

    for (int i = 0; i < LIMN_MAX_TEMPLATES && recipe->templates[i]; i++) {
        limn_text *text = limn_new_text(composer);
        composer->side = i == 0 ? LIMN_VERTEX_SIDE : LIMN_PIXEL_SIDE;
        limn_run_template(composer, recipe->templates[i], text);
        composer->result->texts[i] =
            limn_make_text(&composer->make, limn_text_string(text), text->length);
    }
}

static bool try_compose(limn_composer *composer) {
    if (setjmp(composer->make.escape))
        return false;
    compose(composer);
    return true;
}

static bool run(const limn_recipe *recipe, bool takes_every_branch, limn_composition *composition,
                limn_error *error) {
    *composition = (limn_composition){0};
    limn_composer composer = {{&composition->arena, .error = error},
                              recipe,
                              .result = composition,
                              .takes_every_branch = takes_every_branch};
    bool ok = try_compose(&composer);
    if (!limn_scratch_free(composer.texts) && ok)
        ok = limn_fail_memory(error);
    limn_table_free(&composer.parts, NULL);
    limn_table_free(&composer.names, NULL);
    limn_table_free(&composer.printed, NULL);
    limn_table_free(&composer.templates, NULL);
    return ok;
}

bool limn_compose(const limn_recipe *recipe, limn_composition *composition, limn_error *error) {
    return run(recipe, false, composition, error);
}

bool limn_check_template(const char *path, limn_error *error) {
    static const limn_dialect dialect = {.main_prefix = ""};
    limn_composition composition;
    const bool ok = run(&(limn_recipe){&dialect, .templates = {path}}, true, &composition, error);
    limn_composition_free(&composition);
    return ok;
}

void limn_composition_free(limn_composition *composition) {
    limn_table_free(&composition->flags, NULL);
    limn_arena_free(&composition->arena);
    *composition = (limn_composition){0};
}
