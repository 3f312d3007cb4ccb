/* What the engines that take a whole scene share: which objects and lights go in it. */
#include "export/exporter.h"
#include "scene/moment.h"
#include "scene/motion.h"

const char *limn_export_material_of(const limn_exporter *exporter, const limn_object *object) {
    return object->hidden ? NULL : limn_export_known(exporter, object->material);
}

/* Where some objects are left out, the lights are as likely to be theirs. */
size_t limn_export_light_count(const limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    for (size_t i = 0; i < scene->object_count; i++)
        if (!limn_export_known(exporter, scene->objects[i]->material))
            return 0;
    return scene->light_count;
}

void limn_export_place(limn_exporter *exporter, const limn_placement *placement, const char *name,
                       limn_mat4 matrix) {
    limn_placement_at(placement, 0, 0, matrix);
    if (limn_placement_moves(placement))
        limn_warn(exporter->desc->log, "%s: it moves, and is exported where it is at time 0", name);
}

bool limn_export_flicker(limn_exporter *exporter, size_t index, float steady,
                         float keys[LIMN_FLICKER_KEYS]) {
    limn_layer *flicker = exporter->desc->scene->lights[index]->flicker;
    if (!flicker || !flicker->enabled)
        return false;
    limn_compiled *compiled = limn_layer_compile(flicker, exporter->make.error);
    limn_export_require(exporter, compiled != NULL);
    const limn_function *lamp = compiled->program->stages[LIMN_STAGE_LAMP];
    limn_moment moment = exporter->moment;
    moment.loop = LIMN_FLICKER_SECONDS;
    for (int i = 0; lamp && i < LIMN_FLICKER_KEYS; i++) {
        moment.time = (float)i * LIMN_FLICKER_SECONDS / LIMN_FLICKER_KEYS;
        const limn_machine machine = limn_layer_update(flicker, compiled, &moment);
        limn_state state = moment.state;
        limn_state_put(&state, LIMN_NAME_LIGHT_COLOR, glms_vec3_fill(steady));
        state.names[LIMN_NAME_LIGHT_SEED].v[0] = limn_random(0, index);
        limn_run_stage(&machine, lamp, &state, NULL);
        keys[i] = glms_vec3_max(limn_state_get(&state, LIMN_NAME_LIGHT_COLOR));
    }
    return lamp != NULL;
}

void limn_export_scene(limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    if (exporter->backend->write_scene) {
        exporter->backend->write_scene(exporter);
        return;
    }
    bool has_more = limn_export_light_count(exporter) > 0;
    for (size_t i = 0; i < scene->object_count; i++)
        has_more |=
            scene->objects[i]->emitter && limn_export_material_of(exporter, scene->objects[i]);
    if (has_more)
        limn_warn(exporter->desc->log, "%s: %s gets its materials, but not its emitters and lights",
                  exporter->desc->scene_name, exporter->backend->engine.name);
}
