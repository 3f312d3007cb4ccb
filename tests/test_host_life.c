/* limn over a long game: its memory, cache, locale, threads, and weather that changes. */
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/file.h"
#include "support/host.h"
#include "support/program.h"

/* The linker sends limn's calls here, and leaves the driver's alone. */
static _Thread_local size_t allocations, held;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size), *__wrap_realloc(void *memory, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

static size_t size_of(void *memory) {
    return memory ? malloc_usable_size(memory) : 0;
}

static void *counted(void *memory) {
    allocations++;
    held += size_of(memory);
    return memory;
}

void *__wrap_malloc(size_t size) {
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *memory, size_t size) {
    held -= size_of(memory);
    return counted(__real_realloc(memory, size));
}

void __wrap_free(void *memory) {
    held -= size_of(memory);
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void drawing_compiles_and_allocates_nothing(void **state) {
    (void)state;
    limn_error error;
    limn_document *document = test_busy_scene();
    limn_scene *scene = document->scene;
    test_host host = test_host_create((test_host_desc){.samples = 4});
    test_require(
        limn_prepare(host.renderer, scene, &(limn_setup){.host_shadow_pass = true}, &error),
        &error);
    const size_t programs = limn_renderer_stats(host.renderer).programs_compiled;
    const size_t before = allocations;
    for (int i = 0; i < 12; i++) {
        limn_view view = host.view;
        if (i > 8) /* under the lake */
            limn_put16(view.view, glms_translate_make(limn_xyz(0, 0.5F, -2)));
        const limn_frame frame = {i * 0.7, &view, i % 4 == 1 ? scene->objects : NULL, 2,
                                  .depth_only = i % 4 == 2};
        scene->wind.speed = (float)i;
        test_require(
            limn_material_set_float(scene->objects[0]->material, "water.foam", (float)i / 12,
                                    &error) &&
                limn_scene_surface_height(scene, scene->objects[0], i, (limn_vec3){0}, &error) &&
                limn_draw(host.renderer, &frame, &error),
            &error);
    }
    assert_int_equal(allocations, before);
    assert_int_equal(limn_renderer_stats(host.renderer).programs_compiled, programs);
    test_host_destroy(&host);
    limn_document_destroy(document);
}

/* Drivers count names up from 1, so none lies far past the most that a test could have made. */
static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 30000; name++)
        count += glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name) + glIsProgram(name) +
                 glIsRenderbuffer(name) + glIsVertexArray(name) + glIsSampler(name) +
                 glIsShader(name);
    return count;
}

/* The scene's text and its picture differ at each turn, as when someone is editing them. */
static void live_once(limn_renderer *kept, const char *path, int turn) {
    limn_error error;
    limn_renderer *renderer = kept ? kept : limn_renderer_create(NULL, &error);
    const int side = 8 + turn % 2, red = turn % 256;
    char text[200];
    snprintf(text, sizeof text,
             "size: %d\nsamples: 1\nambient: 1\nobjects: [{model: card.obj, "
             "material: {unlit: true, albedo: %d.png, effects: [own, slide]}}]",
             side, red);
    const limn_load_options options = {.text = text};
    limn_document *document = test_load_input(path, &options);
    test_require(renderer && limn_prepare(renderer, document->scene,
                                          &(limn_setup){.target = LIMN_TARGET_PICTURE}, &error),
                 &error);
    /* A new program's first draw costs a software driver far more than all the rest. */
    uint8_t pixels[9 * 9 * 4];
    if (kept || turn % 100 == 0) {
        test_require(limn_draw(renderer, &(limn_frame){0}, &error) &&
                         limn_read(renderer, pixels, &error),
                     &error);
        assert_in_range(pixels[4 * 4 * (side + 1)] + 1, red, red + 2);
    }
    limn_document_destroy(document);
    if (!kept)
        limn_renderer_destroy(renderer);
}

static void expect_no_growth(limn_renderer *kept) {
    const char *path = test_path("life.yaml");
    test_write("card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    test_write("own.glsl", "void surface(inout vec3 albedo) { albedo.g = 1.0; }");
    for (int red = 0; red < 256; red++)
        test_write_flat(test_format("%d.png", red), (uint8_t)red, 0, 0);
    /* A renderer keeps what its last few prepares made. */
    for (int turn = 0; turn < 20; turn++)
        live_once(kept, path, turn);
    const size_t before = held;
    const int objects = count_gl_objects();
    for (int turn = 0; turn < 1000; turn++)
        live_once(kept, path, turn);
    /* Blocks vary a little in size with where they lie. A leak is at least 16 bytes a turn. */
    assert_between((double)(ptrdiff_t)(held - before), -8000, 8000);
    assert_int_equal(count_gl_objects(), objects);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void a_thousand_reloads_grow_nothing(void **state) {
    (void)state;
    expect_no_growth(test_renderer(LIMN_OPENGL));
}

static void a_thousand_renderers_grow_nothing(void **state) {
    (void)state;
    test_renderer(LIMN_OPENGL);
    expect_no_growth(NULL);
}

static test_picture draw_with_new_renderer(const char *cache) {
    test_host host = test_host_create((test_host_desc){0});
    limn_scene *scene = test_pool_scene();
    assert_non_null(host.renderer = limn_renderer_create(&(limn_renderer_desc){cache}, NULL));
    const test_picture picture = test_host_draw(&host, scene, 0);
    limn_renderer_destroy(host.renderer);
    limn_scene_destroy(scene);
    test_host_destroy(&host);
    return picture;
}

static bool damage(void *user, const char *name) {
    const int way = *(int *)user;
    const char *path = test_format("cache/%s", name);
    size_t size = 0;
    uint8_t *bytes = limn_file_read(test_path(path), &size, NULL);
    assert_true(bytes && size > 64);
    bytes[way == 0 ? size / 2 : 8] ^= way < 2 ? 0x40 : 0;
    test_write_bytes(path, bytes, way < 2 ? size : way == 2 ? size / 2 : 0);
    free(bytes);
    return true;
}

static void a_damaged_cache_changes_nothing(void **state) {
    (void)state;
    const test_picture wanted = draw_with_new_renderer(test_path("cache"));
    const char *blocked = test_write("not a folder", "");
    assert_int_equal(test_compare(wanted, draw_with_new_renderer(blocked)).worst, 0);
    if (test_count_files("cache") == 0)
        skip();
    for (int way = 0; way < 5; way++) {
        assert_int_equal(test_compare(wanted, draw_with_new_renderer(test_path("cache"))).worst, 0);
        limn_folder_list(test_path("cache"), damage, &way);
    }
}

static const char decimals[] =
    "size: [16, 16]\nsamples: 1\nobjects:\n"
    "- {shape: sphere, radius: 0.75, material: {albedo: [0.25, 0.5, 0.125], effects: [\n"
    "    light_mix: {diffuse: 1.5}, ember: {distance: 2.5}]}}\n";

/* Turkish writes 0,5 and has no capital I for its i. */
static void the_locale_changes_nothing(void **state) {
    (void)state;
    const test_picture wanted = test_render(decimals, 0);
    test_run("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", test_path("tr"));
    setenv("LOCPATH", test_path("."), true);
    if (!setlocale(LC_ALL, "tr"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    const test_picture found = test_render(decimals, 0);
    const char *message = test_load_error("fog: {density: 1.5}");
    setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
    assert_int_equal(test_compare(wanted, found).worst, 0);
    test_assert_contains(message, "1.5");
}

typedef struct worker {
    limn_api api;
    const char *path;
    test_picture picture;
    limn_error error;
    bool ok;
} worker;

static void *draw_alone(void *user) {
    worker *w = user;
    limn_headless *context = limn_headless_create(w->api, &w->error);
    limn_renderer *renderer = context ? limn_renderer_create(NULL, &w->error) : NULL;
    w->ok = renderer != NULL;
    for (int i = 0; w->ok && i < 20; i++) {
        limn_document *document = limn_load(w->path, NULL, &w->error);
        w->ok = document &&
                limn_prepare(renderer, document->scene,
                             &(limn_setup){.target = LIMN_TARGET_PICTURE}, &w->error) &&
                limn_draw(renderer, &(limn_frame){0}, &w->error) &&
                limn_read(renderer, w->picture.pixels, &w->error);
        limn_document_destroy(document);
    }
    limn_renderer_destroy(renderer);
    limn_headless_destroy(context);
    return NULL;
}

static void two_threads_draw_at_once(void **state) {
    (void)state;
    const test_picture wanted = test_render(decimals, 0);
    const char *path = test_write("threads.yaml", decimals);
    worker workers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        workers[i] = (worker){(limn_api)i, path, .picture = {16, 16, test_alloc(1024)}};
        assert_int_equal(pthread_create(&threads[i], NULL, draw_alone, &workers[i]), 0);
    }
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        test_require(workers[i].ok, &workers[i].error);
        assert_between(test_compare(wanted, workers[i].picture).worst, 0, 1);
    }
}

static double change_to(const test_host *host, test_picture before, double time) {
    return test_compare(before, test_host_redraw(host, (limn_frame){.time = time})).mean;
}

/* An hour in, a phase of rate times time would leap by many turns. */
static void a_new_wind_or_rate_does_not_jump(void **state) {
    (void)state;
    limn_document *document = test_busy_scene();
    limn_scene *scene = document->scene;
    test_host host = test_host_create((test_host_desc){.samples = 4});
    test_picture before = test_host_draw(&host, scene, 3600);
    const double second = change_to(&host, before, 3601);
    assert_between(second, 1, 255);
    change_to(&host, before, 3600);
    scene->wind.speed *= 1.01F;
    scene->wind.direction[2] += 0.001F;
    assert_between(change_to(&host, before, 3600), 0, 0.1 * second);
    before = test_host_redraw(&host, (limn_frame){.time = 3600});
    assert_true(limn_material_set_float(scene->objects[0]->material, "water.speed", 1.7F, NULL));
    assert_between(change_to(&host, before, 3600), 0, 0.02);
    assert_true(limn_prepare(host.renderer, scene, NULL, NULL));
    assert_between(change_to(&host, before, 3600), 0, 0.02);
    test_host_destroy(&host);
    limn_document_destroy(document);
}

static void a_gust_needs_no_prepare(void **state) {
    (void)state;
    limn_document *document = test_busy_scene();
    test_host host = test_host_create((test_host_desc){.samples = 4});
    document->scene->objects[2]->hidden = true; /* sparks stay where a gust blew them */
    const test_picture during = test_host_draw(&host, document->scene, 11);
    const test_picture after = test_host_redraw(&host, (limn_frame){.time = 14.01});
    const limn_gust gust = {{0, 0, -1}, .start = 10, .duration = 4, .radius = 6, .strength = 2};
    assert_true(limn_scene_add_gust(document->scene, &gust, NULL));
    assert_between(change_to(&host, during, 11), 0.1, 255);
    assert_between(change_to(&host, after, 14.01), 0, 0);
    limn_scene_drop_gusts(document->scene, 15);
    assert_int_equal(document->scene->wind.gust_count, 0);
    assert_between(change_to(&host, during, 11), 0, 0);
    test_host_destroy(&host);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(drawing_compiles_and_allocates_nothing),
                                       cmocka_unit_test(a_new_wind_or_rate_does_not_jump),
                                       cmocka_unit_test(a_gust_needs_no_prepare),
                                       cmocka_unit_test(a_damaged_cache_changes_nothing),
                                       cmocka_unit_test(the_locale_changes_nothing),
                                       cmocka_unit_test(two_threads_draw_at_once),
                                       cmocka_unit_test(a_thousand_reloads_grow_nothing),
                                       cmocka_unit_test(a_thousand_renderers_grow_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
