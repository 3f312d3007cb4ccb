#include "encode/webp.h"

#include <stdio.h>

#include "base/bytes.h"

enum { FILE_HEADER = 12, CHUNK_HEADER = 8, LENGTH_AT = CHUNK_HEADER + 12, LONGEST = 0xffffff };

bool limn_webp_set_length(const char *path, long milliseconds) {
    FILE *file = fopen(path, "r+b");
    if (!file)
        return false;
    uint8_t chunk[LENGTH_AT + 4];
    long last = 0, start = 0, end = 0;
    for (long at = FILE_HEADER;
         fseek(file, at, SEEK_SET) == 0 && fread(chunk, sizeof chunk, 1, file) == 1;) {
        if (memcmp(chunk, "ANMF", 4) == 0) {
            last = at;
            start = end;
            end += (long)(limn_u32_at(chunk + LENGTH_AT) & LONGEST);
        }
        const long size = (long)limn_u32_at(chunk + 4);
        at += CHUNK_HEADER + size + size % 2;
    }
    bool ok = true;
    if (last > 0 && milliseconds > start) {
        const long length = milliseconds - start < LONGEST ? milliseconds - start : LONGEST;
        const uint8_t bytes[] = {(uint8_t)length, (uint8_t)(length >> 8), (uint8_t)(length >> 16)};
        ok = fseek(file, last + LENGTH_AT, SEEK_SET) == 0 &&
             fwrite(bytes, sizeof bytes, 1, file) == 1;
    }
    return fclose(file) == 0 && ok;
}
