/* Answers a request for an export, with its files and what each of their uniforms stands for. */
#include "export/exporter.h"
#include "job.h"

typedef struct listener {
    task *job;
    limn_text uniforms;
} listener;

static void warn(void *user, const char *message) {
    json_text(&((task *)user)->warnings, NULL, message);
}

/* Its place among the material's effects or the screen effects; or -1. */
static int index_of(const task *job, const limn_piece *piece, const limn_layer *layer) {
    const limn_material *material = piece->copy ? piece->copy : piece->material;
    const limn_stack *stack = material ? &material->effects : &job->loader.scene->post;
    for (size_t i = 0; i < stack->count; i++)
        if (stack->layers[i] == layer)
            return (int)i;
    return -1;
}

static void note_uniforms(void *user, const limn_piece *piece) {
    listener *heard = user;
    limn_text *out = &heard->uniforms;
    for (const limn_uniform *uniform = piece->uniforms; uniform; uniform = uniform->next) {
        json_open(out, NULL, "{");
        json_text(out, "piece", piece->name);
        json_text(out, "name", uniform->name);
        json_text(out, "type", limn_type_name(uniform->type));
        if (uniform->type != LIMN_SAMPLER)
            json_numbers(out, "value", uniform->value, limn_type_size(uniform->type));
        if (uniform->file)
            json_text(out, "file", uniform->file);
        json_number(out, "layer", index_of(heard->job, piece, uniform->layer));
        json_text(out, "effect", uniform->layer ? uniform->layer->effect->name : NULL);
        json_text(out, "param", uniform->param ? uniform->param->name : NULL);
        limn_text_add(out, "}");
    }
}

static bool print_file(task *job, const limn_export_file *file) {
    json_open(&job->out, NULL, "{");
    json_text(&job->out, "name", file->name);
    json_bool(&job->out, "shared", file->shared);
    if (file->texture) {
        if (!print_texture(job, file))
            return false;
    } else if (file->size > 0) {
        json_bytes(&job->out, "base64", file->text, file->size);
    } else {
        json_text(&job->out, "text", file->text);
    }
    limn_text_add(&job->out, "}");
    return true;
}

static bool print_export(task *job, const limn_export *made, const limn_text *uniforms) {
    json_open(&job->out, "files", "[");
    for (size_t i = 0; i < made->count; i++) {
        /* Import settings come just before their picture, and the game has its own. */
        const bool is_unwanted = limn_has_extension(made->files[i].name, LIMN_IMPORT_EXTENSION) &&
                                 is_games_own(job, made->files[i + 1].texture);
        if (!is_unwanted && !print_file(job, &made->files[i]))
            return false;
    }
    limn_text_printf(&job->out, "],\"uniforms\":[%s]", limn_text_string(uniforms));
    return !uniforms->failed || limn_fail_memory(&job->error);
}

bool answer_export(task *job) {
    const request_keys *keys = &job->keys;
    if (!keys->engine)
        return limn_fail(&job->error, "a request has either 'list: true' or an 'engine'");
    if (!keys->material && !keys->preset && !keys->post)
        return limn_fail(&job->error, "an export needs a 'material', a 'preset' or 'post'");
    if (!read_scene(job))
        return false;
    const char *name = keys->name ? keys->name->text : NULL;
    listener heard = {.job = job};
    const limn_export_caller caller = {keys->options, note_uniforms, &heard};
    const limn_export_desc desc = {
        .engine = keys->engine->text,
        .scene = job->loader.scene,
        .materials = job->materials,
        .material_count = job->material_count,
        .post = true,
        .scene_name = keys->preset && !name ? job->loader.reader.scope->name : name,
        .log = {warn, job},
        .only_preview = job->only_preview,
        .is_2d = keys->is_2d,
        .caller = &caller};
    limn_export *made = limn_export_create(&desc, &job->error);
    const bool ok = made && print_export(job, made, &heard.uniforms);
    limn_export_destroy(made);
    limn_text_free(&heard.uniforms);
    return ok;
}
