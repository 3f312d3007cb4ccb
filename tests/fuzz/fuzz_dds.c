#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    limn_texture *texture = limn_decode_dds(FUZZ_PATH("a.dds"), data, size, &error);
    fuzz_check(texture != NULL, &error);
    limn_texture_release(texture);
    return 0;
}
