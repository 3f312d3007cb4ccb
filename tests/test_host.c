/* limn draws into a host's framebuffer, whatever its format and conventions. */
#include "base/memory.h"
#include "support/host.h"

static int make_pool(void **state) {
    *state = test_pool_scene();
    return 0;
}

#define pool_test(test) cmocka_unit_test_setup_teardown(test, make_pool, test_scene_teardown)
#define EACH_API(api) for (limn_api api = LIMN_OPENGL; (api) <= LIMN_OPENGL_ES; (api)++)

static test_picture draw_once(test_host_desc desc, limn_scene *scene) {
    test_host host = test_host_create(desc);
    const test_picture picture = test_host_draw(&host, scene, 0);
    test_host_destroy(&host);
    return picture;
}

static bool is_red(const uint8_t *pixel) {
    return pixel[0] > 150 && pixel[2] < 80;
}

static void the_pool_sees_the_hosts_color_and_depth(void **state) {
    test_host host = test_host_create((test_host_desc){0});
    const test_picture bank = test_host_read(&host), picture = test_host_draw(&host, *state, 0);
    /* The ray from (0, 5, 4) through the origin meets the bank at y = -5/7. */
    const uint8_t *middle = test_host_pixel(&host, picture, limn_xyz(0, 0, 0));
    assert_near(middle[2], 255 * limn_srgb_encode(0.5F / 7), 2);
    const uint8_t *shifted = test_host_pixel(&host, bank, limn_xyz(0, 0, 0)) + 3 * 4;
    assert_near(middle[0], shifted[0], 1);
    assert_near(middle[1], shifted[1], 1);
    /* The bank hides the pool beyond z = -2, and the part of the ball that is sunk in it. */
    const vec3s hidden[] = {{{1, 0, -3}}, {{-1.5F, 0, -2.9F}}};
    for (size_t i = 0; i < LIMN_COUNT(hidden); i++)
        assert_memory_equal(test_host_pixel(&host, picture, hidden[i]),
                            test_host_pixel(&host, bank, hidden[i]), 4);
    assert_true(is_red(test_host_pixel(&host, picture, limn_xyz(-1.5F, 1.1F, -3.2F))));
    test_host_destroy(&host);
}

static void depth_is_right_under_any_projection(void **state) {
    const mat4s projections[] = {glms_ortho(-2, 4, -3, 2, 1, 30),
                                 glms_frustum(-0.2F, 0.6F, -0.5F, 0.3F, 1, 30)};
    const float depths[] = {2.0F / 3, 5.0F / 7};
    test_host host = test_host_create((test_host_desc){0});
    for (size_t i = 0; i < LIMN_COUNT(projections); i++) {
        limn_put16(host.view.projection, projections[i]);
        const test_picture picture = test_host_draw(&host, *state, 0);
        assert_near(test_host_pixel(&host, picture, limn_xyz(0, 0, 0))[2],
                    255 * limn_srgb_encode(0.1F * depths[i]), 2);
    }
    test_host_destroy(&host);
}

static void the_ball_hides_what_the_host_draws_later(void **state) {
    EACH_API(api) {
        test_host host = test_host_create((test_host_desc){.api = api});
        const vec3s top = {{-1.5F, 1.1F, -3.2F}};
        test_host_draw(&host, *state, 0);
        test_host_draw_bank(&host, 0.05F);
        assert_true(is_red(test_host_pixel(&host, test_host_read(&host), top)));
        test_host_draw_bank(&host, 1);
        assert_false(is_red(test_host_pixel(&host, test_host_read(&host), top)));
        test_host_destroy(&host);
    }
}

static void expect_alike_on(const test_host_desc *descs, size_t count, limn_scene *scene) {
    const test_picture wanted = draw_once((test_host_desc){0}, scene);
    for (size_t i = 0; i < 2 * count; i++) {
        test_host_desc desc = descs[i % count];
        desc.api = i < count ? LIMN_OPENGL : LIMN_OPENGL_ES;
        const double mean = test_compare(wanted, draw_once(desc, scene)).mean;
        if (mean > (desc.samples || desc.color == GL_RGB565 ? 3.5 : 0.8))
            fail_msg("host %zu on interface %d differs by %.2f levels", i % count, desc.api, mean);
    }
}

static void every_format_gives_one_picture(void **state) {
    const test_host_desc descs[] = {{.color = GL_RGB8, .depth = GL_DEPTH_COMPONENT16},
                                    {.color = GL_SRGB8_ALPHA8, .depth = GL_DEPTH24_STENCIL8},
                                    {.color = GL_RGB10_A2, .depth = GL_DEPTH32F_STENCIL8},
                                    {.color = GL_RGBA16F, .depth = GL_DEPTH_COMPONENT32F},
                                    {.color = GL_R11F_G11F_B10F},
                                    {.color = GL_RGBA32F},
                                    {.color = GL_RGB565},
                                    {.samples = 4, .depth = GL_DEPTH24_STENCIL8},
                                    {.samples = 4, .color = GL_SRGB8_ALPHA8},
                                    {.samples = 4, .color = GL_RGBA16F}};
    expect_alike_on(descs, LIMN_COUNT(descs), *state);
}

static void every_depth_convention_gives_one_picture(void **state) {
    limn_scene *scene = *state;
    const test_host_desc descs[] = {{.range = LIMN_DEPTH_REVERSED_OPENGL},
                                    {.range = LIMN_DEPTH_ZERO_TO_ONE},
                                    {.range = LIMN_DEPTH_REVERSED, .depth = GL_DEPTH_COMPONENT32F}};
    scene->sun.shadows = true;
    scene->sun.shadow_distance = 20;
    scene->sky = limn_material_parse(scene->library, "{unlit: true, albedo: [0, 1, 0]}", NULL);
    assert_int_equal(test_pixel(draw_once((test_host_desc){0}, scene), 24, 0)[1], 255);
    expect_alike_on(descs, LIMN_COUNT(descs), scene);
}

static void a_viewport_may_lie_anywhere(void **state) {
    limn_scene *scene = *state;
    const test_host_desc descs[] = {{.margin = 22}, {.margin = 22, .samples = 4}};
    expect_alike_on(descs, LIMN_COUNT(descs), scene);
    assert_non_null(limn_library_add_effect(
        scene->library, "mirror", "mirror.glsl",
        "// Swaps sides.\nvoid screen(vec2 screen_uv, inout vec3 color) {\n"
        "    color = limn_scene_color(vec2(1.0 - screen_uv.x, screen_uv.y)).rgb;\n}\n",
        NULL));
    assert_non_null(limn_stack_add(&scene->post, scene->library, "mirror", NULL));
    assert_true(is_red(test_pixel(draw_once(descs[0], scene), 35, 7)));
    expect_alike_on(descs, LIMN_COUNT(descs), scene);
}

static void objects_can_be_drawn_one_at_a_time(void **state) {
    const limn_scene *scene = *state;
    EACH_API(api) {
        test_host host = test_host_create((test_host_desc){.api = api});
        const test_picture whole = test_host_draw(&host, *state, 0);
        limn_frame frame = {.view = &host.view, .objects = scene->objects, .object_count = 1};
        assert_true(test_compare(whole, test_host_redraw(&host, frame)).mean > 10);
        frame.objects++;
        assert_true(limn_draw(host.renderer, &frame, NULL));
        assert_int_equal(test_compare(whole, test_host_read(&host)).worst, 0);
        test_host_destroy(&host);
    }
}

/* Restates a scene and its view with Z up, in inches. */
static void turn_to_inches(limn_scene *scene, limn_view *view) {
    scene->up = LIMN_Z_UP;
    scene->metres_per_unit = 0.0254F;
    const mat4s turn = limn_scene_from_metres(scene);
    for (size_t i = 0; i < scene->object_count + scene->light_count; i++) {
        float *transform = i < scene->object_count
                               ? scene->objects[i]->placement.transform
                               : scene->lights[i - scene->object_count]->placement.transform;
        limn_put16(transform, glms_mat4_mul(turn, limn_m4(transform)));
    }
    float *vectors[] = {scene->sun.direction, scene->wind.direction, scene->player.position,
                        scene->wind.gusts[0].position};
    for (size_t i = 0; i < LIMN_COUNT(vectors); i++)
        limn_put3(vectors[i], limn_apply(&turn, limn_v3(vectors[i]), 0));
    scene->wind.gusts[0].radius /= 0.0254F;
    scene->lights[0]->radius /= 0.0254F;
    const mat4s inches = glms_scale_make(glms_vec3_fill(1 / 0.0254F));
    limn_put16(view->view,
               glms_mat4_mul(inches, glms_mat4_mul(limn_m4(view->view), glms_mat4_inv(turn))));
    limn_put16(view->projection, glms_perspective(0.8F, 1, 1 / 0.0254F, 30 / 0.0254F));
}

static void z_up_inches_give_the_same_picture(void **state) {
    (void)state;
    limn_document *document = test_load(
        "sun: {direction: [-1, -1, 0], shadows: true}\nfog: {density: 0.4, height: 1}\n"
        "lights: [{position: [1, 2, -2], radius: 3}]\nplayer: {position: [1, 1, -3]}\n"
        "wind: {direction: [1, 0, 1], speed: 6, gusts: [{position: [1, 0, 0], duration: 4}]}\n"
        "objects:\n"
        "- {shape: plane, size: [7, 7], material: {preset: lake}}\n"
        "- {shape: blade, height: 1, width: 0.2, position: [0, 1, -3],\n"
        "   material: {preset: grass, shadows: true}, scatter: {count: 100, area: [4, 1]}}\n");
    test_host host = test_host_create((test_host_desc){0});
    const test_picture bank = test_host_read(&host);
    const test_picture metres = test_host_draw(&host, document->scene, 1);
    limn_view view = host.view;
    turn_to_inches(document->scene, &view);
    assert_true(limn_prepare(host.renderer, document->scene, NULL, NULL));
    const test_picture inches = test_host_redraw(&host, (limn_frame){.time = 1, .view = &view});
    assert_true(test_compare(bank, metres).mean > 10);
    assert_between(test_compare(metres, inches).mean, 0, 0.2);
    test_host_destroy(&host);
    limn_document_destroy(document);
}

static GLuint make_texture(GLenum format, const uint8_t *texels) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

static void draw_cards(limn_scene *scene, const test_host *host, GLenum format) {
    static const uint8_t texels[] = {200, 100, 30, 255, 10, 60, 220, 255};
    const GLuint name = make_texture(format, texels);
    limn_object *cards = scene->objects[0];
    limn_texture *texture = limn_texture_borrow(name, 1, 2, format == GL_RGBA8, NULL);
    assert_true(limn_material_set_texture(cards->material, "albedo", texture, NULL));
    limn_texture_release(texture);
    const mat4s places[] = {glms_translate_make(limn_xyz(-1, 1, 0)),
                            glms_translate_make(limn_xyz(1, 1, 0))};
    assert_true(limn_object_set_transforms(cards, (const float *)places, 2, NULL));
    test_picture picture = test_host_draw(host, scene, 0);
    for (int i = 0; i < 12; i++) {
        const vec3s point = {{i < 6 ? -1 : 1, 1, i / 3 % 2 ? 0.25F : -0.25F}};
        assert_near(test_host_pixel(host, picture, point)[i % 3], texels[i / 3 % 2 * 4 + i % 3], 1);
    }
    /* Fewer instances, in new places, need no prepare. */
    assert_true(limn_object_set_transforms(cards, (const float *)(places + 1), 1, NULL));
    picture = test_host_redraw(host, (limn_frame){0});
    assert_true(is_red(test_host_pixel(host, picture, limn_xyz(1, 1, -0.25F))));
    assert_false(is_red(test_host_pixel(host, picture, limn_xyz(-1, 1, -0.25F))));
    assert_true(limn_layer_clear(cards->material->base, "albedo_map", NULL));
    assert_true(limn_prepare(host->renderer, scene, NULL, NULL) && glIsTexture(name));
    glDeleteTextures(1, &name);
}

static void the_host_supplies_vertices_textures_and_instances(void **state) {
    limn_scene *scene = *state;
    const limn_mesh_data card = {.vertex_count = 4,
                                 .positions = (const float[]){-0.5F, 0, -0.5F, 0.5F, 0, -0.5F,
                                                              -0.5F, 0, 0.5F, 0.5F, 0, 0.5F},
                                 .uvs = (const float[]){0, 0, 1, 0, 0, 1, 1, 1},
                                 .index_count = 6,
                                 .indices = (const uint32_t[]){0, 2, 1, 1, 2, 3}};
    limn_mesh *mesh = limn_mesh_create(&card, NULL);
    limn_material *material = limn_material_parse(scene->library, "unlit: true", NULL);
    assert_true(mesh && material && limn_scene_add_object(scene, mesh, material, NULL));
    limn_mesh_release(mesh);
    limn_material_release(material);
    EACH_API(api) {
        test_host host = test_host_create((test_host_desc){.api = api});
        draw_cards(scene, &host, GL_RGBA8);
        draw_cards(scene, &host, GL_SRGB8_ALPHA8);
        test_host_destroy(&host);
    }
}

/* The host's bank, drawn afterwards, shows where the pass left depth: there it fails the test. */
static void draw_shadow_pass(limn_scene *scene, test_host_desc desc) {
    test_host host = test_host_create(desc);
    assert_true(limn_prepare(host.renderer, scene, &(limn_setup){.host_shadow_pass = true}, NULL));
    const test_picture bank = test_host_read(&host),
                       seen = test_host_redraw(&host, (limn_frame){0});
    const limn_view camera = host.view;
    limn_put16(host.view.view, glms_translate(limn_m4(camera.view), limn_xyz(2, 0, 0)));
    test_host_begin(&host);
    const test_picture before = test_host_read(&host);
    assert_true(test_compare(bank, before).mean > 5);
    const test_picture after = test_host_redraw(&host, (limn_frame){.depth_only = true});
    assert_int_equal(test_compare(before, after).worst, 0);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    test_host_draw_bank(&host, 0.01F);
    const test_picture lit = test_host_read(&host);
    /* The ball is where its vertex effect put it, a metre to the right. */
    assert_int_equal(test_host_pixel(&host, lit, limn_xyz(-0.4F, 1.1F, -3.2F))[2], 0);
    assert_true(test_host_pixel(&host, lit, limn_xyz(-1.8F, 1.1F, -3.2F))[2] > 200);
    assert_true(test_host_pixel(&host, lit, limn_xyz(-1, 0, 0))[2] > 200);
    host.view = camera;
    assert_int_equal(test_compare(seen, test_host_redraw(&host, (limn_frame){0})).worst, 0);
    test_host_destroy(&host);
}

static void casters_join_the_hosts_shadow_pass(void **state) {
    limn_scene *scene = *state;
    assert_non_null(limn_library_add_effect(
        scene->library, "aside", "aside.glsl",
        "// Moves.\nvoid vertex(inout vec3 world_position) { world_position.x += 1.0; }\n", NULL));
    assert_non_null(limn_material_add(scene->objects[0]->material, "aside", NULL));
    scene->objects[1]->material->look.shadows = LIMN_OFF;
    EACH_API(api) {
        draw_shadow_pass(scene, (test_host_desc){.api = api});
        draw_shadow_pass(scene, (test_host_desc){.api = api, .range = LIMN_DEPTH_REVERSED});
    }
}

static void a_picture_is_presented_as_it_is_read(void **state) {
    limn_scene *scene = *state;
    scene->size[0] = scene->size[1] = TEST_HOST_SIDE;
    scene->samples = 1;
    for (int i = 0; i < 8; i++) {
        const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8};
        test_host host = test_host_create((test_host_desc){i / 4, formats[i / 2 % 2], .margin = 6});
        const test_picture read = test_host_read(&host);
        scene->exposure = i % 2 ? 1 : 0.5F; /* which decides how the picture is stored */
        assert_true(
            limn_prepare(host.renderer, scene, &(limn_setup){.target = LIMN_TARGET_PICTURE}, NULL));
        const size_t programs = limn_renderer_stats(host.renderer).programs_compiled;
        assert_true(limn_draw(host.renderer, &(limn_frame){.view = &host.view}, NULL) &&
                    limn_read(host.renderer, read.pixels, NULL) &&
                    limn_present(host.renderer, NULL));
        assert_between(test_compare(read, test_host_read(&host)).worst, 0, 2);
        assert_int_equal(limn_renderer_stats(host.renderer).programs_compiled, programs);
        test_host_destroy(&host);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        pool_test(the_pool_sees_the_hosts_color_and_depth),
        pool_test(depth_is_right_under_any_projection),
        pool_test(the_ball_hides_what_the_host_draws_later),
        pool_test(every_format_gives_one_picture),
        pool_test(every_depth_convention_gives_one_picture),
        pool_test(a_viewport_may_lie_anywhere),
        pool_test(objects_can_be_drawn_one_at_a_time),
        pool_test(casters_join_the_hosts_shadow_pass),
        pool_test(a_picture_is_presented_as_it_is_read),
        scene_test(the_host_supplies_vertices_textures_and_instances),
        cmocka_unit_test(z_up_inches_give_the_same_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
