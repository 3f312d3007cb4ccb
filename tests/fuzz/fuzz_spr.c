#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    limn_import import;
    if (!limn_import_begin(&import, NULL, &error))
        return 0;
    int grid[2];
    int count = 0;
    limn_texture *sheet = limn_decode_spr(&import, FUZZ_PATH("a.spr"), data, size, grid, &count);
    fuzz_check(sheet != NULL, &error);
    if (sheet && (count > grid[0] * grid[1] || sheet->width % grid[0] || sheet->height % grid[1]))
        abort();
    limn_texture_release(sheet);
    limn_import_end(&import, false);
    return 0;
}
