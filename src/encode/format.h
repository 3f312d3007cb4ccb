/* The formats that limn writes, and what a file's name says about them. */
#ifndef LIMN_ENCODE_FORMAT_H
#define LIMN_ENCODE_FORMAT_H

#include <limn/clip.h>

#include "base/file.h"
#include "base/text.h"

typedef enum limn_codec {
    LIMN_CODEC_PNG,
    LIMN_CODEC_JPEG,
    LIMN_CODEC_GIF,
    LIMN_CODEC_WEBP,
    LIMN_CODEC_H264,
    LIMN_CODEC_VP9,
    LIMN_CODEC_SPR
} limn_codec;

typedef struct limn_format {
    const char *extension;
    limn_codec codec;
    limn_output_kind kind; /* never LIMN_OUTPUT_FRAMES, which the rest of the name decides */
    limn_alpha alpha;      /* the default */
    double fps;            /* the default */
} limn_format;

const limn_format *limn_format_of(const char *path, limn_error *error);
/* The path with its frame number filled in; a copy if it has none. The caller frees it. */
char *limn_frame_path(const char *path, size_t frame, limn_error *error);

/* Opens `output` and writes a PNG or JPEG into it, for the caller to commit or abandon. */
bool limn_encode_picture(limn_output *output, const char *path, const uint8_t *pixels, int width,
                         int height, limn_error *error);
/* Appends a PNG of a LIMN_RGBA8 texture. False if memory runs out. */
bool limn_encode_png(limn_text *out, const limn_texture *texture);

#endif
