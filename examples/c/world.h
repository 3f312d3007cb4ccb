/* What the example games do without limn: a window, a terrain, and a ball that the arrow keys roll.
 */
#ifndef EXAMPLE_WORLD_H
#define EXAMPLE_WORLD_H

#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540, GRID = 160 };
#define LAND 80.0F /* metres a side */
#define BALL 0.35F /* its radius */

typedef struct world {
    GLuint program, array, heights;
    vec3 ball;
    mat4 view, projection;
} world;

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
    "uniform vec4 ball; uniform vec3 sun, daylight; in vec3 place, normal; out vec4 color;\n"
    "void main() {\n"
    "    vec3 soil = mix(vec3(0.36, 0.29, 0.17), vec3(0.07, 0.13, 0.025), smoothstep(0.1, 0.4, "
    "place.y));\n"
    "    vec3 albedo = ball.w > 0.0 ? vec3(0.8, 0.07, 0.04) : soil;\n"
    "    float light = 0.35 + 1.3 * max(-dot(normalize(normal), normalize(sun)), 0.0);\n"
    "    color = vec4(pow(albedo * light * daylight, vec3(1.0 / 2.2)), 1);\n"
    "}\n";
static const vec3 sun = {-0.6F, -0.7F, 0.2F};

static float ground(float x, float z) {
    const float shore = hypotf(x, z) + 1.2F * sinf(0.45F * x + 1) * cosf(0.35F * z) - 9;
    const float hills = 1 + 0.6F * sinf(0.21F * x) * sinf(0.17F * z + 1);
    return shore < 0 ? 2.2F * tanhf(0.12F * shore) : 5 * hills * tanhf(0.04F * shore);
}

static void load_world(world *w, const vec3 daylight) {
    static float heights[GRID][GRID];
    for (int z = 0; z < GRID; z++)
        for (int x = 0; x < GRID; x++)
            heights[z][x] =
                ground(((x + 0.5F) / GRID - 0.5F) * LAND, ((z + 0.5F) / GRID - 0.5F) * LAND);
    glGenTextures(1, &w->heights);
    glBindTexture(GL_TEXTURE_2D, w->heights);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, GRID, GRID, 0, GL_RED, GL_FLOAT, heights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    w->program = glCreateProgram();
    const char *sources[] = {vertex_source, pixel_source};
    for (int i = 0; i < 2; i++) {
        const GLuint stage = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(stage, 1, &sources[i], NULL);
        glCompileShader(stage);
        glAttachShader(w->program, stage);
        glDeleteShader(stage);
    }
    glLinkProgram(w->program);
    /* All this is set once: limn leaves it as it is. */
    glUseProgram(w->program);
    glUniform1f(glGetUniformLocation(w->program, "land"), LAND);
    glUniform3fv(glGetUniformLocation(w->program, "sun"), 1, sun);
    glUniform3fv(glGetUniformLocation(w->program, "daylight"), 1, daylight);
    glGenVertexArrays(1, &w->array);
    glBindVertexArray(w->array);
    glEnable(GL_DEPTH_TEST);
}

static void move_ball(world *w, float seconds) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    w->ball[0] += 3 * seconds * (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    w->ball[2] += 3 * seconds * (float)(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    w->ball[1] = ground(w->ball[0], w->ball[2]) + BALL;
    vec3 eye = {w->ball[0] + 1.5F, 0, w->ball[2] + 7.5F};
    eye[1] = fmaxf(ground(eye[0], eye[2]), 0) + 1.8F;
    glm_lookat(eye, (vec3){w->ball[0], eye[1] - 1.9F, w->ball[2]}, GLM_YUP, w->view);
    glm_perspective(0.85F, (float)WIDTH / HEIGHT, 0.2F, 200, w->projection);
}

static void draw_world(const world *w, const float *view, const float *projection) {
    glUniformMatrix4fv(glGetUniformLocation(w->program, "view"), 1, GL_FALSE, view);
    glUniformMatrix4fv(glGetUniformLocation(w->program, "projection"), 1, GL_FALSE, projection);
    for (int is_ball = 0; is_ball < 2; is_ball++) {
        glUniform4f(glGetUniformLocation(w->program, "ball"), w->ball[0], w->ball[1], w->ball[2],
                    is_ball ? BALL : 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (GRID + 1), GRID);
    }
}

static float random_share(void) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (float)(seed >> 8) / (1 << 24);
}

static void save_screenshot(const char *path) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; shot && y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (Uint8 *)shot->pixels + y * shot->pitch);
    SDL_SaveBMP(shot, path);
    SDL_FreeSurface(shot);
}

/* With four samples a pixel, where the display offers them. */
static SDL_Window *open_window(const char *title) {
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
        window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                  HEIGHT, SDL_WINDOW_OPENGL);
    }
    return window;
}

#endif
