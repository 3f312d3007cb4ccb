/* Stands in for libFuzzer in ordinary builds: runs a target once on each file named. */
#include "base/file.h"
#include "fuzz.h"

int main(int count, char **paths) {
    if (count < 2)
        fputs("no inputs: add one to this target's folder in tests/fuzz/inputs\n", stderr);
    for (int i = 1; i < count; i++) {
        limn_error error;
        size_t size = 0;
        uint8_t *bytes = limn_file_read(paths[i], &size, &error);
        fprintf(stderr, "%s\n", bytes ? paths[i] : error.message);
        if (!bytes)
            return 1;
        LLVMFuzzerTestOneInput(bytes, size);
        free(bytes);
    }
    return count < 2;
}
