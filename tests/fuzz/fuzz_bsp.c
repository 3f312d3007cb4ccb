#include "fuzz.h"

/* Culling reads the visibility rows only when the camera moves. */
static void move_camera(limn_scene *scene) {
    for (size_t i = 0; i < scene->driver_count; i++)
        for (int corner = 0; corner < 4; corner++)
            scene->drivers[i].update(scene->drivers[i].user, scene, 0,
                                     (limn_vec3){corner % 2 ? 1 : -1, corner < 2 ? 0.5F : 3, 0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const views[] = {"spawn", "spawn", "water", "underwater"};
    const limn_load_options options = {.view = views[size > 0 ? data[size / 2] % 4 : 0]};
    limn_model_request request = {.path = FUZZ_PATH("map.bsp"), .bytes = data, .size = size};
    limn_placement_init(&request.placement);
    limn_error error = {0};
    limn_import import;
    if (!limn_import_begin(&import, &options, &error))
        return 0;
    const bool ok = limn_read_bsp(&import, &request);
    fuzz_check(ok, &error);
    if (ok)
        move_camera(import.document->scene);
    limn_import_end(&import, false);
    return 0;
}
