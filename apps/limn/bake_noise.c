#include "cli.h"

static const char *const kinds[] = {"grey", "rgba", "normal", NULL};
static const char *const textures[] = {"noise", "noise_rgba", "noise_normal"};

static const option options[] = {
    {"output", OPTION_PATH, "OUT", .help = "A .png or .jpg.", .letter = 'o', .required = true},
    {"size", OPTION_SIZE, "WxH", .help = "The size in pixels (that of builtin:noise).", .min = 1,
     .max = 8192},
    {"seed", OPTION_INTEGER, "N", .help = "Another number gives another pattern.", .max = 800},
    {"scale", OPTION_INTEGER, "N", .help = "How many of the largest blobs fit across.", .min = 1,
     .max = 60},
    {"detail", OPTION_NUMBER, "N", .help = "The strength of each finer octave, from 0 to 1.",
     .max = 1},
    {"kind", OPTION_CHOICE, "KIND",
     .help = "grey (the default), rgba for four patterns, or normal for a normal map.",
     .choices = kinds},
    {0},
};

static bool set_up(const arguments *args, limn_texture *recipe, limn_error *error) {
    static const char *const params[] = {"seed", "scale", "detail"};
    int size[2] = {recipe->width, recipe->height};
    option_pair(args, "size", size);
    recipe->width = size[0];
    recipe->height = size[1];
    for (size_t i = 0; i < COUNT(params); i++)
        if (has_option(args, params[i]) &&
            !limn_layer_set_float(recipe->generator, params[i],
                                  (float)option_number(args, params[i], 0), error))
            return false;
    return true;
}

static int run(const arguments *args) {
    const char *output = option_text(args, "output");
    if (!check_picture_output(args))
        return EXIT_WRONG_CALL;
    limn_error error;
    device gpu = {0};
    const char *name = textures[(int)option_number(args, "kind", 0)];
    limn_library *library = limn_library_create(&error);
    limn_texture *recipe = library ? limn_texture_builtin(library, name, &error) : NULL;
    limn_texture *baked = recipe && set_up(args, recipe, &error) && open_device(&gpu, &error)
                              ? limn_renderer_bake(gpu.renderer, recipe, &error)
                              : NULL;
    const bool ok = baked && limn_save_texture(output, baked, &error);
    close_device(&gpu);
    limn_texture_release(baked);
    limn_texture_release(recipe);
    limn_library_release(library);
    return ok ? EXIT_OK : failed(&error);
}

const command bake_noise_command = {
    "bake noise", "", "Saves builtin:noise, which tiles, as a picture.", options, false, run};
