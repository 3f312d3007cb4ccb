/* A game that draws its own terrain, over which limn adds fog, fireballs, their light, and targets.
 * The arrow keys roll the ball, and the space bar throws.
 * Usage: example-fireballs [FRAMES [SCREENSHOT.bmp [THROWS_A_SECOND]]]
 * With FRAMES it plays itself at 60 frames a second, and prints how long they took. */
#include <limn/limn.h>

#include "world.h"

enum { MOST_SHOTS = 256, TARGETS = 9, MOST_TIMED = 10000 };

typedef struct shot {
    limn_placed fire; /* 0 once it has landed */
    vec3 place, velocity;
} shot;

typedef struct game {
    world own;
    limn_renderer *renderer;
    limn_scene *scene;
    limn_preset *fireball, *blast;
    shot shots[MOST_SHOTS];
    size_t thrown;
    double next_throw;
    limn_object *targets;
    float heat[TARGETS];
} game;

static const char fireball_text[] =
    "objects:\n"
    "- {shape: sphere, radius: 0.08, material: {albedo: [1, 0.8, 0.35], unlit: true, shadows: "
    "false}}\n"
    "- particles: {rate: 90, life: 0.4, radius: 0.05, velocity: [0, 0.5, 0], size: [0.5, 0.15],\n"
    "              color: [[1, 0.5, 0.1, 0.9], [0.9, 0.14, 0.01, 0.6], [0.3, 0.02, 0, 0]]}\n"
    "  material: {albedo: builtin:dot, unlit: true, blend: add}\n"
    "- particles: {rate: 14, life: 0.6, velocity: 0, outward: 1.2, gravity: [0, -3, 0], size: "
    "0.03,\n"
    "              trail: 0.2, color: [[1, 0.6, 0.15, 1], [1, 0.15, 0, 0]]}\n"
    "  material: {unlit: true, blend: add}\n"
    "lights: [{color: '#ff8030', intensity: 3, radius: 3.5, flicker: campfire}]\n";
static const char blast_text[] =
    "duration: 0.15\n"
    "objects:\n"
    "- particles: {burst: 7, life: 0.45, velocity: [0, 0.8, 0], outward: 1, drag: 3, size: [0.7, "
    "1.3],\n"
    "              angle: 180, color: [[1, 0.6, 0.2, 1], [0.8, 0.12, 0.01, 0.5], [0.1, 0, 0, 0]]}\n"
    "  material: {albedo: builtin:smoke, unlit: true, blend: add}\n"
    "- particles: {burst: 18, life: 0.7, velocity: [0, 4, 0], spread: 60, gravity: [0, -9.8, 0],\n"
    "              size: 0.025, trail: 0.09, color: [[1, 0.8, 0.3, 1], [1, 0.2, 0, 0]]}\n"
    "  material: {unlit: true, blend: add}\n"
    "lights: [{position: [0, 0.5, 0], color: '#ff9040', intensity: 5, radius: 4}]\n";

static bool add_targets(game *g, limn_error *error) {
    limn_shape shape = limn_shape_defaults(LIMN_SHAPE_ROCK);
    limn_mesh *mesh = limn_shape_create(&shape, error);
    limn_material *stone = mesh ? limn_material_preset(g->scene->library, "stone", error) : NULL;
    /* Each rock is to glow by itself, and all are still one draw. */
    if (stone && limn_material_vary(stone, "emission", error))
        g->targets = limn_scene_add_object(g->scene, mesh, stone, error);
    limn_material_release(stone);
    limn_mesh_release(mesh);
    mat4 places[TARGETS];
    for (int i = 0; i < TARGETS; i++) {
        const float x = 2.2F * ((float)i - 0.5F * (TARGETS - 1)),
                    z = -3 * random_share() - 2 * (float)(i % 2);
        glm_translate_make(places[i], (vec3){x, ground(x, z) + 0.5F, z});
        glm_rotate_y(places[i], 6 * random_share(), places[i]);
        glm_scale(places[i], (vec3){1, 2.5F + random_share(), 1});
    }
    return g->targets && limn_object_set_transforms(g->targets, places[0][0], TARGETS, error);
}

static bool load_limn(game *g, limn_error *error) {
    limn_library *library = limn_library_create(error);
    limn_scene *scene = g->scene = library ? limn_scene_create(library, error) : NULL;
    limn_library_release(library);
    if (!scene)
        return false;
    scene->sun =
        (limn_sun){{sun[0], sun[1], sun[2]}, {0.6F, 0.7F, 1}, 0.35F, true, .shadow_distance = 30};
    glm_vec3_copy((vec3){0.06F, 0.07F, 0.1F}, scene->ambient);
    const vec3 mist = {0.03F, 0.042F, 0.07F};
    const limn_setup setup = {.host_effects = LIMN_HOST_FOG | LIMN_HOST_LIGHTS};
    scene->sky =
        limn_material_parse(library, "{albedo: [0.004, 0.008, 0.025], unlit: true}", error);
    scene->fog = limn_layer_create(library, "fog", error);
    g->fireball = limn_preset_parse(library, fireball_text, error);
    g->blast = limn_preset_parse(library, blast_text, error);
    g->renderer = limn_renderer_create(NULL, error);
    if (!scene->sky || !scene->fog || !g->fireball || !g->blast || !g->renderer)
        return false;
    /* Everything is compiled here, so nothing is while the game runs. */
    return limn_layer_set(scene->fog, "color", mist, 3, error) && add_targets(g, error) &&
           limn_prepare(g->renderer, scene, &setup, error) &&
           limn_preset_prepare(g->fireball, g->renderer, error) &&
           limn_preset_prepare(g->blast, g->renderer, error);
}

static bool throw_one(game *g, limn_error *error) {
    shot *s = &g->shots[g->thrown++ % MOST_SHOTS];
    glm_vec3_add(g->own.ball, (vec3){0, 0.6F, 0}, s->place);
    glm_vec3_copy((vec3){14 * random_share() - 7, 2 + 4 * random_share(), -8 - 5 * random_share()},
                  s->velocity);
    limn_placed_remove(g->scene, s->fire);
    s->fire = limn_preset_place(g->fireball, g->scene, s->place, error);
    return s->fire != 0;
}

static bool hits(game *g, shot *s) {
    for (int i = 0; i < TARGETS; i++) {
        const float *rock = g->targets->instances[i].transform + 12;
        if (hypotf(s->place[0] - rock[0], s->place[2] - rock[2]) < 0.6F &&
            s->place[1] < rock[1] + 1.3F) {
            g->heat[i] = 1;
            return true;
        }
    }
    return s->place[1] < ground(s->place[0], s->place[2]);
}

static bool move_shots(game *g, double time, float seconds, limn_error *error) {
    for (shot *s = g->shots; s < g->shots + MOST_SHOTS; s++) {
        if (!s->fire)
            continue;
        mat4 place;
        s->velocity[1] -= 9.8F * seconds;
        glm_vec3_muladds(s->velocity, seconds, s->place);
        glm_translate_make(place, s->place);
        limn_placed_move(g->scene, s->fire, (const float *)place);
        if (!hits(g, s))
            continue;
        /* Its trail finishes, and both free themselves. */
        limn_placed_stop(g->scene, s->fire, time);
        s->fire = 0;
        if (!limn_preset_play(g->blast, g->scene, s->place, time, error))
            return false;
    }
    for (int i = 0; i < TARGETS; i++) {
        const float heat = g->heat[i] *= expf(-5 * seconds);
        if (!limn_object_set_instance_value(g->targets, (size_t)i, "emission",
                                            (vec3){0.8F * heat, 0.16F * heat * heat, 0}, 3, error))
            return false;
    }
    return true;
}

static void draw_casters(void *user, const limn_view *light) {
    draw_world(user, light->view, light->projection);
}

static bool step(game *g, double time, float seconds, double rate, limn_error *error) {
    move_ball(&g->own, seconds);
    g->next_throw = fmax(g->next_throw, time - seconds);
    for (; rate > 0 && g->next_throw <= time; g->next_throw += 1 / rate)
        if (!throw_one(g, error))
            return false;
    if (!move_shots(g, time, seconds, error))
        return false;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_world(&g->own, g->own.view[0], g->own.projection[0]);
    limn_view view = {.depth = LIMN_DEPTH_OPENGL};
    SDL_memcpy(view.view, g->own.view, sizeof view.view);
    SDL_memcpy(view.projection, g->own.projection, sizeof view.projection);
    const limn_frame frame = {time, &view, .draw_casters = draw_casters, .user = &g->own};
    return limn_draw(g->renderer, &frame, error);
}

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool play(game *g, SDL_Window *window, limn_error *error) {
    const double start = now();
    for (double before = 0; !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        const double time = now() - start,
                     rate = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_SPACE] ? 8 : 0;
        if (!step(g, time, (float)(time - before), rate, error))
            return false;
        before = time;
    }
    return true;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool play_itself(game *g, int frames, double rate, limn_error *error) {
    static double taken[MOST_TIMED];
    /* A driver may finish compiling at a shader's first draw, so a loading screen shows each once.
     */
    if (!limn_preset_play(g->fireball, g->scene, g->own.ball, -9.1, error) ||
        !limn_preset_play(g->blast, g->scene, g->own.ball, -9.1, error) ||
        !step(g, -9, 0, 0, error))
        return false;
    glFinish();
    const size_t programs = limn_renderer_stats(g->renderer).programs_compiled;
    for (int i = 0; i < frames; i++) {
        const double start = now();
        if (!step(g, i / 60.0, 1 / 60.0F, rate, error))
            return false;
        glFinish();
        taken[i] = 1000 * (now() - start);
    }
    SDL_qsort(taken, (size_t)frames, sizeof *taken, by_size);
    printf("%zu thrown, %zu programs compiled; a frame's median is %.2f ms, and the worst %.2f\n",
           g->thrown, limn_renderer_stats(g->renderer).programs_compiled - programs,
           taken[frames / 2], taken[frames - 1]);
    return true;
}

int main(int argc, char **argv) {
    static game g = {.own.ball = {0, 0, 10}};
    SDL_Window *window = open_window("Fireballs");
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    limn_error error;
    snprintf(error.message, sizeof error.message, "%s", SDL_GetError());
    if (context)
        load_world(&g.own, (vec3){0.1F, 0.13F, 0.22F});
    bool ok = context && load_limn(&g, &error);
    if (ok && argc > 1)
        ok = play_itself(&g, SDL_clamp(SDL_atoi(argv[1]), 1, MOST_TIMED),
                         argc > 3 ? SDL_atof(argv[3]) : 50, &error);
    else if (ok)
        ok = play(&g, window, &error);
    if (ok && argc > 2)
        save_screenshot(argv[2]);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    limn_preset_release(g.fireball);
    limn_preset_release(g.blast);
    limn_renderer_destroy(g.renderer);
    limn_scene_destroy(g.scene);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
