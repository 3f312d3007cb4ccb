#include "support/foreign.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *stub(const char *name) {
    return test_read_text(test_format(LIMN_SOURCE_DIR "/tests/engines/stubs/%s", name));
}

const char *test_replaced(const char *text, const char *old, const char *fresh) {
    const char *at = strstr(text, old);
    return at ? test_format("%.*s%s%s", (int)(at - text), text, fresh,
                            test_replaced(at + strlen(old), old, fresh))
              : text;
}

static void require_success(test_result result, const char *what) {
    if (result.status != 0)
        test_fail(test_format("%s: %.2000s%s", what, result.out, result.err));
}

/* glslang takes some GLSL in HLSL that Unity would not, so those are looked for by name. */
static void check_hlsl(const char *code, const char *entry, const char *what) {
    static const char *const glsl[] = {"vec3",
                                       "=fract(",
                                       "(fract(",
                                       "=mix(",
                                       "(mix(",
                                       "float2(0.5)",
                                       "float3(0.0)",
                                       "float3(1.0)",
                                       "object_axes*",
                                       "limn_axes*",
                                       "limn_cofactors*",
                                       "*view_from_world",
                                       "view_from_world*",
                                       "clip_from_view*"};
    static const char keywords[] = "#define UNITY_VERSION 60010000\n#define _CLUSTER_LIGHT_LOOP\n"
                                   "#define _LIGHT_LAYERS\n#define PROBE_VOLUMES_L1\n";
    const char *path = test_write("a.hlsl", test_format("%s%s%s", keywords, stub("urp.hlsl"),
                                                        test_replaced(code, "#include", "//")));
    const test_result expanded = test_run("glslangValidator", "-D", "-E", "-S", "frag", path);
    require_success(expanded, what);
    char *tight = (char *)test_format("%s", expanded.out), *end = tight;
    for (const char *c = expanded.out; *c; c++)
        if (*c != ' ')
            *end++ = *c;
    *end = '\0';
    for (size_t i = 0; i < sizeof glsl / sizeof *glsl; i++)
        if (strstr(tight, glsl[i]))
            test_fail(test_format("%s: '%s' is not HLSL", what, glsl[i]));
    /* Every function is checked, whichever is the entry point. */
    require_success(test_run("glslangValidator", "-D", "-V", "-Od", "-S", "frag", "-e", entry,
                             "--amb", "-o", "a.spv", path),
                    what);
}

static const char *block_after(const char *start) {
    start = strchr(start, '\n');
    return test_format("%.*s", (int)(strstr(start, "ENDHLSL") - start), start);
}

/* A material's code is all in the shared block; each pass of a screen effect adds its own. */
static void check_unity(const char *shader, const char *what) {
    const char *shared = block_after(strstr(shader, "HLSLINCLUDE"));
    if (strstr(shared, "limn_forward")) {
        check_hlsl(shared, "limn_forward", what);
        return;
    }
    for (const char *pass = shader; (pass = strstr(pass + 1, "HLSLPROGRAM"));)
        check_hlsl(test_format("%s%s", shared, block_after(pass)), "limn_paint", what);
}

static void link_pair(const char *vertex, const char *fragment, const char *what) {
    require_success(test_run("glslangValidator", "-l", test_write("a.vert", vertex),
                             test_write("a.frag", fragment)),
                    what);
}

/* The desktop engine deletes precision words. */
static const char *as_agk_does(const char *shader, bool mobile) {
    const char *text = test_format(
        "#version %s\n%s%s", mobile ? "100" : "110",
        test_replaced(shader, "SKINNED 0", mobile ? "SKINNED 0" : "SKINNED 1"), stub("agk.glsl"));
    return mobile ? text : test_replaced(test_replaced(text, "highp ", ""), "mediump ", "");
}

/* What LoadFullScreenShader puts with a pixel shader. */
#define AGK_QUAD                                                                                   \
    "attribute vec3 position;\nvarying vec2 uvVarying;\nvoid main() { uvVarying = position.xy; "   \
    "}\n"

void test_compile_foreign(const limn_export *files, const char *what, int variants) {
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++) {
        if (limn_has_extension(file->name, ".shader"))
            check_unity(file->text, what);
        for (int variant = 0; variant < 2; variant++) {
            if (variants >> variant & 1 && limn_has_extension(file->name, ".ps"))
                link_pair(as_agk_does(strstr(file->text, "uvVarying") ? AGK_QUAD : file[-1].text,
                                      variant),
                          as_agk_does(file->text, variant), what);
        }
    }
}

void test_compile_everywhere(const limn_scene *scene, limn_material *const *material,
                             const char *word) {
    static const char *const engines[] = {"glsl", "unity", "agk", "nwn"};
    for (size_t i = 0; i < LIMN_COUNT(engines); i++) {
        limn_error error;
        const limn_export_desc desc = {engines[i], scene, material, .material_count = 1};
        limn_export *files = limn_export_create(&desc, &error);
        test_require(files, &error);
        test_compile_foreign(files, engines[i], 1);
        bool has_word = !word;
        for (size_t f = 0; f < files->count && !has_word; f++)
            has_word = files->files[f].text && strstr(files->files[f].text, word);
        assert_true(has_word);
        limn_export_destroy(files);
    }
}
