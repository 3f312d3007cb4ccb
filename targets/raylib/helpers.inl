#include <math.h>
#include <string.h>

#include "raylib.h"
#include "raymath.h"
#include "rlgl.h"

#ifndef LIMN_RAYLIB_HELPERS
#define LIMN_RAYLIB_HELPERS

#if defined(GRAPHICS_API_OPENGL_ES3)
#define LIMN_SHADER_KIND ".es"
#else
#define LIMN_SHADER_KIND ""
#endif

/* Sets a float or vector uniform from the first `count` of four numbers. */
static inline void limn_set(Material material, const char *name, int count, double x, double y, double z, double w) {
    const float value[4] = {(float)x, (float)y, (float)z, (float)w};
    SetShaderValue(material.shader, GetShaderLocation(material.shader, name), value, SHADER_UNIFORM_FLOAT + count - 1);
}

static inline void limn_set_int(Material material, const char *name, int value) {
    SetShaderValue(material.shader, GetShaderLocation(material.shader, name), &value, SHADER_UNIFORM_INT);
}

static inline Texture2D limn_no_texture(void) {
    const Texture2D none = {0, 0, 0, 0, 0};
    return none;
}

/* Loads one of limn's DDS files of half floats, with its mipmaps. */
static inline Texture2D limn_load_dds(const char *path) {
    Texture2D texture = limn_no_texture();
    int size = 0, header[32];
    unsigned char *bytes = LoadFileData(path, &size);
    if (size > (int)sizeof header) {
        memcpy(header, bytes, sizeof header);
        const Image image = {bytes + sizeof header, header[4], header[3], header[7], PIXELFORMAT_UNCOMPRESSED_R16G16B16A16};
        texture = LoadTextureFromImage(image);
    }
    UnloadFileData(bytes);
    return texture;
}

static inline Texture2D limn_load_texture(const char *folder, const char *file, int wrap_u, int wrap_v, int close_filter) {
    const bool is_dds = IsFileExtension(file, ".dds");
    const char *path = TextFormat("%s/%s", folder, file);
    Texture2D texture = is_dds ? limn_load_dds(path) : LoadTexture(path);
    if (texture.id == 0)
        return texture;
    if (!is_dds)
        GenTextureMipmaps(&texture);
    SetTextureFilter(texture, texture.mipmaps > 1 ? TEXTURE_FILTER_TRILINEAR : TEXTURE_FILTER_BILINEAR);
    rlTextureParameters(texture.id, RL_TEXTURE_MAG_FILTER, close_filter);
    rlTextureParameters(texture.id, RL_TEXTURE_WRAP_S, wrap_u);
    rlTextureParameters(texture.id, RL_TEXTURE_WRAP_T, wrap_v);
    return texture;
}

static inline void limn_set_map(Material material, int map, const char *sampler, Texture2D texture) {
    material.shader.locs[SHADER_LOC_MAP_ALBEDO + map] = GetShaderLocation(material.shader, sampler);
    material.maps[map].texture = texture;
}

/* Copies what has been drawn so far into the material's limn_scene_texture, if it has one. */
static inline void limn_capture(Material material) {
    const int location = GetShaderLocation(material.shader, "limn_scene_texture");
    int map = 0;
    while (map <= MATERIAL_MAP_BRDF && material.shader.locs[SHADER_LOC_MAP_ALBEDO + map] != location)
        map++;
    if (location < 0 || map > MATERIAL_MAP_BRDF)
        return;
    rlDrawRenderBatchActive();
    const unsigned int source = rlGetActiveFramebuffer();
    const int width = source ? rlGetFramebufferWidth() : GetRenderWidth();
    const int height = source ? rlGetFramebufferHeight() : GetRenderHeight();
    Texture2D *copy = &material.maps[map].texture;
    if (copy->id == 0 || copy->width != width || copy->height != height) {
        const Image blank = {0, width, height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
        UnloadTexture(*copy);
        *copy = LoadTextureFromImage(blank);
    }
    const unsigned int target = rlLoadFramebuffer();
    rlFramebufferAttach(target, copy->id, RL_ATTACHMENT_COLOR_CHANNEL0, RL_ATTACHMENT_TEXTURE2D, 0);
    rlBindFramebuffer(RL_READ_FRAMEBUFFER, source);
    rlBindFramebuffer(RL_DRAW_FRAMEBUFFER, target);
    rlBlitFramebuffer(0, 0, width, height, 0, 0, width, height, 0x4000); /* GL_COLOR_BUFFER_BIT */
    rlUnloadFramebuffer(target);
    rlEnableFramebuffer(source);
    limn_set(material, "limn_has_scene_texture", 1, 1, 0, 0, 0);
}

#endif
