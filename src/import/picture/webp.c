/* WebP pictures, still or animated. */
#include <stdlib.h>
#include <webp/demux.h>

#include "import/picture/picture.h"

/* What the file's headers say, before any room is made for pixels. */
static bool describe(limn_bytes file, WebPAnimInfo *info) {
    WebPDemuxer *parts = WebPDemux(&(WebPData){file.at, file.size});
    if (!parts)
        return false;
    info->canvas_width = WebPDemuxGetI(parts, WEBP_FF_CANVAS_WIDTH);
    info->canvas_height = WebPDemuxGetI(parts, WEBP_FF_CANVAS_HEIGHT);
    info->frame_count = WebPDemuxGetI(parts, WEBP_FF_FRAME_COUNT);
    WebPDemuxDelete(parts);
    return true;
}

static bool decode(limn_bytes file, size_t frame_size, int count, const limn_frames *frames) {
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file.at, file.size}, NULL);
    bool ok = decoder != NULL;
    for (int i = 0, start = 0, end = 0; ok && i < count; i++, start = end) {
        uint8_t *canvas;
        ok = WebPAnimDecoderGetNext(decoder, &canvas, &end);
        if (ok)
            memcpy(frames->pixels + (size_t)i * frame_size, canvas, frame_size);
        frames->milliseconds[i] = end > start ? end - start : 0;
    }
    WebPAnimDecoderDelete(decoder);
    return ok;
}

static size_t frame_size_of(const WebPAnimInfo *info) {
    return (size_t)info->canvas_width * info->canvas_height * 4;
}

limn_texture *limn_decode_webp(const char *path, limn_bytes file, limn_error *error) {
    WebPAnimInfo info;
    if (describe(file, &info)) {
        limn_texture *texture =
            limn_picture_texture(path, info.canvas_width, info.canvas_height, LIMN_RGBA8, error);
        if (!texture ||
            decode(file, frame_size_of(&info), 1, &(limn_frames){texture->pixels, &(int){0}}))
            return texture;
        limn_texture_release(texture);
    }
    limn_fail_in(error, path, "the picture is damaged or cut short");
    return NULL;
}

int limn_webp_frame_count(limn_bytes file) {
    WebPAnimInfo info;
    return describe(file, &info) ? (int)info.frame_count : 0;
}

bool limn_read_webp_frames(limn_bytes file, int count, limn_frames *frames) {
    WebPAnimInfo info;
    if (!describe(file, &info))
        return false;
    frames->pixels = calloc((size_t)count, frame_size_of(&info));
    frames->milliseconds = calloc((size_t)count, sizeof *frames->milliseconds);
    return frames->pixels && frames->milliseconds &&
           decode(file, frame_size_of(&info), count, frames);
}
