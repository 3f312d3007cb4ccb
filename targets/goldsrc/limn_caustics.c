/* Underwater caustics for a Half-Life mod. Written by `limn export MAP --to goldsrc`.
 *
 * Add this file to the client library. It compiles as C or C++ and needs none of the SDK's headers.
 * In tri.cpp:
 *
 *     extern "C" void LimnCaustics_Reset(void);
 *     extern "C" void LimnCaustics_Draw(const void *triangle_api, const char *game_folder,
 *                                       const char *level_name, const struct model_s *sprite,
 *                                       int frame_count, float time);
 *
 * and in HUD_DrawTransparentTriangles:
 *
 *     int sprite = SPR_Load("sprites/limn_caustics.spr");
 *     LimnCaustics_Draw(gEngfuncs.pTriAPI, gEngfuncs.pfnGetGameDirectory(),
 *                       gEngfuncs.pfnGetLevelName(), gEngfuncs.GetSpritePointer(sprite),
 *                       SPR_Frames(sprite), gEngfuncs.GetClientTime());
 *
 * It reads maps/NAME.caustics whenever the map changes, and draws nothing on a map that has none.
 * Calling LimnCaustics_Reset from HUD_VidInit also picks up a new export of the same map.
 *
 * That file is little-endian 32-bit words: "LIMC", the version, loops a second, and the number of
 * corners; then for each corner x, y, z, u, v, brightness, and 1 if it is a polygon's last. */
#define _CRT_SECURE_NO_WARNINGS /* NOLINT(bugprone-reserved-identifier): Microsoft's name */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

struct model_s;

void LimnCaustics_Reset(void);
void LimnCaustics_Draw(const void *triangle_api, const char *game_folder, const char *level_name,
                       const struct model_s *sprite, int frame_count, float time);

/* The start of the engine's triangleapi_t, version 1. */
typedef struct {
    int version;
    void (*render_mode)(int mode);
    void (*begin)(int primitive);
    void (*end)(void);
    void (*color)(float red, float green, float blue, float alpha);
    void (*unused_color)(void);
    void (*tex_coord)(float u, float v);
    void (*vertex)(const float *position);
    void (*unused_vertex)(void);
    void (*unused_brightness)(void);
    void (*cull_face)(int style);
    int (*sprite_texture)(const struct model_s *sprite, int frame);
} limn_triangle_api;

enum { LIMN_MODE_NORMAL = 0, LIMN_MODE_ADD = 5, LIMN_CULL_FRONT = 0, LIMN_CULL_NONE = 1 };
enum { LIMN_TRIANGLES = 0, LIMN_MAX_CORNERS = 4000000, LIMN_MAX_PATH = 1024 };

typedef struct {
    char magic[4];
    int version;
    float rate;
    int corner_count;
} limn_header;

typedef struct {
    float position[3], u, v, brightness;
    int is_last;
} limn_corner;

static char limn_level[LIMN_MAX_PATH];
static limn_header limn_loaded;
static limn_corner *limn_corners;

void LimnCaustics_Reset(void) {
    free(limn_corners);
    limn_corners = NULL;
    limn_level[0] = '\0';
}

/* The corners, or NULL if the file is not a whole one of ours. */
static limn_corner *limn_read(FILE *file, limn_header *header) {
    limn_corner *corners;
    size_t count;
    if (fread(header, sizeof *header, 1, file) != 1 || memcmp(header->magic, "LIMC", 4) != 0 ||
        header->version != 1 || header->corner_count < 3 || header->corner_count > LIMN_MAX_CORNERS)
        return NULL;
    count = (size_t)header->corner_count;
    corners = (limn_corner *)malloc(count * sizeof *corners);
    if (corners && fread(corners, sizeof *corners, count, file) == count)
        return corners;
    free(corners);
    return NULL;
}

/* `level_name` is "maps/NAME.bsp". */
static void limn_load(const char *game_folder, const char *level_name) {
    char path[LIMN_MAX_PATH];
    const size_t length = strlen(level_name);
    FILE *file;
    LimnCaustics_Reset();
    if (length < 4 || strlen(game_folder) + length + sizeof "/.caustics" > sizeof path)
        return;
    memcpy(limn_level, level_name, length + 1);
    sprintf(path, "%s/%.*s.caustics", game_folder, (int)length - 4, level_name);
    file = fopen(path, "rb");
    if (!file)
        return;
    limn_corners = limn_read(file, &limn_loaded);
    fclose(file);
}

static void limn_emit(const limn_triangle_api *api, const limn_corner *corner) {
    api->color(corner->brightness, corner->brightness, corner->brightness, 1);
    api->tex_coord(corner->u, corner->v);
    api->vertex(corner->position);
}

void LimnCaustics_Draw(const void *triangle_api, const char *game_folder, const char *level_name,
                       const struct model_s *sprite, int frame_count, float time) {
    const limn_triangle_api *api = (const limn_triangle_api *)triangle_api;
    double turns;
    int first = 0;
    int i;
    if (!api || !game_folder || !level_name)
        return;
    if (strcmp(level_name, limn_level) != 0)
        limn_load(game_folder, level_name);
    if (!limn_corners || !sprite || frame_count < 1)
        return;
    turns = (double)time * limn_loaded.rate;
    turns -= floor(turns);
    if (!api->sprite_texture(sprite, turns > 0 && turns < 1 ? (int)(turns * frame_count) : 0))
        return;
    api->render_mode(LIMN_MODE_ADD);
    api->cull_face(LIMN_CULL_NONE);
    api->begin(LIMN_TRIANGLES);
    for (i = 0; i < limn_loaded.corner_count; i++) {
        if (i >= first + 2) {
            limn_emit(api, &limn_corners[first]);
            limn_emit(api, &limn_corners[i - 1]);
            limn_emit(api, &limn_corners[i]);
        }
        if (limn_corners[i].is_last)
            first = i + 1;
    }
    api->end();
    api->cull_face(LIMN_CULL_FRONT);
    api->render_mode(LIMN_MODE_NORMAL);
}

#ifdef __cplusplus
}
#endif
