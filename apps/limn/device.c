/* A renderer with no window. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

bool open_device(device *gpu, limn_error *error) {
    const char *api = getenv("LIMN_API");
    *gpu = (device){0};
    gpu->context =
        limn_headless_create(api && !strcmp(api, "es") ? LIMN_OPENGL_ES : LIMN_OPENGL, error);
    if (!gpu->context)
        return false;
    char *cache = limn_cache_folder();
    gpu->renderer = limn_renderer_create(&(limn_renderer_desc){.cache_folder = cache}, error);
    free(cache);
    return gpu->renderer != NULL;
}

void close_device(device *gpu) {
    limn_renderer_destroy(gpu->renderer);
    limn_headless_destroy(gpu->context);
    *gpu = (device){0};
}
