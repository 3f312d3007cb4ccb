/* Turns a picture the way up that its EXIF data says. */
#include <libexif/exif-loader.h>
#include <stdlib.h>

#include "import/picture/picture.h"

/* libexif's loader does not look in a PNG, and wants the header that a JPEG gives the data. */
static ExifData *read_png_exif(limn_bytes file) {
    enum { SIGNATURE = 8, CHUNK_FRAME = 12, LONGEST = 65535 };
    static const char header[] = "Exif\0";
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= file.size;) {
        const size_t length = limn_big_u32_at(file.at + at);
        if (length > file.size - at - CHUNK_FRAME)
            break;
        uint8_t *joined = limn_is_marked(file, at + 4, "eXIf") && length < LONGEST
                              ? malloc(sizeof header + length)
                              : NULL;
        if (joined) {
            memcpy(joined, header, sizeof header);
            memcpy(joined + sizeof header, file.at + at + 8, length);
            ExifData *data = exif_data_new_from_data(joined, (unsigned)(sizeof header + length));
            free(joined);
            return data;
        }
        at += CHUNK_FRAME + length;
    }
    return NULL;
}

static ExifData *read_exif(limn_bytes file) {
    if (limn_is_marked(file, 1, "PNG"))
        return read_png_exif(file);
    ExifLoader *loader = exif_loader_new();
    if (!loader)
        return NULL;
    exif_loader_write(loader, (unsigned char *)file.at, (unsigned)file.size);
    ExifData *data = exif_loader_get_data(loader);
    exif_loader_unref(loader);
    return data;
}

/* From 1 (upright) to 8. */
static int orientation_of(limn_bytes file) {
    ExifData *data = read_exif(file);
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const int value = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                          : 1;
    exif_data_unref(data);
    return value >= 1 && value <= 8 ? value : 1;
}

limn_texture *limn_set_upright(const char *path, limn_bytes file, const void *stored, int width,
                               int height, limn_pixel_format format, limn_error *error) {
    const int orientation = orientation_of(file);
    const bool transposed = orientation >= 5;
    const bool backward = strchr("2378", '0' + orientation);
    const bool upward = strchr("3467", '0' + orientation);
    const size_t texel = format == LIMN_RGBA16 ? 8 : 4;
    limn_texture *texture = limn_picture_texture(path, transposed ? height : width,
                                                 transposed ? width : height, format, error);
    if (!texture)
        return NULL;
    uint8_t *out = texture->pixels;
    if (orientation == 1) {
        memcpy(out, stored, (size_t)width * (size_t)height * texel);
        return texture;
    }
    for (int y = 0; y < texture->height; y++) {
        for (int x = 0; x < texture->width; x++, out += texel) {
            const int column = transposed ? y : x, row = transposed ? x : y;
            const size_t from = (size_t)(upward ? height - 1 - row : row) * (size_t)width +
                                (size_t)(backward ? width - 1 - column : column);
            memcpy(out, (const uint8_t *)stored + from * texel, texel);
        }
    }
    return texture;
}
