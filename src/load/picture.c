/* The scene that shows a picture by itself. One with any transparency is a sprite. */
#include "load/loader.h"
#include "scene/overhang.h"

enum { MOMENTS = 16 };       /* at which a clip's margins are measured */
enum { MOST_MARGIN = 2048 }; /* texels that the picture grows by on a side */

static bool is_opaque(const limn_texture *texture) {
    const size_t count = (size_t)texture->width * (size_t)texture->height;
    const uint8_t *bytes = texture->pixels;
    const uint16_t *words = texture->pixels;
    for (size_t i = 0; texture->format != LIMN_RGBA32F && i < count; i++)
        if (texture->format == LIMN_RGBA8 ? bytes[i * 4 + 3] != UINT8_MAX
                                          : words[i * 4 + 3] != UINT16_MAX)
            return false;
    return true;
}

/* Whether opposite edges differ by no more than neighbouring texels do. */
static bool tiles(const limn_texture *texture) {
    enum { SAMPLES = 256 };
    float seam = 0, inside = 0;
    for (int i = 0; i < SAMPLES * 2; i++) {
        const float along = (float)(i % SAMPLES) / SAMPLES;
        const float texel = 1.0F / (i < SAMPLES ? texture->width : texture->height);
        limn_vec4 row[4];
        for (int k = 0; k < 4; k++) {
            const float across = (k - 1.5F) * texel;
            limn_texture_sample(texture, i < SAMPLES ? across : along, i < SAMPLES ? along : across,
                                true, row[k]);
        }
        seam += glm_vec4_distance(row[1], row[2]);
        inside += glm_vec4_distance(row[0], row[1]) + glm_vec4_distance(row[2], row[3]);
    }
    return seam <= inside + SAMPLES * 0.01F;
}

static bool mentions(limn_strings strings, const char *word) {
    for (size_t i = 0; i < strings.count; i++)
        if (strstr(strings.items[i], word))
            return true;
    return false;
}

/* An effect that reads past a photograph's edge must not pull in the opposite one. */
static const char *picture_wrap(const limn_import *import, const limn_picture *picture) {
    const bool slides =
        mentions(import->options->effects, "slide") || mentions(import->options->sets, "slide");
    return slides || picture->frame_count > 0 || tiles(picture->texture) ? "auto" : "mirror";
}

/* Small, with few colours and no soft edges. */
static bool is_pixel_art(const limn_texture *texture) {
    enum { LONGEST_SIDE = 512, MOST_COLORS = 64 };
    uint32_t colors[MOST_COLORS];
    size_t count = 0;
    if (texture->format != LIMN_RGBA8 || texture->width > LONGEST_SIDE ||
        texture->height > LONGEST_SIDE)
        return false;
    const uint8_t *texel = texture->pixels;
    for (int left = texture->width * texture->height; left > 0; left--, texel += 4) {
        uint32_t color = 0;
        if (texel[3] > 0)
            memcpy(&color, texel, sizeof color);
        size_t known = 0;
        while (known < count && colors[known] != color)
            known++;
        if (known == MOST_COLORS || (texel[3] > 0 && texel[3] < UINT8_MAX))
            return false;
        colors[known] = color;
        count += known == count;
    }
    return true;
}

/* A quad two metres high that fills an orthographic view, texel for pixel. */
bool limn_describe_picture(limn_import *import, const char *path, limn_text *yaml) {
    const limn_picture *picture = limn_import_picture(import, path);
    if (!picture)
        return false;
    const bool is_sheet = picture->frame_count > 0;
    const limn_texture *whole = picture->sheet ? picture->sheet : picture->texture;
    const int width = whole->width / (is_sheet ? picture->grid[0] : 1);
    const int height = whole->height / (is_sheet ? picture->grid[1] : 1);
    const bool is_sprite = !is_opaque(picture->texture);
    limn_text_printf(
        yaml,
        "size: [%d, %d]\nsamples: 1\nbackground: transparent\nambient: 1\n"
        "camera: { position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2 }\n"
        "objects:\n  - { shape: quad, size: [%s, 2], material: picture }\n"
        "materials:\n  picture:\n    unlit: true\n%s    albedo:\n      wrap: %s\n%s      file: ",
        width, height, limn_number(2.0 * width / height).text, is_sprite ? "    2d: true\n" : "",
        is_sprite ? "auto" : picture_wrap(import, picture),
        is_pixel_art(picture->texture) ? "      filter: nearest\n" : "");
    if (picture->frame_count > 1)
        import->document->duration = picture->frame_count / (double)picture->fps;
    return limn_import_count(import, "width", width) &&
           limn_import_count(import, "height", height) &&
           (!is_sheet || limn_import_count(import, "frames", picture->frame_count));
}

/* Widens `texels`, across and down, to hold what the sprite's effects draw at that time. */
static bool widen(const limn_scene *scene, const limn_object *sprite, double time, vec2s *texels,
                  vec2s *frame, limn_error *error) {
    limn_layer *layers[LIMN_MAX_LAYERS];
    limn_member members[LIMN_MAX_LAYERS];
    limn_mover movers[LIMN_MAX_LAYERS];
    limn_moment moment;
    const size_t count = limn_scene_layers(scene, sprite->material, false, layers);
    if (!limn_moment_from_camera(scene, time, &moment, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        limn_compiled *compiled = limn_layer_compile_as(layers[i], LIMN_AS_SPRITE, error);
        if (!compiled)
            return false;
        members[i] = (limn_member){layers[i], compiled, compiled->program};
        movers[i] =
            (limn_mover){limn_layer_update(layers[i], compiled, &moment), compiled->program};
    }
    limn_state scratch = moment.state;
    const limn_overhang over = limn_overhang_of(members, movers, count, 2, &scratch);
    *frame = over.frame;
    *texels = glms_vec2_maxv(*texels, glms_vec2_adds(over.margin, over.reach * over.frame.y / 2));
    return true;
}

/* A value that --set gave has a place. */
static bool is_as_described(const limn_yaml *node) {
    for (size_t i = 0; node && i < node->count; i++)
        if (!is_as_described(node->items[i]))
            return false;
    return node && !node->place.file;
}

bool limn_is_plain_picture(const limn_loader *loader) {
    const limn_scene *scene = loader->scene;
    return limn_input_is(loader, "image") && scene->object_count > 0 &&
           limn_material_look(scene->objects[0]->material).sprite != LIMN_ON;
}

/* Gives the quad the shape of one frame, and widens `shown`, its metres, by the margins. */
static bool fit_sprite(limn_loader *loader, const limn_yaml *root, double duration, vec3s *shown) {
    limn_scene *scene = loader->scene;
    limn_object *sprite = scene->objects[0];
    vec2s texels = GLMS_VEC2_ZERO_INIT, frame;
    for (int i = 0; i <= (duration > 0 ? MOMENTS : 0); i++)
        if (!widen(scene, sprite, duration * i / MOMENTS, &texels, &frame, loader->reader.error))
            return false;
    const limn_yaml *objects = limn_yaml_get(root, "objects");
    if (objects && objects->count > 0 &&
        is_as_described(limn_yaml_get(objects->items[0], "size"))) {
        const float width = shown->y * frame.x / frame.y;
        glm_vec3_scale(sprite->placement.transform, width / shown->x, sprite->placement.transform);
        shown->x = width;
    }
    const bool is_own_size =
        loader->import->options->size[0] == 0 && is_as_described(limn_yaml_get(root, "size"));
    for (int i = 0; i < 2; i++) {
        const float whole = frame.raw[i] + 2 * ceilf(glm_min(texels.raw[i], MOST_MARGIN) - 1e-3F);
        shown->raw[i] *= whole / frame.raw[i];
        if (is_own_size)
            scene->size[i] = (int)glm_clamp(roundf(whole), 1, LIMN_MAX_TEXTURE_SIZE);
    }
    return true;
}

bool limn_frame_picture(limn_loader *loader, const limn_yaml *root, double duration) {
    limn_scene *scene = loader->scene;
    const limn_yaml *camera = limn_yaml_get(root, "camera");
    if (scene->object_count == 0 || !is_as_described(limn_yaml_get(camera, "ortho")))
        return true;
    if (limn_yaml_get(camera, "fov")) {
        scene->camera.ortho = 0;
        return true;
    }
    vec3s shown = limn_box_size(&scene->objects[0]->mesh->bounds);
    if (!limn_is_plain_picture(loader) && !fit_sprite(loader, root, duration, &shown))
        return false;
    scene->camera.ortho = fmaxf(shown.y, shown.x * scene->size[1] / scene->size[0]);
    return true;
}
