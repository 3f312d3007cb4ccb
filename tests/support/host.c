#include "support/host.h"

enum { SIDE = TEST_HOST_SIDE };

static const char vertex_source[] =
    "uniform mat4 clip_from_world; uniform float lift; out vec2 ground;\n"
    "void main() {\n"
    "    ground = vec2(gl_VertexID & 1, gl_VertexID >> 1) * vec2(16.0, 8.6) - vec2(8.0, 4.6);\n"
    "    gl_Position = clip_from_world * vec4(ground.x, lift - 1.0 - ground.y / 2.0, ground.y, "
    "1);\n"
    "}\n";
static const char pixel_source[] =
    "uniform bool encodes; in vec2 ground; out vec4 color;\n"
    "void main() {\n"
    "    color = vec4(0.35 + 0.25 * sin(2.0 * ground), 0.8, 1.0);\n"
    "    if (encodes) color.rgb = 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055;\n"
    "}\n";

static bool is_float(GLenum format) {
    return format == GL_RGBA16F || format == GL_RGBA32F || format == GL_R11F_G11F_B10F;
}

static bool is_reversed(limn_depth_range range) {
    return range == LIMN_DEPTH_REVERSED || range == LIMN_DEPTH_REVERSED_OPENGL;
}

static void attach_stage(const test_host *host, GLenum kind, const char *source) {
    const char *parts[] = {host->desc.api == LIMN_OPENGL
                               ? "#version 330 core\n"
                               : "#version 300 es\nprecision highp float;\n",
                           source};
    const GLuint stage = glCreateShader(kind);
    glShaderSource(stage, 2, parts, NULL);
    glCompileShader(stage);
    glAttachShader(host->program, stage);
    glDeleteShader(stage);
}

static void attach_buffer(const test_host *host, int index, GLenum place, GLenum format,
                          int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, host->renderbuffers[index]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE + 2 * host->desc.margin,
                                     SIDE + host->desc.margin);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, host->renderbuffers[index]);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static limn_view view_of(limn_depth_range range) {
    mat4s remap = glms_mat4_identity();
    remap.m22 = is_reversed(range) ? -1 : 1;
    if (range == LIMN_DEPTH_ZERO_TO_ONE || range == LIMN_DEPTH_REVERSED) {
        remap.m22 *= 0.5F;
        remap.m32 = 0.5F;
    }
    limn_view view = {.depth = range};
    limn_put16(view.view, glms_lookat(limn_xyz(0, 5, 4), limn_xyz(0, 0, -1), limn_xyz(0, 1, 0)));
    limn_put16(view.projection, glms_mat4_mul(remap, glms_perspective(0.8F, 1, 1, 30)));
    return view;
}

test_host test_host_create(test_host_desc desc) {
    test_compile_quickly();
    desc.color = desc.color ? desc.color : GL_RGBA8;
    desc.depth = desc.depth ? desc.depth : GL_DEPTH_COMPONENT24;
    test_host host = {desc, test_renderer(desc.api), .view = view_of(desc.range)};
    glGenFramebuffers(2, host.framebuffers);
    glGenRenderbuffers(3, host.renderbuffers);
    glGenVertexArrays(1, &host.array);
    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffers[1]);
    attach_buffer(&host, 2, GL_COLOR_ATTACHMENT0, desc.color, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffers[0]);
    attach_buffer(&host, 0, GL_COLOR_ATTACHMENT0, desc.color, desc.samples);
    const bool stencil = desc.depth == GL_DEPTH24_STENCIL8 || desc.depth == GL_DEPTH32F_STENCIL8;
    attach_buffer(&host, 1, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, desc.depth,
                  desc.samples);
    host.program = glCreateProgram();
    attach_stage(&host, GL_VERTEX_SHADER, vertex_source);
    attach_stage(&host, GL_FRAGMENT_SHADER, pixel_source);
    glLinkProgram(host.program);
    test_host_begin(&host);
    return host;
}

void test_host_destroy(test_host *host) {
    glUseProgram(0);
    glDeleteProgram(host->program);
    glDeleteVertexArrays(1, &host->array);
    glDeleteFramebuffers(2, host->framebuffers);
    glDeleteRenderbuffers(3, host->renderbuffers);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void test_host_draw_bank(const test_host *host, float lift) {
    const GLenum color = host->desc.color;
    const mat4s camera = glms_mat4_mul(limn_m4(host->view.projection), limn_m4(host->view.view));
    glUseProgram(host->program);
    glUniformMatrix4fv(glGetUniformLocation(host->program, "clip_from_world"), 1, GL_FALSE,
                       (const float *)camera.raw);
    glUniform1f(glGetUniformLocation(host->program, "lift"), lift);
    glUniform1i(glGetUniformLocation(host->program, "encodes"),
                color != GL_SRGB8_ALPHA8 && !is_float(color));
    glBindVertexArray(host->array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void test_host_begin(const test_host *host) {
    const test_host_desc *desc = &host->desc;
    const bool from_zero =
        desc->range == LIMN_DEPTH_ZERO_TO_ONE || desc->range == LIMN_DEPTH_REVERSED;
    if (epoxy_has_gl_extension("GL_ARB_clip_control") ||
        epoxy_has_gl_extension("GL_EXT_clip_control"))
        glClipControl(GL_LOWER_LEFT, from_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    else if (from_zero)
        skip();
    if (desc->api == LIMN_OPENGL)
        glEnable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffers[0]);
    glViewport(desc->margin, desc->margin / 2, SIDE, SIDE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(is_reversed(desc->range) ? GL_GREATER : GL_LESS);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    glClearBufferfv(GL_DEPTH, 0, &(float){is_reversed(desc->range) ? 0 : 1});
    test_host_draw_bank(host, 0);
}

static uint8_t *read_framebuffer(const test_host *host, int width, int height) {
    const size_t count = 4 * (size_t)width * (size_t)height;
    uint8_t *bytes = test_alloc(count);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, host->framebuffers[1]);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffers[1]);
    if (is_float(host->desc.color)) {
        float *values = test_alloc(count * sizeof *values);
        glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, values);
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)lrintf(255 * limn_srgb_encode(glm_clamp_zo(values[i])));
    } else {
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffers[0]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return bytes;
}

test_picture test_host_read(const test_host *host) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const int margin = host->desc.margin, width = SIDE + 2 * margin, height = SIDE + margin;
    const uint8_t *from = read_framebuffer(host, width, height);
    const test_picture picture = {SIDE, SIDE, test_alloc((size_t)4 * SIDE * SIDE)};
    for (int y = -margin / 2; y < height - margin / 2; y++) {
        for (int x = -margin; x < SIDE + margin; x++, from += 4) {
            if (x >= 0 && x < SIDE && y >= 0 && y < SIDE)
                memcpy(picture.pixels + 4 * ((SIDE - 1 - y) * SIDE + x), from, 4);
            else
                assert_memory_equal(from, "\0\0\0", 3);
        }
    }
    return picture;
}

test_picture test_host_redraw(const test_host *host, limn_frame frame) {
    limn_error error;
    test_host_begin(host);
    frame.view = frame.view ? frame.view : &host->view;
    test_require(limn_draw(host->renderer, &frame, &error), &error);
    return test_host_read(host);
}

test_picture test_host_draw(const test_host *host, limn_scene *scene, double time) {
    limn_error error;
    test_host_begin(host);
    test_require(limn_prepare(host->renderer, scene, NULL, &error), &error);
    return test_host_redraw(host, (limn_frame){.time = time});
}

const uint8_t *test_host_pixel(const test_host *host, test_picture picture, vec3s point) {
    const mat4s camera = glms_mat4_mul(limn_m4(host->view.projection), limn_m4(host->view.view));
    const vec4s clip = glms_mat4_mulv(camera, glms_vec4(point, 1));
    return test_pixel(picture, (int)((0.5F + 0.5F * clip.x / clip.w) * SIDE),
                      (int)((0.5F - 0.5F * clip.y / clip.w) * SIDE));
}

limn_scene *test_pool_scene(void) {
    static const char source[] =
        "// A pool.\n"
        "// material: unlit\n"
        "void surface(vec2 screen_uv, vec3 world_position, inout vec3 albedo, inout vec3 behind) "
        "{\n"
        "    albedo = vec3(0.0, 0.0, 0.1 * (world_position.y - "
        "limn_scene_position(screen_uv).y));\n"
        "    behind.rg = limn_scene_color(screen_uv + vec2(0.0625, 0.0)).rg;\n"
        "}\n";
    limn_error error;
    void *state = NULL;
    assert_int_equal(test_scene_setup(&state), 0);
    limn_scene *scene = state;
    scene->sun = (limn_sun){{0, -1, -1}, {1, 1, 1}, .intensity = 1};
    limn_shape ball = limn_shape_defaults(LIMN_SHAPE_SPHERE);
    limn_shape pool = limn_shape_defaults(LIMN_SHAPE_PLANE);
    ball.radius = 0.8F;
    pool.size[0] = pool.size[1] = 7;
    limn_object *red = test_add_shape(scene, ball), *water = test_add_shape(scene, pool);
    limn_put3(red->placement.transform + 12, limn_xyz(-1.5F, 0.5F, -3.5F));
    test_require(limn_material_set(red->material, "albedo", (float[]){1, 0, 0}, 3, &error) &&
                     limn_library_add_effect(scene->library, "pool", "pool.glsl", source, &error) &&
                     limn_material_add(water->material, "pool", &error),
                 &error);
    return scene;
}

limn_document *test_busy_scene(void) {
    const char *lights = "";
    for (int i = 0; i < 6; i++)
        lights =
            test_format("%s{position: [%d, 1, 0], radius: 2, flicker: candle},", lights, i - 3);
    return test_load(test_format(
        "size: [48, 48]\nbackground: sky\nlights: [%s]\npost: [bloom]\n"
        "sun: {direction: [-1, -1, 0], shadows: true}\nwind: {speed: 2.5}\n"
        "objects:\n"
        "- {shape: plane, size: [7, 7], material: {preset: lake}}\n"
        "- {shape: blade, position: [0, 1, -3], material: {preset: grass, shadows: true},\n"
        "   scatter: {count: 300, area: [4, 1]}}\n"
        "- {particles: {rate: 20}, position: [1, 1, 0], material: {effects: [fire]}}\n",
        lights));
}
