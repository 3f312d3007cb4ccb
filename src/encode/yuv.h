/* The planes that video encoders take. They are under half the size of RGBA, and making them here
 * is quicker than sending RGBA for ffmpeg to convert. */
#ifndef LIMN_ENCODE_YUV_H
#define LIMN_ENCODE_YUV_H

#include <limn/base.h>

typedef struct limn_yuv {
    size_t width, height; /* may each be one more than the picture's, whose edge is repeated */
    bool has_alpha;
    uint8_t *planes; /* Y, then U and V at half the size each way (rounded up), then any alpha */
} limn_yuv;

size_t limn_yuv_size(const limn_yuv *frame); /* bytes */
/* Fills the planes from RGBA bytes, with the BT.709 matrix and levels from 16 to 235. */
void limn_yuv_convert(const limn_yuv *frame, const uint8_t *pixels, size_t width, size_t height);

#endif
