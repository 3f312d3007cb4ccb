/* limn leaves a host's OpenGL state alone, and its picture does not depend on that state. */
#include "base/memory.h"
#include "base/text.h"
#include "support/host.h"

/* A context that lacks one of these refuses it, and the test goes on without it. */
static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_SCISSOR_TEST,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_STENCIL_TEST,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_MULTISAMPLE,
                                  GL_DEPTH_CLAMP,
                                  GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                  GL_SAMPLE_ALPHA_TO_ONE,
                                  GL_SAMPLE_MASK,
                                  GL_SAMPLE_SHADING,
                                  GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE7,
                                  GL_TEXTURE_CUBE_MAP_SEAMLESS};
static const GLenum stores[] = {GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
                                GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,   GL_UNPACK_ROW_LENGTH,
                                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT,
                                GL_UNPACK_SKIP_IMAGES};
static const GLenum buffers[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER,
                                 GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER};

static void note(limn_text *text, GLenum name, int index, const float *values) {
    if (glGetError() == GL_NO_ERROR)
        limn_text_printf(text, "0x%x[%d] %g %g %g %g\n", name, index, values[0], values[1],
                         values[2], values[3]);
}

static void note_indexed(limn_text *text, GLenum name) {
    for (GLuint index = 0; index < 4; index++) {
        GLint v[4] = {0};
        glGetIntegeri_v(name, index, v);
        note(text, name, (int)index, (float[]){(float)v[0], (float)v[1], (float)v[2], (float)v[3]});
    }
}

/* Asks for every name that OpenGL could have, so that the test does not share limn's own list. */
static const char *describe_state(void) {
    static const GLenum indexed[] = {
        GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, GL_BLEND,
        GL_COLOR_WRITEMASK,        GL_BLEND_SRC_RGB,        GL_BLEND_EQUATION_RGB};
    static const GLenum of_a_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                       GL_SAMPLER_BINDING};
    static float values[4096];
    assert_int_equal(glGetError(), GL_NO_ERROR);
    limn_text text = {0};
    for (GLenum name = 0xb00; name < 0x9400; name = name == 0xdff ? 0x8000 : name + 1) {
        memset(values, 0, sizeof(limn_vec4));
        /* These change by themselves: the clock, whether a pixel was drawn, and the free memory. */
        if (name == GL_TIMESTAMP || name == GL_OCCLUSION_TEST_RESULT_HP || name >> 4 == 0x904 ||
            (name >= 0x87fb && name <= 0x87fd))
            continue;
        glGetFloatv(name, values);
        note(&text, name, -1, values);
    }
    for (size_t i = 0; i < LIMN_COUNT(indexed); i++)
        note_indexed(&text, indexed[i]);
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int i = 0; i < 32 * 3; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i / 3);
        memset(values, 0, sizeof(limn_vec4));
        glGetFloatv(of_a_unit[i % 3], values);
        note(&text, of_a_unit[i % 3], i / 3, values);
    }
    glActiveTexture((GLenum)active);
    const char *result = test_format("%s", limn_text_string(&text));
    limn_text_free(&text);
    return result;
}

static void expect_state(const char *wanted) {
    for (const char *found = describe_state(); *wanted;) {
        const size_t length = strcspn(wanted, "\n") + 1;
        if (strncmp(wanted, found, length) != 0)
            fail_msg("%.*sbecame\n%.*s", (int)length, wanted, (int)strcspn(found, "\n"), found);
        wanted += length;
        found += length;
    }
}

static void bind_strangers(void) {
    GLuint buffer = 0, textures[2], sampler = 0;
    glGenBuffers(1, &buffer);
    for (size_t i = 0; i < LIMN_COUNT(buffers); i++)
        glBindBuffer(buffers[i], buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, 256, 64);
    glGenTextures(2, textures);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < 32; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures[1]);
        glBindSampler(unit, sampler);
        glVertexAttrib4f(unit % 16, 7, 7, 7, 7);
    }
}

static void spoil_state(limn_api api) {
    bind_strangers();
    for (size_t i = 0; i < LIMN_COUNT(switches); i++)
        (glIsEnabled(switches[i]) ? glDisable : glEnable)(switches[i]);
    for (size_t i = 0; i < LIMN_COUNT(stores); i++)
        glPixelStorei(stores[i], 8);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glDepthRangef(0.9F, 0.4F);
    glClearDepthf(0.3F);
    glClearColor(0.1F, 0.2F, 0.3F, 0.4F);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glScissor(1, 1, 2, 2);
    glStencilFunc(GL_NEVER, 0, 0);
    glPolygonOffset(50, 50000);
    glSampleCoverage(0.3F, GL_TRUE);
    if (epoxy_has_gl_extension(api == LIMN_OPENGL ? "GL_ARB_clip_control" : "GL_EXT_clip_control"))
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (epoxy_gl_version() >= (api == LIMN_OPENGL ? 40 : 32)) {
        glMinSampleShading(1);
        glSampleMaski(0, 1);
        glDisablei(GL_BLEND, 1);
        glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        glBlendFunci(3, GL_ONE, GL_ONE);
        glBlendEquationi(3, GL_MAX);
    }
    /* OpenGL ES has none of these, though a driver may take them. */
    if (api == LIMN_OPENGL) {
        glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
        glEnable(GL_COLOR_LOGIC_OP);
        glEnable(GL_POLYGON_SMOOTH);
        glEnable(GL_PRIMITIVE_RESTART);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glLogicOp(GL_XOR);
        glPrimitiveRestartIndex(2);
    }
    while (glGetError() != GL_NO_ERROR)
        continue;
}

/* Just what test_host_read needs. */
static void allow_reading(const test_host *host) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < LIMN_COUNT(stores); i++)
        glPixelStorei(stores[i], i < 2 ? 4 : 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffers[0]);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    while (glGetError() != GL_NO_ERROR)
        continue;
}

#define UNSEEN(call) (test_require(call, &error), expect_state(before))

/* This spoils the shared context for good, so it comes last. */
static void survive_hostile_state(limn_api api) {
    limn_error error;
    limn_document *document = test_busy_scene();
    test_host host =
        test_host_create((test_host_desc){api, .depth = GL_DEPTH24_STENCIL8, .samples = 4});
    const test_picture wanted = test_host_draw(&host, document->scene, 2);
    test_host_begin(&host);
    spoil_state(api);
    const char *before = describe_state();
    limn_renderer *renderer = NULL;
    limn_frame frame = {.time = 2, .view = &host.view};
    UNSEEN((renderer = limn_renderer_create(NULL, &error)) != NULL);
    UNSEEN(
        limn_prepare(renderer, document->scene, &(limn_setup){.host_shadow_pass = true}, &error));
    UNSEEN(limn_draw(renderer, &frame, &error));
    allow_reading(&host);
    assert_int_equal(test_compare(wanted, test_host_read(&host)).worst, 0);

    spoil_state(api);
    before = describe_state();
    frame.depth_only = true;
    UNSEEN(limn_draw(renderer, &frame, &error));
    frame.time = NAN;
    UNSEEN(!limn_draw(renderer, &frame, &error));
    limn_scene *pool = test_pool_scene();
    pool->size[0] = pool->size[1] = TEST_HOST_SIDE;
    UNSEEN(limn_prepare(renderer, pool, &(limn_setup){.target = LIMN_TARGET_PICTURE}, &error));
    UNSEEN(limn_draw(renderer, &(limn_frame){.view = &host.view}, &error));
    UNSEEN(limn_read(renderer, wanted.pixels, &error));
    UNSEEN(limn_present(renderer, &error));
    limn_renderer_destroy(renderer);
    expect_state(before);
    allow_reading(&host);
    assert_between(test_compare(wanted, test_host_read(&host)).worst, 0, 1);
    test_host_destroy(&host);
    limn_scene_destroy(pool);
    limn_document_destroy(document);
}

static void hostile_state_on_opengl(void **state) {
    (void)state;
    survive_hostile_state(LIMN_OPENGL);
}

static void hostile_state_on_es(void **state) {
    (void)state;
    survive_hostile_state(LIMN_OPENGL_ES);
}

static void only_the_first_draw_buffer_is_written(void **state) {
    (void)state;
    limn_scene *scene = test_pool_scene();
    for (limn_api api = LIMN_OPENGL; api <= LIMN_OPENGL_ES; api++) {
        test_host host = test_host_create((test_host_desc){.api = api});
        const test_picture wanted = test_host_draw(&host, scene, 0);
        test_host_begin(&host);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER,
                                  host.renderbuffers[2]);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
        glClearBufferfv(GL_COLOR, 1, (const float[]){0, 1, 0, 1});
        glReadBuffer(GL_COLOR_ATTACHMENT1);
        const char *before = describe_state();
        assert_true(limn_draw(host.renderer, &(limn_frame){.view = &host.view}, NULL));
        expect_state(before);
        uint8_t other[4];
        glReadPixels(24, 24, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, other);
        assert_memory_equal(other, "\0\xff\0\xff", 4);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        assert_int_equal(test_compare(wanted, test_host_read(&host)).worst, 0);
        test_host_destroy(&host);
    }
    limn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_first_draw_buffer_is_written),
                                       cmocka_unit_test(hostile_state_on_opengl),
                                       cmocka_unit_test(hostile_state_on_es)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
