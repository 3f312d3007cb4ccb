/* Stands in for Half-Life's engine, and prints what the client draws.
 * Usage: recorder GAME_FOLDER TIME LEVEL...  Each level gets one frame. */
#include <stdio.h>
#include <stdlib.h>

struct model_s {
    int frame_count;
};

void LimnCaustics_Reset(void);
void LimnCaustics_Draw(const void *triangle_api, const char *game_folder, const char *level_name,
                       const struct model_s *sprite, int frame_count, float time);

typedef void slot(void);

static float brightness, tex_u, tex_v;

static void render_mode(int mode) {
    printf("mode %d\n", mode);
}

static void begin(int primitive) {
    printf("begin %d\n", primitive);
}

static void end(void) {
    puts("end");
}

static void color(float red, float green, float blue, float alpha) {
    brightness = (red + green + blue) / 3 * alpha;
}

static void tex_coord(float u, float v) {
    tex_u = u;
    tex_v = v;
}

static void vertex(const float *at) {
    printf("vertex %f %f %f %f %f %f\n", at[0], at[1], at[2], tex_u, tex_v, brightness);
}

static void cull_face(int style) {
    printf("cull %d\n", style);
}

static int sprite_texture(const struct model_s *sprite, int frame) {
    printf("frame %d\n", frame);
    return frame >= 0 && frame < sprite->frame_count;
}

int main(int count, char **words) {
    /* The order of the SDK's triangleapi_t. A call of any other entry crashes. */
    const struct {
        int version;
        slot *slots[19];
    } api = {1,
             {(slot *)render_mode, (slot *)begin, end, (slot *)color, NULL, (slot *)tex_coord,
              (slot *)vertex, NULL, NULL, (slot *)cull_face, (slot *)sprite_texture}};
    const struct model_s sprite = {40};
    printf("pointers %d\n", (int)sizeof(void *) * 8);
    for (int i = 3; i < count; i++) {
        printf("level %s\n", words[i]);
        LimnCaustics_Draw(&api, words[1], words[i], &sprite, sprite.frame_count,
                          strtof(words[2], NULL));
    }
    LimnCaustics_Reset();
    return 0;
}
