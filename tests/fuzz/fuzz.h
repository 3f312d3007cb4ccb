/* What the fuzz targets share. */
#ifndef LIMN_TESTS_FUZZ_H
#define LIMN_TESTS_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "import/import.h"

/* Names a file in a folder that does not exist, so that no reader finds anything beside it. */
#define FUZZ_PATH(name) "no-such-folder/nor-this/" name

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy with a zero byte after it, as readers are promised. The caller frees it. */
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    return memcpy(text, data, size);
}

/* A reader that fails must say why. */
static inline void fuzz_check(bool ok, const limn_error *error) {
    if (!ok && error->message[0] == '\0')
        abort();
}

#endif
