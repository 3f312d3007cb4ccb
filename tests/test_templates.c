/* Templates and C name only the flags and parts that are declared. */
#include <string.h>

#include "base/embedded.h"
#include "compose/composer.h"
#include "compose/declared.h"
#include "support/foreign.h"

static void every_branch_of_every_template_is_sound(void **state) {
    (void)state;
    int count = 0;
    for (const limn_embedded_file *file = limn_embedded_files; file->path; file++) {
        if (!limn_starts_with(file->path, LIMN_EMBEDDED "targets/") &&
            !limn_starts_with(file->path, LIMN_EMBEDDED "src/render/shaders/"))
            continue;
        if (limn_starts_with(file->path, LIMN_EMBEDDED "targets/three/glue/"))
            continue; /* which is copied as it is */
        limn_error error;
        if (!limn_check_template(file->path, &error))
            test_fault("%s", error.message);
        count++;
    }
    test_assert_no_faults();
    assert_true(count > 100);
}

static void a_family_holds_only_its_members(void **state) {
    (void)state;
    static const char *const good[] = {"lit", "pixel.normal", "has.shade", "calls.fwidth"};
    static const char *const bad[] = {"li",         "",          "pixel.norml", "pixels.normal",
                                      "has.normal", "calls.lit", "pixel.",      "input.tim"};
    for (size_t i = 0; i < LIMN_COUNT(good); i++)
        assert_true(limn_is_flag(good[i], strlen(good[i])));
    for (size_t i = 0; i < LIMN_COUNT(bad); i++)
        assert_false(limn_is_flag(bad[i], strlen(bad[i])));
}

static void expect_refusal(const char *flags, const char *const *parts, const char *message) {
    static const limn_dialect dialect = {.main_prefix = ""};
    const limn_recipe recipe = {&dialect, .flags = flags, .parts = parts};
    limn_composition composition;
    limn_error error;
    assert_false(limn_compose(&recipe, &composition, &error));
    limn_composition_free(&composition);
    test_assert_contains(error.message, message);
    test_assert_contains(error.message, "src/compose/declared.c");
}

static void a_misspelt_name_is_refused(void **state) {
    (void)state;
    expect_refusal("lit bilboard", NULL, "unknown flag 'bilboard'");
    expect_refusal("", (const char *const[]){"paramters", "", NULL}, "unknown part 'paramters'");
}

/* three.js's shaders stand between backticks. A line that starts with @ is not printed. */
static void no_shader_template_prints_a_backtick(void **state) {
    (void)state;
    for (const limn_embedded_file *file = limn_embedded_files; file->path; file++) {
        if (!strstr(file->path, ".glsl") || strstr(file->path, "effects/") ||
            strstr(file->path, "examples/"))
            continue;
        for (const char *line = file->bytes; *line; line += strcspn(line, "\n")) {
            line += strspn(line, " \n");
            if (*line != '@' && memchr(line, '`', strcspn(line, "\n")) &&
                !strstr(file->path, "godot/"))
                test_fault("%s has one", file->path);
        }
    }
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shader_template_prints_a_backtick),
        cmocka_unit_test(every_branch_of_every_template_is_sound),
        cmocka_unit_test(a_family_holds_only_its_members),
        cmocka_unit_test(a_misspelt_name_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
