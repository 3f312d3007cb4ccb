/* The least that a game needs: a ball of lava, drawn into an SDL window.
 * Usage: example-hello [FRAMES] */
#include <SDL.h>
#include <epoxy/gl.h>
#include <limn/limn.h>
#include <stdio.h>

static limn_scene *make_scene(limn_error *error) {
    const limn_shape ball = limn_shape_defaults(LIMN_SHAPE_SPHERE);
    limn_library *library = limn_library_create(error);
    limn_scene *scene = library ? limn_scene_create(library, error) : NULL;
    limn_mesh *mesh = scene ? limn_shape_create(&ball, error) : NULL;
    limn_material *lava = mesh ? limn_material_preset(library, "lava", error) : NULL;
    limn_object *object = lava ? limn_scene_add_object(scene, mesh, lava, error) : NULL;
    /* The scene holds references of its own. */
    limn_material_release(lava);
    limn_mesh_release(mesh);
    limn_library_release(library);
    if (!object) {
        limn_scene_destroy(scene);
        return NULL;
    }
    object->placement.spin[1] = 15;
    scene->sun = (limn_sun){.direction = {-1, -1, -1}, .color = {1, 1, 1}, .intensity = 1.5F};
    scene->camera = (limn_camera){.position = {0, 0, 3.5F * ball.radius}, .fov = 45};
    return scene;
}

static bool play(SDL_Window *window, limn_renderer *renderer, limn_scene *scene, long frames,
                 limn_error *error) {
    int prepared[2] = {0, 0}, size[2];
    for (long frame = 0; frame != frames && !SDL_QuitRequested(); frame++) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        SDL_GL_GetDrawableSize(window, &size[0], &size[1]);
        glViewport(0, 0, size[0], size[1]);
        /* Compiling and allocating happen here, and only when the window's size changes. */
        if (SDL_memcmp(size, prepared, sizeof size) && !limn_prepare(renderer, scene, NULL, error))
            return false;
        SDL_memcpy(prepared, size, sizeof size);

        glClearColor(0.06F, 0.07F, 0.1F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (!limn_draw(renderer, &(limn_frame){.time = (double)SDL_GetTicks64() / 1000}, error))
            return false;
        SDL_GL_SwapWindow(window);
    }
    return true;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("limn", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          960, 540, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;

    limn_error error;
    snprintf(error.message, sizeof error.message, "%s", SDL_GetError());
    limn_renderer *renderer = context ? limn_renderer_create(NULL, &error) : NULL;
    limn_scene *scene = renderer ? make_scene(&error) : NULL;
    const long frames = argc > 1 ? SDL_strtol(argv[1], NULL, 10) : -1;
    const bool ok = scene && play(window, renderer, scene, frames, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    limn_renderer_destroy(renderer);
    limn_scene_destroy(scene);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
