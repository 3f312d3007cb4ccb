/* Prints a trace as GDScript or JavaScript. Each number is worked out once, and whatever is the
 * same for every point goes before the template's search. */
#include <stdlib.h>

#include "export/height/trace.h"

enum { LONGEST_TERM = 90 }; /* letters, after which a term gets a name of its own */

/* In a form, $0, $1 and $2 stand for its operands. */
typedef struct language {
    const char *engine, *template;
    const char *declaration, *assignment;   /* of a name, and of a component of the moved point */
    const char *steps[LIMN_OP_SELECT + 1];  /* where they differ from `arithmetic` */
    const char *call;                       /* of a function by its name in GLSL */
    const char *inputs[LIMN_TRACE_SOURCES]; /* see input_text */
    const char *texel;
} language;

static const char *const arithmetic[LIMN_OP_SELECT + 1] = {"($0 + $1)", "($0 - $1)", "($0 * $1)",
                                                           "($0 / $1)", "($0 * $1 + $2)"};

static const language languages[] = {
    {"godot4",
     "godot/height.gd",
     "var $0: float = $1\n",
     "moved.$0 = $1\n",
     {[LIMN_OP_MIN] = "minf($0, $1)",
      "maxf($0, $1)",
      "absf($0)",
      "floorf($0)",
      "fposmod($0, 1.0)",
      "sqrt($0)",
      "sin(TAU * $0)",
      "pow(2.0, $0)",
      "(log($0) / log(2.0))",
      "float($0 < $1)",
      "float($0 <= $1)",
      "float($0 == $1)",
      "($1 if $0 != 0.0 else $2)"},
     "$0($1)",
     {"rest.$0", "seconds", "wind_direction.$0", "wind_speed",
      "Projection(world_from_mesh)[$1][$2]", "_wave_number(&\"$0\", $1, $2)"},
     "_wave_texel(&\"$0\", $1)"},
    {"three",
     "three/height.js",
     "const $0 = $1;\n",
     "moved.$0 = $1;\n",
     {[LIMN_OP_MIN] = "Math.min($0, $1)",
      "Math.max($0, $1)",
      "Math.abs($0)",
      "Math.floor($0)",
      "fract($0)",
      "Math.sqrt($0)",
      "Math.sin(TAU * $0)",
      "Math.pow(2, $0)",
      "Math.log2($0)",
      "Number($0 < $1)",
      "Number($0 <= $1)",
      "Number($0 === $1)",
      "($0 ? $1 : $2)"},
     "Math.$0($1)",
     {"rest.$0", "seconds", "windDirection.$0", "windSpeed", "worldFromMesh[4 * $1 + $2]",
      "numberOf(uniforms.$0.value, $1)"},
     "texelOf(uniforms.$0.value, $1)"}};

/* What is known of each step. */
typedef struct term {
    int first; /* the earliest step that is just like it */
    int uses;
    bool moves,
        is_shared; /* with the point; and whether one that does not is used by one that does */
    const char *text;
} term;

typedef struct printer {
    limn_exporter *exporter;
    const language *language;
    limn_trace trace;
    limn_arena arena;
    limn_table seen;
    term *terms;
    int name_count;
} printer;

static const char *fill(printer *out, const char *form, const char *a, const char *b,
                        const char *c) {
    const char *const operands[] = {a, b, c};
    limn_text *text = limn_export_text(out->exporter);
    for (; *form; form++) {
        if (*form == '$')
            limn_text_add(text, operands[*++form - '0']);
        else
            limn_text_append(text, form, 1);
    }
    return limn_text_string(text);
}

static const char *input_text(printer *out, const limn_trace_input *input) {
    static const char *const digits[] = {"0", "1", "2", "3"}, *const axes[] = {"x", "y", "z"};
    const char *form = out->language->inputs[input->source];
    const int i = input->component;
    if (!input->uniform)
        return fill(out, form, axes[i % 3], digits[i / 3], digits[i % 3]);
    return fill(out, form, input->uniform->name, digits[i],
                limn_export_floats(out->exporter, &input->uniform->value[i], 1));
}

static const char *number_text(printer *out, float number) {
    if (!isfinite(number))
        return isnan(number) ? "0.0" : number > 0 ? "1e300" : "-1e300";
    return limn_export_floats(out->exporter, &number, 1);
}

static const char *step_text(printer *out, const limn_kernel_step *step) {
    limn_exporter *exporter = out->exporter;
    const char *a = out->terms[step->in[0]].text, *b = out->terms[step->in[1]].text;
    if (step->op == LIMN_OP_CONSTANT)
        return number_text(out, step->number);
    if (step->op == LIMN_OP_INPUT)
        return input_text(out, &out->trace.inputs[step->index]);
    if (step->op == LIMN_OP_SAMPLE) {
        const limn_uniform *sampler = out->trace.inputs[step->index / 4].uniform;
        limn_export_flag(exporter, "height.reads");
        return fill(out, out->language->texel, sampler->name,
                    limn_export_format(exporter, "%s, %s, %d, %s", a, b, step->index % 4,
                                       sampler->map->wrap[0] == LIMN_CLAMP ? "false" : "true"),
                    NULL);
    }
    if (step->op == LIMN_OP_CALL && strlen(step->builtin->signature) > 2)
        return fill(out, out->language->call, "atan2", fill(out, "$0, $1", a, b, NULL), NULL);
    if (step->op == LIMN_OP_CALL)
        return fill(out, out->language->call, step->builtin->name, a, NULL);
    const char *own = out->language->steps[step->op];
    return fill(out, own ? own : arithmetic[step->op], a, b, out->terms[step->in[2]].text);
}

/* Has each step read the first of the steps that are alike. */
static void merge(printer *out) {
    limn_steps *steps = &out->trace.steps;
    for (size_t i = 0; i < steps->count; i++) {
        limn_kernel_step *step = &steps->items[i];
        term *self = &out->terms[i];
        for (int k = 0; k < 3; k++) {
            step->in[k] = out->terms[step->in[k]].first;
            self->moves |= out->terms[step->in[k]].moves;
        }
        const limn_trace_input *input =
            step->op == LIMN_OP_INPUT ? &out->trace.inputs[step->index] : NULL;
        self->moves |= input && input->source == LIMN_TRACE_POINT;
        const double key[] = {step->op,
                              step->in[0],
                              step->in[1],
                              step->in[2],
                              step->index,
                              step->number,
                              step->builtin ? (double)(step->builtin - limn_builtins) : 0};
        const term *first = limn_table_find(&out->seen, key, sizeof key);
        self->first = first ? first->first : (int)i;
        if (!first && !limn_table_store(&out->seen, key, sizeof key, self, NULL))
            limn_give_up(&steps->make, LIMN_ERROR_MEMORY);
    }
}

static void count_uses(printer *out) {
    const limn_steps *steps = &out->trace.steps;
    for (size_t i = steps->count - 1; i > 0; i--) {
        for (int k = 0; out->terms[i].uses > 0 && k < 3; k++) {
            term *operand = &out->terms[steps->items[i].in[k]];
            operand->uses++;
            operand->is_shared |= out->terms[i].moves && !operand->moves;
        }
    }
}

static void print_term(printer *out, term *self, const limn_kernel_step *step) {
    self->text = step_text(out, step);
    const bool is_plain = step->op == LIMN_OP_CONSTANT || !strpbrk(self->text, "([");
    if (is_plain || (self->uses == 1 && !self->is_shared && strlen(self->text) < LONGEST_TERM))
        return;
    const char *name = limn_export_format(out->exporter, "n%d", ++out->name_count);
    limn_text_add(limn_export_part(out->exporter, self->moves ? "height_steps" : "height_setup"),
                  fill(out, out->language->declaration, name, self->text, NULL));
    self->text = name;
}

static void trace_and_merge(void *user) {
    printer *out = user;
    limn_trace_height(&out->trace);
    out->terms = limn_make(&out->trace.steps.make, out->trace.steps.count, sizeof *out->terms);
    merge(out);
}

static void print_steps(void *user) {
    static const char *const axes[] = {"x", "y", "z"};
    printer *out = user;
    const limn_steps *steps = &out->trace.steps;
    term *moved[3];
    for (int i = 0; i < 3; i++) {
        moved[i] = &out->terms[out->terms[out->trace.names[LIMN_NAME_WORLD_POSITION].at[i]].first];
        moved[i]->uses++;
    }
    if (steps->items[moved[1]->first].op == LIMN_OP_INPUT && moved[1]->moves)
        return; /* it stays level */
    limn_export_flag(out->exporter, "height.moves");
    limn_export_part(out->exporter, "height_setup");
    count_uses(out);
    for (size_t i = 0; i < steps->count; i++)
        if (out->terms[i].uses > 0)
            print_term(out, &out->terms[i], &steps->items[i]);
    for (int i = 0; i < 3; i++)
        limn_text_add(limn_export_part(out->exporter, "height_steps"),
                      fill(out, out->language->assignment, axes[i], moved[i]->text, NULL));
}

void limn_export_height(limn_exporter *exporter) {
    const language *script = NULL;
    for (size_t i = 0; i < LIMN_COUNT(languages); i++)
        if (strcmp(languages[i].engine, exporter->backend->engine.name) == 0)
            script = &languages[i];
    if (!script || exporter->piece.look.liquid != LIMN_ON)
        return;
    /* A failure comes back here first, as there is memory to free. */
    limn_error why;
    jmp_buf outer;
    memcpy(outer, exporter->make.escape, sizeof outer);
    printer out = {exporter, script,
                   .trace = {exporter, .steps.make = {&out.arena, .error = &why}}};
    const bool traced = limn_catch(&out.trace.steps.make, trace_and_merge, &out);
    const bool ok = !traced || limn_catch(&exporter->make, print_steps, &out);
    memcpy(exporter->make.escape, outer, sizeof outer);
    free(out.trace.steps.items);
    free(out.trace.inputs);
    limn_table_free(&out.seen, NULL);
    limn_arena_free(&out.arena);
    limn_export_require(exporter, ok);
    if (!traced)
        limn_warn(exporter->desc->log,
                  "%s: a script will find it level, as its waves cannot be printed: %s",
                  exporter->piece.title, why.message);
    limn_export_flag(exporter, "has_height");
    const limn_backend_file files[] = {{"+height", script->template, NULL}, {0}};
    limn_export_write_files(exporter, files, "", NULL);
}
