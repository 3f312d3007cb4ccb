/* What an export says of its emitters. tests/engines compares their particles with limn's. */
#include <string.h>

#include "support/program.h"

static const char *warnings_of(const char *target, const char *scene) {
    test_write("jet.yaml", scene);
    return test_limn(0, "export", "jet.yaml", "--to", target, "-ojet").err;
}

static void both_engines_get_the_one_motion(void **state) {
    (void)state;
    const char *scene = "objects: [{particles: {burst: 9, trail: 0.2, ground: bounce}}]";
    assert_string_equal(warnings_of("three", scene), "");
    test_assert_contains(test_read_text(test_path("jet/jet_scene.js")), "vec4 limn_bounce(");
    test_write("jet.yaml", scene);
    assert_string_equal(test_limn(0, "export", "jet.yaml", "--to=godot4", "-ogame").err, "");
    test_assert_contains(test_read_text(test_path("game/jet.particles.gdshader")),
                         "vec4 limn_bounce(");
    const char *nodes = test_read_text(test_path("game/jet.tscn"));
    test_assert_contains(nodes, "one_shot = true");
    test_assert_contains(nodes, "draw_passes = 2");
}

static void a_scene_with_no_emitter_gets_no_motion(void **state) {
    (void)state;
    warnings_of("three", "objects: [{shape: box}]");
    assert_null(strstr(test_read_text(test_path("jet/jet_scene.js")), "limn_place_particle"));
}

static void what_an_emitter_loses_is_named(void **state) {
    (void)state;
    test_assert_contains(
        warnings_of("three", "loop: 2\nobjects: [{name: pop, particles: {burst: 9}}]"),
        "pop: the scene's loop is not exported");
    test_assert_contains(warnings_of("three", "player: {position: [0, 0, 0]}\n"
                                              "objects: [{name: ash, particles: {}}]"),
                         "ash: its particles feel the steady wind, but no gusts");
    test_assert_contains(warnings_of("three", "objects: [{name: mist, material: {blend: alpha},"
                                              " particles: {color: ['#ff0000', '#0000ff']}}]"),
                         "mist: its particles are drawn oldest first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_engines_get_the_one_motion),
        cmocka_unit_test(a_scene_with_no_emitter_gets_no_motion),
        cmocka_unit_test(what_an_emitter_loses_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
