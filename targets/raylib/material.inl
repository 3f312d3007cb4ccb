@include limn:targets/common/banner.txt
#ifndef LIMN_EXPORT_${name}_H
#define LIMN_EXPORT_${name}_H

#include <math.h>

#include "raylib.h"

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

/* Connects one of the material's maps to a sampler, and loads it if there is a file. */
static inline void limn_set_map(Material *material, int map, const char *name, const char *folder, const char *file, int wrap, int filter) {
    material->shader.locs[SHADER_LOC_MAP_ALBEDO + map] = GetShaderLocation(material->shader, name);
    if (!file)
        return;
    Texture2D *texture = &material->maps[map].texture;
    *texture = LoadTexture(TextFormat("%s/%s", folder, file));
    GenTextureMipmaps(texture);
    SetTextureWrap(*texture, wrap);
    SetTextureFilter(*texture, filter);
}

#endif

/* `folder` holds the exported files. Free the result with UnloadMaterial. */
static inline Material ${name}_load(const char *folder) {
    Material material = LoadMaterialDefault();
    @if picture
    material.shader = LoadShader(0, TextFormat("%s/${name}" LIMN_SHADER_KIND ".frag", folder));
    @else
    material.shader = LoadShader(TextFormat("%s/${name}" LIMN_SHADER_KIND ".vert", folder),
                                 TextFormat("%s/${name}" LIMN_SHADER_KIND ".frag", folder));
    @end
    @insert settings
    return material;
}

/* Call it on each frame, with GetTime(). */
static inline void ${name}_update(Material material, double seconds) {
    limn_set(material, "limn_time", 1, fmod(seconds, 3600), 0, 0, 0);
    limn_set(material, "limn_screen_size", 2, GetRenderWidth(), GetRenderHeight(), 0, 0);
}
@if picture

/* Draws a render texture's picture to the screen, through the effect. */
static inline void ${name}_draw(Material material, Texture2D picture) {
    const Rectangle whole = {0, 0, (float)picture.width, -(float)picture.height};
    const Vector2 corner = {0, 0};
    BeginShaderMode(material.shader);
    for (int map = 1; map <= MATERIAL_MAP_BRDF; map++) {
        const int location = material.shader.locs[SHADER_LOC_MAP_ALBEDO + map];
        if (location >= 0 && material.maps[map].texture.id > 0)
            SetShaderValueTexture(material.shader, location, material.maps[map].texture);
    }
    DrawTextureRec(picture, whole, corner, WHITE); /* as map 0 */
    EndShaderMode();
}
@end

#endif
