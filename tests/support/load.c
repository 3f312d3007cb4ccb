/* Loading scenes and pictures. */
#include <string.h>

#include "support/support.h"

limn_document *test_load(const char *yaml) {
    limn_error error;
    limn_document *document = limn_load(test_write("scene.yaml", yaml), NULL, &error);
    test_require(document, &error);
    return document;
}

test_picture test_read_picture(const char *path) {
    limn_error error;
    limn_texture *texture = limn_texture_load(path, &error);
    test_require(texture, &error);
    assert_int_equal(texture->format, LIMN_RGBA8);
    const size_t size = (size_t)texture->width * (size_t)texture->height * 4;
    const test_picture picture = {texture->width, texture->height,
                                  memcpy(test_alloc(size), texture->pixels, size)};
    limn_texture_release(texture);
    return picture;
}
