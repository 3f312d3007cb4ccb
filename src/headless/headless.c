#include <limn/headless.h>

#include <epoxy/egl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define MAX_DEVICES 32
#ifndef EGL_DRM_RENDER_NODE_FILE_EXT /* newer than epoxy 1.5 */
#define EGL_DRM_RENDER_NODE_FILE_EXT 0x3377
#endif

/* Every context on a device shares its display, so the display is never terminated. */
struct limn_headless {
    EGLDisplay display;
    EGLContext context;
    EGLenum api;
};

static bool device_has(EGLDeviceEXT device, const char *extension) {
    return epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS), extension);
}

/* Mesa lists GPUs that this user may not open, and complains on standard error if one is tried.
 * NVIDIA's driver does not need the node. */
static bool may_open(EGLDeviceEXT device) {
    if (device_has(device, "EGL_NV_device_cuda") || !device_has(device, "EGL_EXT_device_drm"))
        return true;
    const bool has_render_node = device_has(device, "EGL_EXT_device_drm_render_node");
    const char *node = eglQueryDeviceStringEXT(
        device, has_render_node ? EGL_DRM_RENDER_NODE_FILE_EXT : EGL_DRM_DEVICE_FILE_EXT);
    FILE *file = node ? fopen(node, "r+b") : NULL;
    return file && fclose(file) == 0;
}

static bool open_device(limn_headless *headless, EGLDeviceEXT device) {
    static const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const bool es = headless->api == EGL_OPENGL_ES_API;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(headless->api) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return false;
    headless->display = display;
    headless->context = eglCreateContext(display, config, EGL_NO_CONTEXT, es ? embedded : desktop);
    if (!headless->context)
        return false;
    if (limn_headless_make_current(headless, NULL))
        return true;
    eglDestroyContext(display, headless->context);
    return false;
}

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
    EGLint count = 0;
    const char *extensions =
        epoxy_has_egl() ? eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS) : NULL;
    if (!extensions || !epoxy_extension_in_string(extensions, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return 0;
    return count;
}

/* Whether LIMN_DEVICE allows a device. `gpu` counts from 0, and is -1 for the software renderer. */
static bool is_chosen(const char *choice, int gpu) {
    double number = 0;
    if (!choice || !*choice)
        return true;
    if (limn_same_word(choice, gpu < 0 ? "cpu" : "gpu"))
        return true;
    const char *end = limn_parse_number(choice, &number);
    return end && !*end && gpu >= 0 && number == gpu;
}

static bool open_best(limn_headless *headless, const char *choice) {
    EGLDeviceEXT devices[MAX_DEVICES], software = NULL;
    const int count = list_devices(devices);
    for (int i = 0, gpu = 0; i < count; i++) {
        if (device_has(devices[i], "EGL_MESA_device_software"))
            software = devices[i];
        else if (may_open(devices[i]) && is_chosen(choice, gpu++) &&
                 open_device(headless, devices[i]))
            return true;
    }
    return software && is_chosen(choice, -1) && open_device(headless, software);
}

limn_headless *limn_headless_create(limn_api api, limn_error *error) {
    limn_headless *headless = limn_alloc(1, sizeof *headless, error);
    if (!headless)
        return NULL;
    headless->api = api == LIMN_OPENGL_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    const char *choice = getenv("LIMN_DEVICE");
    if (open_best(headless, choice))
        return headless;
    free(headless);
    const char *version = api == LIMN_OPENGL_ES ? "OpenGL ES 3.0" : "OpenGL 3.3";
    if (choice && *choice)
        limn_fail_as(DEVICE, error,
                     "LIMN_DEVICE is '%s', and no such device offers %s; it takes cpu, gpu or a "
                     "GPU's number from 0",
                     choice, version);
    else
        limn_fail_as(DEVICE, error,
                     "no device offers %s through EGL; install a GPU driver or Mesa (on Debian: "
                     "libegl1 libegl-mesa0 libgl1-mesa-dri)",
                     version);
    return NULL;
}

bool limn_headless_make_current(limn_headless *context, limn_error *error) {
    return (eglBindAPI(context->api) &&
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context)) ||
           limn_fail_as(DEVICE, error,
                        "cannot use the OpenGL context on this thread (EGL error 0x%x)",
                        (unsigned)eglGetError());
}

void limn_headless_destroy(limn_headless *context) {
    if (!context)
        return;
    const bool is_current = eglGetCurrentContext() == context->context;
    if (is_current)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    if (is_current)
        eglReleaseThread();
    free(context);
}
