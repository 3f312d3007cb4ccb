#include "base/memory.h"
#include "fuzz.h"
#include "import/bsp/miptex.h"

enum { MOST_ENTRIES = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    limn_wad wad = {0};
    bool ok = limn_wad_open(FUZZ_PATH("textures.wad"), (limn_bytes){data, size}, &wad, &error);
    for (size_t i = 0; ok && i < wad.count && i < MOST_ENTRIES; i++) {
        char name[17];
        limn_miptex miptex = {0};
        ok = !limn_wad_name(&wad, i, name) || limn_wad_read(&wad, i, &miptex, &error);
        /* Reads all that the reader says is there. */
        if (ok && miptex.indices) {
            const limn_palette palette = limn_palette_from(miptex.colors);
            limn_hash(palette.colors[0][0], miptex.indices, (size_t)miptex.width * miptex.height);
        }
    }
    fuzz_check(ok, &error);
    return 0;
}
