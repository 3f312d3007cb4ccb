/* Pictures from files: which decoder each takes, and what is remembered of them. */
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "import/picture/picture.h"

enum { SPR_FPS = 10 }; /* as Quake and Half-Life play one */

bool limn_check_picture_size(const char *path, int64_t width, int64_t height, limn_error *error) {
    if (width > LIMN_MAX_TEXTURE_SIZE || height > LIMN_MAX_TEXTURE_SIZE)
        return limn_fail_in(error, path, "it is %lldx%lld, and the limit is %d pixels a side",
                            (long long)width, (long long)height, LIMN_MAX_TEXTURE_SIZE);
    return (width > 0 && height > 0) || limn_fail_in(error, path, "the picture has no pixels");
}

limn_texture *limn_picture_texture(const char *path, int64_t width, int64_t height,
                                   limn_pixel_format format, limn_error *error) {
    if (!limn_check_picture_size(path, width, height, error))
        return NULL;
    limn_texture *texture = limn_texture_create(path, (int)width, (int)height, format, NULL, error);
    if (!texture)
        limn_fail_in(error, path, "out of memory for a picture of %dx%d", (int)width, (int)height);
    return texture;
}

static limn_texture *decode_anew(const char *path, limn_bytes file, limn_error *error) {
    if (limn_is_marked(file, 0, "RIFF") && limn_is_marked(file, 8, "WEBP"))
        return limn_decode_webp(path, file, error);
    if (limn_is_marked(file, 0, "v/1\1"))
        return limn_decode_exr(path, file, error);
    return limn_decode_stb(path, file, error);
}

static limn_texture *recall(const limn_document *document, uint64_t key) {
    return document && document->pictures
               ? limn_texture_retain(limn_table_find(document->pictures, &key, sizeof key))
               : NULL;
}

limn_texture *limn_decode_image(limn_import *import, const char *path, const uint8_t *bytes,
                                size_t size) {
    limn_document *document = import->document;
    const uint64_t key = limn_hash(limn_hash(LIMN_HASH_START, path, strlen(path)), bytes, size);
    limn_texture *texture = recall(document, key);
    if (texture)
        return texture;
    texture = recall(import->options->earlier, key);
    texture = texture ? texture : decode_anew(path, (limn_bytes){bytes, size}, import->error);
    if (texture && !document->pictures)
        document->pictures = limn_alloc(1, sizeof *document->pictures, import->error);
    if (texture && document->pictures &&
        limn_table_store(document->pictures, &key, sizeof key, texture, import->error))
        return limn_texture_retain(texture);
    limn_texture_release(texture);
    return NULL;
}

static bool decode(limn_import *import, const char *path, limn_bytes file, limn_picture *picture) {
    if (limn_has_extension(path, ".spr")) {
        picture->texture =
            limn_decode_spr(import, path, file.at, file.size, picture->grid, &picture->frame_count);
        picture->fps = SPR_FPS;
    } else if (limn_has_extension(path, ".plt")) {
        picture->texture = limn_decode_plt(import, path, file.at, file.size);
    } else if (limn_has_extension(path, ".dds")) {
        picture->texture = limn_decode_dds(path, file.at, file.size, import->error);
    } else {
        picture->texture = limn_decode_image(import, path, file.at, file.size);
        return picture->texture && limn_add_frames(import, path, file, picture);
    }
    return picture->texture != NULL;
}

void limn_picture_destroy(void *value) {
    limn_picture *picture = value;
    if (!picture)
        return;
    limn_texture_release(picture->texture);
    limn_texture_release(picture->sheet);
    free(picture);
}

const limn_picture *limn_import_picture(limn_import *import, const char *path) {
    limn_picture *picture = limn_table_get(&import->cache->pictures, path);
    if (picture)
        return picture;
    size_t size;
    uint8_t *bytes = limn_import_file(import, path, &size);
    picture = bytes ? limn_alloc(1, sizeof *picture, import->error) : NULL;
    const bool ok = picture && decode(import, path, (limn_bytes){bytes, size}, picture);
    free(bytes);
    if (ok && limn_table_put(&import->cache->pictures, path, picture, import->error))
        return picture;
    limn_picture_destroy(picture);
    return NULL;
}

limn_texture *limn_import_texture(limn_import *import, const char *path) {
    const limn_picture *picture = limn_import_picture(import, path);
    return picture ? picture->texture : NULL;
}

limn_texture *limn_texture_load(const char *path, limn_error *error) {
    limn_import import;
    if (!limn_import_begin(&import, NULL, error))
        return NULL;
    limn_texture *texture = limn_texture_retain(limn_import_texture(&import, path));
    limn_import_end(&import, false);
    return texture;
}
