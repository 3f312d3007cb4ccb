/* A client library for Xash3D: the game's own, with the exported caustics and a camera that the
 * console places. The engine finds whatever is not here in the library that this one links to. */
#include <dlfcn.h>
#include <stdio.h>

#include "hud.h"

#include "cl_entity.h"
#include "entity_state.h"
#include "limn_caustics_sdk.h"
#include "ref_params.h"

cl_enginefunc_t gEngfuncs;

static const cvar_t *view, *caustics;

#define STOCK(function) ((decltype(function) *)dlsym(dlopen(STOCK_CLIENT, RTLD_NOW), #function))

extern "C" int Initialize(cl_enginefunc_t *engine, int version) {
    gEngfuncs = *engine;
    view = engine->pfnRegisterVariable("probe_view", "", 0);
    caustics = engine->pfnRegisterVariable("probe_caustics", "0", 0);
    return STOCK(Initialize)(engine, version);
}

/* Where a map has a hole, the engine would leave the last frame, and limn shows its background. */
static void clear_picture(void) {
    void *const gl = dlopen("libGL.so.1", RTLD_NOW);
    ((void (*)(float, float, float, float))dlsym(gl, "glClearColor"))(0.1F, 0.1F, 0.1F, 1);
    ((void (*)(unsigned))dlsym(gl, "glClear"))(0x4000); /* GL_COLOR_BUFFER_BIT */
}

extern "C" void V_CalcRefdef(ref_params_t *frame) {
    clear_picture();
    STOCK(V_CalcRefdef)(frame);
    sscanf(view->string, "%f %f %f %f %f", &frame->vieworg[0], &frame->vieworg[1],
           &frame->vieworg[2], &frame->viewangles[0], &frame->viewangles[1]);
    frame->viewangles[2] = 0;
}

/* The engine draws water's fog only if the player is under from head to foot, and a standing player
 * does not fit in shallow water. So the camera decides. */
static int water_level(void) {
    float eye[3] = {0, 0, 0};
    sscanf(view->string, "%f %f %f", &eye[0], &eye[1], &eye[2]);
    const int contents = gEngfuncs.PM_PointContents(eye, NULL);
    return contents <= CONTENTS_WATER && contents >= CONTENTS_LAVA ? 3 : 0;
}

extern "C" void HUD_TxferLocalOverrides(entity_state_s *state, const clientdata_s *client) {
    STOCK(HUD_TxferLocalOverrides)(state, client);
    const_cast<clientdata_s *>(client)->waterlevel = water_level();
}

extern "C" int HUD_Redraw(float, int) {
    return 1;
}

extern "C" void HUD_DrawNormalTriangles(void) {
    if (caustics->value != 0)
        LimnCaustics_Frame();
}
