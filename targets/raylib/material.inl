@include limn:targets/common/banner.txt
#ifndef LIMN_EXPORT_${name}_H
#define LIMN_EXPORT_${name}_H

@include helpers.inl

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
