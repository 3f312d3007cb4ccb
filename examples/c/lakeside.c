/* A small game that draws its own terrain and ball, to which limn adds a lake, grass and a sky.
 * The arrow keys roll the ball, which parts the grass, floats, and rings the water.
 * Usage: example-lakeside [FRAMES [SCREENSHOT.bmp]] */
#include <limn/limn.h>

#include "world.h"

enum { TUFTS = 9000 };

typedef struct game {
    world own;
    vec3 last_splash;
    limn_renderer *renderer;
    limn_scene *scene;
    limn_object *lake;
} game;

static limn_object *add(limn_scene *scene, limn_shape shape, const char *preset,
                        limn_error *error) {
    limn_mesh *mesh = limn_shape_create(&shape, error);
    limn_material *material = mesh ? limn_material_preset(scene->library, preset, error) : NULL;
    limn_object *object = material ? limn_scene_add_object(scene, mesh, material, error) : NULL;
    limn_material_release(material);
    limn_mesh_release(mesh);
    return object;
}

static bool plant(limn_object *grass, limn_error *error) {
    static mat4 places[TUFTS];
    for (int count = 0; count < TUFTS;) {
        const float angle = 2 * GLM_PIf * random_share(), far = 8 + 11 * random_share();
        vec3 root = {far * cosf(angle), 0, far * sinf(angle)};
        root[1] = ground(root[0], root[2]) - 0.02F;
        if (root[1] < 0.15F + 0.15F * random_share())
            continue;
        glm_translate_make(places[count], root);
        glm_rotate(places[count], 2 * GLM_PIf * random_share(), GLM_YUP);
        glm_scale_uni(places[count++], 0.6F + 0.7F * random_share());
    }
    return limn_object_set_transforms(grass, (const float *)places, TUFTS, error);
}

static bool load_limn(game *g, limn_error *error) {
    limn_library *library = limn_library_create(error);
    limn_scene *scene = g->scene = library ? limn_scene_create(library, error) : NULL;
    limn_library_release(library);
    if (!scene || !(scene->sky = limn_material_parse(scene->library, "effects: [sky]", error)))
        return false;
    scene->environment = limn_material_retain(scene->sky);
    scene->sun = (limn_sun){{sun[0], sun[1], sun[2]}, {1, 0.92F, 0.8F}, .intensity = 1.3F};
    scene->wind.speed = 2;
    scene->player.present = true;
    limn_shape water = limn_shape_defaults(LIMN_SHAPE_PLANE);
    water.size[0] = water.size[1] = 24;
    g->lake = add(scene, water, "lake", error);
    limn_object *grass =
        g->lake ? add(scene, limn_shape_defaults(LIMN_SHAPE_TUFT), "grass", error) : NULL;
    return grass && plant(grass, error) && (g->renderer = limn_renderer_create(NULL, error)) &&
           limn_prepare(g->renderer, scene, NULL, error);
}

static bool move_limn(game *g, double time, limn_error *error) {
    vec3 surface = {g->own.ball[0], 0, g->own.ball[2]};
    if (!limn_scene_surface_height(g->scene, g->lake, time, surface, error))
        return false;
    const bool wet = g->own.ball[1] - BALL < surface[1];
    g->own.ball[1] = fmaxf(g->own.ball[1], surface[1] + 0.3F * BALL);
    glm_vec3_sub(g->own.ball, (vec3){0, BALL, 0}, g->scene->player.position);
    limn_scene_drop_gusts(g->scene, time);
    if (!wet || glm_vec3_distance(surface, g->last_splash) < 0.7F)
        return true;
    glm_vec3_copy(surface, g->last_splash);
    const limn_gust splash = {
        {surface[0], surface[1], surface[2]}, time, .duration = 4, .radius = 3, .strength = 1};
    return limn_scene_add_gust(g->scene, &splash, error);
}

static bool play(game *g, SDL_Window *window, long frames, const char *screenshot,
                 limn_error *error) {
    load_world(&g->own, GLM_VEC3_ONE);
    if (!load_limn(g, error))
        return false;
    double time = 0;
    for (long frame = 1; frame - 1 != frames && !SDL_QuitRequested(); frame++) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        const double before = time;
        time = screenshot ? (double)frame : (double)SDL_GetTicks64() / 1000;
        move_ball(&g->own, (float)(time - before));
        if (!move_limn(g, time, error))
            return false;
        /* The game's opaque things come first, so that the lake can refract and reflect them. */
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_world(&g->own, g->own.view[0], g->own.projection[0]);
        limn_view view = {.depth = LIMN_DEPTH_OPENGL};
        SDL_memcpy(view.view, g->own.view, sizeof view.view);
        SDL_memcpy(view.projection, g->own.projection, sizeof view.projection);
        if (!limn_draw(g->renderer, &(limn_frame){.time = time, .view = &view}, error))
            return false;
        if (screenshot && frame == frames)
            save_screenshot(screenshot);
        SDL_GL_SwapWindow(window);
    }
    snprintf(error->message, sizeof error->message, "OpenGL reported an error");
    return glGetError() == GL_NO_ERROR;
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window("Lakeside");
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    limn_error error;
    snprintf(error.message, sizeof error.message, "%s", SDL_GetError());
    game g = {.own.ball = {0, 0, 5.5F}};
    const long frames = argc > 1 ? SDL_strtol(argv[1], NULL, 10) : -1;
    const bool ok = context && play(&g, window, frames, argc > 2 ? argv[2] : NULL, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    limn_renderer_destroy(g.renderer);
    limn_scene_destroy(g.scene);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
