/* PNG and JPEG files. */
#include <errno.h>
#include <turbojpeg.h>

#include "base/error.h"
#include "base/math.h"
#include "encode/format.h"
#include "encode/png.h"
#include "material/bytes.h"

#define JPEG_QUALITY 92

static void to_file(void *file, const void *bytes, size_t size) {
    fwrite(bytes, 1, size, file);
}

static void to_text(void *text, const void *bytes, size_t size) {
    limn_text_append(text, bytes, size);
}

bool limn_encode_png(limn_text *out, const limn_texture *texture) {
    return limn_write_png(to_text, out, texture->pixels, texture->width, texture->height,
                          LIMN_PNG_SMALL) &&
           !out->failed;
}

/* Colour is kept at full resolution. False if memory runs out. */
static bool write_jpeg(FILE *file, const uint8_t *pixels, int width, int height) {
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    tjhandle encoder = tjInitCompress();
    const bool ok =
        encoder && tjCompress2(encoder, pixels, width, 0, height, TJPF_RGBX, &bytes, &size,
                               TJSAMP_444, JPEG_QUALITY, TJFLAG_ACCURATEDCT) == 0;
    if (ok)
        to_file(file, bytes, size);
    tjFree(bytes);
    tjDestroy(encoder);
    return ok;
}

bool limn_encode_picture(limn_output *output, const char *path, const uint8_t *pixels, int width,
                         int height, limn_error *error) {
    *output = (limn_output){0};
    const limn_format *format = limn_format_of(path, NULL);
    if (!format || format->kind != LIMN_OUTPUT_PICTURE)
        return limn_fail_in(error, path, "a picture's name must end in .png or .jpg");
    if (width < 1 || height < 1 || width > LIMN_MAX_TEXTURE_SIZE || height > LIMN_MAX_TEXTURE_SIZE)
        return limn_fail_in(error, path, "a picture must be 1 to %d pixels a side, not %dx%d",
                            LIMN_MAX_TEXTURE_SIZE, width, height);
    if (!limn_output_open(output, path, error))
        return false;
    const bool written =
        format->codec == LIMN_CODEC_PNG
            ? limn_write_png(to_file, output->file, pixels, width, height, LIMN_PNG_QUICK)
            : write_jpeg(output->file, pixels, width, height);
    if (written && fflush(output->file) == 0 && !ferror(output->file))
        return true;
    limn_fail_file(error, path, "cannot write it: %s", strerror(errno));
    limn_output_abandon(output);
    return false;
}

bool limn_save_pixels(const char *path, const uint8_t *pixels, int width, int height,
                      limn_error *error) {
    limn_output output;
    return limn_encode_picture(&output, path, pixels, width, height, error) &&
           limn_output_commit(&output, error);
}

bool limn_save_texture(const char *path, const limn_texture *texture, limn_error *error) {
    if (!texture->pixels)
        return limn_fail_in(error, texture->name, "it has no pixels to save; bake it first");
    limn_texture *bytes = limn_texture_as_bytes(texture, error);
    const bool ok =
        bytes && limn_save_pixels(path, bytes->pixels, bytes->width, bytes->height, error);
    limn_texture_release(bytes);
    return ok;
}
