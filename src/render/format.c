/* Chooses how a frame's colour is held, and where it is toned and encoded.
 *
 * Shaders work in linear light, which reaches a picture in one of three ways:
 *   a float target, toned and encoded by a last pass (`finishes`);
 *   an sRGB target, which OpenGL encodes as it writes;
 *   a target of plain bytes (`encoded`), for which each surface's shader encodes.
 * `encodes_opaque` has the shaders that do not blend encode, into either of the last two. */
#include "render/plan.h"

static GLint attachment_value(GLenum attachment, GLenum name) {
    GLint kind = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* A copy has to match the host's buffers exactly, or a multisampled one cannot be resolved. */
static GLenum host_color_format(const limn_device *device, bool is_window) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_NONE)
        return GL_RGBA8;
    const GLenum side =
        buffer == GL_FRONT || buffer == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
    const GLenum color = is_window && !device->es ? side : (GLenum)buffer;
    const GLint red = attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return red > 16 ? GL_RGBA32F : red > 11 ? GL_RGBA16F : GL_R11F_G11F_B10F;
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB8_ALPHA8;
    if (red != 8)
        return red > 8 ? GL_RGB10_A2 : device->es ? GL_RGB565 : GL_RGB8;
    return attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) ? GL_RGBA8 : GL_RGB8;
}

static GLenum host_depth_format(bool is_window) {
    const GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLint bits = attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool stencil = attachment_value(is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits == 32 && attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24)
        return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 32 ? GL_DEPTH_COMPONENT32 : bits == 16 ? GL_DEPTH_COMPONENT16 : GL_NONE;
}

const char *limn_tonemap_flag(const limn_scene *scene) {
    static const char *const flags[] = {"tonemap.none", "tonemap.neutral", "tonemap.aces"};
    return scene->tonemap == LIMN_TONEMAP_NONE && scene->exposure == 1 ? "" : flags[scene->tonemap];
}

/* A bit for each limn_blend in use. */
static unsigned blends_of(const limn_scene *scene) {
    unsigned blends = 0;
    for (size_t i = 0; i < scene->object_count; i++)
        blends |= 1U << limn_material_look(scene->objects[i]->material).blend;
    return blends;
}

static bool reads_picture(const limn_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        if (stack->layers[i]->effect->reads_scene_color)
            return true;
    return false;
}

/* Whether each pixel is one surface's or the background's alone, so that their shaders can tone it.
 */
static bool tones_alone(const limn_scene *scene, unsigned blends) {
    bool mixes = blends || scene->samples > 1 || scene->volume_count > 0 ||
                 reads_picture(&scene->effects) ||
                 (scene->sky && limn_material_look(scene->sky).blend != LIMN_BLEND_OPAQUE);
    for (size_t i = 0; i < scene->object_count && !mixes; i++) {
        const limn_material *material = scene->objects[i]->material;
        mixes = limn_material_look(material).liquid == LIMN_ON || reads_picture(&material->effects);
    }
    return !mixes;
}

/* A copy of plain bytes is filtered before it is decoded, which darkens hard edges a little. That
 * shows through glass, though not through a liquid. */
static bool has_glass(const limn_scene *scene) {
    bool found = reads_picture(&scene->effects);
    for (size_t i = 0; i < scene->object_count && !found; i++) {
        const limn_material *material = scene->objects[i]->material;
        found = reads_picture(&material->effects) && limn_material_look(material).liquid != LIMN_ON;
    }
    return found;
}

bool limn_plan_format(limn_plan *plan, const limn_host_state *host, limn_error *error) {
    const limn_scene *scene = plan->scene;
    limn_targets *targets = &plan->targets;
    for (size_t i = 0; i < scene->post.count; i++)
        targets->finishes |= scene->post.layers[i]->enabled;
    if (plan->setup.target == LIMN_TARGET_HOST) {
        GLint samples = 0;
        glGetIntegerv(GL_SAMPLES, &samples);
        memcpy(targets->area, host->viewport, sizeof targets->area);
        targets->multisampled = samples > 1;
        targets->color_format =
            host_color_format(&plan->store->device, host->draw_framebuffer == 0);
        targets->depth_format = host_depth_format(host->draw_framebuffer == 0);
        const GLenum format = targets->color_format;
        targets->encoded =
            format == GL_RGBA8 || format == GL_RGB8 || format == GL_RGB10_A2 || format == GL_RGB565;
        targets->encodes_opaque = targets->encoded;
    } else {
        memcpy(targets->area + 2, scene->size, sizeof scene->size);
        targets->multisampled = scene->samples > 1;
        targets->transparent = scene->background[3] < 1 && !scene->sky;
        /* Light that is added and then veiled must not be clipped in between. */
        const unsigned veiled = 1U << LIMN_BLEND_ALPHA | 1U << LIMN_BLEND_ADD,
                       blends = blends_of(scene) & veiled;
        targets->finishes |= targets->transparent || blends == veiled ||
                             (*limn_tonemap_flag(scene) && !tones_alone(scene, blends));
        targets->color_format = targets->finishes ? GL_RGBA16F : GL_SRGB8_ALPHA8;
        targets->float_depth = plan->store->device.clip_control;
        targets->depth_format = targets->float_depth ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
        /* The software renderer converts to and from sRGB more slowly than a shader does, so
         * it is left to convert only where it blends or averages. */
        targets->encodes_opaque =
            plan->store->device.software && !targets->finishes && plan->store->device.srgb_switch;
        targets->encoded =
            targets->encodes_opaque && !targets->multisampled && !blends && !has_glass(scene);
        targets->color_format = targets->encoded ? GL_RGBA8 : targets->color_format;
    }
    /* Each surface is toned as it is drawn into a host's picture, or one that needs no last pass.
     */
    if (plan->setup.target == LIMN_TARGET_HOST || !targets->finishes)
        limn_text_printf(&plan->flags, " %s", limn_tonemap_flag(scene));
    targets->inset = targets->area[0] || targets->area[1];
    limn_text_printf(&plan->flags, " %s %s %s %s", targets->inset ? "inset" : "",
                     targets->multisampled ? "multisampled" : "",
                     targets->encoded ? "scene_is_encoded" : "",
                     targets->transparent ? "" : "opaque_picture");
    return (targets->area[2] > 0 && targets->area[3] > 0) ||
           limn_fail(error, "the picture or viewport has no area");
}
