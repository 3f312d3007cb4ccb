/* The games in examples/c run, and draw into a real window's framebuffer. */
#include <stdlib.h>

#include "base/file.h"
#include "support/program.h"

static const char *run_game(const char *name, const char *frames, const char *screenshot) {
    const char *program = test_format("%s/example-%s", LIMN_BUILD_DIR, name);
    if (!limn_file_exists(program) || test_run("xvfb-run", "--help").status == 127)
        skip();
    /* SDL and the X libraries keep memory to the end. test_host_life checks limn's own. */
    return test_expect(0, test_run("xvfb-run", "-a", "-s", "-screen 0 960x540x24", "env",
                                   "SDL_VIDEODRIVER=x11", "DBUS_SESSION_BUS_ADDRESS=disabled:",
                                   "LSAN_OPTIONS=detect_leaks=0", program, frames, screenshot))
        .out;
}

static void hello_runs_and_is_short(void **state) {
    (void)state;
    int lines = 0;
    for (const char *at = test_read_text(LIMN_SOURCE_DIR "/examples/c/hello.c"); *at; at++)
        lines += *at == '\n';
    assert_in_range(lines, 1, 99);
    run_game("hello", "2", NULL);
}

static void lakeside_shows_the_games_drawing_and_limns(void **state) {
    (void)state;
    run_game("lakeside", "2", "shot.bmp");
    const test_picture shot = test_read_picture(test_path("shot.bmp"));
    const struct {
        int x, y, stronger, weaker;
    } patches[] = {{476, 300, 0, 1},  /* the game's ball is red */
                   {600, 20, 2, 0},   /* limn's sky is blue */
                   {380, 390, 1, 0},  /* the lake hides its deep bed of sand */
                   {300, 160, 1, 0}}; /* and the grass is green */
    for (size_t i = 0; i < LIMN_COUNT(patches); i++)
        assert_between(test_mean(shot, patches[i].x, patches[i].y, 8, 8, patches[i].stronger) -
                           test_mean(shot, patches[i].x, patches[i].y, 8, 8, patches[i].weaker),
                       10, 255);
}

static void fireballs_fly_and_land_with_nothing_compiled(void **state) {
    (void)state;
    test_assert_contains(run_game("fireballs", "90", "shot.bmp"), " 0 programs compiled");
    const test_picture shot = test_read_picture(test_path("shot.bmp"));
    int burning = 0;
    for (int at = 0; at < shot.width * shot.height; at++)
        burning += test_pixel(shot, at % shot.width, at / shot.width)[0] > 240;
    assert_in_range(burning, 500, 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hello_runs_and_is_short),
        cmocka_unit_test(fireballs_fly_and_land_with_nothing_compiled),
        cmocka_unit_test(lakeside_shows_the_games_drawing_and_limns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
