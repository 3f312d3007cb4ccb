#ifndef LIMN_ENCODE_PNG_H
#define LIMN_ENCODE_PNG_H

#include <limn/base.h>

typedef void limn_byte_sink(void *user, const void *bytes, size_t size);

/* From RGBA bytes, top row first. An opaque picture is stored without alpha. False if memory runs
 * out. */
bool limn_write_png(limn_byte_sink *write, void *user, const uint8_t *pixels, int width,
                    int height);

#endif
