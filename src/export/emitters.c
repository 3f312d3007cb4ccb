#include "export/emitters.h"

#include "base/embedded.h"
#include "scene/emitter_table.h"
#include "scene/moment.h"

void limn_export_emitter_values(const limn_exporter *exporter, const limn_object *object,
                                limn_emitter_value values[LIMN_EMITTER_VALUES]) {
    const limn_particles *p = limn_object_particles(object);
    const vec3s size = limn_box_size(&object->mesh->bounds);
    const vec3s wind =
        glms_vec3_scale(limn_state_get(&exporter->moment.state, LIMN_NAME_WIND), p->wind);
    const limn_emitter_value all[] = {
        {"radius", 1, {p->radius}},
        {"area", 3, {p->area[0], p->area[1], p->area[2]}},
        {"rate", 1, {p->rate}},
        {"life", 1, {p->life}},
        {"life_variation", 1, {p->life_variation}},
        {"velocity", 3, {p->velocity[0], p->velocity[1], p->velocity[2]}},
        {"speed_variation", 1, {p->speed_variation}},
        {"spread", 1, {p->spread}},
        {"outward", 1, {p->outward}},
        {"gravity", 3, {p->gravity[0], p->gravity[1], p->gravity[2]}},
        {"drag", 1, {p->drag}},
        {"wind", 3, {wind.x, wind.y, wind.z}},
        {"turbulence", 1, {p->turbulence}},
        {"turbulence_rate", 1, {p->turbulence_rate}},
        {"ground_height", 1, {p->ground_height}},
        {"bounce", 1, {p->bounce}},
        {"friction", 1, {p->friction}},
        {"angle", 1, {p->angle}},
        {"spin", 1, {p->spin}},
        {"stretch", 1, {p->stretch}},
        {"trail", 1, {p->trail}},
        {"trail_width", 1, {fmaxf(size.x, size.z)}},
        {"size_variation", 1, {p->size_variation}}};
    _Static_assert(LIMN_COUNT(all) == LIMN_EMITTER_VALUES, "every value is listed");
    memcpy(values, all, sizeof all);
}

double limn_export_emitter_seed(const limn_exporter *exporter, const limn_object *object) {
    limn_vec4 rows[LIMN_MOST_EMITTER_ROWS];
    return limn_emitter_table_at(exporter->desc->scene, object, 0, rows).rows[LIMN_ROW_NUMBERS][3];
}

bool limn_export_sorts_particles(const limn_object *object) {
    return !object->keep_order && limn_material_look(object->material).blend == LIMN_BLEND_ALPHA;
}

void limn_export_warn_of_emitter(limn_exporter *exporter, const limn_object *object,
                                 const char *name) {
    const limn_scene *scene = exporter->desc->scene;
    const limn_particles *particles = limn_object_particles(object);
    const char *title = object->name ? object->name : name;
    if (scene->loop > 0 && limn_has_start(particles))
        limn_warn(exporter->desc->log,
                  "%s: the scene's loop is not exported: it starts once, until it is restarted",
                  title);
    if (particles->wind > 0 && (scene->wind.gust_count > 0 || scene->player.present))
        limn_warn(exporter->desc->log, "%s: its particles feel the steady wind, but no gusts",
                  title);
}

const char *limn_export_motion(limn_exporter *exporter, const limn_object *object,
                               const limn_dialect *dialect, const char *template) {
    const limn_particle_motion *motion = limn_object_particle_motion(object, exporter->make.error);
    limn_export_require(exporter, motion != NULL);
    const limn_recipe recipe = {
        .dialect = dialect,
        .user = exporter,
        .templates = {limn_export_format(exporter, LIMN_EMBEDDED "targets/%s", template)},
        .particle_motion = motion->function};
    /* The piece at hand keeps its own composition. */
    limn_text *text = limn_export_text(exporter);
    limn_composition composition;
    const bool ok = limn_compose(&recipe, &composition, exporter->make.error);
    if (ok)
        limn_text_add(text, composition.texts[0]);
    limn_composition_free(&composition);
    limn_export_require(exporter, ok);
    return limn_text_string(text);
}
