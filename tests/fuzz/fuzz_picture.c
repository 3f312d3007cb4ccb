#include "fuzz.h"
#include "import/picture/picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    limn_import import;
    if (!limn_import_begin(&import, NULL, &error))
        return 0;
    const char *path = FUZZ_PATH("a.png");
    limn_picture picture = {.texture = limn_decode_image(&import, path, data, size)};
    fuzz_check(picture.texture &&
                   limn_add_frames(&import, path, (limn_bytes){data, size}, &picture),
               &error);
    if (picture.sheet && picture.frame_count > picture.grid[0] * picture.grid[1])
        abort();
    limn_texture_release(picture.texture);
    limn_texture_release(picture.sheet);
    limn_import_end(&import, false);
    return 0;
}
