#ifndef LIMN_ENCODE_PNG_H
#define LIMN_ENCODE_PNG_H

#include <limn/base.h>

typedef void limn_byte_sink(void *user, const void *bytes, size_t size);

/* Each is the number of the filter that it uses. The second makes a tenth less of a texture. */
typedef enum limn_png_effort { LIMN_PNG_QUICK = 1, LIMN_PNG_SMALL = 4 } limn_png_effort;

/* From RGBA bytes, top row first. An opaque picture is stored without alpha. False if memory runs
 * out. */
bool limn_write_png(limn_byte_sink *write, void *user, const uint8_t *pixels, int width, int height,
                    limn_png_effort effort);

#endif
