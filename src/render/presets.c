/* Gets a renderer ready for copies of a preset. */
#include "base/error.h"
#include "scene/preset.h"

bool limn_preset_prepare(const limn_preset *preset, limn_renderer *renderer, limn_error *error) {
    return limn_not_null(preset, "preset", error) &&
           limn_prepare_like(renderer, preset->parts, error);
}

bool limn_prepare_preset(limn_renderer *renderer, limn_scene *scene, const char *name,
                         limn_error *error) {
    const limn_preset *preset = limn_scene_preset(scene, name, error);
    return preset && limn_preset_prepare(preset, renderer, error);
}
