/* The frames of a GIF, each laid over what the last one left. stb_image's way reads out of bounds.
 */
#include <gif_lib.h>
#include <stdlib.h>

#include "import/picture/picture.h"

static size_t palette_size(uint8_t flags) {
    return flags & 128 ? 6U << (flags & 7) : 0;
}

size_t limn_gif_end(limn_bytes file, int *frame_count) {
    const uint8_t *bytes = file.at;
    size_t at = 13 + (file.size > 10 ? palette_size(bytes[10]) : 0);
    *frame_count = 0;
    while (at < file.size && (bytes[at] == ',' || bytes[at] == '!')) {
        *frame_count += bytes[at] == ',';
        if (bytes[at] == '!')
            at += 2;
        else
            at += 11 + (at + 9 < file.size ? palette_size(bytes[at + 9]) : 0);
        while (at < file.size && bytes[at] > 0)
            at += 1U + bytes[at];
        at++;
    }
    return at + 1;
}

static int read_bytes(GifFileType *gif, GifByteType *out, int wanted) {
    limn_bytes *rest = gif->UserData;
    const size_t count = (size_t)wanted < rest->size ? (size_t)wanted : rest->size;
    memcpy(out, rest->at, count);
    *rest = limn_bytes_from(*rest, count);
    return (int)count;
}

/* Draws a frame's own pixels on the canvas; or with no `control`, clears its rectangle. */
static void paint(const GifFileType *gif, const SavedImage *frame,
                  const GraphicsControlBlock *control, uint8_t *canvas) {
    const GifImageDesc *place = &frame->ImageDesc;
    const ColorMapObject *palette = place->ColorMap ? place->ColorMap : gif->SColorMap;
    for (int y = 0; y < limn_least(place->Height, gif->SHeight - place->Top); y++) {
        for (int x = 0; x < limn_least(place->Width, gif->SWidth - place->Left); x++) {
            uint8_t *texel = canvas + 4 * ((size_t)(place->Top + y) * (size_t)gif->SWidth +
                                           (size_t)(place->Left + x));
            const int index = frame->RasterBits[(size_t)y * (size_t)place->Width + (size_t)x];
            if (!control) {
                memset(texel, 0, 4);
            } else if (palette && index != control->TransparentColor &&
                       index < palette->ColorCount) {
                const GifColorType color = palette->Colors[index];
                memcpy(texel, (uint8_t[]){color.Red, color.Green, color.Blue, UINT8_MAX}, 4);
            }
        }
    }
}

static bool compose(GifFileType *gif, limn_frames *frames) {
    const size_t size = 4 * (size_t)gif->SWidth * (size_t)gif->SHeight,
                 count = (size_t)gif->ImageCount;
    frames->pixels = calloc(count + 1, size);
    frames->milliseconds = calloc(count, sizeof *frames->milliseconds);
    if (!frames->pixels || !frames->milliseconds)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint8_t *canvas = frames->pixels + i * size, *next = canvas + size;
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, (int)i, &control);
        frames->milliseconds[i] = 10 * control.DelayTime;
        memcpy(next, canvas, size);
        paint(gif, &gif->SavedImages[i], &control, canvas);
        if (control.DisposalMode != DISPOSE_PREVIOUS)
            paint(gif, &gif->SavedImages[i],
                  control.DisposalMode == DISPOSE_BACKGROUND ? NULL : &control, next);
    }
    return true;
}

bool limn_read_gif_frames(limn_bytes file, int count, limn_frames *frames) {
    GifFileType *gif = DGifOpen(&file, read_bytes, NULL);
    if (!gif)
        return false;
    const bool ok = DGifSlurp(gif) == GIF_OK && gif->ImageCount == count && compose(gif, frames);
    DGifCloseFile(gif, NULL);
    return ok;
}
