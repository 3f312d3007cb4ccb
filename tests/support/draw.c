/* Drawing scenes on contexts that last for the whole program. */
#include <stdlib.h>

#include "support/support.h"

static struct {
    limn_headless *context;
    limn_renderer *renderer;
} devices[LIMN_OPENGL_ES + 1];

static void destroy_devices(void) {
    for (size_t i = 0; i < LIMN_COUNT(devices); i++) {
        if (devices[i].renderer && limn_headless_make_current(devices[i].context, NULL))
            limn_renderer_destroy(devices[i].renderer);
        devices[i].renderer = NULL;
    }
    for (size_t i = 0; i < LIMN_COUNT(devices); i++) {
        if (devices[i].context)
            limn_headless_destroy(devices[i].context);
        devices[i].context = NULL;
    }
}

void test_compile_quickly(void) {
    setenv("GALLIVM_PERF", "nopt", false);
}

limn_renderer *test_renderer(limn_api api) {
    limn_error error;
    if (!devices[api].context) {
        devices[api].context = limn_headless_create(api, &error);
        test_require(devices[api].context, &error);
        atexit(destroy_devices);
    }
    test_require(limn_headless_make_current(devices[api].context, &error), &error);
    if (!devices[api].renderer)
        devices[api].renderer = limn_renderer_create(NULL, &error);
    test_require(devices[api].renderer, &error);
    return devices[api].renderer;
}

bool test_prepare(limn_api api, limn_scene *scene, limn_error *error) {
    const limn_setup setup = {.target = LIMN_TARGET_PICTURE};
    return limn_prepare(test_renderer(api), scene, &setup, error);
}

const char *test_load_error(const char *yaml) {
    limn_error error;
    limn_document *document = limn_load(test_write("scene.yaml", yaml), NULL, &error);
    const bool works = document && test_prepare(LIMN_OPENGL, document->scene, &error);
    limn_document_destroy(document);
    if (works)
        test_fail(test_format("this scene was not refused:\n%s", yaml));
    return test_format("%s", error.message);
}

static test_picture redraw_on(limn_api api, const limn_scene *scene, double time) {
    limn_error error;
    limn_renderer *renderer = test_renderer(api);
    const test_picture picture = {scene->size[0], scene->size[1],
                                  test_alloc((size_t)scene->size[0] * (size_t)scene->size[1] * 4)};
    test_require(limn_draw(renderer, &(limn_frame){.time = time}, &error) &&
                     limn_read(renderer, picture.pixels, &error),
                 &error);
    return picture;
}

test_picture test_redraw(const limn_scene *scene, double time) {
    return redraw_on(LIMN_OPENGL, scene, time);
}

test_picture test_draw_on(limn_api api, limn_scene *scene, double time) {
    limn_error error;
    test_require(test_prepare(api, scene, &error), &error);
    return redraw_on(api, scene, time);
}

test_picture test_draw(limn_scene *scene, double time) {
    return test_draw_on(LIMN_OPENGL, scene, time);
}

test_picture test_render(const char *yaml, double time) {
    limn_document *document = test_load(yaml);
    const test_picture picture = test_draw(document->scene, time);
    limn_document_destroy(document);
    return picture;
}
