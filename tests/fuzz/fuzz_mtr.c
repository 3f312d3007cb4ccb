/* The input is read both as the MTR "m" and as the TXI of the texture "t". */
#include "fuzz.h"
#include "import/nwn/material.h"

static bool read_both(limn_nwn_assets *assets, const uint8_t *data, size_t size,
                      limn_texture *texture) {
    limn_error *error = assets->import->error;
    limn_nwn_mtr mtr = {.name = "m"};
    limn_nwn_picture picture = {.views = {texture}, .blend = LIMN_BLEND_CUTOUT};
    limn_nwn_surface surface = limn_nwn_plain_surface();
    surface.material = "m";
    surface.textures[0] = "t";
    limn_nwn_lines lines;
    return limn_nwn_open(&lines, &assets->arena, "m.mtr", data, size, error) &&
           limn_nwn_parse_mtr(&lines, &mtr) &&
           limn_nwn_open(&lines, &assets->arena, "t.txi", data, size, error) &&
           limn_nwn_parse_txi(&lines, &picture.txi) &&
           limn_nwn_put(&assets->mtrs, "m", &mtr, error) &&
           limn_nwn_put(&assets->pictures, "t", &picture, error) &&
           limn_nwn_material(assets, &surface, "mesh");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    limn_import import;
    if (!limn_import_begin(&import, NULL, &error))
        return 0;
    limn_nwn_assets assets = {.import = &import, .path = FUZZ_PATH("m.mtr")};
    limn_texture *texture = limn_texture_create("t.tga", 2, 2, LIMN_RGBA8, NULL, &error);
    const bool ok = texture && read_both(&assets, data, size, texture);
    fuzz_check(limn_nwn_assets_end(&assets, ok), &error);
    limn_texture_release(texture);
    limn_import_end(&import, false);
    return 0;
}
