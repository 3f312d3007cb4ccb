/* Reads a request, and frames its answer. */
#include "composer.h"

#include <stdlib.h>

#include "job.h"

static const limn_field request_fields[] = {
    LIMN_FIELD(BOOL, request_keys, list, "Asks for the effects and presets."),
    LIMN_FIELD(NODE, request_keys, sources, "The user's effects, by name."),
    LIMN_FIELD(TEXT, request_keys, engine, "Asks for an export to this engine."),
    LIMN_FIELD(TEXT, request_keys, name, "Starts the files' names."),
    LIMN_FIELD_AS("2d", BOOL, request_keys, is_2d, "For the engine's own sprites."),
    LIMN_FIELD(NODE, request_keys, material, "As in a scene."),
    LIMN_FIELD(NODE, request_keys, preset, "A built-in one's name, or a whole preset."),
    LIMN_FIELD(NODE, request_keys, post, "As in a scene."),
    LIMN_FIELD(NODE, request_keys, fog, "As in a scene."),
    LIMN_FIELD(NODE, request_keys, wind, "As in a scene."),
    LIMN_FIELD(NODE, request_keys, caustics, "As in a scene."),
    LIMN_FIELD(NODE, request_keys, options, "For the engine's exporter."),
    LIMN_FIELD(NODE, request_keys, known, "The ids of textures that the caller has."),
    LIMN_FIELD(NODE, request_keys, pictures, "The game's own pictures, by name."),
    {0}};

typedef struct source_keys {
    const limn_yaml *file, *text;
} source_keys;

static const limn_field source_fields[] = {
    LIMN_FIELD(TEXT, source_keys, file, "What its mistakes are reported against."),
    LIMN_FIELD(TEXT, source_keys, text, "The effect."),
    {0}};

/* A mistake in one is kept until the effect is asked for. */
static bool add_source(task *job, const char *name, const limn_yaml *node) {
    limn_reader *reader = &job->loader.reader;
    source_keys keys = {0};
    if (!limn_read_fields(reader, node, "a source", source_fields, &keys))
        return false;
    limn_error mistake;
    if (limn_library_add_effect(reader->library, name, keys.file ? keys.file->text : name,
                                keys.text ? keys.text->text : "", &mistake))
        return true;
    char *kept = limn_arena_text(&reader->arena, mistake.message, strlen(mistake.message));
    return kept ? limn_table_put(&job->broken, name, kept, &job->error)
                : limn_fail_memory(&job->error);
}

/* JSON's strings may hold control characters that YAML takes only as escapes. */
static const limn_yaml *parse_request(task *job, const char *text) {
    limn_text escaped = {0};
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        const bool is_high = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        c += is_high;
        if (is_high || *c == 0x7f || (*c < ' ' && !strchr("\t\n\r", *c)))
            limn_text_printf(&escaped, "\\x%02x", *c);
        else
            limn_text_append(&escaped, c, 1);
    }
    char *yaml = limn_text_take(&escaped, &job->error);
    const limn_yaml *root = yaml ? limn_parse_argument(&job->loader.reader, NULL, yaml) : NULL;
    free(yaml);
    if (!root && job->error.message[0] == ':') {
        const limn_error mistake = job->error;
        limn_fail(&job->error, "request%s", mistake.message);
    }
    return root;
}

static bool read_request(task *job, const char *text) {
    limn_reader *reader = &job->loader.reader;
    const limn_yaml *root = parse_request(job, text);
    if (!root || !limn_read_fields(reader, root, "a request", request_fields, &job->keys))
        return false;
    const limn_yaml *sources = job->keys.sources;
    if (sources && !limn_expect(reader, sources, LIMN_YAML_MAP, "sources", "a mapping of names"))
        return false;
    for (size_t i = 0; sources && i < sources->count; i++)
        if (!add_source(job, sources->keys[i]->text, sources->items[i]))
            return false;
    return true;
}

static const limn_yaml *refuse_document(void *user, const limn_yaml *path) {
    task *job = user;
    limn_fail(&job->error, "'%.200s' is a file, and the composer opens none", path->text);
    return NULL;
}

static bool any_effect(void *user, const char *path) {
    (void)user, (void)path;
    return true;
}

static bool answer(task *job, limn_scene *scene, const char *request) {
    const limn_reader_files files = {game_picture, refuse_document, any_effect, job};
    job->loader = limn_loader_for(scene, &job->error);
    job->loader.reader.files = &files;
    const bool ok =
        read_request(job, request) && (job->keys.list ? answer_list(job) : answer_export(job));
    for (size_t i = 0; i < job->material_count; i++)
        limn_material_release(job->materials[i]);
    free((void *)job->materials);
    limn_table_free(&job->broken, NULL);
    limn_table_free(&job->pictures, release_picture);
    limn_loader_free(&job->loader);
    return ok;
}

char *limn_composer_answer(const char *request, bool *refused) {
    task job = {0};
    limn_text_add(&job.out, "{");
    limn_library *library = limn_library_create(&job.error);
    limn_scene *scene = library ? limn_scene_create(library, &job.error) : NULL;
    const bool ok = scene && answer(&job, scene, request);
    limn_scene_destroy(scene);
    limn_library_release(library);
    if (!ok) {
        limn_text_free(&job.out);
        limn_text_add(&job.out, "{");
        json_text(&job.out, "error", job.error.message);
    }
    json_open(&job.out, "warnings", "[");
    limn_text_printf(&job.out, "%s]}\n", limn_text_string(&job.warnings));
    limn_text_free(&job.warnings);
    if (refused)
        *refused = !ok;
    return limn_text_take(&job.out, NULL);
}
