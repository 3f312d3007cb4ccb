/* OpenEXR pictures: the colour of the first part, at its largest level. */
#include <math.h>
#include <openexr.h>

#include "import/picture/picture.h"

typedef struct reader {
    limn_bytes file;
    exr_context_t context;
    exr_decode_pipeline_t decoder;
    const char *red; /* that channel's name, which ends in R; or in Y, for a grey picture */
    int top;         /* the number of the first row */
    int32_t step[2]; /* the size of a chunk */
    bool is_tiled;
    limn_texture *texture;
} reader;

static int64_t read_bytes(exr_const_context_t context, void *user, void *out, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context, (void)report;
    const limn_bytes file = ((const reader *)user)->file;
    if (offset >= file.size)
        return 0;
    size = size < file.size - offset ? size : file.size - offset;
    memcpy(out, file.at + offset, size);
    return (int64_t)size;
}

static int64_t size_of(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((const reader *)user)->file.size;
}

/* Or the library would print it. */
static void ignore_complaint(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

/* Plain R is best, then plain Y, then the first layer's R. */
static const char *find_red(const exr_attr_chlist_t *channels) {
    const char *found = NULL;
    for (int i = 0; i < channels->num_channels; i++) {
        const exr_attr_string_t *name = &channels->entries[i].name;
        if (strcmp(name->str, "R") == 0)
            return name->str;
        if (strcmp(name->str, "Y") == 0 ||
            (!found && name->length > 2 && strcmp(name->str + name->length - 2, ".R") == 0))
            found = name->str;
    }
    return found;
}

/* Its place in a texel, or -1. */
static int place_of(const reader *in, const exr_coding_channel_info_t *channel) {
    static const char letters[] = "RGBA";
    const char *name = channel->channel_name;
    const size_t last = strlen(in->red) - 1;
    if (strlen(name) != last + 1 || strncmp(name, in->red, last) != 0 || channel->x_samples != 1 ||
        channel->y_samples != 1)
        return -1;
    const char *letter = name[last] == in->red[last] ? letters : strchr(letters, name[last]);
    return letter ? (int)(letter - letters) : -1;
}

static exr_result_t read_chunk(reader *in, const exr_chunk_info_t *chunk, int x, int y) {
    const limn_texture *texture = in->texture;
    exr_decode_pipeline_t *decoder = &in->decoder;
    if (chunk->width > texture->width - x || chunk->height > texture->height - y)
        return EXR_ERR_CORRUPT_CHUNK;
    exr_result_t result = decoder->channels
                              ? exr_decoding_update(in->context, 0, chunk, decoder)
                              : exr_decoding_initialize(in->context, 0, chunk, decoder);
    float *corner = (float *)texture->pixels + 4 * ((size_t)y * (size_t)texture->width + (size_t)x);
    for (int i = 0; !result && i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        const int place = place_of(in, channel);
        channel->decode_to_ptr = place < 0 ? NULL : (uint8_t *)(corner + place);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        /* Given the true stride, OpenEXR 3.1 picks a routine that swaps the channels. */
        channel->user_pixel_stride = 2 * sizeof(limn_vec4);
        channel->user_line_stride = texture->width * (int)sizeof(limn_vec4);
    }
    result = result ? result : exr_decoding_choose_default_routines(in->context, 0, decoder);
    for (int i = 0; i < decoder->channel_count; i++)
        decoder->channels[i].user_pixel_stride = sizeof(limn_vec4);
    return result ? result : exr_decoding_run(in->context, 0, decoder);
}

static exr_result_t find_chunk(const reader *in, int x, int y, exr_chunk_info_t *chunk) {
    if (in->is_tiled)
        return exr_read_tile_chunk_info(in->context, 0, x / in->step[0], y / in->step[1], 0, 0,
                                        chunk);
    return exr_read_scanline_chunk_info(in->context, 0, in->top + y, chunk);
}

/* The last chunk is looked for, so that a file that is cut short is refused before it takes memory.
 */
static exr_result_t measure_chunks(reader *in, int width, int height) {
    exr_storage_t storage;
    exr_result_t result = exr_get_storage(in->context, 0, &storage);
    if (result || storage > EXR_STORAGE_TILED)
        return result ? result : EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    in->is_tiled = storage == EXR_STORAGE_TILED;
    in->step[0] = width;
    result = in->is_tiled ? exr_get_tile_sizes(in->context, 0, 0, 0, &in->step[0], &in->step[1])
                          : exr_get_scanlines_per_chunk(in->context, 0, &in->step[1]);
    return result ? result : find_chunk(in, width - 1, height - 1, &(exr_chunk_info_t){0});
}

static exr_result_t read_chunks(reader *in) {
    exr_result_t result = EXR_ERR_SUCCESS;
    for (int y = 0; !result && y < in->texture->height; y += in->step[1]) {
        for (int x = 0; !result && x < in->texture->width; x += in->step[0]) {
            exr_chunk_info_t chunk;
            result = find_chunk(in, x, y, &chunk);
            result = result ? result : read_chunk(in, &chunk, x, y);
        }
    }
    return result;
}

static bool explain(exr_result_t result, const char *path, limn_error *error) {
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return limn_fail_in(error, path,
                            "the OpenEXR library cannot read this kind; save it as a flat picture "
                            "with ZIP compression");
    return !result || limn_fail_in(error, path, "the picture is damaged or cut short");
}

/* The file's colour is premultiplied, and may be infinite or below zero. */
static void finish(limn_vec4 *texels, size_t count, bool is_grey) {
    for (size_t i = 0; i < count; i++) {
        float *texel = texels[i];
        texel[3] = fminf(fmaxf(texel[3], 0), 1);
        for (int c = 2; c >= 0; c--)
            texel[c] =
                fminf(fmaxf(texel[is_grey ? 0 : c] / (texel[3] > 0 ? texel[3] : 1), 0), 65504);
    }
}

static bool read_picture(reader *in, const char *path, limn_error *error) {
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    if (exr_get_data_window(in->context, 0, &window) || exr_get_channels(in->context, 0, &channels))
        return limn_fail_in(error, path, "the picture's header is damaged");
    if (!(in->red = find_red(channels)))
        return limn_fail_in(error, path, "the picture has no channel called R or Y");
    const int64_t width = (int64_t)window.max.x - window.min.x + 1,
                  height = (int64_t)window.max.y - window.min.y + 1;
    in->top = window.min.y;
    if (!limn_check_picture_size(path, width, height, error) ||
        !explain(measure_chunks(in, (int)width, (int)height), path, error))
        return false;
    in->texture = limn_picture_texture(path, width, height, LIMN_RGBA32F, error);
    if (!in->texture)
        return false;
    limn_vec4 *texels = in->texture->pixels;
    const size_t count = (size_t)in->texture->width * (size_t)in->texture->height;
    for (size_t i = 0; i < count; i++)
        texels[i][3] = 1;
    if (!explain(read_chunks(in), path, error))
        return false;
    finish(texels, count, strcmp(in->red, "Y") == 0);
    return true;
}

limn_texture *limn_decode_exr(const char *path, limn_bytes file, limn_error *error) {
    reader in = {.file = file};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &in;
    setup.read_fn = read_bytes;
    setup.size_fn = size_of;
    setup.error_handler_fn = ignore_complaint;
    const bool ok = exr_start_read(&in.context, path, &setup)
                        ? limn_fail_in(error, path, "the picture's header is damaged or cut short")
                        : read_picture(&in, path, error);
    if (in.decoder.channels)
        exr_decoding_destroy(in.context, &in.decoder);
    exr_finish(&in.context);
    if (ok)
        return in.texture;
    limn_texture_release(in.texture);
    return NULL;
}
