/* Runs, compiles or loads each fenced block of the README and the manual, as its language says.
 * One marked `bash` needs a window, packages or a build, and is left to tests/install; one
 * marked `js` needs a browser, and is left to tests/npm; `gdscript` needs Godot. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/yaml.h"
#include "support/program.h"
#include "support/stand_ins.h"

/* Commands run as written, but on small pictures, few frames and emptied examples, whose shaders
 * take long to compile. The last of an option wins. */
static const char small_limn[] =
    "#!/bin/sh\n"
    "case \"$*\" in render*example:*) set -- \"$@\" --set 'objects=[shape: quad]' ;; esac\n"
    "case \"$*\" in\n"
    "render*--frames* | render*--sheet*) set -- \"$@\" --size 16 ;;\n"
    "render*--duration* | render*--loop* | render*.gif*) set -- \"$@\" --size 16 --fps 1 ;;\n"
    "render* | bake*) set -- \"$@\" --size 16 ;;\n"
    "bench*) set -- \"$@\" --size 16 --frames 1 ;;\n"
    "esac\n"
    "exec \"$REAL_LIMN\" \"$@\"\n";

static bool run_commands(const char *text, limn_error *error) {
    test_write_stand_ins(text);
    const test_result result = test_run("bash", "-exo", "pipefail", "-c", text);
    return result.status == 0 || limn_fail(error, "%s", strrchr(result.err, '+'));
}

/* What the snippets take for granted that a game has. */
static const char game[] =
    "#include <limn/edit.h>\n#include <limn/io.h>\n#include <string.h>\n"
    "limn_error error; limn_scene *scene; limn_renderer *renderer; limn_object *sea;\n"
    "limn_material *billboard_material; limn_view light_view; const char *text;\n"
    "size_t vertex_count; float *positions, game_view[16], game_projection[16];\n"
    "float boat_x, boat_y, boat_z, sea_level; double seconds, time;\n";

static bool compile(const char *text, limn_error *error) {
    test_write("snippet.c", test_format("%svoid snippet(void) {\n%s}\n", game, text));
    const char *headers = LIMN_SOURCE_DIR "/include";
    const test_result result =
        test_run("cc", "-std=c17", "-pedantic-errors", "-fsyntax-only", "-I", headers, "snippet.c");
    return result.status == 0 || limn_fail(error, "%s", result.err);
}

static bool load(const char *text, limn_error *error) {
    test_write_stand_ins(text);
    limn_document *document =
        limn_load(test_path("snippet.yaml"), &(limn_load_options){.text = text}, error);
    limn_document_destroy(document);
    return document != NULL;
}

static const char *indented(const char *text) {
    const char *out = "";
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        out = test_format("%s      %.*s\n", out, (int)(end - text), text);
    return out;
}

/* Keys of a scene, entries of its `objects`, or keys of an object or of a material. */
static bool load_somewhere(const char *text, limn_error *error) {
    static const char *const places[] = {
        "", "objects:\n      - { name: land, shape: plane, size: 20 }\n",
        "objects:\n    - shape: plane\n", "materials:\n  some:\n"};
    limn_error all = {.message = ""};
    for (size_t i = 0; i < LIMN_COUNT(places); i++) {
        if (load(test_format("%s%s", places[i], indented(text)), error))
            return true;
        limn_fail(&all, "%s\n%s", all.message, limn_path_name(error->message));
    }
    *error = all;
    return false;
}

/* Whole; or, since a fragment may show one key in several forms, a line at a time. */
static bool load_fragment(const char *text, limn_error *error) {
    if (load_somewhere(text, error))
        return true;
    if (strstr(text, "\n "))
        return false;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        if (!load_somewhere(test_format("%.*s\n", (int)(end - text), text), error))
            return false;
    return true;
}

static bool draw_effect(const char *text, limn_error *error) {
    test_write("snippet.glsl", text);
    test_write("quad.yaml", "{size: [8, 8], ambient: 1, objects: [shape: quad]}");
    const test_result result =
        test_run(TEST_LIMN, "render", "quad.yaml", "--effect", "snippet", "-o", "snippet.png");
    return result.status == 0 || limn_fail(error, "%s", result.err);
}

static bool parse(const char *text, limn_error *error) {
    limn_arena arena = {0};
    const bool ok = limn_yaml_parse(&arena, "snippet", text, strlen(text), error);
    limn_arena_free(&arena);
    return ok;
}

static struct {
    const char *name;
    bool (*check)(const char *text, limn_error *error);
    int count;
} languages[] = {{"sh", run_commands, 0},   {"c", compile, 0},     {"yaml", load, 0},
                 {"yml", load_fragment, 0}, {"json", parse, 0},    {"glsl", draw_effect, 0},
                 {"bash", NULL, 0},         {"cmake", NULL, 0},    {"mermaid", NULL, 0},
                 {"js", NULL, 0},           {"gdscript", NULL, 0}, {"", NULL, 0}};

/* Saves a block that follows "as `NAME`:", as the reader is told to. */
static void save_if_named(const char *page, const char *fence, const char *text) {
    const char *end = fence - strlen("`:\n"), *name = end;
    if (end <= page || !limn_starts_with(end, "`:\n"))
        return;
    while (name > page && name[-1] != '`')
        name--;
    if (name - page > 4 && limn_starts_with(name - 4, "as `"))
        test_write(test_format("%.*s", (int)(end - name), name), text);
}

static void check_block(const char *path, const char *language, const char *text) {
    for (size_t i = 0; i < LIMN_COUNT(languages); i++) {
        if (strcmp(languages[i].name, language) != 0)
            continue;
        limn_error error;
        languages[i].count++;
        if (languages[i].check && !languages[i].check(text, &error))
            test_fault("%s:\n%s%s", path, text, error.message);
        return;
    }
    test_fault("%s: nothing checks a block marked '%s'", path, language);
}

static void check_links(const char *folder, const char *name, const char *page) {
    for (const char *link = strstr(page, "]("); link; link = strstr(link + 1, "](")) {
        const char *target = test_format("%.*s", (int)strcspn(link + 2, "#)"), link + 2);
        const char *path = test_format("%s/%s", folder, target);
        if (!strchr(target, ':') && !limn_file_exists(path) && !limn_folder_exists(path))
            test_fault("%s: the link to %s leads nowhere", name, target);
    }
}

static bool check_page(void *folder, const char *name) {
    if (!limn_has_extension(name, ".md"))
        return true;
    const char *page = test_read_text(test_format("%s/%s", (const char *)folder, name));
    check_links(folder, name, page);
    for (const char *fence = strstr(page, "\n```"); fence;) {
        const char *start = fence + 4 + strcspn(fence + 4, "\n"), *end = strstr(start, "\n```");
        if (!end)
            test_fail(test_format("%s: a block has no end", name));
        const char *text = test_format("%.*s", (int)(end - start), start + 1);
        save_if_named(page, fence, text);
        check_block(name, test_format("%.*s", (int)(start - fence - 4), fence + 4), text);
        fence = strstr(end + 1, "\n```");
    }
    return true;
}

static void every_block_works_and_every_link_leads_somewhere(void **state) {
    (void)state;
    test_compile_quickly();
    test_expect(0, test_run("chmod", "+x", test_write("build/limn", small_limn)));
    setenv("REAL_LIMN", TEST_LIMN, true);
    setenv("PATH", test_format("%s:%s", test_path("build"), getenv("PATH")), true);
    check_page(LIMN_SOURCE_DIR, "README.md");
    limn_folder_list(LIMN_SOURCE_DIR "/docs", check_page, LIMN_SOURCE_DIR "/docs");
    test_assert_no_faults();
    for (size_t i = 0; languages[i].check; i++)
        assert_true(languages[i].count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_block_works_and_every_link_leads_somewhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
