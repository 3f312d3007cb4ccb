/* Adds up the scatters and shapes that a scene asks for before any is made, since making ten
 * million takes seconds. Invalid or unknown counts are taken as 0; the loader reports them later.
 */
#include "reader/reader.h"
#include "scene/shapes/builder.h"

typedef struct forecast {
    limn_loader *loader;
    limn_table shapes;  /* those counted so far */
    limn_table presets; /* the copies that each holds */
    double vertices;
} forecast;

static int count_at(const limn_yaml *map, const char *key, int most, int otherwise) {
    const limn_yaml *node = limn_yaml_get(map, key);
    double count;
    if (!node)
        return otherwise;
    return limn_yaml_number(node, key, &count, NULL) && count >= 0 && count <= most ? (int)count
                                                                                    : 0;
}

static void count_vertices(forecast *sums, const limn_yaml *entry) {
    const limn_yaml *name = limn_yaml_get(entry, "shape");
    const int kind = name ? limn_find_word(limn_shape_names, name->text) : -1;
    if (kind < 0)
        return;
    limn_shape_keys keys = {.shape = limn_shape_defaults((limn_shape_kind)kind)};
    limn_shape *shape = &keys.shape;
    limn_shape_key(sums->loader, entry, &keys);
    if (limn_key_find(sums->loader, &sums->shapes) ||
        !limn_key_store(sums->loader, &sums->shapes, sums))
        return;
    shape->segments = count_at(entry, "segments", LIMN_MAX_SEGMENTS, shape->segments);
    shape->rings = count_at(entry, "rings", LIMN_MAX_SEGMENTS, limn_default_rings(entry, shape));
    shape->count = count_at(entry, "count", LIMN_MAX_SEGMENTS, shape->count);
    sums->vertices += (double)limn_shape_count_vertices(shape);
}

static double count_list(forecast *sums, const limn_yaml *list, int depth);

static double count_preset(forecast *sums, const limn_yaml *name, int depth) {
    limn_loader *loader = sums->loader;
    limn_reader *reader = &loader->reader;
    limn_key_begin(loader, NULL);
    limn_key_add(loader, name);
    double *copies = limn_key_find(loader, &sums->presets);
    if (copies)
        return *copies;
    copies = limn_reader_alloc(reader, 1, sizeof *copies);
    if (!copies || !limn_key_store(loader, &sums->presets, copies))
        return 0;
    limn_scope *outer = reader->scope, *scope = limn_read_preset(reader, name);
    if (scope && depth < LIMN_MAX_PRESET_DEPTH) {
        reader->scope = scope;
        *copies = count_list(sums, limn_yaml_get(scope->root, "objects"), depth + 1);
        reader->scope = outer;
    }
    return *copies;
}

static double count_entry(forecast *sums, const limn_yaml *entry, int depth) {
    const limn_yaml *preset = limn_yaml_get(entry, "preset");
    count_vertices(sums, entry);
    return (preset ? count_preset(sums, preset, depth) : 1) *
           count_at(limn_yaml_get(entry, "scatter"), "count", LIMN_MAX_SCATTER, 1);
}

static double count_list(forecast *sums, const limn_yaml *list, int depth) {
    double copies = 0;
    for (size_t i = 0; list && list->kind == LIMN_YAML_LIST && i < list->count; i++)
        copies += count_entry(sums, list->items[i], depth);
    return copies;
}

bool limn_forecast_objects(limn_loader *loader, const limn_yaml *list) {
    limn_error *error = loader->reader.error;
    forecast sums = {.loader = loader};
    double copies = 0;
    bool ok = true;
    for (size_t i = 0; ok && list && list->kind == LIMN_YAML_LIST && i < list->count; i++) {
        copies += count_entry(&sums, list->items[i], 0);
        error->message[0] = '\0';
        ok = limn_at(&loader->reader, list->items[i],
                     limn_check_copies(loader, copies) &&
                         limn_check_shape_vertices(loader, sums.vertices));
    }
    limn_table_free(&sums.shapes, NULL);
    limn_table_free(&sums.presets, NULL);
    return ok;
}
