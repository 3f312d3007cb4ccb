#include <stdlib.h>
#include <string.h>

#include "record.h"

typedef struct summary {
    record out;
    const limn_document *document;
} summary;

static size_t find_fact(const limn_document *document, const char *name, size_t from) {
    while (from < document->fact_count && strcmp(document->facts[from].name, name) != 0)
        from++;
    return from;
}

/* What a reader says about its own file wins over what can be counted in the scene. */
static bool start(summary *info, const char *name, bool list) {
    const bool is_free = find_fact(info->document, name, 0) == info->document->fact_count;
    if (is_free)
        record_key(&info->out, name, list);
    return is_free;
}

static void add_count(summary *info, const char *name, double number) {
    if (start(info, name, false))
        record_number(&info->out, number);
}

static void add_numbers(summary *info, const char *name, const float *numbers, size_t count) {
    if (start(info, name, true))
        for (size_t i = 0; i < count; i++)
            record_number(&info->out, numbers[i]);
}

static void add_scene(summary *info, const limn_scene *scene) {
    double vertices = 0, triangles = 0, instances = 0, emitters = 0;
    for (size_t i = 0; i < scene->object_count; i++) {
        const limn_object *object = scene->objects[i];
        const double copies = object->instance_count > 0 ? (double)object->instance_count : 1;
        vertices += copies * (double)object->mesh->data.vertex_count;
        triangles += copies * (double)object->mesh->data.index_count / 3;
        instances += (double)object->instance_count;
        emitters += object->emitter != NULL;
    }
    add_numbers(info, "size", (float[]){(float)scene->size[0], (float)scene->size[1]}, 2);
    add_count(info, "objects", (double)scene->object_count);
    add_count(info, "instances", instances);
    add_count(info, "emitters", emitters);
    add_count(info, "vertices", vertices);
    add_count(info, "triangles", triangles);
    add_count(info, "lights", (double)scene->light_count);
    const limn_box bounds = limn_scene_bounds(scene, 0);
    if (bounds.min[0] <= bounds.max[0]) {
        add_numbers(info, "bounds_min", bounds.min, 3);
        add_numbers(info, "bounds_max", bounds.max, 3);
    }
}

typedef struct effect_names {
    const char *names[256];
    size_t count;
} effect_names;

static void note_effects(effect_names *seen, limn_layer *const *layers, size_t count) {
    for (size_t i = 0; i < count && layers[i]; i++) {
        const char *name = limn_effect_name(limn_layer_effect(layers[i]));
        size_t at = 0;
        while (at < seen->count && strcmp(seen->names[at], name) != 0)
            at++;
        if (at == seen->count && at < COUNT(seen->names))
            seen->names[seen->count++] = name;
    }
}

static void add_names(summary *info) {
    const limn_document *document = info->document;
    const limn_scene *scene = document->scene;
    const bool lists_materials = start(info, "materials", true);
    effect_names seen = {0};
    for (size_t i = 0; i < document->material_count; i++) {
        const limn_material *material = document->materials[i];
        if (lists_materials)
            record_text(&info->out, material->name);
        note_effects(&seen, material->effects.layers, material->effects.count);
    }
    note_effects(&seen, scene->effects.layers, scene->effects.count);
    note_effects(&seen, &scene->fog, 1);
    note_effects(&seen, scene->post.layers, scene->post.count);
    if (start(info, "effects", true))
        for (size_t i = 0; i < seen.count; i++)
            record_text(&info->out, seen.names[i]);
    if (start(info, "files", true))
        for (size_t i = 0; i < document->file_count; i++)
            record_text(&info->out, document->files[i]);
}

/* A name that repeats is one list, printed where it first appears. */
static void add_facts(summary *info) {
    const limn_document *document = info->document;
    const size_t count = document->fact_count;
    bool *printed = calloc(count + 1, sizeof *printed);
    for (size_t first = 0; printed && first < count; first++) {
        if (printed[first])
            continue;
        const char *name = document->facts[first].name;
        record_key(&info->out, name, find_fact(document, name, first + 1) < count);
        for (size_t i = first; i < count; i = find_fact(document, name, i + 1)) {
            printed[i] = true;
            if (document->facts[i].text)
                record_text(&info->out, document->facts[i].text);
            else
                record_number(&info->out, document->facts[i].number);
        }
    }
    free(printed);
}

static int run(const arguments *args) {
    limn_error error;
    limn_document *document = load_input(args, &error);
    if (!document)
        return failed(&error);
    summary info = {{.json = has_option(args, "json")}, document};
    if (start(&info, "kind", false))
        record_text(&info.out, document->kind);
    add_facts(&info);
    add_count(&info, "duration", document->duration);
    add_scene(&info, document->scene);
    add_names(&info);
    record_end(&info.out);
    limn_document_destroy(document);
    return EXIT_OK;
}

static const option options[] = {JSON_OPTION, {0}};

const command info_command = {"info", "INPUT", "Says what is in an input.", options, true, run};
