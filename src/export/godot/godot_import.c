/* The .import file that tells Godot how to import a texture. Left to itself, Godot makes no mipmaps
 * until the editor has drawn a texture in 3D, then compresses whatever it holds; and it paints over
 * the texels whose alpha is low, which in a map of data are as good as any. */
#include "export/exporter.h"

const char *limn_godot4_import(limn_exporter *exporter, const limn_binding *binding,
                               bool may_compress) {
    if (limn_export_is_float(exporter, binding->param, binding->map->texture))
        return NULL; /* a DDS file is loaded as it is */
    enum { LOSSLESS = 0, VRAM_COMPRESSED = 2 };
    return limn_export_format(exporter,
                              "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n"
                              "[params]\n\ncompress/mode=%d\ncompress/high_quality=true\n"
                              "compress/normal_map=2\nmipmaps/generate=true\nroughness/mode=1\n"
                              "process/fix_alpha_border=false\ndetect_3d/compress_to=0\n",
                              may_compress ? VRAM_COMPRESSED : LOSSLESS);
}

/* Godot 3 keeps the wrap with the texture. Its block compression is too coarse to use unasked. */
const char *limn_godot3_import(limn_exporter *exporter, const limn_binding *binding,
                               bool may_compress) {
    (void)may_compress;
    return limn_export_format(exporter,
                              "[remap]\n\nimporter=\"texture\"\ntype=\"StreamTexture\"\n\n"
                              "[params]\n\ncompress/mode=0\ncompress/normal_map=2\n"
                              "flags/repeat=%d\nflags/filter=true\nflags/mipmaps=true\n"
                              "process/fix_alpha_border=false\ndetect_3d=false\n",
                              !limn_godot_clamps(binding->map));
}
