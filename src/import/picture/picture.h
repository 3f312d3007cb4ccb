/* The decoders of each picture format. Each reports its own failure, with the path. */
#ifndef LIMN_IMPORT_PICTURE_H
#define LIMN_IMPORT_PICTURE_H

#include "base/bytes.h"
#include "import/cache.h"

static inline bool limn_is_marked(limn_bytes file, size_t at, const char *mark) {
    return file.size >= at + strlen(mark) && memcmp(file.at + at, mark, strlen(mark)) == 0;
}

static inline uint32_t limn_big_u32_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* A clear texture for a picture, or an error that names its size. */
limn_texture *limn_picture_texture(const char *path, int64_t width, int64_t height,
                                   limn_pixel_format format, limn_error *error);
bool limn_check_picture_size(const char *path, int64_t width, int64_t height, limn_error *error);

limn_texture *limn_decode_stb(const char *path, limn_bytes file, limn_error *error);
limn_texture *limn_decode_hdr(const char *path, const uint8_t *bytes, size_t size, int width,
                              int height, limn_error *error);
limn_texture *limn_decode_exr(const char *path, limn_bytes file, limn_error *error);
/* The first frame. */
limn_texture *limn_decode_webp(const char *path, limn_bytes file, limn_error *error);

/* A texture of pixels that are stored as the file's EXIF orientation says. */
limn_texture *limn_set_upright(const char *path, limn_bytes file, const void *stored, int width,
                               int height, limn_pixel_format format, limn_error *error);

/* The frames of an animation, one after another, each the size of the first. */
typedef struct limn_frames {
    uint8_t *pixels;
    int *milliseconds;
} limn_frames;

/* The offset past a GIF's last frame, which is past its end if it is cut short. */
size_t limn_gif_end(limn_bytes file, int *frame_count);
int limn_webp_frame_count(limn_bytes file);
/* These read `count` frames. The caller frees both arrays, even after a failure. */
bool limn_read_gif_frames(limn_bytes file, int count, limn_frames *frames);
bool limn_read_webp_frames(limn_bytes file, int count, limn_frames *frames);
/* If the file has more frames than the picture's `texture`, gives the picture a sheet of them. */
bool limn_add_frames(limn_import *import, const char *path, limn_bytes file, limn_picture *picture);

#endif
