/* The sprites that a map's entities place. Those drawn alike are instances of one object. */
#include <stdlib.h>

#include "base/file.h"
#include "import/bsp/reader.h"
#include "import/bsp/spr.h"
#include "material/texel.h"

enum { STARTS_ON = 1, PLAYS_ONCE = 2 }; /* an env_sprite's spawnflags */
enum { CONSTANT_GLOW = 14 };            /* a renderfx */

typedef struct picture {
    const char *name;
    limn_spr spr;
    limn_mesh *quad; /* NULL if the file is missing or damaged */
} picture;

/* All that decides an object. It has no padding, so it can be a table's key. */
typedef struct style {
    const picture *picture;
    float fps;
    uint8_t blend, glows, is_constant, plays_once;
} style;

typedef struct placer {
    limn_map_reader *reader;
    limn_table pictures, objects;
    limn_absence missing;
} placer;

static const char *sprite_of(const limn_bsp *bsp, const limn_bsp_entity *entity) {
    if (!bsp->goldsrc && strcmp(limn_bsp_value(entity, "classname"), "light_globe") == 0)
        return "progs/s_light.spr";
    const char *model = limn_bsp_value(entity, "model");
    return limn_has_extension(model, ".spr") ? model : NULL;
}

/* A texel is a map unit. */
static limn_mesh *make_quad(const limn_spr *spr, limn_error *error) {
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    float positions[4 * 3] = {0};
    for (size_t i = 0; i < 4; i++) {
        positions[i * 3] = (float)(uvs[i * 2] > 0 ? spr->max : spr->min)[0] * LIMN_BSP_METRES;
        positions[i * 3 + 1] = (float)(i >= 2 ? spr->max : spr->min)[1] * LIMN_BSP_METRES;
    }
    const limn_mesh_data data = {.vertex_count = 4,
                                 .positions = positions,
                                 .uvs = uvs,
                                 .index_count = 6,
                                 .indices = indices};
    return limn_mesh_create(&data, error);
}

/* The games play on without a sprite that they cannot read, so that is only a warning. */
static bool read_picture(limn_map_reader *reader, const char *path, picture *p) {
    limn_error problem;
    reader->import->error = &problem;
    size_t size = 0;
    uint8_t *bytes = limn_import_file(reader->import, path, &size);
    const bool ok =
        bytes && limn_spr_read(reader->import, path, (limn_bytes){bytes, size}, &p->spr);
    reader->import->error = reader->error;
    free(bytes);
    if (!ok) {
        limn_import_warn(reader->import, "%s; it is not drawn", problem.message);
        return true;
    }
    const size_t count = (size_t)p->spr.sheet->width * (size_t)p->spr.sheet->height * 4;
    uint8_t *levels = p->spr.sheet->pixels;
    limn_texture_state_of(p->spr.sheet)->filters_encoded = true;
    for (size_t i = 0; p->spr.format <= LIMN_SPR_ADDITIVE && i < count; i++)
        levels[i] = reader->gamma[levels[i]];
    p->quad = make_quad(&p->spr, reader->error);
    return p->quad && limn_bsp_spend(reader->bsp, 4096);
}

static const picture *find_picture(placer *pl, const char *name) {
    limn_map_reader *reader = pl->reader;
    picture *p = limn_table_get(&pl->pictures, name);
    if (p)
        return p;
    p = limn_bsp_alloc(reader->bsp, 1, sizeof *p);
    if (!p || !limn_bsp_spend(reader->bsp, 1024) ||
        !limn_table_put(&pl->pictures, name, p, reader->error))
        return NULL;
    p->name = limn_path_name(name);
    char *path = limn_import_find(reader->import, reader->bsp->path, name);
    const bool ok = path ? read_picture(reader, path, p)
                         : limn_map_note_absence(reader, &pl->missing, "missing_sprites", name);
    free(path);
    return ok ? p : NULL;
}

static void release_picture(void *value) {
    const picture *p = value;
    limn_texture_release(p->spr.sheet);
    limn_mesh_release(p->quad);
}

static void follow_camera(void *layer, limn_scene *scene, double time, const limn_vec3 eye) {
    (void)time;
    (void)eye;
    limn_layer_set_float(layer, "perspective", scene->camera.ortho > 0 ? 0 : 1, NULL);
}

static void release_layer(void *layer) {
    limn_layer_release(layer);
}

static bool add_glare(limn_map_reader *reader, const style *s, limn_material *material) {
    limn_layer *layer = limn_material_add_built_in(material, "glare", reader->error);
    const limn_driver driver = {follow_camera, release_layer, layer};
    return layer && limn_layer_set_float(layer, "constant", s->is_constant, reader->error) &&
           limn_scene_add_driver(reader->scene, &driver, reader->error) && limn_layer_retain(layer);
}

static bool end_after(limn_material *material, double seconds, limn_error *error) {
    const limn_key keys[] = {{0, {1}}, {seconds, {0}}};
    limn_track *track = limn_track_create(keys, LIMN_COUNT(keys), LIMN_EASE_STEP, 0, error);
    const bool ok = track && limn_layer_animate(material->base, "alpha", track, error);
    limn_track_release(track);
    return ok;
}

static bool set_up(limn_map_reader *reader, const style *s, limn_material *material) {
    static const int billboards[] = {[LIMN_SPR_UPRIGHT] = LIMN_BILLBOARD_UPRIGHT,
                                     [LIMN_SPR_FACING_UPRIGHT] = LIMN_BILLBOARD_OFF,
                                     [LIMN_SPR_PARALLEL] = LIMN_BILLBOARD_ON,
                                     [LIMN_SPR_FIXED] = LIMN_BILLBOARD_OFF,
                                     [LIMN_SPR_ROLLED] = LIMN_BILLBOARD_ON};
    limn_error *error = reader->error;
    const limn_spr *spr = &s->picture->spr;
    material->look = (limn_look){.blend = s->blend,
                                 .billboard = billboards[spr->facing],
                                 .unlit = LIMN_ON,
                                 .shadows = LIMN_OFF};
    const limn_map sheet = {spr->sheet, .wrap = {LIMN_CLAMP, LIMN_CLAMP}};
    /* Drawn as solid, a sprite that fades away keeps all that is not quite clear. */
    const float cutoff = spr->format == LIMN_SPR_INDEX_ALPHA ? 0.002F : 1.0F / 3;
    bool ok = limn_layer_set_map(material->base, "albedo_map", &sheet, error) &&
              limn_material_set_float(material, "alpha_cutoff", cutoff, error);
    if (ok && spr->frame_count > 1)
        ok = limn_map_add_frames(material, spr->grid, spr->frame_count, s->fps, error);
    if (ok && s->plays_once)
        ok = end_after(material, (double)spr->frame_count / s->fps, error);
    if (ok && spr->facing == LIMN_SPR_FACING_UPRIGHT)
        ok = limn_material_add_built_in(material, "face_viewer", error) != NULL;
    if (ok && s->glows)
        ok = add_glare(reader, s, material);
    return ok && limn_map_finish_material(reader, material, false);
}

static limn_object *find_object(placer *pl, const style *s) {
    limn_map_reader *reader = pl->reader;
    limn_object *object = limn_table_find(&pl->objects, s, sizeof *s);
    if (object || !limn_bsp_spend(reader->bsp, 1024))
        return object;
    limn_material *material =
        limn_material_create(reader->scene->library, s->picture->name, reader->error);
    if (material && set_up(reader, s, material))
        object = limn_scene_add_object(reader->scene, s->picture->quad, material, reader->error);
    limn_material_release(material);
    if (!object)
        return NULL;
    limn_placement_copy(&object->placement, &reader->request->placement);
    object->name = limn_copy_text(object->material->name, reader->error);
    return object->name && limn_table_store(&pl->objects, s, sizeof *s, object, reader->error)
               ? object
               : NULL;
}

/* The light on the floor under a point, from 0 to 1. */
static vec3s light_below(limn_bsp *bsp, vec3s point) {
    const vec3s end = glms_vec3_add(point, limn_xyz(0, 0, -2048));
    const vec3s floor = glms_vec3_lerp(point, end, limn_bsp_trace(bsp, point, end));
    const vec3s above = glms_vec3_add(floor, limn_xyz(0, 0, 0.5F));
    const limn_bsp_leaf *leaf =
        &bsp->leaves[limn_bsp_leaf_at(bsp->nodes, bsp->models[0].root, above)];
    for (size_t i = 0; bsp->lighting.size > 0 && i < leaf->mark_count; i++) {
        const limn_bsp_face *face = &bsp->faces[bsp->marks[leaf->first_mark + i]];
        if (!limn_bsp_spend(bsp, face->corner_count))
            break;
        const limn_box box = limn_box_grown(limn_box_around(face->corners, face->corner_count), 1);
        if (face->normal.z > 0 && face->light >= 0 &&
            limn_boxes_touch(box, limn_box_around(&floor, 1)))
            return glms_vec3_scale(limn_bsp_light_at(bsp, face, floor),
                                   limn_bsp_plain_light(bsp) / 255);
    }
    return glms_vec3_one();
}

static vec3s tint_of(limn_bsp *bsp, const limn_bsp_entity *entity, limn_spr_format format) {
    vec3s tint = glms_vec3_divs(limn_bsp_vector(entity, "rendercolor"), 255);
    if (glms_vec3_max(tint) <= 0) /* which is what editors write for no tint */
        tint = glms_vec3_one();
    /* Xash3D lights grass and the like. */
    const limn_render_mode mode = limn_entity_render_mode(entity);
    const bool is_thick =
        mode == LIMN_MODE_BLENDED && limn_bsp_number(entity, "renderamt", 0) > 127;
    if (bsp->goldsrc && format == LIMN_SPR_CUTOUT && (mode == LIMN_MODE_OPAQUE || is_thick))
        tint = glms_vec3_mul(tint, light_below(bsp, limn_bsp_vector(entity, "origin")));
    return limn_linear_color(glms_vec3_clamp(tint, 0, 1).raw);
}

static void pose(const limn_bsp_entity *entity, bool is_env_sprite, limn_spr_facing facing,
                 limn_instance *instance) {
    vec3s angles = glms_vec3_scale(limn_bsp_angles(entity), GLM_PIf / 180);
    /* The first editors could set only the yaw, so the game takes that for the roll. */
    if (is_env_sprite && angles.z == 0)
        angles = limn_xyz(angles.x, 0, angles.y);
    mat4s place = glms_translate_make(limn_bsp_to_metres(limn_bsp_vector(entity, "origin")));
    if (facing == LIMN_SPR_FIXED) {
        /* With no angles it is seen by looking along the map's +x. */
        place = glms_rotate_y(place, angles.y - GLM_PI_2f);
        place = glms_rotate_z(glms_rotate_x(place, -angles.x), -angles.z);
        place = glms_translate_z(place, 0.002F); /* off the wall that it may lie on */
    } else if (facing == LIMN_SPR_PARALLEL || facing == LIMN_SPR_ROLLED) {
        instance->angle = -angles.z;
    }
    const float scale = limn_bsp_number(entity, "scale", 0);
    place = glms_scale_uni(place, scale > 0 ? scale : 1);
    memcpy(instance->transform, place.raw, sizeof instance->transform);
}

static limn_blend blend_of(limn_render_mode mode, float opacity, limn_spr_format format) {
    if (mode == LIMN_MODE_GLOW || mode == LIMN_MODE_ADDED)
        return LIMN_BLEND_ADD;
    if (mode == LIMN_MODE_OPAQUE || (opacity == 1 && format != LIMN_SPR_INDEX_ALPHA))
        return LIMN_BLEND_CUTOUT;
    return LIMN_BLEND_ALPHA;
}

static bool place_sprite(placer *pl, const limn_bsp_entity *entity, const char *name) {
    const bool is_env_sprite = strcmp(limn_bsp_value(entity, "classname"), "env_sprite") == 0;
    const unsigned flags = (unsigned)(int)limn_bsp_number(entity, "spawnflags", 0);
    const limn_render_mode mode = limn_entity_render_mode(entity);
    const float opacity =
        mode == LIMN_MODE_OPAQUE ? 1 : glm_clamp_zo(limn_bsp_number(entity, "renderamt", 0) / 255);
    const bool waits =
        is_env_sprite && *limn_bsp_value(entity, "targetname") && !(flags & STARTS_ON);
    if (opacity == 0 || waits)
        return true;
    const picture *p = find_picture(pl, name);
    if (!p || !p->quad)
        return p != NULL;
    const float fps = limn_bsp_number(entity, "framerate", p->spr.plays_itself ? 10 : 0);
    const style s = {.picture = p,
                     .fps = fps > 0 ? fps : 0,
                     .blend = (uint8_t)blend_of(mode, opacity, p->spr.format),
                     .glows = mode == LIMN_MODE_GLOW,
                     .is_constant = limn_bsp_number(entity, "renderfx", 0) == CONSTANT_GLOW,
                     .plays_once = is_env_sprite && flags & PLAYS_ONCE && fps > 0};
    limn_instance instance = {.color = {[3] = opacity}};
    limn_put3(instance.color, tint_of(pl->reader->bsp, entity, p->spr.format));
    pose(entity, is_env_sprite, p->spr.facing, &instance);
    limn_object *object = find_object(pl, &s);
    return object && limn_import_count(pl->reader->import, "sprites", 1) &&
           limn_object_set_instance(object, object->instance_count, &instance, pl->reader->error);
}

bool limn_map_add_sprites(limn_map_reader *reader) {
    const limn_bsp *bsp = reader->bsp;
    placer pl = {.reader = reader};
    bool ok = true;
    for (size_t i = 1; ok && i < bsp->entity_count; i++) {
        const char *name = sprite_of(bsp, &bsp->entities[i]);
        ok = !name || place_sprite(&pl, &bsp->entities[i], name);
    }
    if (ok && pl.missing.count > 0)
        limn_import_warn(reader->import, "%s: these sprites were not found, so are not drawn: %s",
                         bsp->path, limn_text_string(&pl.missing.names));
    limn_text_free(&pl.missing.names);
    limn_table_free(&pl.objects, NULL);
    limn_table_free(&pl.pictures, release_picture);
    return ok;
}
