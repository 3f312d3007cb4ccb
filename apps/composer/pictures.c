/* The game's own pictures, which are only named, and generated ones, which are drawn here. */
#include "base/embedded.h"
#include "job.h"
#include "material/bake.h"
#include "material/bytes.h"
#include "material/floats.h"
#include "material/texel.h"

enum { UNTOLD_SIZE = 256 };

typedef struct picture_keys {
    int width, height;
    const limn_yaml *pixels;
} picture_keys;

static const limn_field picture_fields[] = {
    LIMN_FIELD(INT, picture_keys, width, "In pixels.", .min = 1, .max = LIMN_MAX_TEXTURE_SIZE),
    LIMN_FIELD(INT, picture_keys, height, "In pixels.", .min = 1, .max = LIMN_MAX_TEXTURE_SIZE),
    LIMN_FIELD(TEXT, picture_keys, pixels, "RGBA bytes as base64, top row first."),
    {0}};

static size_t size_of(const limn_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height * limn_texel_size(texture->format);
}

const limn_picture *game_picture(void *user, const limn_yaml *name) {
    task *job = user;
    limn_reader *reader = &job->loader.reader;
    limn_picture *picture = limn_table_get(&job->pictures, name->text);
    if (picture)
        return picture;
    const limn_yaml *told = limn_yaml_get(job->keys.pictures, name->text);
    picture_keys keys = {UNTOLD_SIZE, UNTOLD_SIZE, NULL};
    if (told && !limn_read_fields(reader, told, "a picture", picture_fields, &keys))
        return NULL;
    picture = limn_reader_alloc(reader, 1, sizeof *picture);
    if (!picture || !limn_table_put(&job->pictures, name->text, picture, &job->error))
        return NULL;
    limn_texture *texture = picture->texture =
        limn_texture_create(name->text, keys.width, keys.height, LIMN_RGBA8, NULL, &job->error);
    if (texture && keys.pixels &&
        !from_base64(keys.pixels->text, texture->pixels, size_of(texture))) {
        limn_fail_in(&job->error, name->text, "its 'pixels' are not the base64 of %dx%d RGBA bytes",
                     keys.width, keys.height);
        return NULL;
    }
    return texture ? picture : NULL;
}

void release_picture(void *picture) {
    limn_texture_release(((limn_picture *)picture)->texture);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return limn_hash(hash, text, strlen(text) + 1);
}

static uint64_t hash_code(const task *job, uint64_t hash, const limn_effect *effect) {
    const limn_embedded_file *file = limn_embedded_find(effect->file);
    const limn_yaml *text = limn_yaml_get(limn_yaml_get(job->keys.sources, effect->name), "text");
    hash = hash_text(hash, file ? file->bytes : text->text);
    for (size_t i = 0; (file = limn_embedded_in("effects/lib", ".glsl", i)); i++)
        hash = hash_text(hash, file->bytes);
    return hash;
}

/* Adds to `id` all that a generated texture's pixels depend on. */
static bool identify(task *job, const limn_texture *texture, uint64_t *id) {
    if (!texture->generator) {
        *id = limn_hash(*id, texture->pixels, size_of(texture));
        return limn_yaml_get(limn_yaml_get(job->keys.pictures, texture->name), "pixels") ||
               limn_fail_in(&job->error, texture->name,
                            "a texture is made from this picture, so the request's 'pictures' "
                            "must give its pixels");
    }
    limn_layer *layer = texture->generator;
    const limn_compiled *compiled = limn_layer_compile(layer, &job->error);
    if (!compiled)
        return false;
    const uint64_t read =
        limn_find_generator(layer->effect->functions, texture->generator_name)->params;
    const uint64_t given = layer->given & read;
    *id = hash_code(job, hash_text(*id, texture->generator_name), layer->effect);
    *id = limn_hash(*id, &given, sizeof given);
    for (size_t i = 0; i < layer->effect->param_count; i++) {
        if (!(read >> i & 1) && !layer->effect->params[i].option)
            continue;
        *id = limn_hash(*id, layer->values[i], sizeof(limn_vec4));
        const limn_map *map = &compiled->maps[i];
        if (layer->effect->params[i].type != LIMN_SAMPLER || !map->texture)
            continue;
        *id = limn_hash(limn_hash(*id, map->wrap, sizeof map->wrap), map->transform,
                        sizeof map->transform);
        if (!identify(job, map->texture, id))
            return false;
    }
    return true;
}

static bool is_known(const task *job, const char *id) {
    for (size_t i = 0; job->keys.known && i < job->keys.known->count; i++)
        if (limn_yaml_is(job->keys.known->items[i], id))
            return true;
    return false;
}

bool is_games_own(const task *job, const limn_texture *texture) {
    const limn_picture *own = texture ? limn_table_get(&job->pictures, texture->name) : NULL;
    return own && own->texture == texture;
}

/* An engine saves a PNG by itself, but not a DDS. A web page saves nothing. */
static bool print_pixels(task *job, const limn_export_file *file, limn_texture *drawn,
                         bool is_dds) {
    limn_texture *stored = is_dds          ? limn_texture_retain(drawn)
                           : file->blended ? limn_texture_without_fringes(drawn, &job->error)
                                           : limn_texture_as_bytes(drawn, &job->error);
    if (!stored)
        return false;
    json_bytes(&job->out, "pixels", stored->pixels, size_of(stored));
    limn_texture_release(stored);
    if (!is_dds || limn_yaml_is(job->keys.engine, "three"))
        return true;
    limn_text dds = {0};
    const bool ok = limn_encode_dds(&dds, drawn, file->blended, &job->error);
    json_bytes(&job->out, "base64", dds.bytes, dds.length);
    limn_text_free(&dds);
    return ok;
}

bool print_texture(task *job, const limn_export_file *file) {
    limn_texture *texture = file->texture;
    limn_text *out = &job->out;
    json_bool(out, "color", file->color);
    if (is_games_own(job, texture)) {
        json_text(out, "own", texture->name);
        return true;
    }
    const bool is_dds = limn_has_extension(file->name, ".dds");
    uint64_t hash = LIMN_HASH_START + is_dds + 2 * (uint64_t)file->blended;
    if (!texture->generator)
        hash = limn_hash(hash, texture->pixels, size_of(texture));
    else if (!identify(job, texture, &hash))
        return false;
    char id[17];
    snprintf(id, sizeof id, "%08x%08x", (unsigned)(hash >> 32), (unsigned)hash);
    json_text(out, "id", id);
    json_number(out, "width", texture->width);
    json_number(out, "height", texture->height);
    json_text(out, "format", is_dds ? "rgba16" : "rgba8");
    if (is_known(job, id) || (file->shared && is_known(job, file->name)))
        return true;
    limn_texture *drawn = limn_bake(texture, &job->error);
    const bool ok = drawn && print_pixels(job, file, drawn, is_dds);
    limn_texture_release(drawn);
    return ok;
}
