#include "support/nwn_shaders.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

test_nwn_options test_nwn_options_at(int index) {
    return (test_nwn_options){.enhanced = index % 2 == 0,
                              .quality = 2 - index / 2 % 3,
                              .keyhole = index % 4 == 0 || index % 4 == 3,
                              .opaque = index % 4 == 1,
                              .mobile = index >= TEST_NWN_OPTIONS / 2};
}

static const char *stub_include(const char *name) {
    static const char *stub;
    if (!stub)
        stub = test_read_text(LIMN_SOURCE_DIR "/tests/engines/stubs/nwn.glsl");
    const char *start = strstr(stub, test_format("\n// FILE %s\n", name));
    if (!start)
        test_fail(test_format("the stub has no %s", name));
    const char *end = strstr(start + 1, "\n// FILE ");
    return end ? test_format("%.*s", (int)(end - start), start) : start;
}

/* A stock lit shader only sets switches and calls the includes. */
static const char *stock_shader(const char *name) {
    const bool is_vertex = *name == 'v';
    return test_format("#define SHADER_TYPE %d\n#define LIGHTING 1\n#define FOG 1\n"
                       "#define KEYHOLING 1\n#define ENVIRONMENT_MAP %d\n#define NORMAL_MAP %d\n"
                       "#include \"inc_standard\"\nvoid main() { %s }\n",
                       is_vertex ? 1 : 2, strstr(name, "_sm") != NULL, strstr(name, "_nm") != NULL,
                       is_vertex ? "ApplyStandardShader();"
                                 : "FragmentColor = vec4(1.0); SetupStandardShaderInputs(); "
                                   "ApplyStandardShader(); gl_FragColor = FragmentColor;");
}

/* NULL for a shader that no file holds. */
static const char *path_of(const test_nwn_game *game, const char *name) {
    const char *own =
        game->override ? test_path(test_format("%s/%s.shd", game->override, name)) : NULL;
    if (own && limn_file_exists(own))
        return own;
    if (!game->includes || limn_starts_with(name + 1, "slit"))
        return NULL;
    return test_format("%s/%s.shd", game->includes, name);
}

const char *test_nwn_shader(const test_nwn_game *game, const char *name) {
    const char *path = path_of(game, name);
    if (path)
        return test_read_text(path);
    return limn_starts_with(name + 1, "slit") ? stock_shader(name) : stub_include(name);
}

/* The game splices in whatever follows #include, even in a comment. */
static void splice(limn_text *out, const test_nwn_game *game, const char *text) {
    static const char mark[] = "#include \"";
    for (const char *at; (at = strstr(text, mark)); text = strchr(at + strlen(mark), '"') + 1) {
        const char *start = at + strlen(mark);
        limn_text_append(out, text, (size_t)(at - text));
        const char *name = test_format("%.*s", (int)strcspn(start, "\""), start);
        const char *path = path_of(game, name);
        char *file = path ? (char *)limn_file_read(path, NULL, NULL) : NULL;
        splice(out, game, file ? file : test_nwn_shader(game, name));
        free(file);
        limn_text_add(out, "\n");
    }
    limn_text_add(out, text);
}

static limn_text preprocess(const test_nwn_game *game, const char *shader, bool is_vertex) {
    const test_nwn_options *options = &game->options;
    limn_text text = {0};
    /* On mobile the includes have a transpose of their own. */
    limn_text_add(&text, options->mobile
                             ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                               "#define MOBILE\n#define transpose game_transpose\n"
                             : "#version 330 core\n");
    if (options->mobile && !game->includes)
        limn_text_add(&text, "#undef transpose\n");
    limn_text_printf(&text,
                     "#define lowp\n#define mediump\n#define highp\n"
                     "#define MAX_NUM_LIGHTS 32\n#define MAX_NUM_BONES 64\n"
                     "#define GAMMA_CORRECTION %d\n#define FRAGMENT_LIGHTING %d\n"
                     "#define SHADER_QUALITY_MODE %d\n#define KEYHOLING_ENABLED %d\n"
                     "#define SHADER_DEBUG_MODE 0\n#define POSTPROCESSING_TYPES_ENABLED 63\n"
                     "#define NO_DISCARD %d\n#define attribute in\n"
                     "#define texture2D texture\n#define textureCube texture\n",
                     options->enhanced, options->enhanced, options->quality, options->keyhole,
                     options->opaque);
    limn_text_add(&text, is_vertex ? "#define varying out\n"
                                   : "#define varying in\n#define gl_FragColor game_color\n"
                                     "out vec4 game_color;\n");
    splice(&text, game, shader);
    return text;
}

const char *test_nwn_preprocess(const test_nwn_game *game, const char *shader, bool is_vertex) {
    limn_text text = preprocess(game, shader, is_vertex);
    const char *whole = test_format("%s", limn_text_string(&text));
    limn_text_free(&text);
    return whole;
}

void test_nwn_link(const test_nwn_game *game, const char *vertex, const char *fragment,
                   const char *what) {
    /* Thousands of these, if kept, would make each fork slow. */
    limn_text texts[] = {preprocess(game, vertex, true), preprocess(game, fragment, false)};
    const test_result result =
        test_run("glslangValidator", "-l", test_write("a.vert", limn_text_string(&texts[0])),
                 test_write("a.frag", limn_text_string(&texts[1])));
    limn_text_free(&texts[0]);
    limn_text_free(&texts[1]);
    const test_nwn_options *options = &game->options;
    if (result.status != 0)
        test_fault("%s, with %s at quality %d%s%s: %.600s", what,
                   game->includes ? "the game's includes" : "the stub", options->quality,
                   options->enhanced ? ", enhanced" : "", options->mobile ? ", mobile" : "",
                   result.out);
}
