/* Drives the studio's real window on a private X server, by keyboard, and reads its screen. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"
#include "support/program.h"

#define STUDIO (LIMN_BUILD_DIR "/limn-studio")
#define PATIENCE 120 /* seconds; only a failure waits so long */

#define SCENE_HEAD                                                                                 \
    "# A lamp.\r\nsize: [320, 240]\r\nsamples: 1\r\nambient: \"#404040\"\r\n"                      \
    "camera: { position: [0, 0, 3], look_at: [0, 0, 0] }\r\n\r\n"                                  \
    "materials:\r\n  lamp:\r\n    effects:\r\n      - bands: {amount:  "
#define SCENE_TAIL "}   # by eye\r\nobjects: [{shape: quad, size: [2, 2], material: lamp}]\r\n"

static const char bands[] =
    "// Moving bands.\nuniform float amount = 0.1; // 0..1: Brightness.\n"
    "void surface(vec2 uv, inout vec3 emission) {\n"
    "    emission.%s += amount * fract(uv.y * 3.0 + limn_phase(amount));\n}\n";
static const char steps[] =
    "// Blue while anyone walks.\nvoid gust(inout float my_count) { my_count += 1.0; }\n"
    "void surface(float my_count, inout vec3 emission) { emission.b += my_count; }\n";
static const char tint[] = "// Blue.\nvoid surface(inout vec3 emission) { emission.b += 0.5; }\n";

static pid_t server, studio;

typedef struct frame {
    int width, height, x, y, programs, undo;
} frame;

static void pause_or_fail(double start, const char *what) {
    if (limn_now() - start > PATIENCE || (studio && waitpid(studio, NULL, WNOHANG) == studio))
        fail_msg("never saw %s; the studio said:\n%s", what, test_read_text(test_path("log")));
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

#define WAIT_FOR(condition)                                                                        \
    for (const double start = limn_now(); !(condition);)                                           \
    pause_or_fail(start, #condition)
#define XDOTOOL(...) test_expect(0, test_run("xdotool", __VA_ARGS__))

static pid_t start_logged(const char *log, const char *const *arguments) {
    const char *path = test_write(log, "");
    fflush(NULL);
    const pid_t process = fork();
    if (process == 0) {
        if (freopen(path, "a", stdout) && freopen(path, "a", stderr))
            execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    assert_true(process > 0);
    return process;
}

static void stop_process(pid_t *process) {
    if (*process > 0 && waitpid(*process, NULL, WNOHANG) == 0) {
        kill(*process, SIGTERM);
        waitpid(*process, NULL, 0);
    }
    *process = 0;
}

static int stop_all(void **state) {
    (void)state;
    stop_process(&studio);
    stop_process(&server);
    return 0;
}

static bool read_display(void) {
    const char *line = test_read_text(test_path("display"));
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        if (end > line && line + strspn(line, "0123456789") == end)
            return setenv("DISPLAY", test_format(":%.*s", (int)(end - line), line), true) == 0;
    return false;
}

static void start_studio(const char *scene) {
    if (!limn_file_exists(STUDIO) || test_run("Xvfb", "-help").status == 127 ||
        test_run("xdotool", "version").status == 127)
        skip();
    test_write("log", "");
    server =
        start_logged("display", (const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0",
                                                      "1400x820x24", "-fbdir", test_path("."),
                                                      "-nolisten", "tcp", "-noreset", NULL});
    WAIT_FOR(read_display());
    /* GTK keeps memory to the end. test_session checks the studio's own for leaks. */
    studio = start_logged(
        "log", (const char *const[]){
                   "env", "G_MESSAGES_DEBUG=limn-studio", "GDK_BACKEND=x11", "GSK_RENDERER=cairo",
                   "GDK_SCALE=1", "GTK_A11Y=none", "GSETTINGS_BACKEND=memory",
                   "DBUS_SESSION_BUS_ADDRESS=disabled:", "LSAN_OPTIONS=detect_leaks=0", STUDIO,
                   "--time", "2", scene, NULL});
}

static bool log_has(const char *text) {
    return strstr(test_read_text(test_path("log")), text) != NULL;
}

static int number_after(const char **text, const char *lead) {
    const char *at = strstr(*text, lead);
    return at ? (int)strtol(at + strlen(lead), (char **)text, 10) : -1;
}

static frame last_frame(void) {
    const char *line = "";
    for (const char *at = test_read_text(test_path("log")); (at = strstr(at, ": frame ")); at++)
        line = at;
    frame f;
    f.width = number_after(&line, "frame ");
    f.height = number_after(&line, "x");
    f.x = number_after(&line, "+");
    f.y = number_after(&line, "+");
    f.programs = number_after(&line, "programs=");
    f.undo = number_after(&line, "undo=");
    return f;
}

static size_t big_endian(const uint8_t *bytes) {
    return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

/* The viewport. The screen is an XWD file: a header, a colour table, then rows of blue, green, red
 * and a spare byte. The caller frees the pixels. */
static test_picture grab(void) {
    const frame f = last_frame();
    uint8_t *screen = limn_file_read(test_path("Xvfb_screen0"), NULL, NULL);
    assert_non_null(screen);
    const uint8_t *pixels = screen + big_endian(screen) + 12 * big_endian(screen + 76);
    const test_picture seen = {f.width, f.height, malloc((size_t)4 * f.width * f.height)};
    for (int y = 0; y < f.height; y++) {
        const uint8_t *row = pixels + (size_t)(f.y + y) * big_endian(screen + 48) + 4 * f.x;
        for (int i = 0; i < 4 * f.width; i++)
            seen.pixels[4 * y * f.width + i] = i % 4 == 3 ? 255 : row[i - i % 4 + 2 - i % 4];
    }
    free(screen);
    return seen;
}

/* Whether the viewport is this picture within a level, from a row down. */
static bool shows(test_picture picture, int first_row) {
    const test_picture seen = grab();
    bool same = seen.width == picture.width && seen.height == picture.height;
    for (int i = 4 * first_row * seen.width; same && i < 4 * seen.width * seen.height; i++)
        same = abs(seen.pixels[i] - picture.pixels[i]) <= 1;
    free(seen.pixels);
    return same;
}

static double mean_blue(void) {
    const test_picture seen = grab();
    const double mean = test_mean(seen, 0, 0, seen.width, seen.height, 2);
    free(seen.pixels);
    return mean;
}

static test_picture render_saved(const char *scene) {
    const frame f = last_frame();
    test_limn(0, "render", scene, "--time", "2", "--size", test_format("%dx%d", f.width, f.height),
              "-o", "out.png");
    return test_read_picture(test_path("out.png"));
}

/* With no window manager, nothing else gives a window the keyboard. */
static void focus(const char *title) {
    WAIT_FOR(
        test_run("xdotool", "search", "--onlyvisible", "--name", title, "windowfocus", "--sync")
            .status == 0);
}

static void move_slider(const char *name) {
    XDOTOOL("key", "ctrl+f", "type", name);
    XDOTOOL("key", "Return", "Page_Up");
}

static void accept_dialog(const char *keys, const char *title, const char *reported) {
    XDOTOOL("key", keys);
    focus(title);
    XDOTOOL("key", "Return");
    WAIT_FOR(log_has(reported));
    XDOTOOL("key", "Escape");
    focus("scene.yaml");
}

static void check_only_the_value_changed(const char *saved) {
    char *rest;
    assert_memory_equal(saved, SCENE_HEAD, strlen(SCENE_HEAD));
    assert_between(strtod(saved + strlen(SCENE_HEAD), &rest), 0.31, 0.6);
    assert_string_equal(rest, SCENE_TAIL);
}

static void tune_save_reload_and_quit(void **state) {
    (void)state;
    static const char original[] = SCENE_HEAD "0.3" SCENE_TAIL;
    const char *scene = test_write("é scene.yaml", original);
    test_write("bands.glsl", test_format(bands, "r"));
    test_write("wash.glsl", tint);
    start_studio(scene);
    WAIT_FOR(last_frame().undo == 0);
    focus("scene.yaml");
    const test_picture before = render_saved(scene);
    WAIT_FOR(shows(before, 0));

    const int programs = last_frame().programs;
    move_slider("amount");
    WAIT_FOR(last_frame().undo == 1 && !shows(before, 0));
    assert_int_equal(last_frame().programs, programs);

    XDOTOOL("key", "ctrl+i", "type", "wash");
    XDOTOOL("key", "Return");
    WAIT_FOR(last_frame().undo == 2);
    assert_true(last_frame().programs > programs);
    XDOTOOL("key", "ctrl+z");
    WAIT_FOR(last_frame().undo == 1);
    XDOTOOL("key", "ctrl+s");
    WAIT_FOR(strcmp(test_read_text(scene), original) != 0);
    check_only_the_value_changed(test_read_text(scene));
    const test_picture saved = render_saved(scene);
    WAIT_FOR(shows(saved, 0));

    test_write("bands.glsl", test_format(bands, "nothing"));
    WAIT_FOR(log_has("bands.glsl:4:") && shows(saved, saved.height / 4));
    test_write("bands.glsl", test_format(bands, "g"));
    const test_picture green = render_saved(scene);
    assert_true(test_compare(green, saved).worst > 50);
    WAIT_FOR(shows(green, 0));

    accept_dialog("ctrl+r", "^Render$", "scene.png");
    assert_int_equal(test_read_picture(test_path("é scene.png")).width, 320);
    accept_dialog("ctrl+e", "^Export$", "lamp.gdshader");
    test_assert_contains(test_read_text(test_path("godot4/lamp.gdshader")), "amount");

    move_slider("amount");
    WAIT_FOR(last_frame().undo == 2);
    XDOTOOL("key", "ctrl+q");
    focus("^Unsaved");
    const char *first_save = test_read_text(scene);
    XDOTOOL("key", "Return");
    int status = -1;
    WAIT_FOR(strcmp(test_read_text(scene), first_save) != 0);
    waitpid(studio, &status, 0);
    assert_int_equal(status, 0);
    assert_false(log_has("CRITICAL"));
}

static void a_number_typed_without_enter_is_saved(void **state) {
    (void)state;
    const char *scene = test_write("scene.yaml", SCENE_HEAD "0.3" SCENE_TAIL);
    test_write("bands.glsl", test_format(bands, "r"));
    start_studio(scene);
    WAIT_FOR(last_frame().undo == 0);
    focus("scene.yaml");
    move_slider("amount");
    WAIT_FOR(last_frame().undo == 1); /* Tab needs the controls laid out */
    XDOTOOL("key", "Tab", "type", "0.45");
    XDOTOOL("key", "ctrl+s");
    WAIT_FOR(strcmp(test_read_text(scene), SCENE_HEAD "0.45" SCENE_TAIL) == 0);
}

static void the_first_value_of_an_optional_parameter_compiles_nothing(void **state) {
    (void)state;
    static const char original[] =
        "size: [320, 240]\nsamples: 1\nambient: 0.5\nobjects: [{shape: box}]\n";
    const char *scene = test_write("scene.yaml", original);
    start_studio(scene);
    WAIT_FOR(last_frame().undo == 0);
    focus("scene.yaml");
    const int programs = last_frame().programs;
    move_slider("metallic");
    WAIT_FOR(last_frame().undo == 1);
    XDOTOOL("key", "ctrl+s");
    WAIT_FOR(strstr(test_read_text(scene), "metallic"));
    const test_picture saved = render_saved(scene);
    WAIT_FOR(shows(saved, 0));
    assert_int_equal(last_frame().programs, programs);
}

static void a_preset_is_exported_without_the_fog_that_shows_it_off(void **state) {
    (void)state;
    start_studio("preset:lava");
    WAIT_FOR(last_frame().undo == 0);
    focus("lava.yaml");
    XDOTOOL("key", "ctrl+e");
    focus("^Export$");
    XDOTOOL("type", test_path("out"));
    XDOTOOL("key", "Return");
    WAIT_FOR(log_has(".gdshader"));
    test_expect(1, test_run("grep", "-r", "fog_density", test_path("out")));
}

static void walking_makes_gusts_in_a_scene_that_had_none(void **state) {
    (void)state;
    test_write("steps.glsl", steps);
    start_studio(
        test_write("walk.yaml",
                   "samples: 1\nambient: 0\ncamera: {position: [0, 2, 4], look_at: [0, 0, 0]}\n"
                   "objects: [{shape: plane, size: [900, 900], material: {effects: [steps]}}]\n"));
    WAIT_FOR(last_frame().undo == 0);
    focus("walk.yaml");
    WAIT_FOR(mean_blue() < 1);
    XDOTOOL("key", "ctrl+3", "keydown", "w");
    WAIT_FOR(mean_blue() > 128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(tune_save_reload_and_quit, stop_all),
        cmocka_unit_test_teardown(a_number_typed_without_enter_is_saved, stop_all),
        cmocka_unit_test_teardown(the_first_value_of_an_optional_parameter_compiles_nothing,
                                  stop_all),
        cmocka_unit_test_teardown(a_preset_is_exported_without_the_fog_that_shows_it_off, stop_all),
        cmocka_unit_test_teardown(walking_makes_gusts_in_a_scene_that_had_none, stop_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
