#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double speeds[] = {1, 1, -2, 0};
    limn_model_request request = {.path = FUZZ_PATH("model.mdl"),
                                  .bytes = data,
                                  .size = size,
                                  .animation_speed = speeds[size % 4]};
    limn_placement_init(&request.placement);
    limn_error error = {0};
    limn_import import;
    if (!limn_import_begin(&import, NULL, &error))
        return 0;
    const bool ok = limn_read_mdl(&import, &request);
    fuzz_check(ok, &error);
    limn_scene *scene = import.document->scene;
    if (ok)
        limn_scene_bounds(scene, 0.7);
    for (size_t i = 0; ok && i < scene->driver_count; i++)
        scene->drivers[i].update(scene->drivers[i].user, scene, 0.7, (limn_vec3){0});
    limn_import_end(&import, false);
    return 0;
}
