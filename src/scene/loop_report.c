/* Warns of the rates that a loop bends. */
#include "base/table.h"
#include "base/text.h"
#include "scene/moment.h"

typedef struct loop_report {
    limn_moment moment;
    limn_table said, materials; /* those already reported */
    limn_log log;
    limn_error *error;
} loop_report;

/* Names the rate that moves most, once for each effect and rate. */
static bool report_layer(loop_report *report, limn_layer *layer) {
    if (!layer || !layer->enabled)
        return true;
    limn_compiled *compiled = limn_layer_compile(layer, report->error);
    if (!compiled)
        return false;
    limn_layer_update(layer, compiled, &report->moment);
    for (size_t i = 0; i < compiled->program->slot_count; i++) {
        const limn_slot *slot = &compiled->program->slots[i];
        if (!slot->is_clock)
            continue;
        const double asked = compiled->slots[i].v[LIMN_CLOCK_ASKED];
        const double fitted = compiled->clocks[slot->clock].rate;
        if (!(fabs(fitted - asked) > 0.1 * fabs(asked)))
            continue;
        limn_error line;
        limn_fail(&line, "to loop in %s s, %s runs a cycle at %s Hz in place of %s Hz",
                  limn_number(report->moment.loop).text, layer->effect->name,
                  limn_number(round(fitted * 1e4) / 1e4).text,
                  limn_number(round(asked * 1e4) / 1e4).text);
        if (limn_table_get(&report->said, line.message))
            continue;
        limn_warn(report->log, "%s", line.message);
        if (!limn_table_put(&report->said, line.message, report, report->error))
            return false;
    }
    return true;
}

static bool report_material(loop_report *report, const limn_scene *scene,
                            const limn_material *material) {
    limn_layer *layers[LIMN_MAX_LAYERS];
    if (!material || limn_table_find(&report->materials, &material, sizeof(void *)))
        return true;
    bool ok =
        limn_table_store(&report->materials, &material, sizeof(void *), report, report->error);
    for (size_t i = 0, count = limn_scene_layers(scene, material, true, layers); ok && i < count;
         i++)
        ok = report_layer(report, layers[i]);
    return ok;
}

bool limn_scene_report_loop(const limn_scene *scene, limn_log log, limn_error *error) {
    if (!limn_not_null(scene, "scene", error))
        return false;
    loop_report report = {.log = log, .error = error};
    bool ok = limn_moment_from_camera(scene, 0, &report.moment, error) &&
              report_material(&report, scene, scene->sky);
    for (size_t i = 0; ok && i < scene->object_count; i++)
        ok = report_material(&report, scene, scene->objects[i]->material);
    for (size_t i = 0; ok && i < scene->light_count; i++)
        ok = report_layer(&report, scene->lights[i]->flicker);
    for (size_t i = 0; ok && i < scene->post.count; i++)
        ok = report_layer(&report, scene->post.layers[i]);
    limn_table_free(&report.said, NULL);
    limn_table_free(&report.materials, NULL);
    return ok;
}
