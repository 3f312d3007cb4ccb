/* Describes the effects and presets, with all that an inspector shows of them. */
#include "base/embedded.h"
#include "job.h"

static void print_default(limn_text *out, const limn_param *param) {
    if (param->type == LIMN_SAMPLER)
        json_text(out, "default", param->fallback);
    else if (param->choices)
        json_text(out, "default", param->choices[(int)param->initial[0]]);
    else if (param->type == LIMN_BOOL)
        json_bool(out, "default", param->initial[0] != 0);
    else if (limn_type_size(param->type) == 1)
        json_number(out, "default", param->initial[0]);
    else
        json_numbers(out, "default", param->initial, limn_type_size(param->type));
}

/* Unlike a limn_param's `baked`, this also holds for a texture that another is made from. */
static bool is_baked(const limn_effect *effect, const limn_param *param) {
    for (const limn_function *each = effect->functions; each; each = each->next)
        if (each->stage == LIMN_STAGE_GENERATE && each->params >> (param - effect->params) & 1)
            return !param->option;
    return false;
}

static void print_param(limn_text *out, const limn_effect *effect, const limn_param *param) {
    json_open(out, NULL, "{");
    json_text(out, "name", param->name);
    json_text(out, "type", limn_type_name(param->type));
    print_default(out, param);
    if (param->ranged) {
        json_number(out, "min", param->min);
        json_number(out, "max", param->max);
    }
    if (param->choices) {
        json_open(out, "choices", "[");
        for (size_t i = 0; param->choices[i]; i++)
            json_text(out, NULL, param->choices[i]);
        limn_text_add(out, "]");
    }
    if (param->array) {
        json_text(out, "array", param->array);
        json_number(out, "element", param->element);
    }
    json_bool(out, "color", param->color);
    json_bool(out, "option", param->option);
    json_bool(out, "optional", param->optional);
    json_bool(out, "switch", param->is_switch);
    json_bool(out, "baked", is_baked(effect, param));
    json_text(out, "unit", param->unit);
    json_text(out, "help", param->help);
    limn_text_add(out, "}");
}

static bool print_effect(limn_text *out, const char *key, const limn_effect *effect) {
    if (!effect)
        return false;
    json_open(out, key, "{");
    json_text(out, "name", effect->name);
    json_text(out, "file", effect->file);
    json_text(out, "help", effect->help);
    json_bool(out, "surface", limn_effect_is_for_surfaces(effect));
    json_bool(out, "screen", limn_effect_is_for_screen(effect));
    json_open(out, "stages", "[");
    for (int stage = 0; stage < LIMN_STAGE_COUNT; stage++)
        if (effect->stages >> stage & 1U)
            json_text(out, NULL, limn_stage_name((limn_stage)stage));
    limn_text_add(out, "]");
    json_open(out, "params", "[");
    for (size_t i = 0; i < effect->param_count; i++)
        print_param(out, effect, &effect->params[i]);
    limn_text_add(out, "]}");
    return true;
}

static bool print_named(task *job, const char *name) {
    const limn_effect *effect = limn_library_effect(job->loader.scene->library, name, &job->error);
    return print_effect(&job->out, NULL, effect);
}

static bool print_effects(task *job) {
    const limn_yaml *sources = job->keys.sources;
    const char *name;
    bool ok = true;
    json_open(&job->out, "effects", "[");
    for (size_t i = 0; ok && (name = limn_builtin_effect(i)); i++)
        if (!limn_yaml_get(sources, name))
            ok = print_named(job, name);
    for (size_t i = 0; ok && sources && i < sources->count; i++)
        if (!limn_table_get(&job->broken, sources->keys[i]->text))
            ok = print_named(job, sources->keys[i]->text);
    limn_text_add(&job->out, "]");
    return ok;
}

static void print_broken(task *job) {
    const limn_yaml *sources = job->keys.sources;
    json_open(&job->out, "broken", "[");
    for (size_t i = 0; sources && i < sources->count; i++) {
        const char *name = sources->keys[i]->text, *mistake = limn_table_get(&job->broken, name);
        const limn_yaml *file = limn_yaml_get(sources->items[i], "file");
        if (!mistake)
            continue;
        json_open(&job->out, NULL, "{");
        json_text(&job->out, "name", name);
        json_text(&job->out, "file", file ? file->text : name);
        json_text(&job->out, "error", mistake);
        limn_text_add(&job->out, "}");
    }
    limn_text_add(&job->out, "]");
}

/* A preset's help is the comment that its file opens with. */
static void print_opening(limn_text *out, const char *text) {
    limn_text help = {0};
    while (*text == '#') {
        text += strspn(text, "# ");
        const int length = (int)strcspn(text, "\n");
        limn_text_printf(&help, "%s%.*s", help.length ? " " : "", length, text);
        text += length + (text[length] != '\0');
    }
    json_text(out, "help", limn_text_string(&help));
    limn_text_free(&help);
}

/* Whether a tree has a key of that name, however deep. */
static bool mentions(const limn_yaml *node, const char *key) {
    bool found = limn_yaml_get(node, key) != NULL;
    for (size_t i = 0; i < node->count && !found; i++)
        found = mentions(node->items[i], key);
    return found;
}

static bool print_preset(task *job, const limn_embedded_file *file) {
    const limn_scope *scope = limn_read_preset(
        &job->loader.reader, &(limn_yaml){.kind = LIMN_YAML_SCALAR, .text = file->stem});
    if (!scope)
        return false;
    const limn_yaml *seconds = limn_yaml_get(scope->root, "duration");
    const limn_yaml *objects = limn_yaml_get(scope->root, "objects");
    double duration = 0;
    if (seconds && !limn_yaml_number(seconds, "duration", &duration, &job->error))
        return false;
    json_open(&job->out, NULL, "{");
    json_text(&job->out, "name", file->stem);
    print_opening(&job->out, file->bytes);
    json_bool(&job->out, "material", limn_table_get(&scope->materials, file->stem) != NULL);
    json_bool(&job->out, "objects", objects != NULL);
    json_bool(&job->out, "once", objects && mentions(objects, "burst"));
    json_number(&job->out, "duration", duration);
    limn_text_add(&job->out, "}");
    return true;
}

bool answer_list(task *job) {
    limn_library *library = job->loader.scene->library;
    json_text(&job->out, "version", LIMN_VERSION);
    if (!print_effects(job) ||
        !print_effect(&job->out, "material", limn_library_base(library, &job->error)))
        return false;
    print_broken(job);
    json_open(&job->out, "textures", "[");
    const char *name;
    for (size_t i = 0; (name = limn_builtin_texture(library, i)); i++)
        json_text(&job->out, NULL, name);
    limn_text_add(&job->out, "]");
    json_open(&job->out, "presets", "[");
    const limn_embedded_file *file;
    for (size_t i = 0; (file = limn_embedded_in("presets", ".yaml", i)); i++)
        if (!print_preset(job, file))
            return false;
    limn_text_add(&job->out, "]");
    return true;
}
