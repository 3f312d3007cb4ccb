#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    /* With no slashes and no escapes, a scene cannot name any file that exists. */
    for (char *at = text; (at = strpbrk(at, "/\\"));)
        *at = '_';
    limn_error error = {0};
    const limn_load_options options = {.text = text, .keep_going = size % 2};
    limn_document *document = limn_load(FUZZ_PATH("scene.yaml"), &options, &error);
    fuzz_check(document != NULL, &error);
    limn_document_destroy(document);
    free(text);
    return 0;
}
