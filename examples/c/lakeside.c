/* A small game that draws its own terrain and ball, to which limn adds a lake, grass and a sky.
 * The arrow keys roll the ball, which parts the grass, floats, and rings the water.
 * Usage: example-lakeside [FRAMES [SCREENSHOT.bmp]] */
#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <limn/limn.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540, GRID = 160, TUFTS = 9000 };
#define LAND 80.0F /* metres a side */
#define BALL 0.35F /* its radius */

typedef struct game {
    GLuint program, array, heights;
    vec3 ball, last_splash;
    mat4 view, projection;
    limn_renderer *renderer;
    limn_scene *scene;
    limn_object *lake;
} game;

/* The game's own part. It knows nothing of limn. */

static const char vertex_source[] =
    "#version 330 core\n"
    "uniform mat4 view, projection; uniform sampler2D heights; uniform vec4 ball;\n"
    "uniform float land; out vec3 place, normal;\n"
    "vec3 ground(vec2 uv) { return vec3(uv - 0.5, texture(heights, uv).r / land).xzy * land; }\n"
    "void main() {\n"
    "    float cell = 1.0 / float(textureSize(heights, 0).x);\n"
    "    vec2 uv = vec2(gl_InstanceID + 1 - gl_VertexID % 2, gl_VertexID / 2) * cell;\n"
    "    place = ground(uv);\n"
    "    normal = cross(ground(uv + vec2(0, cell)) - place, ground(uv + vec2(cell, 0)) - place);\n"
    "    if (ball.w > 0.0) {\n"
    "        vec2 a = uv * vec2(6.2832, 3.1416);\n"
    "        normal = vec3(cos(a.x) * sin(a.y), cos(a.y), sin(a.x) * sin(a.y));\n"
    "        place = ball.xyz + ball.w * normal;\n"
    "    }\n"
    "    gl_Position = projection * view * vec4(place, 1);\n"
    "}\n";
static const char pixel_source[] =
    "#version 330 core\n"
    "uniform vec4 ball; uniform vec3 sun; in vec3 place, normal; out vec4 color;\n"
    "void main() {\n"
    "    vec3 soil = mix(vec3(0.36, 0.29, 0.17), vec3(0.07, 0.13, 0.025), smoothstep(0.1, 0.4, "
    "place.y));\n"
    "    vec3 albedo = ball.w > 0.0 ? vec3(0.8, 0.07, 0.04) : soil;\n"
    "    float light = 0.35 + 1.3 * max(-dot(normalize(normal), normalize(sun)), 0.0);\n"
    "    color = vec4(pow(albedo * light, vec3(1.0 / 2.2)), 1);\n"
    "}\n";
static const vec3 sun = {-0.6F, -0.7F, 0.2F};

static float ground(float x, float z) {
    const float shore = hypotf(x, z) + 1.2F * sinf(0.45F * x + 1) * cosf(0.35F * z) - 9;
    const float hills = 1 + 0.6F * sinf(0.21F * x) * sinf(0.17F * z + 1);
    return shore < 0 ? 2.2F * tanhf(0.12F * shore) : 5 * hills * tanhf(0.04F * shore);
}

static void load_game(game *g) {
    static float heights[GRID][GRID];
    for (int z = 0; z < GRID; z++)
        for (int x = 0; x < GRID; x++)
            heights[z][x] =
                ground(((x + 0.5F) / GRID - 0.5F) * LAND, ((z + 0.5F) / GRID - 0.5F) * LAND);
    glGenTextures(1, &g->heights);
    glBindTexture(GL_TEXTURE_2D, g->heights);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, GRID, GRID, 0, GL_RED, GL_FLOAT, heights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    g->program = glCreateProgram();
    const char *sources[] = {vertex_source, pixel_source};
    for (int i = 0; i < 2; i++) {
        const GLuint stage = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(stage, 1, &sources[i], NULL);
        glCompileShader(stage);
        glAttachShader(g->program, stage);
        glDeleteShader(stage);
    }
    glLinkProgram(g->program);
    /* All this is set once: limn leaves it as it is. */
    glUseProgram(g->program);
    glUniform1f(glGetUniformLocation(g->program, "land"), LAND);
    glUniform3fv(glGetUniformLocation(g->program, "sun"), 1, sun);
    glGenVertexArrays(1, &g->array);
    glBindVertexArray(g->array);
    glEnable(GL_DEPTH_TEST);
}

static void move_game(game *g, float seconds) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    g->ball[0] += 3 * seconds * (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    g->ball[2] += 3 * seconds * (float)(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    g->ball[1] = ground(g->ball[0], g->ball[2]) + BALL;
    vec3 eye = {g->ball[0] + 1.5F, 0, g->ball[2] + 7.5F};
    eye[1] = fmaxf(ground(eye[0], eye[2]), 0) + 1.8F;
    glm_lookat(eye, (vec3){g->ball[0], eye[1] - 1.9F, g->ball[2]}, GLM_YUP, g->view);
    glm_perspective(0.85F, (float)WIDTH / HEIGHT, 0.2F, 200, g->projection);
}

static void draw_game(const game *g) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(g->program, "view"), 1, GL_FALSE, g->view[0]);
    glUniformMatrix4fv(glGetUniformLocation(g->program, "projection"), 1, GL_FALSE,
                       g->projection[0]);
    for (int is_ball = 0; is_ball < 2; is_ball++) {
        glUniform4f(glGetUniformLocation(g->program, "ball"), g->ball[0], g->ball[1], g->ball[2],
                    is_ball ? BALL : 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (GRID + 1), GRID);
    }
}

/* limn's part. */

static limn_object *add(limn_scene *scene, limn_shape shape, const char *preset,
                        limn_error *error) {
    limn_mesh *mesh = limn_shape_create(&shape, error);
    limn_material *material = mesh ? limn_material_preset(scene->library, preset, error) : NULL;
    limn_object *object = material ? limn_scene_add_object(scene, mesh, material, error) : NULL;
    limn_material_release(material);
    limn_mesh_release(mesh);
    return object;
}

static float random_share(void) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (float)(seed >> 8) / (1 << 24);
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
    vec3 surface = {g->ball[0], 0, g->ball[2]};
    if (!limn_scene_surface_height(g->scene, g->lake, time, surface, error))
        return false;
    const bool wet = g->ball[1] - BALL < surface[1];
    g->ball[1] = fmaxf(g->ball[1], surface[1] + 0.3F * BALL);
    glm_vec3_sub(g->ball, (vec3){0, BALL, 0}, g->scene->player.position);
    limn_scene_drop_gusts(g->scene, time);
    if (!wet || glm_vec3_distance(surface, g->last_splash) < 0.7F)
        return true;
    glm_vec3_copy(surface, g->last_splash);
    const limn_gust splash = {
        {surface[0], surface[1], surface[2]}, time, .duration = 4, .radius = 3, .strength = 1};
    return limn_scene_add_gust(g->scene, &splash, error);
}

static void save_screenshot(const char *path) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; shot && y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (Uint8 *)shot->pixels + y * shot->pitch);
    SDL_SaveBMP(shot, path);
    SDL_FreeSurface(shot);
}

static bool play(game *g, SDL_Window *window, long frames, const char *screenshot,
                 limn_error *error) {
    load_game(g);
    if (!load_limn(g, error))
        return false;
    double time = 0;
    for (long frame = 1; frame - 1 != frames && !SDL_QuitRequested(); frame++) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        const double before = time;
        time = screenshot ? (double)frame : (double)SDL_GetTicks64() / 1000;
        move_game(g, (float)(time - before));
        if (!move_limn(g, time, error))
            return false;
        /* The game's opaque things come first, so that the lake can refract and reflect them. */
        draw_game(g);
        limn_view view = {.depth = LIMN_DEPTH_OPENGL};
        SDL_memcpy(view.view, g->view, sizeof view.view);
        SDL_memcpy(view.projection, g->projection, sizeof view.projection);
        if (!limn_draw(g->renderer, &(limn_frame){.time = time, .view = &view}, error))
            return false;
        if (screenshot && frame == frames)
            save_screenshot(screenshot);
        SDL_GL_SwapWindow(window);
    }
    snprintf(error->message, sizeof error->message, "OpenGL reported an error");
    return glGetError() == GL_NO_ERROR;
}

/* With four samples a pixel, where the display offers them. */
static SDL_Window *open_window(void) {
    const int wishes[][2] = {{SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE},
                             {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
                             {SDL_GL_CONTEXT_MINOR_VERSION, 3},
                             {SDL_GL_DEPTH_SIZE, 24}};
    SDL_Init(SDL_INIT_VIDEO);
    for (size_t i = 0; i < SDL_arraysize(wishes); i++)
        SDL_GL_SetAttribute((SDL_GLattr)wishes[i][0], wishes[i][1]);
    SDL_Window *window = NULL;
    for (int samples = 4; !window && samples >= 0; samples -= 4) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        window = SDL_CreateWindow("Lakeside", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                  HEIGHT, SDL_WINDOW_OPENGL);
    }
    return window;
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window();
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    limn_error error;
    snprintf(error.message, sizeof error.message, "%s", SDL_GetError());
    game g = {.ball = {0, 0, 5.5F}};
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
