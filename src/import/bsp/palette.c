#include "import/bsp/palette.h"

#include <stdlib.h>

limn_palette limn_palette_from(limn_bytes rgb) {
    limn_palette palette = {0};
    if (rgb.size > 0)
        memcpy(&palette, rgb.at, rgb.size < sizeof palette ? rgb.size : sizeof palette);
    return palette;
}

/* Quake's colours come in ramps of 16. Ramps 8 to 13 run from light to dark, the others from dark
 * to light, so greys that follow the ramps keep a texture's relief. */
static limn_palette grey_ramps(void) {
    limn_palette palette;
    for (int i = 0; i < 256; i++) {
        const int step = i >= 128 && i < 224 ? 15 - i % 16 : i % 16;
        memset(palette.colors[i], 16 + step * (i < 16 || i >= 224 ? 14 : 9), 3);
    }
    return palette;
}

bool limn_quake_palette(limn_import *import, const char *beside, limn_palette *palette) {
    char *path = limn_import_find(import, beside, "gfx/palette.lmp");
    if (!path)
        path = limn_import_find(import, beside, "palette.lmp");
    if (!path) {
        limn_import_warn(import, "%s: gfx/palette.lmp was not found, so it is drawn in greys",
                         beside);
        *palette = grey_ramps();
        return true;
    }
    size_t size = 0;
    uint8_t *bytes = limn_import_file(import, path, &size);
    const bool ok =
        bytes && (size >= sizeof *palette ||
                  limn_fail_in(import->error, path, "a palette has 768 bytes, not %zu", size));
    if (ok)
        *palette = limn_palette_from((limn_bytes){bytes, size});
    free(bytes);
    free(path);
    return ok;
}
