@include limn:targets/common/banner.txt
#ifndef LIMN_EXPORT_${name}_H
#define LIMN_EXPORT_${name}_H

@include helpers.inl

#ifndef LIMN_RAYLIB_EFFECTS
#define LIMN_RAYLIB_EFFECTS

/* Each pass but the last draws a texture that later ones read as its sampler. It has so many rows,
 * or a width and a height, or the picture's size over a divisor. */
typedef struct LimnPass {
    Material material; /* only its shader is used */
    const char *sampler;
    int rows, width, height, divisor;
    RenderTexture2D target;
} LimnPass;

typedef struct LimnEffect {
    int pass_count, texture_count;
    LimnPass passes[17];
    const char *samplers[16];
    Texture2D textures[16];
} LimnEffect;

static inline RenderTexture2D limn_load_target(int width, int height) {
    const Image blank = {0, width, height, 1, PIXELFORMAT_UNCOMPRESSED_R16G16B16A16};
    const RenderTexture2D target = {rlLoadFramebuffer(), LoadTextureFromImage(blank), limn_no_texture()};
    SetTextureFilter(target.texture, TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(target.texture, TEXTURE_WRAP_CLAMP);
    rlFramebufferAttach(target.id, target.texture.id, RL_ATTACHMENT_COLOR_CHANNEL0, RL_ATTACHMENT_TEXTURE2D, 0);
    return target;
}

/* Like LoadRenderTexture, but it keeps what is brighter than white, and its depth can be read. */
static inline RenderTexture2D limn_load_picture(int width, int height) {
    RenderTexture2D picture = limn_load_target(width, height);
    picture.depth = picture.texture;
    picture.depth.id = rlLoadTextureDepth(width, height, false);
    rlFramebufferAttach(picture.id, picture.depth.id, RL_ATTACHMENT_DEPTH, RL_ATTACHMENT_TEXTURE2D, 0);
    return picture;
}

static inline void limn_add_pass(LimnEffect *effect, const char *folder, const char *stem, const char *sampler,
                                 int rows, int width, int height, int divisor) {
    LimnPass *pass = &effect->passes[effect->pass_count++];
    pass->material.shader = LoadShader(0, TextFormat("%s/%s" LIMN_SHADER_KIND ".frag", folder, stem));
    /* raylib would fill these with its matrices for 2D. */
    pass->material.shader.locs[SHADER_LOC_MATRIX_VIEW] = pass->material.shader.locs[SHADER_LOC_MATRIX_PROJECTION] = -1;
    pass->sampler = sampler;
    pass->rows = rows;
    pass->width = width;
    pass->height = height;
    pass->divisor = divisor;
}

static inline void limn_add_texture(LimnEffect *effect, const char *sampler, Texture2D texture) {
    effect->samplers[effect->texture_count] = sampler;
    effect->textures[effect->texture_count++] = texture;
}

/* Sets a float or vector uniform from the first `count` of four numbers. */
static inline void limn_set_effect(LimnEffect *effect, const char *name, int count, double x, double y, double z, double w) {
    for (int i = 0; i < effect->pass_count; i++)
        limn_set(effect->passes[i].material, name, count, x, y, z, w);
}

static inline void limn_set_effect_int(LimnEffect *effect, const char *name, int value) {
    for (int i = 0; i < effect->pass_count; i++)
        limn_set_int(effect->passes[i].material, name, value);
}

static inline void limn_unload_effect(LimnEffect *effect) {
    for (int i = 0; i < effect->pass_count; i++) {
        UnloadShader(effect->passes[i].material.shader);
        UnloadRenderTexture(effect->passes[i].target);
    }
    for (int i = 0; i < effect->texture_count; i++)
        UnloadTexture(effect->textures[i]);
    memset(effect, 0, sizeof *effect);
}

/* Gives a texture the next unit if the pass reads it. */
static inline void limn_bind(const LimnPass *pass, const char *sampler, Texture2D texture, int *unit) {
    if (rlGetLocationUniform(pass->material.shader.id, sampler) < 0)
        return;
    limn_set_int(pass->material, sampler, ++*unit);
    rlActiveTextureSlot(*unit);
    rlEnableTexture(texture.id);
    rlActiveTextureSlot(0);
}

static inline void limn_fit_pass(LimnPass *pass, Texture2D picture) {
    const double share = pass->rows ? (double)pass->rows / picture.height : 1.0 / pass->divisor;
    const int width = pass->width ? pass->width : (int)fmax(round(picture.width * share), 1);
    const int height = pass->width ? pass->height : (int)fmax(round(picture.height * share), 1);
    if (pass->target.texture.width == width && pass->target.texture.height == height)
        return;
    UnloadRenderTexture(pass->target);
    pass->target = limn_load_target(width, height);
}

static inline void limn_set_camera(LimnEffect *effect, Camera camera, Texture2D picture) {
    const double aspect = (double)picture.width / picture.height, half = camera.fovy / 2.0;
    const double from = rlGetCullDistanceNear(), to = rlGetCullDistanceFar();
    const Matrix projection = camera.projection == CAMERA_PERSPECTIVE
                                  ? MatrixPerspective(camera.fovy * DEG2RAD, aspect, from, to)
                                  : MatrixOrtho(-half * aspect, half * aspect, -half, half, from, to);
    for (int i = 0; i < effect->pass_count; i++) {
        const Shader shader = effect->passes[i].material.shader;
        SetShaderValueMatrix(shader, GetShaderLocation(shader, "matView"), GetCameraMatrix(camera));
        SetShaderValueMatrix(shader, GetShaderLocation(shader, "matProjection"), projection);
    }
}

/* Draws a picture through the effect, over all of `target`, or of the screen if that is NULL. Call it
 * outside BeginTextureMode and BeginMode3D. */
static inline void limn_draw_effect(LimnEffect *effect, Texture2D picture, Texture2D depth, Camera camera, double seconds,
                                    const RenderTexture2D *target) {
    const Rectangle whole = {0, 0, (float)picture.width, -(float)picture.height};
    const Vector2 corner = {0, 0};
    rlDrawRenderBatchActive();
    rlDisableColorBlend();
    limn_set_camera(effect, camera, picture);
    limn_set_effect(effect, "limn_time", 1, fmod(seconds, 3600), 0, 0, 0);
    limn_set_effect(effect, "limn_screen_size", 2, picture.width, picture.height, 0, 0);
    for (int i = 0; i < effect->pass_count; i++) {
        LimnPass *pass = &effect->passes[i];
        const RenderTexture2D *into = i + 1 < effect->pass_count ? &pass->target : target;
        if (into == &pass->target)
            limn_fit_pass(pass, picture);
        if (into)
            BeginTextureMode(*into);
        BeginShaderMode(pass->material.shader);
        int unit = 0; /* which raylib ties to what is being drawn: the picture */
        limn_bind(pass, "limn_depth_texture", depth, &unit);
        for (int earlier = 0; earlier < i; earlier++)
            limn_bind(pass, effect->passes[earlier].sampler, effect->passes[earlier].target.texture, &unit);
        for (int each = 0; each < effect->texture_count; each++)
            limn_bind(pass, effect->samplers[each], effect->textures[each], &unit);
        const Rectangle area = {0, 0, (float)(into ? into->texture.width : GetScreenWidth()),
                                (float)(into ? into->texture.height : GetScreenHeight())};
        DrawTexturePro(picture, whole, area, corner, 0, WHITE);
        EndShaderMode();
        if (into)
            EndTextureMode();
    }
    rlEnableColorBlend();
}

#endif

/* `folder` holds the exported files. Free the result with limn_unload_effect. */
static inline LimnEffect ${name}_load(const char *folder) {
    LimnEffect effect;
    memset(&effect, 0, sizeof effect);
    @insert passes
    @insert settings
    return effect;
}

#endif
