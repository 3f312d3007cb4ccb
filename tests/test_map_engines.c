/* Draws maps in the engines themselves. It needs folders that the environment names, and skips
 * what it has none for: see "Checks against the engines" in docs/maps.md. */
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "import/bsp/level.h"
#include "support/program.h"
#include "support/steady_map.h"

enum { WIDTH = 640, HEIGHT = 480, ROOMS = 6, POOLS = 3, MAX_PLACES = 3 + ROOMS + POOLS };

typedef struct place {
    const char *name;
    vec3s eye;
    float pitch, yaw;
    bool is_of_water;
} place;

typedef struct tour {
    const char *folder, *map; /* the game's, and a name in its maps folder */
    limn_document *document;
    const char *path; /* of the copy that both draw */
    size_t count;
    place places[MAX_PLACES];
} tour;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    if (!value)
        skip();
    return value;
}

static vec3s to_map(const float *metres) {
    return glms_vec3_divs(limn_xyz(metres[0], -metres[2], metres[1]), LIMN_BSP_METRES);
}

static limn_document *load(const tour *t, const char *view) {
    return test_load_input(
        t->path, &(limn_load_options){.view = view, .search = {.items = &t->folder, .count = 1}});
}

static void add_view(tour *t, const char *view) {
    limn_document *document = load(t, view);
    const limn_camera *camera = &document->scene->camera;
    const vec3s eye = to_map(camera->position);
    const vec3s way = glms_vec3_normalize(glms_vec3_sub(to_map(camera->look_at), eye));
    if (t->count == 0 || glms_vec3_distance(eye, t->places[0].eye) > 0)
        t->places[t->count++] = (place){view, eye, -glm_deg(asinf(way.z)),
                                        glm_deg(atan2f(way.y, way.x)), strcmp(view, "spawn") != 0};
    limn_document_destroy(document);
}

/* The engines cut away whatever is within a few units of the eye, where no player can get. */
static bool is_clear_around(const limn_level *level, vec3s eye) {
    const limn_box head = limn_box_grown(limn_box_around(&eye, 1), 8);
    for (size_t i = 0; i < level->surface_count; i++)
        if (limn_boxes_touch(head, level->surfaces[i].box))
            return false;
    return true;
}

static bool is_floor(const limn_level *level, const limn_piece *piece) {
    return piece->surface->kind == LIMN_SURFACE_WALL && piece->surface->brush == level->brushes &&
           piece->level == LIMN_DRY && piece->surface->face->normal.z > 0.9F;
}

/* At eye height over floors or pools picked by lot, with room to look across. */
static void add_places(tour *t, const limn_level *level, bool over_pools) {
    const char *seed = getenv("LIMN_SEED");
    uint64_t lot = limn_hash(LIMN_HASH_START, seed ? seed : "", seed ? strlen(seed) : 0);
    for (int tries = 0, found = 0; found < (over_pools ? POOLS : ROOMS) && tries < 5000; tries++) {
        lot = limn_hash(lot, &tries, sizeof tries);
        const limn_piece *piece = &level->pieces[(lot >> 24) % level->piece_count];
        const vec3s floor = limn_winding_center(piece->corners, piece->corner_count);
        const vec3s eye = glms_vec3_add(floor, limn_xyz(0, 0, 56));
        const float yaw = (float)((lot >> 8) % 360);
        const vec3s way = limn_xyz(cosf(glm_rad(yaw)) * 200, sinf(glm_rad(yaw)) * 200, 0);
        if ((over_pools ? limn_surface_is_pool(piece->surface) : is_floor(level, piece)) &&
            limn_bsp_contents_at(&level->bsp, level->bsp.models[0].root, eye) == LIMN_BSP_EMPTY &&
            limn_bsp_trace(&level->bsp, eye, glms_vec3_add(eye, way)) == 1 &&
            is_clear_around(level, eye))
            t->places[t->count++] = (place){
                test_format("%s%d", over_pools ? "pool" : "room", ++found), eye, 0, yaw, false};
    }
}

static tour plan_tour(const char *folder, const char *map, const char *game) {
    tour t = {folder, map, .path = test_write_steady_map(folder, map, game)};
    t.document = load(&t, NULL);
    add_view(&t, "spawn");
    add_view(&t, "water");
    add_view(&t, "underwater");
    limn_bytes file = {0};
    uint8_t *bytes = limn_file_read(t.path, &file.size, NULL);
    file.at = bytes;
    limn_level level;
    limn_error error;
    test_require(limn_level_open(&level, t.path, file, &error), &error);
    add_places(&t, &level, false);
    add_places(&t, &level, true);
    limn_level_close(&level);
    free(bytes);
    return t;
}

static test_picture draw_place(const tour *t, const place *p) {
    limn_scene *scene = t->document->scene;
    const float level = cosf(glm_rad(p->pitch));
    const vec3s way = limn_xyz(cosf(glm_rad(p->yaw)) * level, sinf(glm_rad(p->yaw)) * level,
                               -sinf(glm_rad(p->pitch)));
    limn_put3(scene->camera.position, limn_bsp_to_metres(p->eye));
    limn_put3(scene->camera.look_at,
              limn_bsp_to_metres(glms_vec3_add(p->eye, glms_vec3_scale(way, 128))));
    scene->size[0] = WIDTH;
    scene->size[1] = HEIGHT;
    scene->samples = 1;
    return test_draw(scene, 0);
}

static double level_of(test_picture picture) {
    double sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += test_mean(picture, 0, 0, picture.width, picture.height, channel);
    return sum / 3;
}

/* Side by side in build/maps, for people to look at. */
static void keep(const tour *t, const place *p, const test_picture *pictures, size_t count) {
    const size_t row = (size_t)WIDTH * 4;
    uint8_t *pixels = malloc(count * row * HEIGHT);
    for (size_t i = 0; i < count * HEIGHT; i++)
        memcpy(pixels + i * row, test_pixel(pictures[i % count], 0, (int)(i / count)), row);
    const char *path = test_write_pixels("kept.png", WIDTH * (int)count, HEIGHT, 8, pixels);
    free(pixels);
    test_expect(0, test_run("install", "-D", "-m644", path,
                            test_format("%s/maps/%s_%s.png", LIMN_BUILD_DIR, t->map, p->name)));
}

/* In a picture that is nearly black, a level or two is only rounding. */
static void compare_levels(const tour *t, const place *p, test_picture ours, test_picture theirs) {
    const double a = level_of(ours), b = level_of(theirs);
    const bool agree = fabs(a - b) <= fmax(0.1 * b, 1.5);
    print_message("%-18s %-10s limn %5.1f  engine %5.1f  %+5.1f%%%s\n", t->map, p->name, a, b,
                  (a / b - 1) * 100, agree ? "" : "  differs");
    if (!agree)
        test_fault("%s, %s: not within 10%% of the engine's level", t->map, p->name);
}

static void add_waits(limn_text *script, int frames) {
    for (int i = 0; i < frames; i++)
        limn_text_add(script, "wait;");
    limn_text_add(script, "\n");
}

static void for_each_map(const char *list, const char *folder, const char *game,
                         void (*visit)(const tour *t)) {
    for (const char *at = list; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        const tour t = plan_tour(folder, test_format("%.*s", (int)strcspn(at, " "), at), game);
        visit(&t);
        limn_document_destroy(t.document);
    }
    test_assert_no_faults();
}

static void make_mod(const char *engine) {
    const char *stock = test_format("%s/valve/cl_dlls/client_amd64.so", engine);
    test_limn(0, "export", "preset:lake", "--to=goldsrc", "-omod");
    test_write("mod/liblist.gam", "game \"limn\"\ngamedll_linux \"dlls/hl.so\"\n");
    test_write("mod/cl_dlls/keep", "");
    static const char compile[] =
        "c++ -w -O1 -shared -fPIC -Wl,-Bsymbolic,--no-as-needed,-rpath,\"${1%/*}\" "
        "-DCLIENT_DLL "
        "-DSTOCK_CLIENT=\\\"\"$1\"\\\" -I\"$2\"/{cl_dll,common,engine,pm_shared,dlls,public} "
        "-Imod/cl_dll \"$0\" mod/cl_dll/limn_caustics.c \"$1\" -o mod/cl_dlls/client_amd64.so";
    test_expect(0, test_run("bash", "-c", compile, (LIMN_SOURCE_DIR "/tests/goldsrc/probe.cpp"),
                            stock, setting("LIMN_HLSDK")));
}

static void run_xash3d(const tour *t) {
    limn_text script = {0};
    /* Mesa 22's anisotropic filter can take minutes over one frame. */
    limn_text_add(&script, "gl_anisotropy 1\n");
    limn_text_printf(&script,
                     "sv_cheats 1; sv_enttools_enable 1; host_framerate 0.05; r_drawviewmodel 0\n"
                     "con_notifytime 0; scr_drawversion 0; scr_conspeed 100000; map \"%s\"\n",
                     t->map);
    add_waits(&script, 20);
    limn_text_add(&script, "noclip; god\n");
    for (const place *p = t->places; p < t->places + t->count; p++) {
        limn_text_printf(&script, "host_framerate 0.05; ent_fire 1 set origin \"%f %f %f\"\n",
                         p->eye.x, p->eye.y, p->eye.z - 28);
        limn_text_printf(&script, "probe_view \"%f %f %f %f %f\"\n", p->eye.x, p->eye.y, p->eye.z,
                         p->pitch, p->yaw);
        add_waits(&script, 8);
        for (int on = 0; on < 2; on++) {
            limn_text_printf(&script, "host_framerate 0.001; probe_caustics %d\n", on);
            add_waits(&script, 2);
            limn_text_printf(&script, "screenshot \"%s_%s_%d.png\"\n", t->map, p->name, on);
            add_waits(&script, 2);
        }
    }
    limn_text_add(&script, "quit\n");
    test_write("mod/mod.rc", limn_text_string(&script));
    limn_text_free(&script);
    const char *engine = setting("LIMN_XASH3D");
    const char *renderer = getenv("LIMN_XASH3D_RENDERER");
    test_expect(0, test_run("xvfb-run", "-a", "env", test_format("LD_LIBRARY_PATH=%s", engine),
                            test_format("XASH3D_BASEDIR=%s", test_path("")), "timeout", "-sKILL",
                            "75", test_format("%s/xash3d", engine), "-rodir", engine, "-game",
                            "mod", "-ref", renderer ? renderer : "gl", "-noip", "-noip6",
                            "-nosound", "-nointro", "-dev", "1", "-noenginemouse", "-nowriteconfig",
                            "-windowed", "-width", "640", "-height", "480"));
}

static void visit_in_xash3d(const tour *t) {
    run_xash3d(t);
    for (const place *p = t->places; p < t->places + t->count; p++) {
        test_picture pictures[3] = {draw_place(t, p)};
        for (int on = 0; on < 2; on++)
            pictures[1 + on] =
                test_read_picture(test_path(test_format("mod/%s_%s_%d.png", t->map, p->name, on)));
        keep(t, p, pictures, 3);
        compare_levels(t, p, pictures[0], pictures[2]);
        const double added = level_of(pictures[2]) - level_of(pictures[1]);
        if (p->is_of_water)
            print_message("%29s the client adds %.2f\n", "", added);
        if (strcmp(p->name, "underwater") == 0 && added < 0.01 * level_of(pictures[1]))
            test_fault("%s: the client draws no caustics under water", t->map);
    }
}

static void xash3d_shows_the_caustics_and_the_same_light(void **state) {
    (void)state;
    const char *engine = setting("LIMN_XASH3D");
    make_mod(engine);
    for_each_map(setting("LIMN_XASH3D_MAPS"), test_format("%s/valve", engine),
                 test_format("%s/valve/dlls/hl_amd64.so", engine), visit_in_xash3d);
}

static void visit_in_quakespasm(const tour *t) {
    limn_text script = {0};
    limn_text_printf(&script,
                     "host_framerate 0.05; viewsize 120; r_drawviewmodel 0; crosshair 0; fov 90\n"
                     "con_notifytime -1; scr_centertime 0; scr_conspeed 100000; map \"%s\"\n",
                     t->map);
    add_waits(&script, 20);
    limn_text_add(&script, "god; notarget\n");
    for (const place *p = t->places; p < t->places + t->count; p++) {
        limn_text_printf(&script, "setpos %f %f %f %f %f 0\n", p->eye.x, p->eye.y, p->eye.z - 22,
                         p->pitch, p->yaw);
        add_waits(&script, 12);
        limn_text_add(&script, "screenshot png\n");
    }
    limn_text_add(&script, "toggleconsole; quit\n");
    /* The script is a mod. The game writes that mod's pictures under the home folder. */
    const char *base = test_path(test_format("quake_%s", t->map));
    test_write(test_format("quake_%s/limn_tour/quake.rc", t->map), limn_text_string(&script));
    limn_text_free(&script);
    test_expect(
        0, test_run("ln", "-s", test_path("mod/maps"), test_format("%s/limn_tour/maps", base)));
    test_expect(0, test_run("ln", "-s", t->folder, test_format("%s/id1", base)));
    test_expect(0, test_run("xvfb-run", "-a", "timeout", "-sKILL", "75", "/usr/games/quakespasm",
                            "-basedir", base, "-game", "limn_tour", "-nolan", "-noudp", "-nosound",
                            "-nomouse", "-window", "-width", "640", "-height", "480"));
    test_expect(0, test_run("mv", test_format("%s/.quakespasm/limn_tour", setting("HOME")),
                            test_format("%s/shots", base)));
    for (size_t i = 0; i < t->count; i++) {
        const test_picture pictures[2] = {
            draw_place(t, &t->places[i]),
            test_read_picture(test_format("%s/shots/spasm%04zu.png", base, i))};
        keep(t, &t->places[i], pictures, 2);
        compare_levels(t, &t->places[i], pictures[0], pictures[1]);
    }
}

static void quakespasm_shows_the_same_light(void **state) {
    (void)state;
    for_each_map(setting("LIMN_QUAKE_MAPS"), setting("LIMN_QUAKE"), NULL, visit_in_quakespasm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xash3d_shows_the_caustics_and_the_same_light),
        cmocka_unit_test(quakespasm_shows_the_same_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
