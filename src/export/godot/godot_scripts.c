#include "export/godot/godot_scripts.h"

#include "scene/emitter_table.h"
#include "scene/flash.h"

void limn_flag_godot_script(limn_exporter *exporter) {
    static const char *const causes[] = {"liquid", "input.sun_direction", "input.sun_color",
                                         "input.ambient_color", "calls.limn_environment"};
    if (exporter->backend != &limn_godot4_backend || exporter->piece.copy)
        return;
    for (size_t i = 0; i < LIMN_COUNT(causes); i++)
        if (limn_composition_has(&exporter->composition, causes[i])) {
            limn_export_flag(exporter, "has_script");
            return;
        }
}

static bool plays_once(const limn_particles *particles) {
    return particles && limn_has_start(particles) && isfinite(limn_stream_length(particles));
}

const char *limn_write_godot_scene_script(limn_exporter *exporter) {
    static const limn_layout layout = {0};
    static const limn_backend_file files[] = {{"%_scene.gd", "godot/scene.gd", NULL}, {0}};
    const limn_scene *scene = exporter->desc->scene;
    bool once = false, liquid = false;
    for (size_t i = 0; i < scene->object_count; i++) {
        const limn_object *object = scene->objects[i];
        if (!limn_export_material_of(exporter, object))
            continue;
        once |= plays_once(limn_object_particles(object));
        liquid |= limn_material_look(object->material).liquid == LIMN_ON;
    }
    for (size_t i = 0, count = limn_export_light_count(exporter); i < count; i++)
        once |= limn_flash_end(scene->lights[i]) > 0;
    if (!once && !liquid)
        return NULL;
    exporter->piece = (limn_piece){.layout = &layout, .flags = once ? "plays_once" : ""};
    limn_export_flag(exporter, liquid ? "liquid" : "");
    limn_export_set_part(exporter, "name", exporter->scene);
    limn_export_write_files(exporter, files, exporter->scene, NULL);
    limn_export_end_piece(exporter);
    return limn_export_format(exporter, "%s_scene.gd", exporter->scene);
}
